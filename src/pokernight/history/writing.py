"""Records as the text of any format that can hold them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from pokernight.errors import PokerError, quoted, unknown
from pokernight.files import replacing
from pokernight.history import playing
from pokernight.history.formats import FORMATS
from pokernight.history.formats.base import CannotHold, Format
from pokernight.history.record import Record
from pokernight.history.script import Script

WRITTEN = {format_.name: format_ for format_ in FORMATS if format_.text}


def as_text(record: Record, format: str = "json", count: int = 1) -> str:
    """One hand as `json`, `phh` or `pokerstars`, to stand as the `count`th of a file."""
    format_ = WRITTEN.get(format)
    if format_ is None or format_.text is None:
        raise unknown("format to write called", format, WRITTEN)
    if not isinstance(record, Record):
        raise PokerError(f"{quoted(record)} is not a record: make one with Record.of(hand)")
    try:
        text = format_.text(record, count)
        if format != "json":
            _read_back(format_, text, record)
    except CannotHold as error:
        raise CannotHold(f"{format_.title} can't hold {error}") from None
    return text


def write(
    records: Record | Iterable[Record], to: str | os.PathLike[str] | IO[str], format: str = "json"
) -> int:
    """Write hands to an open text file or a path, and count them.

    A path's file is replaced only once all of them are written.
    """
    if isinstance(to, (str, os.PathLike)):
        with replacing(Path(to)) as file:
            return write(records, file, format)
    count = 0
    for count, record in enumerate([records] if isinstance(records, Record) else records, 1):
        to.write(as_text(record, format, count))
    return count


def _read_back(format_: Format, text: str, record: Record) -> None:
    """Another format knows only a game's usual rules, which a hand may or may not have kept to."""
    try:
        for found in format_.hands(iter(text.split("\n"))):
            if not isinstance(found.hand, Script):
                raise PokerError(str(found.hand))
            script = found.hand
            again = playing.record_of(script, playing.play(script))
            ours, theirs = (sorted(map(one.money, one.payoffs)) for one in (record, again))
            if ours != theirs:
                raise PokerError("they would pay it differently")
    except PokerError as error:
        why = str(error).partition("): ")[2] or error
        raise CannotHold(f"this hand of {record.game}: by the usual rules, {why}") from None
