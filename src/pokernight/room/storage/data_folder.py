"""A room's data folder: taking it for this process, and opening, saving or replacing its database.

The database has a rollback journal, not a write-ahead log. So every commit is in the one file,
which can be copied alone, and nothing needs the shared memory that network folders lack.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import msgspec
import platformdirs
from filelock import FileLock, Timeout

from pokernight.errors import PokerError
from pokernight.files import drafting
from pokernight.room.storage import backups, journals
from pokernight.room.storage.database import Database
from pokernight.room.storage.migrations import VERSION, migrate
from pokernight.room.storage.sqlite_file import (
    PRIVATE,
    check_ours,
    connect,
    header_of,
    is_corruption,
)

_SETTINGS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON; -- or macOS leaves a commit in the drive's cache
    PRAGMA journal_mode = PERSIST; -- quicker than making and deleting a file at each commit
    PRAGMA journal_size_limit = 1000000;
    PRAGMA cache_spill = OFF; -- so that only a commit touches the database or waits for the disk
    PRAGMA temp_store = MEMORY;
"""
_SECONDS_FOR_A_COPY = 600


class InUse(PokerError):
    pass


def data_folder(named: Path | None) -> Path:
    return named.expanduser() if named else platformdirs.user_data_path("pokernight", False)


def database_in(folder: Path) -> Path:
    """If it is a link, SQLite keeps the journal beside the file that it leads to."""
    path = folder / "room.sqlite"
    return path.resolve() if path.is_symlink() else path


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """No other room can open it until this ends, or the process does."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _taken(path):
        backups.remove_unfinished(path)
        path.touch(mode=PRIVATE)
        with closing(connect(path)) as connection:
            connection.executescript(_SETTINGS)
            mend = partial(backups.mend, connection, path)
            try:
                _migrate(connection, path)
            except sqlite3.DatabaseError as error:
                if not is_corruption(error):
                    raise
                connection.rollback()
                mend()
                _migrate(connection, path)
            with closing(Database(connection, mend)) as db:
                yield db
            with suppress(sqlite3.Error):
                connection.execute("PRAGMA journal_mode = DELETE")  # which leaves the one file


def back_up(path: Path, to: Path) -> bool:
    """Whether or not the room is running. Gives whether the database was sound."""
    with _trying(f"back up {path}"):
        if not path.exists():
            raise PokerError(f"there is no room in {path.parent}: name its folder with --data")
        _check_replaceable(to.resolve())
        try:
            with _taken(path):  # so that a room that was killed is recovered
                if header_of(path).is_blank:
                    raise PokerError(f"{path} is empty, so there is nothing to back up")
        except InUse:
            if asked := _ask_for_a_copy(path):
                copy, sound = asked
                # Moved where it can be, since deleting a large file can stall the room's disk.
                try:
                    with drafting(to, PRIVATE) as draft:
                        shutil.move(copy, draft)
                finally:
                    copy.unlink(missing_ok=True)
                return sound
        return backups.back_up(path, to)


def _ask_for_a_copy(path: Path) -> tuple[Path, bool] | None:
    """From the running room, whose tables would all wait while another program read the file.

    There is none if it runs on another computer, or is an older release.
    """
    with suppress(OSError, HTTPException, sqlite3.Error, LookupError, ValueError):
        with closing(connect(path)) as db:
            room = dict(db.execute("SELECT name, value FROM room"))
        with closing(HTTPConnection("127.0.0.1", urlsplit(room["address"]).port)) as server:
            server.timeout = _SECONDS_FOR_A_COPY
            server.request("POST", f"/backup?key={room['host key']}")
            name, sound = msgspec.json.decode(server.getresponse().read(), type=tuple[str, bool])
        folder = backups.backups_folder(path)
        if folder / name in folder.glob(".asked-*.part"):
            return folder / name, sound
    return None


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Gives where the room that was there is kept."""
    with _trying(f"restore {backup}"), TemporaryDirectory() as folder:
        if not backup.is_file():
            raise PokerError(f"there is no file {backup}")
        if path.exists() and backup.samefile(path):
            raise PokerError(f"{backup} is the room's own database: name a backup")
        copy = Path(folder, path.name)
        journals.copy_with(backup.resolve(), copy)
        _check_backup(copy, backup)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _locked(path), drafting(path, PRIVATE) as draft:
            shutil.copyfile(copy, draft)
            return _move_aside(path)


