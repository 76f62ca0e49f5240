"""What the coach says about one decision."""

from itertools import combinations

from msgspec import Struct

from pokernight.bots import warming
from pokernight.bots.mind import choosing
from pokernight.cards import Cards, without
from pokernight.coach import wording
from pokernight.coach.chance import Chance, chance_of
from pokernight.coach.known import decision_in
from pokernight.coach.outs import Outs, count, outs_of
from pokernight.coach.weighing import Betting, Declaring, Throwing
from pokernight.engine.actions import Action, Choose, Legal
from pokernight.engine.view import View
from pokernight.odds.calculator import compile_for
from pokernight.ranking.score import in_words
from pokernight.rules.game import Game
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Expose


class Advice(Struct, frozen=True, kw_only=True):
    """`chance` and `outs` are for the cards `kept` at the next pass, discard or draw, if any.

    `against` says what the chance assumes. `read` is the coach's estimate of the same against the
    hands that would have played as the rivals have; only a bet has one. `price` is the chance that
    a call needs to break even, and is 0 with nothing to call.
    """

    holding: str
    kept: Cards
    outs: tuple[Outs, ...]
    chance: Chance
    against: str
    read: float | None
    to_call: int
    price: float
    action: Action
    suggestion: str
    reason: str

    def __str__(self) -> str:
        return f"{self.suggestion}. {self.reason}"


def advise(view: View) -> Advice:
    """The coach's figures and suggestion for the decision in a seat's view.

    The same view always gets the same advice. The first for a game waits for it to compile.
    """
    legal = decision_in(view)
    warming.wait_for(view.game)
    kept, betting, reason = view.cards, None, ""
    action: Action
    if legal.declare:
        declaring = Declaring(view, legal.declare)
        action, reason = declaring.best, wording.for_a_declaration(declaring)
    elif isinstance(view.step, Expose):
        action, down_cards_count = _exposure(view, legal, view.step.count)
    elif legal.choose:
        action = Throwing(view).best
        kept = tuple(without(view.cards, action.cards))
    else:
        betting = Betting(view, legal)
        action, kept = betting.best, betting.kept

    chance, outs = chance_of(view, kept), outs_of(view, kept)
    if betting:
        reason = wording.for_a_bet(view, betting, chance.equity, count(outs))
    elif isinstance(view.step, Expose):
        reason = wording.for_an_exposure(chance.equity, down_cards_count)
    elif legal.choose:
        reason = wording.for_a_throw(view, kept, chance.equity, count(outs))
    owed = legal.bring_in  # folding wouldn't save it, so it has no price
    return Advice(
        holding=in_words(view.scores),
        kept=kept,
        outs=outs,
        chance=chance,
        against=wording.against(view),
        read=betting.chance if betting else None,
        to_call=0 if owed else legal.to_call or 0,
        price=0.0 if owed else view.price,
        action=action,
        suggestion=wording.in_words(view, action),
        reason=reason,
    )


def prepare(game: Game) -> None:
    """Compile what advice in this game will need."""
    warming.wait_for(game)
    compile_for(game)


def _exposure(view: View, legal: Legal, size: int) -> tuple[Choose, bool]:
    """The cards to turn up, and whether the choice changes the hand, as where down cards count."""
    down, scorers = legal.choose_from or (), setup_for(view.game, len(view.seats)).scorers
    hands = {
        way: [
            s.score(view.cards, tuple(without(down, way)), view.board, view.wild) for s in scorers
        ]
        for way in combinations(sorted(down), size)
    }
    if min(hands.values()) != max(hands.values()):
        return Choose(max(hands, key=hands.__getitem__)), True
    return Choose(choosing.expose(view, down, size, ahead=True, whim=1)), False
