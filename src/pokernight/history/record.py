"""A recorded hand in whole chips, as any format's reader hands it to the replayer."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from pokernight.cards import Cards
from pokernight.engine.posts import Post
from pokernight.rules.game import Game
from pokernight.rules.stakes import Stakes


class Move(Struct, frozen=True):
    """One line of the action. `where` names it, in the record's own words, for errors."""

    where: str
    kind: Literal["deal", "board", "fold", "call", "raise", "bring in", "draw", "show", "muck"]
    seat: int = 0
    cards: Cards = ()
    amount: int = 0


class Record(Struct, frozen=True, kw_only=True):
    """Seats run from the button's left. `chip` is one chip's worth in the record's money."""

    game: Game
    stakes: Stakes
    posts: tuple[Post, ...]
    stacks: tuple[int | None, ...]  # None where the record doesn't know
    moves: tuple[Move, ...]
    chip: Decimal
    labels: tuple[str, ...]  # what the record's actions call each seat
    names: tuple[str, ...]
    finishing_stacks: tuple[Decimal | None, ...]  # empty if the record has none

    @property
    def mucked(self) -> list[int]:
        return [move.seat for move in self.moves if move.kind == "muck"]
