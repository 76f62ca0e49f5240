"""Whole copies of the database, each one file, and the folder in which the room keeps its own."""

import logging
import sqlite3
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from datetime import date, datetime
from itertools import count
from pathlib import Path

from pokernight.errors import PokerError
from pokernight.files import drafting
from pokernight.room import limits
from pokernight.room.storage.salvage import is_sound, salvage
from pokernight.room.storage.sqlite_file import PRIVATE, connect, scratch

_NEWS_FOR = 7 * 86_400  # seconds for which the host is told that the database was mended

_log = logging.getLogger(__name__)


def back_up(path: Path, to: Path) -> bool:
    """Whether the database was sound. If not, the copy has the rows that could be read."""
    with drafting(to, PRIVATE) as draft, scratch(draft) as copy:
        # The room can't commit during this, so the slow work is done afterwards, on the copy.
        with closing(connect(path, patience=30)) as db:
            db.backup(copy)
        copy.execute("PRAGMA journal_mode = OFF")  # a copy of a 0.1.0 room's would want a -wal
        if not (sound := is_sound(copy)):
            _rebuild(copy)
    return sound


def mend(db: sqlite3.Connection, path: Path) -> None:
    """Rebuild a corrupt database from the rows that can be read, and keep it as it was too."""
    kept = new_name(path, "damaged")
    with drafting(kept, PRIVATE) as draft, scratch(draft) as copy:
        db.backup(copy)
    _rebuild(db)
    _log.warning("%s was damaged, and has been rebuilt. The damaged file is %s", path, kept)


def lately_mended(path: Path) -> Path | None:
    kept = max(backups_folder(path).glob("damaged-*.sqlite"), default=None)
    return kept if kept and time.time() - kept.stat().st_mtime < _NEWS_FOR else None


def _rebuild(db: sqlite3.Connection) -> None:
    with scratch("") as rebuilt:
        salvage(db, rebuilt)
        rebuilt.backup(db)


def backups_folder(path: Path) -> Path:
    return path.parent / "backups"


def new_name(path: Path, kind: str) -> Path:
    """For a copy that is kept until the host deletes it."""
    (folder := backups_folder(path)).mkdir(mode=0o700, exist_ok=True)
    stem = f"{kind}-{datetime.now():%Y-%m-%d-%H%M%S}"
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(folder / f"{one}.sqlite" for one in stems if not any(folder.glob(f"{one}.*")))


class NightlyBackups:
    """One for each day, so that an afternoon of short games doesn't push out last week's."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, "backups")
        self._next: Future[None] | None = None

    def take(self) -> None:
        """On a thread. One that has yet to begin will do for this night too."""
        if self._next is None or self._next.running() or self._next.done():
            self._next = self._thread.submit(self._take)

    def close(self) -> None:
        self._thread.shutdown()

    def _take(self) -> None:
        folder = backups_folder(self._path)
        latest = folder / f"night-{date.today()}.sqlite"
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
            back_up(self._path, latest)
            earlier = sorted(set(folder.glob("night-????-??-??.sqlite")) - {latest}, reverse=True)
            for file in (*earlier[limits.BACKUP_DAYS - 1 :], *folder.glob(".night-*.part")):
                file.unlink()
        except (OSError, PokerError, sqlite3.Error) as error:
            _log.warning("the room couldn't be backed up to %s: %s", latest, error)
