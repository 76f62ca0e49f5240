"""The house's player: it weighs its chance of winning against the price, in any game."""

from random import Random

from pokernight.bots.chances import showdowns, winning_chance
from pokernight.bots.choosing import best_draw, cards_to_expose, worst_cards
from pokernight.cards import UNKNOWN
from pokernight.engine.actions import Action, Call, Check, Choose, Declare, Fold, Legal, Raise
from pokernight.engine.deck import seeded
from pokernight.engine.events import Opened, Raised
from pokernight.engine.view import Seat, View
from pokernight.errors import PokerError, quoted, whole
from pokernight.rules.game import Game
from pokernight.rules.steps import Draw, Expose, Pass

LEVELS = ("easy", "normal", "expert")

# A name, and how bold: above 1 bets thinner and bluffs more.
_REGULARS = {
    "Ada": 0.8, "Bruno": 1.3, "Cleo": 1.0, "Dario": 1.15, "Edie": 0.9,
    "Finn": 1.2, "Gia": 0.85, "Hugo": 1.1, "Iris": 0.95, "Jude": 1.05,
}  # fmt: skip

# How far from an even share toward a certain win the chance must be, to put in more chips.
_EDGE_TO_OPEN = 0.15
_EDGE_TO_BET = 0.25
_EDGE_TO_RAISE = 0.42
_BLUFF_BET = 0.14
_BLUFF_RAISE = 0.03
_HOPELESS = 0.06  # below this the table can usually see that we are beaten
_BOTH_WAYS = 1.4  # less than double, since one way also wins when nobody else goes that way
_CAUTION = 1.15  # a call must beat its price by this much while there is more betting to come


