"""The database's file: taking it for this process, bringing it up to date, and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from pokernight.errors import PokerError
from pokernight.room.archive.schema import MIGRATIONS, VERSION

_APPLICATION = int.from_bytes(b"PKNT")


class CannotSave(PokerError):
    """A write failed, and the database is as it was before."""


@contextmanager
def writing(db: sqlite3.Connection) -> Iterator[None]:
    """A transaction."""
    try:
        with db:
            yield
    except sqlite3.Error as error:
        full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        why = "the host's disk is full" if full else f"the host's disk may be full ({error})"
        raise CannotSave(f"the room can't save: {why}") from None


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """No other room can open it until this ends, or the process does."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    _check_ours(path)
    with _locked(path):
        path.touch(mode=0o600)  # it holds the decks and the host's key
        with closing(sqlite3.connect(path, timeout=1)) as db:
            # A commit reaches the operating system at once, and the disk at each checkpoint.
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            _migrate(db)
            yield db


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    # Not `as_uri`, which gives a network drive a host name that SQLite refuses.
    return closing(sqlite3.connect(f"file:{quote(bytes(path.resolve()))}?mode=ro", uri=True))


def _check_ours(path: Path) -> None:
    if not path.exists():
        return
    with _read_only(path) as db:
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if owner != _APPLICATION and (owner or version or objects):
        raise PokerError(f"{path} is not a card room's database: choose another --data")
    if version > VERSION:
        raise PokerError(
            f"{path} is from a newer pokernight (its version is {version}, and this one "
            f"reads up to {VERSION}): upgrade, or choose another --data"
        )


def _locked(path: Path) -> closing[sqlite3.Connection]:
    """SQLite's lock works on every system and dies with the process.

    It is on a file of its own, so that the database can be backed up while the room runs.
    """
    lock = sqlite3.connect(path.with_suffix(".lock"), timeout=0, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        with _read_only(path) as db:
            row = db.execute("SELECT value FROM room WHERE name = 'address'").fetchone()
        raise PokerError(
            f"{path} is in use by another room{f', at {row[0]}' if row else ''}: "
            "go there, stop it, or choose another --data"
        ) from None
    return closing(lock)


def _migrate(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        db.executescript(
            f"BEGIN; {script} PRAGMA application_id = {_APPLICATION}; "
            f"PRAGMA user_version = {number}; COMMIT"
        )
