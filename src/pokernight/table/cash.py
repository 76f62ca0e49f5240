"""A cash game: the stakes stay as they are, and players come, go and buy more chips."""

from pokernight.errors import PokerError, whole
from pokernight.table.table import Player, Table


class CashGame(Table):
    @property
    def ledger(self) -> dict[str, int]:
        """What each name has won or lost, over all its sittings. It sums to zero."""
        ledger: dict[str, int] = {}
        for player in (*self.departed, *self.players.values()):
            ledger[player.name] = ledger.get(player.name, 0) + player.net
        return ledger

    def sit(self, name: str, chips: int) -> int:
        """Seat a newcomer, who plays from the next hand, and return their seat."""
        free = [seat for seat in range(self.game.max_players) if seat not in self.players]
        if not free:
            raise PokerError(f"the table is full: {self.game} seats {self.game.max_players}")
        self._seat(free[0], name, chips)
        return free[0]

    def buy(self, seat: int, chips: int) -> None:
        """Add to a player's stack."""
        player = self._idle_player(seat, "buy chips")
        chips = whole(chips, "a buy-in", 1)
        player.stack += chips
        player.bought += chips

    def leave(self, seat: int) -> Player:
        """Free a seat. The player stays in the ledger."""
        self.departed.append(self._idle_player(seat, "leave"))
        return self.players.pop(seat)

    def _idle_player(self, seat: int, what: str) -> Player:
        if whole(seat, "a seat") not in self.players:
            raise PokerError(f"nobody sits at seat {seat}")
        if seat in self.dealt_in:
            self._between_hands(what)
        return self.players[seat]
