"""What a table announces between hands: a player out, a new level, or a winner."""

from typing import TypeAlias

from msgspec import Struct

from pokernight.rules.stakes import Stakes


class Busted(Struct, frozen=True, tag=True):
    """A player has no chips left. `place` is their finish in a tournament, and may be `shared`."""

    seat: int
    place: int | None = None
    shared: bool = False


class LevelRose(Struct, frozen=True, tag=True):
    level: int
    stakes: Stakes


class Won(Struct, frozen=True, tag=True):
    """The last player left in a tournament."""

    seat: int


News: TypeAlias = Busted | LevelRose | Won