class HouseBot:
    """A sensible player of every game. `trials` is the size of its sample for each decision."""

    def __init__(
        self,
        seed: int | None = None,
        *,
        level: str = "normal",
        style: str = "balanced",
        waits: bool = True,
        boldness: float = 1.0,
        trials: int = 150,
    ) -> None:
        self._rng = Random() if seed is None else seeded(seed)
        if not isinstance(boldness, (int, float)) or not boldness > 0:
            raise PokerError(f"boldness must be a number above 0, not {quoted(boldness)}")
        self._boldness = boldness
        self._trials = whole(trials, "trials", 1)
        self.level, self.style = level, style
        #: Its share of the pot, as it saw it at its latest bet, call, check or fold.
        self.confidence = 0.5

    def hand_over(self, view: View) -> None:
        """Learn from a finished hand."""

    def __call__(self, view: View) -> Action:
        if not isinstance(view, View) or UNKNOWN in view.cards + view.board:
            raise PokerError("a bot needs a seat's view, with its cards known: hand.view(seat)")
        legal = view.legal
        if legal is None or view.seat is None:
            raise PokerError("this view's seat has no decision to make")
        if legal.declare:
            return Declare(self._declare(view, legal.declare))
        if legal.choose is None or legal.choose_from is None:
            return self._bet(view, view.seats[view.seat], legal)
        cards, count, step = legal.choose_from, legal.choose[-1], view.step
        if isinstance(step, Expose):
            return Choose(cards_to_expose(view, cards, count, self._rng))
        if isinstance(step, Draw):
            return Choose(best_draw(view, cards, count, self._rng, self._trials))
        back = count if isinstance(step, Pass) else 0
        return Choose(worst_cards(view, cards, count, back, self._rng, self._trials // 2))

    def name_game(self, choices: tuple[Game, ...]) -> Game:
        """The dealer's choice. It plays them all about as well, so it picks for variety."""
        return self._rng.choice(choices)

    def name_wild(self, choices: tuple[int, ...]) -> int | None:
        """The dealer's call, if asked. No card has been seen, so one rank is as good as another."""
        return self._rng.choice(choices) if choices else None

    def _declare(self, view: View, words: tuple[str, ...]) -> str:
        """Both ways wins the whole pot or nothing, and one way wins half."""
        rivals = [at for at, seat in enumerate(view.seats) if at != view.seat and not seat.folded]
        results = showdowns(view, rivals, self._rng, self._trials)
        worth = [sum(result[share] or 0 for result in results) for share in (0, 1)]
        worth.append(_BOTH_WAYS * sum(all(result) for result in results))
        return words[worth.index(max(worth))]

    def _bet(self, view: View, me: Seat, legal: Legal) -> Action:
        to_call = legal.to_call or 0
        rivals = _likely_rivals(view)
        chance = winning_chance(view, rivals, self._rng, self._trials)
        self.confidence = chance
        even = 1 / (len(rivals) + 1)
        raised = _raised_this_round(view)
        if legal.min_raise_to is not None and legal.max_raise_to is not None:
            edge = _EDGE_TO_RAISE if raised else _EDGE_TO_OPEN if to_call else _EDGE_TO_BET
            strong = chance > even + (1 - even) * edge / self._boldness**0.5
            bluffs = (_BLUFF_RAISE if to_call else _BLUFF_BET) * self._boldness / len(rivals)
            affordable = 8 * to_call < me.stack
            if strong or (affordable and chance > _HOPELESS and self._rng.random() < bluffs):
                return Raise(
                    min(max(self._size(view, me, to_call), legal.min_raise_to), legal.max_raise_to)
                )
        if not to_call or legal.bring_in:
            return Call() if to_call else Check()
        more_to_come = to_call < me.stack and view.step_number + 1 < len(view.game.steps)
        price = to_call / _pot_after_call(view, me, rivals, to_call)
        return Call() if chance >= price * (_CAUTION if more_to_come else 1) else Fold()

    def _size(self, view: View, me: Seat, to_call: int) -> int:
        """The same sizes for bluffs as for strong hands, in round numbers."""
        wanted = me.bet + to_call + round((view.pot + to_call) * self._rng.uniform(0.45, 0.85))
        if 3 * (wanted - me.bet) > 2 * me.stack:  # too little would be left to fold later
            return me.bet + me.stack
        chip = max(1, (view.stakes.min_bet or 0) // 2)
        return round(wanted / chip) * chip


def house_bots(
    count: int, seed: int | None = None, *, level: str = "normal", waits: bool = True
) -> dict[str, HouseBot]:
    """Up to ten bots by name, some bolder than others."""
    if whole(count, "the number of bots") > len(_REGULARS):
        raise PokerError(f"the house has {len(_REGULARS)} bots, not {count}")
    # From text, so that the bots' luck is unrelated to that of a deck with the same seed.
    seeds = Random(None if seed is None else f"bots {whole(seed, 'a seed')}")
    return {
        name: HouseBot(seeds.getrandbits(64), level=level, waits=waits, boldness=boldness)
        for name, boldness in list(_REGULARS.items())[:count]
    }


def _likely_rivals(view: View) -> list[int]:
    """Those who have matched the bet, and half of those yet to."""
    level = max(seat.bet for seat in view.seats)
    live = [at for at, seat in enumerate(view.seats) if at != view.seat and not seat.folded]
    undecided = [at for at in live if view.seats[at].bet < level and view.seats[at].stack]
    undecided.sort(key=lambda at: view.seats[at].bet)
    leaving = undecided[: (len(undecided) + 1) // 2]
    return [at for at in live if at not in leaving] or live


def _pot_after_call(view: View, me: Seat, rivals: list[int], to_call: int) -> int:
    """What a call can win, once the rivals have called too."""
    stake = me.paid + to_call
    total = view.pot + to_call
    for at, seat in enumerate(view.seats):
        if seat.paid > stake:
            total -= seat.paid - stake
        elif at in rivals:
            total += min(stake - seat.paid, seat.stack)
    return total


def _raised_this_round(view: View) -> bool:
    last = next(event for event in reversed(view.events) if isinstance(event, (Opened, Raised)))
    return isinstance(last, Raised)
