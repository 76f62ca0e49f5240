"""Signing in on another browser with a name and a personal code, and limiting guesses."""

import secrets
import time
import unicodedata
from collections.abc import Iterable
from math import ceil

from pokernight.errors import PokerError
from pokernight.room import limits
from pokernight.room.room import Room
from pokernight.room.session.card_access import is_at, join_browsers
from pokernight.room.session.players import NAMELESS, as_compared, as_typed
from pokernight.room.storage.logins import SignInCode
from pokernight.text.language import counted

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


class SignIn:
    def __init__(self, room: Room) -> None:
        self._room, self._store, self._logins = room, room.store, room.store.logins
        self._tries = Tries()

    def name_of(self, browser: str) -> str:
        """Their latest name; nothing if the room keeps nothing of theirs."""
        store = self._store
        if codes := self._logins.codes(browser):
            return codes[-1].name
        if name := store.people.name_of(browser):
            return name
        return NAMELESS if store.uploads.sent_by(browser) or store.house_games(browser) else ""

    def code_of(self, browser: str, name_at_table: str = "") -> SignInCode | None:
        """A code is made when it is first asked for, by someone who has a name to go with it."""
        if codes := self._logins.codes(browser):
            return codes[-1]
        if not (name := name_at_table or self.name_of(browser)):
            return None
        with self._store.db.writing():
            self._logins.set_code(code := SignInCode(browser, name, new_code()))
        return code

    def change_code(self, cookie: str, typed: str) -> None:
        """Whoever knew the old one is signed out. With nothing typed, the room chooses."""
        browser = self._logins.browser_of(cookie)
        if not (codes := self._logins.codes(browser)):
            raise PokerError("you have no code yet: join a table first")
        names = [code.name for code in codes]
        chosen = checked_code(typed, names) if typed.strip() else new_code()
        with self._store.db.writing():
            self._logins.set_code(codes[0]._replace(code=chosen))
            self._logins.sign_out_others(browser, but=cookie)
        self._room.reconnect(browser)

    def owner_of(self, name: str, typed: str, address: str) -> str:
        """The browser that goes by this name and code. Each call is one of a few tries."""
        name = as_compared(as_typed(name))
        named = [code for code in self._logins.codes() if as_compared(code.name) == name]
        if named:
            self._tries.take(name, address, time.monotonic())
        owners = {code.browser for code in named if is_same(code.code, typed)}
        if len(owners) != 1:  # namesakes who have chosen one code must not become each other
            raise PokerError("nobody here has that name and code")
        return owners.pop()

    def sign_in(self, cookie: str, owner: str, same_person: bool) -> None:
        """What the cookie stood for until now becomes the owner's, or else waits for sign-out."""
        logins, before = self._logins, self._logins.browser_of(cookie)
        if owner == before:
            return
        lender = logins.lender_of(cookie)
        if not (same_person or (lender and self.name_of(lender))):
            lender = before
        with self._store.db.writing():
            logins.sign_in(cookie, owner, "" if lender == owner else lender)
            if same_person:
                # Nobody else who knew the lesser code may come along.
                logins.sign_out_others(before, but=cookie)
                logins.drop_code(before)
                self._store.join_browsers(before, owner)
        if same_person:
            for table in self._room.live_tables():
                if is_at(table.session.state, before):
                    table.change(lambda session: join_browsers(session.save(), before, owner))
        self._room.reconnect(before)

    def sign_out(self, cookie: str) -> None:
        before = self._logins.browser_of(cookie)
        if self.name_of(before):
            with self._store.db.writing():
                self._logins.sign_out(cookie)
            self._room.reconnect(before)
