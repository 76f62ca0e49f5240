"""The room's database: one SQLite file, written before anyone is told anything."""

import secrets
import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pokernight.engine.pots import winnings_in
from pokernight.errors import PokerError
from pokernight.room import limits
from pokernight.room.session import card_access
from pokernight.room.session.session import Session
from pokernight.room.session.state import (
    Note,
    SessionState,
    StoredHand,
    TableConfig,
    decode,
    encode,
)
from pokernight.room.storage.achievements import Feats
from pokernight.room.storage.backups import NightlyBackups, lately_mended
from pokernight.room.storage.damaged_rows import Time, checked, leave_out, readable, reading
from pokernight.room.storage.data_folder import database_in, opened
from pokernight.room.storage.database import Write
from pokernight.room.storage.hand_results import Seats
from pokernight.room.storage.hands import Rows, Uploads
from pokernight.room.storage.logins import Logins
from pokernight.room.storage.night_results import Nights
from pokernight.room.storage.people import People
from pokernight.room.storage.salvage import is_corruption


class Listed(NamedTuple):
    id: str
    touched: float
    config: TableConfig
    state: SessionState


class Change(NamedTuple):
    """A table's `state` as it is stored, and the `write` that takes it to the disk."""

    state: bytes
    write: Write


class Store:
    """Opening one takes the folder for this process, until `close` or the process's end."""

    def __init__(self, folder: Path) -> None:
        self.path = database_in(folder)
        with ExitStack() as stack:
            try:
                self.db = db = stack.enter_context(opened(self.path))
                self.host_key = self._setting("host key") or secrets.token_urlsafe(24)
            except (OSError, sqlite3.Error) as error:
                why = error.strerror if isinstance(error, OSError) else error
                advice = ": put a backup back with `pokernight restore`" * is_corruption(error)
                raise PokerError(f"can't open {self.path}: {why}{advice}") from None
            self.remember("host key", self.host_key)
            self._backups = stack.enter_context(closing(NightlyBackups(self.path)))
            stack.callback(db.commit)  # before the backups stop, since it may end a night
            self._open = stack.pop_all()
        self.people, self.logins, self.seats = People(db), Logins(db), Seats(db)
        self.nights = Nights(db, self.people)
        self.feats, self.uploads = Feats(db), Uploads(db)

    def close(self) -> None:
        self._open.close()

    def remember(self, name: str, value: str) -> None:
        if self._setting(name) != value:
            with self.db.writing():
                self.db.execute("REPLACE INTO room VALUES (?, ?)", (name, value))

    def add(self, id_: str, session: Session) -> None:
        with self.db.writing():
            row = (id_, time.time(), _text(session.config), _text(session.save()))
            self.db.execute("INSERT INTO tables VALUES (?, 0, ?, ?, ?)", row)
            self.nights.tally(id_, session)

    def save(
        self,
        id_: str,
        session: Session,
        after: Write | None = None,
        then: Callable[[Write], None] | None = None,
    ) -> Change:
        """Queue one change to a table. It is dropped if the table's write before it fails."""
        state, notes = encode(session.save()), tuple(session.new_notes)
        # Whatever changes a seat, a name or the ledger between hands is in the news.
        if session.finished or session.state.over or any(not note.name for note in notes):
            copy = Session(
                session.config, decode(state, SessionState)
            )  # since the table plays on meanwhile
            copy.finished = session.finished
            run = partial(self._write_with_ledger, id_, state, notes, copy)
        else:
            run = partial(self._write, id_, state, notes)
        self.db.queue(write := Write(run, after, then))
        return Change(state, write)

    def load(self, id_: str) -> tuple[TableConfig, bytes] | None:
        row = self.db.execute("SELECT plan, state FROM tables WHERE id = ?", (id_,)).fetchone()
        with reading("this table"):
            return (decode(row[0], TableConfig), row[1].encode()) if row else None

    def tables(self, over: bool, most: int, browser: str | None = None) -> list[Listed]:
        """The unfinished tables or the finished ones, last played first: all, or this browser's."""
        rows = self.db.execute(
            "SELECT id, touched, plan, state FROM tables WHERE over = ?1 "
            "AND (?3 ISNULL OR instr(state, ?3)) ORDER BY touched DESC LIMIT ?2",
            (over, most, browser),
        )
        found = readable("table", rows, _listed)
        return [one for one in found if browser is None or card_access.is_at(one.state, browser)]

    def join_browsers(self, old: str, new: str) -> None:
        """Give the new browser all that is the old one's. Part of a commit."""
        run = self.db.execute
        for table in (*self.tables(False, -1, old), *self.tables(True, -1, old)):
            card_access.join_browsers(table.state, old, new)
            run("UPDATE tables SET state = ? WHERE id = ?", (_text(table.state), table.id))
        for name in ("holders", "uploads", "games"):
            run(f"UPDATE OR REPLACE {name} SET browser = ? WHERE browser = ?", (new, old))
        self.people.join_browsers(old, new)
        self.feats.join_browsers(old, new)

    def damaged_copy(self) -> Path | None:
        """The database as it was found, if it has had to be rebuilt in the last few days."""
        return lately_mended(self.path)

    def open_tables(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM tables WHERE over = 0").fetchone()[0])

    def hands(self, id_: str) -> Rows:
        """A table's finished hands. The one in play is only in its state."""
        return Rows(self.db, "table", id_)

    def last_hands(self, id_: str, most: int) -> list[StoredHand]:
        query = "SELECT record FROM hands WHERE table_id = ? ORDER BY number DESC LIMIT ?"
        rows = self.db.execute(query, (id_, most))
        return readable("hand", rows, lambda row: decode(row[0], StoredHand))[::-1]

    def last_notes(self, id_: str, most: int, count: int | None = None) -> list[Note]:
        """`count` is how many the table has had, by which any that are missing are noticed."""
        query = "SELECT number, note FROM notes WHERE table_id = ? ORDER BY number DESC LIMIT ?"
        rows = self.db.execute(query, (id_, most))
        for number in set(range(count or 0)[-most:]) - {number for number, _ in rows}:
            leave_out("chat line", number)
        return readable("chat line", rows, lambda row: decode(row[1], Note))[::-1]

    def house_games(self, browser: str | None = None) -> dict[int, str]:
        """The text of each game file that has been saved, or that this browser has."""
        query = "SELECT id, CAST(file AS BLOB) FROM games WHERE ?1 ISNULL OR browser = ?1"
        rows = self.db.execute(f"{query} ORDER BY id", (browser,))
        return {id_: file.decode(errors="replace") for id_, file in rows}

    def save_house_game(self, id_: int | None, file: str, browser: str = "") -> int:
        """A game that is changed stays its maker's."""
        query = "INSERT INTO games VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET file = ?2"
        with self.db.writing():
            added = self.db.execute(query, (id_, file, browser)).lastrowid
        return id_ or added or 0

    def delete_house_game(self, id_: int) -> None:
        with self.db.writing():
            self.db.execute("DELETE FROM games WHERE id = ?", (id_,))

    def _write(self, id_: str, state: bytes, notes: tuple[Note, ...], over: bool = False) -> None:
        run, row = self.db.execute, (over, time.time(), state.decode(), id_)
        run("UPDATE tables SET over = ?, touched = ?, state = ? WHERE id = ?", row)
        for note in notes:
            run("REPLACE INTO notes VALUES (?, ?, ?)", (id_, note.number, _text(note)))
            oldest = note.number - limits.NOTES_KEPT
            run("DELETE FROM notes WHERE table_id = ? AND number = ?", (id_, oldest))

    def _write_with_ledger(
        self, id_: str, state: bytes, notes: tuple[Note, ...], session: Session
    ) -> None:
        if hand := session.finished:
            self._keep(id_, hand)
        still_open = "SELECT 1 FROM tables WHERE id = ? AND NOT over"
        if (
            session.state.over
            and session.table.hands_played
            and self.db.execute(still_open, (id_,))
        ):
            self.db.once_committed(self._backups.take)
        self._write(id_, state, notes, session.state.over)
        self.nights.tally(id_, session)
        if hand and self.seats.add(id_, hand):
            self.feats.note(id_, session.state, hand)

    def _keep(self, id_: str, hand: StoredHand) -> None:
        """Before the state is replaced, since the level may rise as the hand ends."""
        self.db.execute(
            "INSERT INTO hands SELECT id, ?2, ?3, json_extract(state, '$.table.level'), ?4 "
            "FROM tables WHERE id = ?1 ON CONFLICT (table_id, number) DO UPDATE SET record = ?4",
            (id_, hand.number, sum(winnings_in(hand.events, len(hand.names))), _text(hand)),
        )

    def _setting(self, name: str) -> str:
        row = self.db.execute("SELECT value FROM room WHERE name = ?", (name,)).fetchone()
        return row[0] if row and isinstance(row[0], str) else ""


def _listed(row: tuple[str, float, str, str]) -> Listed:
    config = decode(row[2], TableConfig)
    checked(config.title, str)
    return Listed(*checked(row[:2], tuple[str, Time]), config, decode(row[3], SessionState))


def _text(value: object) -> str:
    return encode(value).decode()
