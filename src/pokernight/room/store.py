"""The room's database: one SQLite file, written before anyone is told anything."""

import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pokernight.errors import PokerError
from pokernight.history.payouts import winnings_in
from pokernight.room import limits
from pokernight.room.archive.feats import Feats
from pokernight.room.archive.hands import Rows, Uploads
from pokernight.room.archive.nights import Nights
from pokernight.room.archive.people import People
from pokernight.room.archive.seats import Seats
from pokernight.room.night.state import HandRecord, Note, Plan, State, decode, encode

FILE = "room.sqlite"
_APPLICATION = int.from_bytes(b"PKNT")

# Each takes the database one version on. Add to the end; never change one that was released.
_MIGRATIONS = [
    """
    CREATE TABLE room (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE tables (
        id TEXT PRIMARY KEY, over INTEGER NOT NULL, touched REAL NOT NULL,
        plan TEXT NOT NULL, state TEXT NOT NULL
    );
    CREATE INDEX tables_by_age ON tables (over, touched);
    CREATE TABLE hands (
        table_id TEXT NOT NULL REFERENCES tables, number INTEGER NOT NULL,
        pot INTEGER NOT NULL, level INTEGER, record TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    );
    CREATE INDEX hands_by_pot ON hands (table_id, pot, number);
    CREATE TABLE notes (
        table_id TEXT NOT NULL REFERENCES tables, number INTEGER NOT NULL, note TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    );
    CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT NOT NULL);

    CREATE TABLE nights (
        table_id TEXT PRIMARY KEY REFERENCES tables, title TEXT NOT NULL,
        tournament INTEGER NOT NULL, over INTEGER NOT NULL, began REAL NOT NULL,
        hands INTEGER NOT NULL
    );
    CREATE INDEX nights_by_age ON nights (began);
    CREATE TABLE aliases (
        id INTEGER PRIMARY KEY, browser TEXT NOT NULL, name TEXT NOT NULL,
        parent INTEGER REFERENCES aliases, reason TEXT,
        UNIQUE (browser, name)
    );
    CREATE TABLE results (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        alias INTEGER REFERENCES aliases, name TEXT NOT NULL,
        paid INTEGER NOT NULL, worth INTEGER NOT NULL, place INTEGER, placed INTEGER NOT NULL,
        hands INTEGER NOT NULL, last_hand INTEGER NOT NULL,
        PRIMARY KEY (table_id, person)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_alias ON results (alias);

    CREATE TABLE seats (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        number INTEGER NOT NULL, began INTEGER NOT NULL, ended INTEGER NOT NULL,
        PRIMARY KEY (table_id, person, number)
    ) WITHOUT ROWID;
    CREATE TABLE verdicts (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        number INTEGER NOT NULL, verdict TEXT NOT NULL,
        PRIMARY KEY (table_id, person, number)
    );
    CREATE TABLE bests (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        kind TEXT NOT NULL, strength INTEGER NOT NULL, best TEXT NOT NULL,
        PRIMARY KEY (table_id, person, kind)
    );
    CREATE TABLE showdowns (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        rival INTEGER NOT NULL, won INTEGER NOT NULL, lost INTEGER NOT NULL,
        PRIMARY KEY (table_id, person, rival)
    ) WITHOUT ROWID;

    CREATE TABLE uploads (
        id TEXT PRIMARY KEY, browser TEXT NOT NULL, name TEXT NOT NULL, at REAL NOT NULL,
        hands INTEGER NOT NULL, refused INTEGER NOT NULL, refusals TEXT NOT NULL
    );
    CREATE TABLE uploaded_hands (
        upload_id TEXT NOT NULL REFERENCES uploads, number INTEGER NOT NULL,
        pot REAL NOT NULL, record TEXT NOT NULL,
        PRIMARY KEY (upload_id, number)
    );
    CREATE INDEX uploaded_hands_by_pot ON uploaded_hands (upload_id, pot, number);
    """,
]
VERSION = len(_MIGRATIONS)


class CannotSave(PokerError):
    """A write failed, and the database is as it was before."""


class Listed(NamedTuple):
    id: str
    touched: float
    plan: Plan
    state: State


