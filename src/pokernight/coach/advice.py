"""What the coach says about one decision."""

from itertools import combinations

from msgspec import Struct

from pokernight.bots import warm_up
from pokernight.bots.strategy import card_choices
from pokernight.cards import Cards, without
from pokernight.coach import reasons
from pokernight.coach.chance import Read
from pokernight.coach.decisions import Betting, Declaring, Throwing
from pokernight.coach.known_cards import decision_in
from pokernight.coach.outs import Outs, count, outs_of
from pokernight.coach.random_equity import Chance, chance_of
from pokernight.engine.actions import Action, Choose, Legal
from pokernight.engine.view import View
from pokernight.odds.calculator import compile_for
from pokernight.ranking.score import in_words
from pokernight.rules.game import Game
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Expose


class Advice(Struct, frozen=True, kw_only=True):
    """`read` is the seat's chance against the hands that would have played as the rivals have, and
    `against` says so in words. `chance` is the same against random hands.

    `price` is the call as a part of the pot, if everyone still in calls. `need` is the least chance
    with which to play on: the price, and more where others can still bet. Both are 0 with nothing
    to call. `outs` are for the cards `kept` at the next pass, discard or draw, if there is one.
    """

    holding: str
    kept: Cards
    outs: tuple[Outs, ...]
    read: float
    against: str
    chance: Chance
    to_call: int
    price: float
    need: float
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
    warm_up.wait_for(view.game)
    kept, betting = view.cards, None
    action: Action
    if legal.declare:
        declaring = Declaring(view, legal.declare)
        action, read = declaring.best, declaring.parts[declaring.best.word]
        outs, reason = outs_of(view, kept), reasons.for_a_declaration(declaring)
    elif isinstance(view.step, Expose):
        action, down_cards_count = _exposure(view, legal, view.step.count)
        read, outs = Read(view).chance_after(action.cards), outs_of(view, kept)
        reason = reasons.for_an_exposure(read, down_cards_count)
    elif legal.choose:
        throwing = Throwing(view)
        action, kept = throwing.best, tuple(without(view.cards, throwing.best.cards))
        read, outs = throwing.read.chance_after(action.cards), outs_of(view, kept)
        reason = reasons.for_a_throw(view, kept, read, count(outs))
    else:
        betting = Betting(view, legal)
        action, kept, read = betting.best, betting.read.kept, betting.chance
        outs = outs_of(view, kept)
        reason = reasons.for_a_bet(view, betting, count(outs))
    return Advice(
        holding=in_words(view.scores),
        kept=kept,
        outs=outs,
        read=read,
        against=reasons.against(view),
        chance=chance_of(view, kept),
        to_call=betting.to_call if betting else 0,
        price=betting.price if betting else 0.0,
        need=betting.need if betting else 0.0,
        action=action,
        suggestion=reasons.in_words(view, action),
        reason=reason,
    )


def prepare(game: Game) -> None:
    """Compile what advice in this game will need."""
    warm_up.wait_for(game)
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
    return Choose(card_choices.expose(view, down, size, ahead=True, whim=1)), False