@contextmanager
def _trying(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        why = getattr(error, "strerror", None) or str(error)
        raise PokerError(f"can't {what}: {why.lower()}") from None


def _check_replaceable(file: Path) -> None:
    if file.is_dir():
        raise PokerError(f"{file} is a folder: name a file, such as {file / 'backup.sqlite'}")
    if not file.parent.is_dir():
        raise PokerError(f"there is no folder {file.parent}")
    if file.name.startswith(("room.sqlite", "room.lock")) and file.with_name("room.lock").exists():
        raise PokerError(f"{file} belongs to a room: give the backup another name")
    if file.exists() and not (
        file.is_file() and header_of(file).is_ours and not journals.beside(file)
    ):
        raise PokerError(f"{file} exists, and is not an earlier backup: choose another name")


def _check_backup(copy: Path, name: Path) -> None:
    """The copy is also made one file, since the backup may be the folder of a killed room."""
    try:
        for stray in journals.strays_of(copy):
            stray.unlink()
        journals.apply(copy)
        sound = journals.is_sound_file(copy)
    except (PokerError, sqlite3.DatabaseError):
        sound = False
    check_ours(header_of(copy), name)
    if not sound:
        raise PokerError(f"{name} is damaged, so the room is left as it was: try another backup")


def _move_aside(path: Path) -> Path | None:
    """As one file if it can be recovered, and otherwise as it is, with its journals."""
    try:
        _recover(path)
    except (PokerError, sqlite3.Error) as error:
        if isinstance(error, InUse):
            raise
    found = journals.beside(path)
    if not (path.exists() or found):
        return None
    kept = backups.new_name(path, "before-restore")
    for suffix, journal in found.items():
        journal.rename(f"{kept}{suffix}")
    return path.rename(kept) if path.exists() else None


@contextmanager
def _taken(path: Path) -> Iterator[None]:
    """With the database recovered. One that we can't use is refused before anything is written."""
    _check_usable(path)
    with _locked(path):
        _recover(path)
        _check_usable(path)
        yield


def _check_usable(path: Path) -> None:
    if not (header := header_of(path)).is_blank:
        try:
            check_ours(header, path)
        except PokerError as error:
            raise PokerError(f"{error}: restore a backup, or choose another --data") from None


def _recover(path: Path) -> None:
    for stray in journals.strays_of(path):
        suffix = stray.name.removeprefix(path.name)
        stray.rename(f"{backups.new_name(path, 'replaced')}{suffix}")
    try:
        journals.apply(path)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise InUse(f"{path} is in use by an older room or another program: stop it") from None


def _locked(path: Path) -> AbstractContextManager[object]:
    """The lock is a file of its own, so that the database can be backed up while the room runs."""
    try:
        return FileLock(path.with_suffix(".lock")).acquire(blocking=False)
    except Timeout:
        row = None
        with suppress(sqlite3.Error), closing(connect(path)) as db:
            row = db.execute("SELECT value FROM room WHERE name = 'address'").fetchone()
        raise InUse(
            f"{path} is in use by another room{f', at {row[0]}' if row else ''}: stop it first"
        ) from None


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if not 0 < version < VERSION:
        migrate(db, version)
        return
    with _trying(f"back up the room to {backups.backups_folder(path)} before upgrading it"):
        backups.back_up(path, kept := backups.new_name(path, f"version-{version}"))
    try:
        migrate(db, version)
    except sqlite3.Error:
        # A copy for each try would keep the disk full. But a commit that fails may yet have held.
        with suppress(sqlite3.Error):
            db.rollback()
            if db.execute("PRAGMA user_version").fetchone() == (version,):
                kept.unlink()
        raise
