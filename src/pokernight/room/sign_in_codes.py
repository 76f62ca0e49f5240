"""Each person's own code: making one, checking a chosen one, and limiting guesses."""

import secrets
import unicodedata
from collections.abc import Iterable
from math import ceil

from pokernight.errors import PokerError
from pokernight.room import limits
from pokernight.room.session.players import as_typed
from pokernight.words import counted

_SYMBOLS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that could be read as another
_RUNS = ("01234567890", "abcdefghijklmnopqrstuvwxyz", "qwertyuiop", "asdfghjkl", "zxcvbnm")
_OBVIOUS = ("password", "pokernight", "poker", "holdem", "secret")
_LEAST_DIFFERENT = 4  # symbols


class TooManyTries(PokerError):
    pass


def new_code() -> str:
    return "-".join("".join(secrets.choice(_SYMBOLS) for _ in range(3)) for _ in range(2))


def is_same(code: str, typed: str) -> bool:
    return secrets.compare_digest(_bare(code).encode(), _bare(typed).encode())


def checked_code(typed: str, names: Iterable[str]) -> str:
    """A code that someone has chosen, unless it would be among a friend's first guesses."""
    code = as_typed(typed)
    bare, (least, most) = _bare(code), limits.CODE_CHARACTERS
    if len(bare) < least or len(code) > most:
        raise PokerError(f"a code has {least} to {most} letters or digits")
    for word in filter(None, (*_OBVIOUS, *map(_bare, names))):
        bare = bare.replace(word, "") if len(word) > 1 else bare
    if len(set(bare)) < _LEAST_DIFFERENT or any(bare in run + run[::-1] for run in _RUNS):
        raise PokerError("that is too easy to guess: avoid your name, runs and repeats")
    return code


class Tries:
    """Counted by name, so a new cookie brings no more, and a right code counts like a wrong one.

    One network address gets only a part of a name's tries, so that it can't keep the owner out.
    """

    def __init__(self) -> None:
        self._by_name: dict[str, limits.Rate] = {}
        self._by_address: dict[tuple[str, str], limits.Rate] = {}

    def take(self, name: str, address: str, now: float) -> None:
        everyones = self._by_name.setdefault(name, limits.Rate(*limits.TRIES_AT_A_NAME))
        own = self._by_address.get((name, address)) or limits.Rate(*limits.TRIES_FROM_AN_ADDRESS)
        if wait := max(everyones.wait(now), own.wait(now)):
            minutes = counted(ceil(wait / 60), "minute")
            raise TooManyTries(f"there have been too many tries at that name: wait {minutes}")
        everyones.allows(now)
        own.allows(now)
        self._by_address[name, address] = own


def _bare(code: str) -> str:
    """Case, spaces and punctuation don't count."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).casefold()))
