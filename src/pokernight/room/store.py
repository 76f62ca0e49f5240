"""Saving and loading tables, hands and chat. Every change is written before it is shown."""

import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pokernight import __version__
from pokernight.engine.pots import winnings_in
from pokernight.errors import PokerError
from pokernight.history.formats.jsonl import line_of, record_in
from pokernight.history.record import Record
from pokernight.room import limits
from pokernight.room.session import card_access
from pokernight.room.session.config import TableConfig
from pokernight.room.session.session import Session
from pokernight.room.session.state import Note, SessionState, decode, encode
from pokernight.room.storage.achievements import Achievements
from pokernight.room.storage.backups import Backups, lately_mended
from pokernight.room.storage.damaged_rows import (
    Damaged,
    Time,
    checked,
    leave_out,
    readable,
    reading,
)
from pokernight.room.storage.data_folder import database_in, opened
from pokernight.room.storage.database import Write
from pokernight.room.storage.grades import Grades
from pokernight.room.storage.hand_facts import HandFacts
from pokernight.room.storage.hand_results import HandResults
from pokernight.room.storage.hands import HandRows
from pokernight.room.storage.logins import Logins
from pokernight.room.storage.memories import Memories
from pokernight.room.storage.night_results import NightResults
from pokernight.room.storage.people import People
from pokernight.room.storage.presets import Presets
from pokernight.room.storage.progress import Learners
from pokernight.room.storage.seasons import Seasons
from pokernight.room.storage.snapshots import LoggedMove, Snapshot, snapshot_of
from pokernight.room.storage.sqlite_file import is_corruption
from pokernight.room.storage.upload_deletion import UploadDeletion
from pokernight.room.storage.uploads import Uploads
from pokernight.text.language import tr


class ListedTable(NamedTuple):
    id: str
    touched: float
    config: TableConfig
    state: SessionState


