"""Bet sizes, and the totals in chips that they come to.

A size is a part of the pot or `ALL_IN`. For a raise it is a part of the pot after calling: facing
a bet of 50 into 100, the pot after calling is 200, so `HALF_POT` raises by 100, to 150. The solver,
the learning environment, the room's buttons and the terminal all size bets here.
"""

from typing import Final, Literal, NamedTuple, TypeAlias

from pokernight.engine.view import View

BetSize: TypeAlias = float | Literal["all-in"]

HALF_POT, POT, TWICE_POT = 0.5, 1, 2
ALL_IN: Final = "all-in"


class BetSizer(NamedTuple):
    """One player's chance to bet or raise. All but `pot` are totals for the betting round.

    `called` is their total if they only call, and `pot` is the pot after that call. They may raise
    to anything from `least` to `most`, and `all_in` would be their last chip.
    """

    called: int
    pot: int
    least: int
    most: int
    all_in: int

    @classmethod
    def of(cls, view: View, *, full_blinds: bool = False) -> "BetSizer | None":
        """For the view's seat, or None if it may not raise.

        Pot limit counts short and dead blinds in full, so it can allow more than the chips in the
        middle would. With `full_blinds` the pot is counted that way too, and `POT` is the limit.
        """
        legal = view.legal
        if legal is None or legal.min_raise_to is None or legal.max_raise_to is None:
            return None
        me, to_call = view.me, legal.to_call or 0
        called, pot = me.bet + to_call, view.pot + to_call
        if full_blinds and view.stakes.limit == "pot-limit":
            pot = max(pot, legal.max_raise_to - called)
        return cls(called, pot, legal.min_raise_to, legal.max_raise_to, me.bet + me.stack)

    def total(self, size: BetSize) -> int:
        """The legal total that is nearest to this size."""
        wanted = self.all_in if size == ALL_IN else self.called + round(size * self.pot)
        return self.nearest_legal(wanted)

    def exact(self, size: BetSize) -> float:
        """The total before it is rounded, which may not be legal."""
        return self.all_in if size == ALL_IN else self.called + size * self.pot

    def nearest_legal(self, total: int) -> int:
        return min(max(total, self.least), self.most)
