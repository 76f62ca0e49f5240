"""The players at a table, and the table's state as it is stored."""

from collections.abc import Iterable

from msgspec import Struct

from pokernight.cards import Card
from pokernight.errors import PokerError, quoted
from pokernight.table.button import (
    Positions,
)
from pokernight.table.dealing import (
    Call,
)

LONGEST_NAME = 24


class Player(Struct):
    """`stack` is as it stood after the last hand; `bought` is every chip they were given.

    `entries` and `place` are a tournament's.
    """

    name: str
    stack: int
    bought: int
    sitting_out: bool = False
    entries: int = 1
    place: int | None = None

    @property
    def net(self) -> int:
        return self.stack - self.bought


class Saved(Struct):
    """All that a table has come to know since it was made, apart from the hand in play."""

    players: dict[int, Player]
    departed: list[Player]
    hands_played: int
    dealt_in: tuple[int, ...]
    draw: dict[int, Card]
    last: Positions | None
    call: Call | None = None
    last_unlike: Positions | None = None
    level: int = 1


def check_name(name: str, others: Iterable[Player]) -> None:
    if not isinstance(name, str) or not name.isprintable() or not name.strip():
        raise PokerError(f"a name must be printable text, not {quoted(name)}")
    if len(name) > LONGEST_NAME:
        raise PokerError(f"a name has {LONGEST_NAME} characters at most, not {len(name)}")
    if any(player.name == name for player in others):
        raise PokerError(f"there is already a player called {name!r}")
