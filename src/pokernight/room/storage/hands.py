"""Reading finished hands a few at a time, and storing uploaded files of hands."""

import hashlib
import secrets
import time
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct, ValidationError

from pokernight.errors import PokerError
from pokernight.room import limits
from pokernight.room.session.state import decode, encode
from pokernight.room.storage.damaged_rows import Time, checked, readable
from pokernight.room.storage.database import Database, Queries
from pokernight.text.language import counted


class HandRow(NamedTuple):
    """`record` is a line of our own format. It is empty if the row is missing or damaged."""

    number: int
    record: str


class HandRows:
    """The hands of one table or upload, numbered from 1. Every query here goes by an index."""

    def __init__(self, db: Database, of: Literal["table", "upload"], id_: str) -> None:
        self._db, self._id = db, id_
        self._table = "hands" if of == "table" else "uploaded_hands"
        self._select = f"SELECT number, record FROM {self._table} WHERE"
        self._ours = f"{of}_id = ?"

    def count(self) -> int:
        query = f"SELECT number FROM {self._table} WHERE {self._ours} ORDER BY number DESC LIMIT 9"
        numbers = (number for (number,) in self._db.execute(query, (self._id,)))
        return next((number for number in numbers if isinstance(number, int)), 0)

    def between(self, first: int, last: int) -> list[HandRow]:
        """One for each number, as far as they go."""
        query = f"{self._select} {self._ours} AND number BETWEEN ? AND ?"
        rows = {row[0]: row for row in self._db.execute(query, (self._id, first, last))}
        numbers = range(max(first, 1), min(last, self.count()) + 1)
        return [_row(rows.get(number, (number,))) for number in numbers]

    def biggest(self, skip: int, most: int) -> list[HandRow]:
        """By the size of the pot."""
        query = f"{self._select} {self._ours} ORDER BY pot DESC, number DESC LIMIT ? OFFSET ?"
        return list(map(_row, self._db.execute(query, (self._id, most, skip))))


def _row(columns: tuple[Any, ...]) -> HandRow:
    try:
        return checked(columns, HandRow)
    except ValidationError:
        return HandRow(columns[0], "")


class RejectedHand(Struct, frozen=True):
    """A hand of a file that couldn't be read: `where` it is in the file, and why."""

    where: str
    why: str


class Upload(NamedTuple):
    """`refused` counts the hands that couldn't be read, of which `refusals` are the first."""

    id: str
    browser: str
    name: str
    at: Time
    hands: int
    refused: int
    refusals: list[RejectedHand]

    @property
    def handle(self) -> str:
        """What the host deletes it by. Unlike the id, it doesn't open the sender's cards."""
        return hashlib.sha256(self.id.encode()).hexdigest()[:24]


def _upload(row: tuple[Any, ...]) -> Upload:
    return checked((*row[:-1], decode(row[-1], list[RejectedHand])), Upload)


class Uploads(Queries):
    def add(
        self,
        browser: str,
        name: str,
        hands: Sequence[tuple[float, str]],
        refused: int,
        refusals: Sequence[RejectedHand],
    ) -> str:
        """Keep each hand's pot and record, and give the file's id."""
        id_, run = secrets.token_hex(10), self._db.execute
        with self._db.writing():
            self.check_room_for(browser)
            row = (id_, browser, name, time.time(), len(hands), refused, encode(refusals).decode())
            run("INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            self._db.executemany(
                "INSERT INTO uploaded_hands VALUES (?, ?, ?, ?)",
                ((id_, number, *hand) for number, hand in enumerate(hands, 1)),
            )
        return id_

    def check_room_for(self, browser: str) -> None:
        """Nothing is deleted to make room, since a file's link may have been shared."""
        senders = [sender for (sender,) in self._db.execute("SELECT browser FROM uploads")]
        if senders.count(browser) >= limits.UPLOADS_FROM_A_BROWSER:
            most = counted(limits.UPLOADS_FROM_A_BROWSER, "file")
            raise PokerError(f"the room keeps {most} of yours at most: delete one first")
        if len(senders) >= limits.UPLOADS:
            most = counted(limits.UPLOADS, "file")
            raise PokerError(f"the room keeps {most} at most: a sender or the host must delete one")

    def find(self, id_: str) -> Upload | None:
        return next(iter(self._where("id = ?", id_)), None)

    def sent_by(self, browser: str) -> list[Upload]:
        """The latest first."""
        return self._where("browser = ?", browser)

    def sent_by_others(self, browser: str) -> list[Upload]:
        return self._where("browser != ?", browser)

    def rows(self, id_: str) -> HandRows:
        return HandRows(self._db, "upload", id_)

    def delete(self, id_: str) -> None:
        with self._db.writing():
            self._db.execute("DELETE FROM uploaded_hands WHERE upload_id = ?", (id_,))
            self._db.execute("DELETE FROM uploads WHERE id = ?", (id_,))

    def _where(self, condition: str, value: str) -> list[Upload]:
        query = f"SELECT * FROM uploads WHERE {condition} ORDER BY rowid DESC"
        rows = self._db.execute(query, (value,))
        sound = {upload.id: upload for upload in readable("file name", rows, _upload)}
        # Its hands may be sound, and it must still be listed, so that it can be deleted.
        return [
            sound.get(id_)
            or Upload(
                id_,
                browser,
                "A file with a damaged name",
                time.time(),
                self.rows(id_).count(),
                0,
                [],
            )
            for id_, browser, *_ in rows
        ]
