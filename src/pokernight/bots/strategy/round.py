"""The betting as it stood at each event of a hand, which a view gives only for the present."""

from collections.abc import Iterable

from pokernight.engine import events
from pokernight.engine.forced_bets import DEAD_KINDS
from pokernight.engine.view import View
from pokernight.rules.steps import Bet


class Round:
    """`raises` counts bets and raises made by choice, and `matched` those who have put in the
    present bet by choice."""

    def __init__(self, view: View) -> None:
        self._steps = [at for at, step in enumerate(view.game.steps) if isinstance(step, Bet)]
        self._cap = view.stakes.max_raises if view.stakes.limit == "fixed-limit" else None
        self._stacks = [seat.stack + seat.paid for seat in view.seats]
        self._number, self._began_with_a_blind = -1, False
        self._checked: set[int] = set()
        self.pot, self.raises, self.bets = 0, 0, [0] * len(view.seats)
        self.matched: set[int] = set()

    @property
    def step(self) -> int:
        return self._steps[self._number]

    @property
    def stage(self) -> str:
        return "first" if not self._number else "last" if self.step == self._steps[-1] else "middle"

    def price(self, seat: int) -> float:
        """A call, as a part of the pot that it would make."""
        to_call = min(max(self.bets) - self.bets[seat], max(1, self._stacks[seat]))
        beyond = sum(max(0, bet - self.bets[seat] - to_call) for bet in self.bets)
        return to_call / max(1, self.pot + to_call - beyond)

    def reach(self, seats: Iterable[int]) -> int:
        """The most that any of these could put in for the round."""
        return max(self._stacks[seat] + self.bets[seat] for seat in seats)

    def is_to_speak(self, seat: int) -> bool:
        """Whether the seat has yet to answer the latest bet, or to act at all."""
        return seat not in self.matched and seat not in self._checked

    def is_capped(self, raises: int) -> bool:
        return self._cap is not None and raises + self._began_with_a_blind > self._cap

    def follow(self, event: events.Event) -> None:
        if isinstance(event, events.Opened):
            self.bets = self.bets if self._number < 0 else [0] * len(self.bets)
            self._number, self._began_with_a_blind = self._number + 1, any(self.bets)
            self.raises, self.matched, self._checked = 0, set(), set()
        elif isinstance(event, events.Posted):
            self._pay(event.seat, event.amount, event.kind not in DEAD_KINDS)
        elif isinstance(event, events.Called):
            self._pay(event.seat, event.amount)
            self.matched.add(event.seat)
        elif isinstance(event, events.Raised):
            self._pay(event.seat, event.to - self.bets[event.seat])
            self.raises, self.matched, self._checked = self.raises + 1, {event.seat}, set()
        elif isinstance(event, events.Checked):
            self._checked.add(event.seat)
        elif isinstance(event, events.Folded):
            self.matched.discard(event.seat)
        elif isinstance(event, events.Returned):
            self._pay(event.seat, -event.amount)

    def _pay(self, seat: int, chips: int, live: bool = True) -> None:
        self.pot += chips
        self._stacks[seat] -= chips
        self.bets[seat] += chips * live
