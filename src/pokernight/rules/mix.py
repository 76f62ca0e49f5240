"""Several games at one table, and stakes that suit them all."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pokernight.errors import PokerError
from pokernight.rules.game import Game, Limit
from pokernight.rules.stakes import Stakes, stakes_for


class Mix(Struct, frozen=True, kw_only=True):
    """Get one from `pokernight.mix`. The games come in order, unless the `dealer_chooses`."""

    title: str
    summary: str = ""
    games: tuple[Game, ...]
    dealer_chooses: bool = False
    every: Literal["hand", "orbit"] = "orbit"

    @property
    def roomiest(self) -> Game:
        """The game that seats most, less wild ranks, which lapse when the deck lacks them."""
        return replace(
            max(self.games, key=lambda game: game.max_players), wild="", title=self.title
        )

    @property
    def max_players(self) -> int:
        return self.roomiest.max_players

    @property
    def usual_players(self) -> int:
        return max(game.usual_players for game in self.games)

    def stakes(self, stakes: Stakes | None, unit: int) -> Stakes:
        """The table's stakes, which are blinds. Without a limit, each game keeps its own."""
        if stakes is not None and not isinstance(stakes, Stakes):
            raise PokerError(f"stakes must be such as Stakes(blinds=(1, 2)), not {stakes!r}")
        stakes = stakes or Stakes()
        if not stakes.blinds:
            least = stakes.min_bet or 2 * (stakes.ante or unit)
            stakes = Stakes(
                blinds=(max(1, least // 2), least), limit=stakes.limit, max_raises=stakes.max_raises
            )
        return replace(stakes_for(self.games[0], stakes), limit=stakes.limit)

    def __str__(self) -> str:
        return self.title


def stakes_in_mix(game: Game, table: Stakes, limit: Limit | None) -> Stakes:
    """An ante is a quarter of the big blind: six players then put in what the blinds would."""
    stakes = replace(table, limit=limit or table.limit)
    if game.forced != "blinds":
        ante = max(1, table.blinds[-1] // 4)
        stakes = replace(stakes, blinds=(), straddles=(), big_blind_ante=0, ante=ante)
    return stakes_for(game, stakes)