class Change(NamedTuple):
    """A table after a change, and the `write` that takes that change to the disk."""

    snapshot: Snapshot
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
            self.backups = stack.enter_context(closing(Backups(self.path, db.connection)))
            stack.callback(db.commit)  # before the backups stop, since it may end a night
            self.memories = stack.enter_context(closing(Memories(db)))
            self.people, self.logins, self.hand_results = People(db), Logins(db), HandResults(db)
            self.grades = Grades(db)
            self.nights = NightResults(db, self.people)
            self.achievements, self.facts = Achievements(db), HandFacts(db)
            self.uploads = Uploads(db, self.facts)
            self.upload_deletion = UploadDeletion(db, self.uploads, self.facts)
            self.presets, self.seasons = Presets(db), Seasons(db)
            self.learners = Learners(db)
            if self._setting("release") != __version__:  # another may grade and count differently
                with db.writing():
                    self.grades.forget()
                    self.facts.forget()
                self.remember("release", __version__)
            self._open = stack.pop_all()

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
            self._write_notes(id_, session.new_notes)
            self.nights.tally(id_, session)

    def save(
        self,
        id_: str,
        session: Session,
        last: Snapshot | None = None,
        after: Write | None = None,
        then: Callable[[Write], None] | None = None,
    ) -> Change:
        """Queue what has changed since `last`. It is dropped if the write before it fails."""
        snapshot, notes = snapshot_of(session, last), tuple(session.new_notes)
        run: Callable[[], object]
        if snapshot.moves:
            row = (id_, len(snapshot.moves), _text(snapshot.moves[-1]))
            run = partial(self.db.execute, "REPLACE INTO moves VALUES (?, ?, ?)", row)
        else:
            run = partial(self._write, id_, snapshot.state, notes)
            # Whatever changes a seat, a name or the ledger between hands is in the news.
            if session.finished or session.state.over or any(not note.name for note in notes):
                copy = session.copy()  # the table plays on until this is written
                copy.finished = session.finished
                run = partial(self._write_with_ledger, id_, snapshot.state, notes, copy)
            if not last or last.config is not session.config:
                run = partial(self._write_config, id_, session.config, run)
        self.db.queue(write := Write(run, after, then))
        return Change(snapshot, write)

    def load(self, id_: str) -> tuple[TableConfig, Snapshot] | None:
        row = self.db.execute("SELECT plan, state FROM tables WHERE id = ?", (id_,)).fetchone()
        if not row:
            return None
        query = "SELECT number, move FROM moves WHERE table_id = ? ORDER BY number"
        moves: list[LoggedMove] = []
        with suppress(Damaged), reading("a move"):  # the hand goes on from the last sound one
            for number, text in self.db.execute(query, (id_,)):
                if number == len(moves) + 1:
                    moves.append(decode(text, LoggedMove))
        with reading(tr("this table")):
            return decode(row[0], TableConfig), Snapshot(row[1].encode(), tuple(moves))

    def tables(self, over: bool, most: int, browser: str | None = None) -> list[ListedTable]:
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
        for name in ("holders", "uploads", "games", "presets"):
            run(f"UPDATE OR REPLACE {name} SET browser = ? WHERE browser = ?", (new, old))
        self.people.join_browsers(old, new)
        self.achievements.join_browsers(old, new)
        self.facts.join_browsers(old, new)
        self.memories.join_browsers(old, new)
        self.learners.join_browsers(old, new)

    def damaged_copy(self) -> Path | None:
        """The database as it was found, if it has had to be rebuilt in the last few days."""
        return lately_mended(self.path)

    def open_tables(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM tables WHERE over = 0").fetchone()[0])

    def hands(self, id_: str) -> HandRows:
        """A table's finished hands. The one in play is only in its state."""
        return HandRows(self.db, "table", id_)

    def last_hands(self, id_: str, most: int) -> list[Record]:
        query = "SELECT record FROM hands WHERE table_id = ? ORDER BY number DESC LIMIT ?"
        rows = self.db.execute(query, (id_, most))
        return readable("hand", rows, lambda row: record_in(row[0]))[::-1]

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
        run("DELETE FROM moves WHERE table_id = ?", (id_,))
        self._write_notes(id_, notes)

    def _write_notes(self, id_: str, notes: Iterable[Note]) -> None:
        run = self.db.execute
        for note in notes:
            run("REPLACE INTO notes VALUES (?, ?, ?)", (id_, note.number, _text(note)))
            oldest = note.number - limits.NOTES_KEPT
            run("DELETE FROM notes WHERE table_id = ? AND number = ?", (id_, oldest))

    def _write_config(self, id_: str, config: TableConfig, rest: Callable[[], object]) -> None:
        self.db.execute("UPDATE tables SET plan = ? WHERE id = ?", (_text(config), id_))
        rest()

    def _write_with_ledger(
        self, id_: str, state: bytes, notes: tuple[Note, ...], session: Session
    ) -> None:
        if hand := session.finished:
            self._keep(id_, hand)
        still_open = "SELECT 1 FROM tables WHERE id = ? AND NOT over"
        if (
            session.state.over
            and (session.state.hands_played or session.state.real)
            and self.db.execute(still_open, (id_,))
        ):
            self.db.once_committed(self.backups.after_a_night)
        self._write(id_, state, notes, session.state.over)
        self.nights.tally(id_, session)
        if hand and self.hand_results.add(id_, hand):
            for table in session.tables.values():
                if (
                    table.hand
                    and table.state.hand
                    and table.state.hand.recorded == int(hand.number)
                ):
                    self.achievements.note(id_, session.state, hand, table.hand)

    def _keep(self, id_: str, record: Record) -> None:
        """A hand is stored again if a player shows their cards after it."""
        pot = sum(winnings_in(record.events, len(record.names)))
        row = (id_, int(record.number), pot, record.level, line_of(record))
        self.db.execute("REPLACE INTO hands VALUES (?, ?, ?, ?, ?)", row)

    def _setting(self, name: str) -> str:
        row = self.db.execute("SELECT value FROM room WHERE name = ?", (name,)).fetchone()
        return row[0] if row and isinstance(row[0], str) else ""


def _listed(row: tuple[str, float, str, str]) -> ListedTable:
    config = decode(row[2], TableConfig)
    checked(config.title, str)
    return ListedTable(*checked(row[:2], tuple[str, Time]), config, decode(row[3], SessionState))


def _text(value: object) -> str:
    return encode(value).decode()
