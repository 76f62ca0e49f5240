"""A hand as another program wrote it down, which each format's reader hands to the engine."""

from decimal import Decimal
from typing import Literal, TypeAlias

from msgspec import Struct

from pokernight.cards import Cards
from pokernight.errors import PokerError, quoted
from pokernight.history.header import Header
from pokernight.rules.stakes import Stakes

MoveKind: TypeAlias = Literal[
    "deal", "board", "fold", "call", "raise", "bring in", "draw", "show", "muck", "nothing"
]


class Move(Struct, frozen=True, gc=False):
    """One line of the action. `text` is the record's own words, and `line` their place if known.

    Every seat is dealt its cards, known or not. A `call` may be a check, a `raise` is to `amount`,
    and a `draw` has the discards, with a `deal` after it for their replacements.
    """

    text: str
    kind: MoveKind
    seat: int = 0
    cards: Cards = ()
    amount: int = 0
    line: int = 0


class Script(Header, frozen=True, kw_only=True):
    """`labels` is what the moves call each seat, and `reruns` the whole of each further board.

    What the record says of the result must agree with the play: each seat's `winnings` from the
    pots after the house's `rake`, and the `finishing_stacks`, which are in the record's money.
    A hand that breaks the usual rules is tried by each of `house_rules` in turn.
    """

    moves: tuple[Move, ...]
    labels: tuple[str, ...]
    reruns: tuple[Cards, ...] = ()
    winnings: tuple[int, ...] = ()
    rake: int = 0
    finishing_stacks: tuple[Decimal | None, ...] = ()
    house_rules: tuple[Stakes, ...] = ()
    folds_out_of_turn: bool = False


def at_move(index: int, move: Move, why: object) -> PokerError:
    place = f"line {move.line}" if move.line else f"action {index + 1}"
    return PokerError(f"{place} ({quoted(move.text)}): {why}")
