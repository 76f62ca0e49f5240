"""The kinds of step that a game is made of. In a file, a step's first key names its kind."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

MOST_CARDS = 12  # one player's and the board's together

Count: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_CARDS)]


class Deal(Struct, frozen=True):
    """Cards to each player still in the hand."""

    count: Count = field(name="deal")
    face: Literal["down", "up"] = "down"


class Board(Struct, frozen=True):
    """Shared cards, turned face up."""

    count: Count = field(name="board")
    name: str = "board"


class Bet(Struct, frozen=True):
    """A betting round. Its size counts at fixed limit only."""

    size: Literal["small", "big"] = field(name="bet")
    opener: Literal["dealer-left", "best-showing"] = "dealer-left"


class Pass(Struct, frozen=True):
    """Everyone at once gives down cards to a neighbour."""

    count: Count = field(name="pass")
    to: Literal["left", "right"] = "left"

    def neighbour(self, seat: int, live: list[int]) -> int:
        """Who gets this seat's cards. `live` is those who haven't folded, in clockwise order."""
        return live[(live.index(seat) + (1 if self.to == "left" else -1)) % len(live)]


class Expose(Struct, frozen=True):
    """Everyone at once turns down cards of their choice face up."""

    count: Count = field(name="expose")


Choice: TypeAlias = Pass | Expose
Step: TypeAlias = Deal | Board | Bet | Choice

KINDS: dict[str, type[Step]] = {
    "deal": Deal,
    "board": Board,
    "bet": Bet,
    "pass": Pass,
    "expose": Expose,
}
