"""A cash game: the stakes stay as they are, and players come, go and buy more chips."""

from pokernight.errors import whole
from pokernight.table.table import Table


class CashGame(Table):
    def buy(self, seat: int, chips: int) -> None:
        """Add to a player's stack."""
        self._idle_player(seat, "buy chips")
        self.correct(seat, whole(chips, "a buy-in", 1))

    def sit_out(self, seat: int, out: bool = True) -> None:
        """Deal a player out from the next hand, or in again. Missed blinds are not owed."""
        self._player(seat).sitting_out = out
