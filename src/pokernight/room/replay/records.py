"""Stored hands as records. A table's reach a page or a file only as one person saw them."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache

from pokernight.errors import PokerError
from pokernight.history import Record
from pokernight.history.formats import jsonl
from pokernight.room.session.card_access import own_seat, tenures
from pokernight.room.session.session import Session
from pokernight.room.session.state import GameCopy, StoredHand, decode, encode
from pokernight.room.storage.damaged_rows import reading
from pokernight.room.storage.hands import Row, Rows, Upload
from pokernight.room.store import Store
from pokernight.rules.game import Game

SITE = "pokernight"

_BATCH = 100  # hands read at a time
_LEAST_CODE = 10**11


class PastHands(ABC):
    """Finished hands, numbered from 1 to `count`, which stays as it was when this was made."""

    upload: Upload | None = None

    def __init__(self, title: str, rows: Rows, bots: frozenset[str] = frozenset()) -> None:
        self.title = title
        self.rows = rows
        self.bots = bots
        self.count = rows.count()

    def record(self, row: Row) -> Record:
        """It doesn't touch the database, so any thread may call it."""
        with reading(f"hand {row.number}"):
            return self._read(row)

    @abstractmethod
    def _read(self, row: Row) -> Record: ...

    def numbered(self, number: int) -> Record | None:
        rows = self.rows.between(number, number) if 1 <= number <= self.count else []
        return self.record(rows[0]) if rows else None

    def batches(self, first: int, last: int) -> Iterator[list[Row]]:
        for start in range(first, last + 1, _BATCH):
            yield self.rows.between(start, min(last, start + _BATCH - 1))

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        """Each hand's number and record, from the first."""
        for rows in self.batches(1, self.count):
            yield from ((row.number, self.record(row)) for row in rows)


class TableHands(PastHands):
    """As this browser saw them: from the seat that it held then, and otherwise as a spectator."""

    def __init__(self, store: Store, id_: str, session: Session, browser: str) -> None:
        bots = frozenset(person.name for person in session.state.people if person.bot)
        super().__init__(session.config.title, store.hands(id_), bots)
        self.own = tenures(session.state.people, browser)
        self._config = session.config
        self.code = code_of(id_)

    def _read(self, row: Row) -> Record:
        hand, tournament = decode(row.record, StoredHand), self._config.tournament
        buy_in = tournament.buy_in if tournament else 0
        whole = Record(
            game=_game(encode(hand.rules)),
            stakes=hand.stakes,
            names=hand.names,
            stacks=hand.stacks,
            button=hand.button,
            posts=hand.posts,
            events=hand.events,
            payoffs=hand.payoffs,
            site=SITE,
            table=str(self.code),
            number=str(hand.number),
            time=datetime.fromtimestamp(int(hand.dealt_at), UTC),
            ids=tuple((f"{self.code}-{person}",) for person in hand.people),
            chairs=tuple(seat + 1 for seat in hand.seats),
            table_size=self._config.seats,
            tournament=str(self.code) if tournament else "",
            level=row.level if tournament else None,
            buy_in=f"{buy_in}+0" if buy_in else "",  # and no fee
        )
        return whole.seen_by(own_seat(hand, self.own))


class UploadedHands(PastHands):
    """With every card that the file told."""

    def __init__(self, store: Store, upload: Upload) -> None:
        super().__init__(upload.name, store.uploads.rows(upload.id))
        self.upload = upload

    def _read(self, row: Row) -> Record:
        (found,) = jsonl.hands(iter([row.record]))
        if not isinstance(found.hand, Record):
            raise PokerError(str(found.hand))
        return found.hand


def code_of(table_id: str) -> int:
    """Twelve digits that stand for a table in a file, and can't be turned back into its link."""
    digest = hashlib.sha256(f"{SITE} table {table_id}".encode()).digest()
    return _LEAST_CODE + int.from_bytes(digest) % (9 * _LEAST_CODE)


@lru_cache(maxsize=256)
def _game(rules: bytes) -> Game:
    return decode(rules, GameCopy).game
