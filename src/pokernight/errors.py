"""Every refusal is a `PokerError`: one sentence that says what, where and what would do."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pokernight.words import listed, money, sentence, shortened

_LONGEST_QUOTE = 60


class PokerError(ValueError):
    """Something that the rules, or the formats, don't allow."""


class IllegalAction(PokerError):
    """A refused action. `reason` has no subject, so that a table can put a name before it."""

    def __init__(self, seat: int, reason: str) -> None:
        super().__init__(seat, reason)
        self.seat = seat
        self.reason = reason

    def __str__(self) -> str:
        return f"seat {self.seat} {self.reason}"


class StrippedOut(PokerError):
    """A card or a rank that the deck lacks only because so few players are dealt in."""


def in_money(reason: str, money: Callable[[int], str]) -> str:
    """An illegal action's `reason`, with each amount of chips written by `money`."""
    chips = r"\b\d+(,\d{3})*\b(?![\d,]* cards)"
    return re.sub(chips, lambda found: money(int(found[0].replace(",", ""))), reason)


def for_a_player(error: PokerError) -> str:
    """A refusal as a sentence, addressed to whoever was refused."""
    if isinstance(error, IllegalAction):
        return sentence(f"you {in_money(error.reason, money)}")
    return sentence(str(error))


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place in front of any refusal."""
    try:
        yield
    except PokerError as error:
        raise PokerError(f"{place}: {error}") from None


def quoted(value: object) -> str:
    """A user's value, fit for a one-line message."""
    return shortened(repr(value), _LONGEST_QUOTE)


def suggestion(word: object, known: Iterable[object]) -> str:
    """The nearest known word as a question, or else all of them."""
    from difflib import get_close_matches  # slow to import, and only errors need it

    choices = {str(choice).lower(): str(choice) for choice in known}
    near = get_close_matches(str(word).lower(), choices, n=1)
    return (
        f"did you mean {choices[near[0]]!r}?" if near else f"try {listed(choices.values(), 'or')}"
    )


def unknown(kind: str, word: object, known: Iterable[object]) -> PokerError:
    """The error for a misspelt name."""
    return PokerError(f"there is no {kind} {quoted(word)}: {suggestion(word, known)}")


def whole(value: Any, what: str, least: int = 0) -> int:
    """`value` as an int, refusing fractions, text and anything under `least`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise PokerError(f"{what} must be a whole number, not {quoted(value)}")
    number = operator.index(value)
    if number < least:
        raise PokerError(f"{what} must be at least {least}, not {number}")
    return number


def several(values: Any, what: str, example: str) -> tuple[Any, ...]:
    """`values` as a tuple, refusing a lone number or text."""
    if isinstance(values, (str, bytes, dict)) or not hasattr(values, "__iter__"):
        raise PokerError(f"{what} must be a list such as {example}, not {quoted(values)}")
    return tuple(values)
