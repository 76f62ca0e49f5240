"""The betting round as a bot sees it, and the hand strengths needed to bet, raise or call.

A rival whose holdings average strength s is as hard to beat as the best of s / (1 - s) random ones.
Against the best of k, a holding of strength x wins x to the power k of the time, and that is set
against the price. With cards to come the best hand holds up less often, which lowers k.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pokernight.bots.strategy.opponent_model import Spot
from pokernight.engine.state import State, starting_stacks
from pokernight.engine.view import View
from pokernight.rules.steps import Bet

_TO_BET, _TO_RAISE = 0.74, 0.8  # the chance of being best that each needs
_YET_TO_SPEAK = 0.7  # what a player counts for in k, before they have acted
_WARY = 0.95
_FIRMNESS = {"first": 0.55, "middle": 0.8, "last": 1.0}


class BettingRound(State):
    """The table's state, with what a bot wants to know about the betting round."""

    def __init__(self, view: View) -> None:
        super().__init__(starting_stacks(view), view.game.wild_ranks)
        self._steps = [at for at, step in enumerate(view.game.steps) if isinstance(step, Bet)]
        self._cap = view.stakes.max_raises if view.stakes.limit == "fixed-limit" else None
        self._has_blinds = bool(view.stakes.blinds or view.stakes.button_blind)

    @property
    def step(self) -> int:
        return self._steps[self.rounds - 1]

    @property
    def stage(self) -> str:
        return "first" if self.rounds == 1 else "last" if self.step == self._steps[-1] else "middle"

    def price(self, seat: int) -> float:
        """A call, as a part of the pot that it would make."""
        own = self.seats[seat]
        to_call = min(self.level - own.bet, max(1, own.stack))
        beyond = sum(max(0, other.bet - own.bet - to_call) for other in self.seats)
        return to_call / max(1, self.pot + to_call - beyond)

    def reach(self, seats: Iterable[int]) -> int:
        """The most that any of these seats could put in for the round."""
        return max(self.seats[seat].stack + self.seats[seat].bet for seat in seats)

    def is_to_speak(self, seat: int) -> bool:
        """Whether the seat has yet to answer the latest bet, or to act at all."""
        return seat not in self.matched and seat not in self.checked

    def is_capped(self, raises: int) -> bool:
        blind = self._has_blinds and self.rounds == 1  # which counts as the round's first bet
        return self._cap is not None and raises + blind > self._cap


class Facing(NamedTuple):
    """`against` has the mean strength of each rival who has put in the bet by choice.

    `blind` is whether the only bet so far is a forced one, and `price` is a call as a part of the
    pot that it would make.
    """

    stage: str
    blind: bool
    price: float
    against: tuple[float, ...]
    yet_to_speak: int
    raises: int

    def spots(self) -> tuple[Spot, Spot]:
        """For raising, and for folding."""
        first, firm = self.stage == "first", _FIRMNESS[self.stage]
        rivals = sum((s / (1.001 - s)) ** firm for s in self.against)
        if self.blind:
            rivals += 0.45 + _YET_TO_SPEAK * self.yet_to_speak - 0.5 * len(self.against)
            fold = self.price ** (1 / rivals)
            # First in, a hand worth playing is worth a raise, but for one that is half in already.
            raises = max(fold, 0.4 ** (1 / rivals), 0.5) if self.price else _TO_BET ** (1 / rivals)
            return Spot("open", first, raises), Spot("fold", first, fold)
        if not self.price:
            rivals = max(1, len(self.against) + self.yet_to_speak) ** firm
            return Spot("bet", first, _TO_BET ** (1 / rivals)), Spot("fold", first, 0)
        rivals = max(0.5, rivals + (1.5 if first else 1) * _YET_TO_SPEAK * self.yet_to_speak)
        rivals *= 1.6 if first and self.raises > 1 else 1
        # Against a huge bet, few hands need to call to keep a bluff from paying.
        fold = max(self.price ** (1 / rivals), (self.price / (1.02 - self.price)) ** 1.5 * _WARY)
        folding = Spot("back down" if self.raises > 1 else "fold", first, fold)
        return Spot("raise", first, _TO_RAISE ** (1 / rivals)), folding
