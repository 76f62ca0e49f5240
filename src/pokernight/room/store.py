"""The room's database: one SQLite file, written before anyone is told anything."""

import secrets
import sqlite3
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from pokernight.engine.pots import winnings_in
from pokernight.errors import PokerError
from pokernight.room import limits
from pokernight.room.archive.database import opened, writing
from pokernight.room.archive.feats import Feats
from pokernight.room.archive.hands import Rows, Uploads
from pokernight.room.archive.nights import Nights
from pokernight.room.archive.people import People
from pokernight.room.archive.seats import Seats
from pokernight.room.night.night import Night
from pokernight.room.night.state import Note, Plan, State, StoredHand, decode, encode


class Listed(NamedTuple):
    id: str
    touched: float
    plan: Plan
    state: State


class Store:
    """Opening one takes the folder for this process, until `close` or the process's end."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "room.sqlite"
        with ExitStack() as stack:
            try:
                self._db = db = stack.enter_context(opened(self.path))
                self.host_key = self._setting("host key") or secrets.token_urlsafe(24)
            except (OSError, sqlite3.Error) as error:
                why = error.strerror if isinstance(error, OSError) else error
                raise PokerError(f"can't open {self.path}: {why}") from None
            self.remember("host key", self.host_key)
            self._open = stack.pop_all()
        self.people, self.seats = People(db), Seats(db)
        self.nights = Nights(db, self.people)
        self.feats, self.uploads = Feats(db), Uploads(db)

    def close(self) -> None:
        self._open.close()

    def remember(self, name: str, value: str) -> None:
        if self._setting(name) != value:
            with writing(self._db):
                self._db.execute("REPLACE INTO room VALUES (?, ?)", (name, value))

    def add(self, id_: str, night: Night) -> None:
        with writing(self._db):
            row = (id_, time.time(), _text(night.plan), _text(night.save()))
            self._db.execute("INSERT INTO tables VALUES (?, 0, ?, ?, ?)", row)
            self.nights.tally(id_, night)

    def save(self, id_: str, night: Night) -> bytes:
        """One change to a table, whole or not at all. Gives the state as it is stored."""
        state, hand, notes = night.save(), night.finished, night.new_notes
        saved, run = encode(state), self._db.execute
        with writing(self._db):
            if hand:
                self._keep(id_, hand)
            row = (state.over, time.time(), saved.decode(), id_)
            run("UPDATE tables SET over = ?, touched = ?, state = ? WHERE id = ?", row)
            # Whatever changes a seat, a name or the ledger between hands is in the news.
            if hand or state.over or any(not note.name for note in notes):
                self.nights.tally(id_, night)
            if hand and self.seats.add(id_, hand):
                self.feats.note(id_, state, hand)
            for note in notes:
                run("INSERT INTO notes VALUES (?, ?, ?)", (id_, note.number, _text(note)))
                oldest = note.number - limits.NOTES_KEPT
                run("DELETE FROM notes WHERE table_id = ? AND number = ?", (id_, oldest))
        return saved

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

    def last_hands(self, id_: str, most: int) -> list[StoredHand]:
        query = "SELECT record FROM hands WHERE table_id = ? ORDER BY number DESC LIMIT ?"
        return [decode(row[0], StoredHand) for row in self._db.execute(query, (id_, most))][::-1]

    def last_notes(self, id_: str, most: int) -> list[Note]:
        query = "SELECT note FROM notes WHERE table_id = ? ORDER BY number DESC LIMIT ?"
        return [decode(row[0], Note) for row in self._db.execute(query, (id_, most))][::-1]

    def house_games(self) -> dict[int, str]:
        """The text of each game file that the host has saved."""
        return dict(self._db.execute("SELECT id, file FROM games ORDER BY id"))

    def save_house_game(self, id_: int | None, file: str) -> int:
        with writing(self._db):
            return self._db.execute("REPLACE INTO games VALUES (?, ?)", (id_, file)).lastrowid or 0

    def delete_house_game(self, id_: int) -> None:
        with writing(self._db):
            self._db.execute("DELETE FROM games WHERE id = ?", (id_,))

    def _keep(self, id_: str, hand: StoredHand) -> None:
        """Before the state is replaced, since the level may rise as the hand ends."""
        self._db.execute(
            "INSERT INTO hands SELECT id, ?2, ?3, json_extract(state, '$.table.level'), ?4 "
            "FROM tables WHERE id = ?1 ON CONFLICT (table_id, number) DO UPDATE SET record = ?4",
            (id_, hand.number, sum(winnings_in(hand.events, len(hand.names))), _text(hand)),
        )

    def _setting(self, name: str) -> str:
        row = self._db.execute("SELECT value FROM room WHERE name = ?", (name,)).fetchone()
        return row[0] if row else ""


def _text(value: object) -> str:
    return encode(value).decode()
