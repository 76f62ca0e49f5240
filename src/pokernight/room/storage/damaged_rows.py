"""Skipping a row that can't be read, and telling whoever would have seen it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated, TypeAlias, TypeVar

import msgspec

from pokernight.errors import PokerError
from pokernight.text.language import counted, listed

#: Seconds since 1970, within what every system can show as a date.
Time: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=2**34)]

_Row = TypeVar("_Row")
_Value = TypeVar("_Value")

# What reading raises when a stored value is of the wrong shape, or points to something missing.
_FAULTS = (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError, OverflowError)
_left_out: ContextVar[dict[str, set[object]]] = ContextVar("left_out")


class Damaged(PokerError):
    pass


@contextmanager
def reading(what: str) -> Iterator[None]:
    """For a row that is asked for by itself, such as `hand 7`."""
    try:
        yield
    except Damaged:
        raise
    except _FAULTS as error:
        raise Damaged(f"{what} is damaged in the room's database, and can't be read") from error


def readable(noun: str, rows: Iterable[_Row], read: Callable[[_Row], _Value]) -> list[_Value]:
    """What `read` makes of each row. The page that is being made names those that it can't."""
    values = []
    for row in rows:
        try:
            values.append(read(row))
        except _FAULTS:
            leave_out(noun, row)
    return values


def checked_rows(noun: str, rows: Iterable[object], kind: type[_Value]) -> list[_Value]:
    return readable(noun, rows, lambda row: checked(row, kind))


def checked(row: object, kind: type[_Value]) -> _Value:
    """A row as a named tuple. SQLite itself lets any column hold any type."""
    return msgspec.convert(row, kind, strict=False)


def leave_out(noun: str, which: object) -> None:
    """`which` tells one row from another, so that a row that is read twice counts once."""
    _left_out.get({}).setdefault(noun, set()).add(which)


@contextmanager
def noticing() -> Iterator[None]:
    """Around the making of one page."""
    token = _left_out.set({})
    try:
        yield
    finally:
        _left_out.reset(token)


def notice() -> str:
    """What has been left out since `noticing` began, as a sentence, if anything has."""
    parts = [counted(len(rows), noun) for noun, rows in _left_out.get({}).items()]
    if not parts:
        return ""
    return f"The room's database is damaged, so this leaves out {listed(parts, 'and')}."