class Store:
    """Opening one takes the folder for this process, until `close` or the process's end."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._check_ours()
            self._lock = self._take_lock()
            self.path.touch(mode=0o600)  # it holds the decks and the host's key
            self._db = sqlite3.connect(self.path, timeout=1)
            # A commit reaches the operating system at once, and the disk at each checkpoint.
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            self._migrate()
            self.host_key = self._setting("host key") or secrets.token_urlsafe(24)
            self.remember("host key", self.host_key)
        except (OSError, sqlite3.Error) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise PokerError(f"can't open {self.path}: {why}") from None
        self.people = People(self._db, self._writing)
        self.nights = Nights(self._db, self.people)
        self.seats = Seats(self._db, self._writing)
        self.feats = Feats(self._db, self._writing)
        self.uploads = Uploads(self._db, self._writing)

    def close(self) -> None:
        self._db.close()
        self._lock.close()

    def remember(self, name: str, value: str) -> None:
        if self._setting(name) != value:
            with self._writing():
                self._db.execute("REPLACE INTO room VALUES (?, ?)", (name, value))

    def add(self, id_: str, plan: Plan, state: bytes) -> None:
        with self._writing():
            row = (id_, time.time(), encode(plan).decode(), state.decode())
            self._db.execute("INSERT INTO tables VALUES (?, 0, ?, ?, ?)", row)
            self.nights.tally(id_, plan, decode(state, State), None)

    def save(
        self, id_: str, state: bytes, over: bool, hand: HandRecord | None, notes: Sequence[Note]
    ) -> None:
        """One change to a table, whole or not at all."""
        with self._writing():
            run = self._db.execute
            if hand:
                self._keep(id_, hand)
            row = (over, time.time(), state.decode(), id_)
            run("UPDATE tables SET over = ?, touched = ?, state = ? WHERE id = ?", row)
            # Whatever changes a seat, a name or the ledger between hands is in the news.
            if hand or over or any(not note.name for note in notes):
                (plan,) = run("SELECT plan FROM tables WHERE id = ?", (id_,)).fetchone()
                now = decode(state, State)
                self.nights.tally(id_, _plan(plan), now, hand)
                if hand and self.seats.add(id_, hand):
                    self.feats.note(id_, now, hand)
            for note in notes:
                run("INSERT INTO notes VALUES (?, ?, ?)", (id_, note.number, _text(note)))
                oldest = note.number - limits.NOTES_KEPT
                run("DELETE FROM notes WHERE table_id = ? AND number = ?", (id_, oldest))

    def load(self, id_: str) -> tuple[Plan, bytes] | None:
        row = self._db.execute("SELECT plan, state FROM tables WHERE id = ?", (id_,)).fetchone()
        return (decode(row[0], Plan), row[1].encode()) if row else None

    def tables(self, over: bool, most: int) -> list[Listed]:
        """The unfinished tables or the finished ones, last played first."""
        rows = self._db.execute(
            "SELECT id, touched, plan, state FROM tables WHERE over = ? "
            "ORDER BY touched DESC LIMIT ?",
            (over, most),
        )
        return [Listed(i, at, decode(plan, Plan), decode(s, State)) for i, at, plan, s in rows]

    def open_tables(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM tables WHERE over = 0").fetchone()[0])

    def hands(self, id_: str) -> Rows:
        """A table's finished hands. The one in play is only in its state."""
        return Rows(self._db, "table", id_)

    def last_hands(self, id_: str, most: int) -> list[HandRecord]:
        query = "SELECT record FROM hands WHERE table_id = ? ORDER BY number DESC LIMIT ?"
        return [decode(row[0], HandRecord) for row in self._db.execute(query, (id_, most))][::-1]

    def last_notes(self, id_: str, most: int) -> list[Note]:
        query = "SELECT note FROM notes WHERE table_id = ? ORDER BY number DESC LIMIT ?"
        return [decode(row[0], Note) for row in self._db.execute(query, (id_, most))][::-1]

    def house_games(self) -> dict[int, str]:
        """The text of each game file that the host has saved."""
        return dict(self._db.execute("SELECT id, file FROM games ORDER BY id"))

    def save_house_game(self, id_: int | None, file: str) -> int:
        with self._writing():
            return self._db.execute("REPLACE INTO games VALUES (?, ?)", (id_, file)).lastrowid or 0

    def delete_house_game(self, id_: int) -> None:
        with self._writing():
            self._db.execute("DELETE FROM games WHERE id = ?", (id_,))

    def _keep(self, id_: str, hand: HandRecord) -> None:
        """Before the state is replaced, since the level may rise as the hand ends."""
        self._db.execute(
            "INSERT INTO hands SELECT id, ?2, ?3, json_extract(state, '$.table.level'), ?4 "
            "FROM tables WHERE id = ?1 ON CONFLICT (table_id, number) DO UPDATE SET record = ?4",
            (id_, hand.number, sum(winnings_in(hand.events, len(hand.names))), _text(hand)),
        )

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.Error as error:
            full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            why = "the host's disk is full" if full else f"the host's disk may be full ({error})"
            raise CannotSave(f"the room can't save: {why}") from None

    def _setting(self, name: str) -> str:
        row = self._db.execute("SELECT value FROM room WHERE name = ?", (name,)).fetchone()
        return row[0] if row else ""

    def _read_only(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=ro", uri=True))

    def _check_ours(self) -> None:
        if not self.path.exists():
            return
        with self._read_only() as db:
            (owner,), (version,), (objects,) = (
                db.execute(query).fetchone()
                for query in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "SELECT count(*) FROM sqlite_master",
                )
            )
        if owner != _APPLICATION and (owner or version or objects):
            raise PokerError(f"{self.path} is not a card room's database: choose another --data")
        if version > VERSION:
            raise PokerError(
                f"{self.path} is from a newer pokernight (its version is {version}, and this one "
                f"reads up to {VERSION}): upgrade, or choose another --data"
            )

    def _take_lock(self) -> sqlite3.Connection:
        """SQLite's lock works on every system and dies with the process.

        It is on a file of its own, so that the database can be backed up while the room runs.
        """
        lock = sqlite3.connect(self.path.with_suffix(".lock"), timeout=0, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            with self._read_only() as db:
                row = db.execute("SELECT value FROM room WHERE name = 'address'").fetchone()
            raise PokerError(
                f"{self.path} is in use by another room{f', at {row[0]}' if row else ''}: "
                "go there, stop it, or choose another --data"
            ) from None
        return lock

    def _migrate(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        for number, script in enumerate(_MIGRATIONS[version:], start=version + 1):
            self._db.executescript(
                f"BEGIN; {script} PRAGMA application_id = {_APPLICATION}; "
                f"PRAGMA user_version = {number}; COMMIT"
            )


@lru_cache(maxsize=limits.OPEN_TABLES)
def _plan(stored: str) -> Plan:
    """Kept, since a plan's games take far longer to read than a hand does to save."""
    return decode(stored, Plan)


def _text(value: object) -> str:
    return encode(value).decode()
