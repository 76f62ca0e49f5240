"""The room's connection to its database. Writes gather in a transaction that a thread commits.

SQL runs on the event loop, and only the wait for the disk is on the thread. What is written
meanwhile goes in the next commit, so the busier the room, the more moves share each one.

A worker's thread may read too. It hands each statement to the loop, which runs it between commits.
A connection of its own would gain nothing, since no commit can end while another connection reads.
"""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pokernight.errors import PokerError
from pokernight.room.storage.sqlite_file import is_corruption
from pokernight.text.language import tr

_COMMIT_TRIES = 60  # of a second each, while a backup or another program is reading the file
# A commit costs as much as a move, so a busy room leaves time for more moves to share the next.
_APART_A_WRITE, _MOST_APART = 0.003, 0.025  # seconds from the start of one commit to the next

#: Set in a worker's job, to the event loop that gave it the job.
workers_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("loop", default=None)

_log = logging.getLogger(__name__)


class CannotSave(PokerError):
    """A write failed, and the database is as it was before. It is worded for each reader."""

    def __str__(self) -> str:
        (error,) = self.args
        why = {
            sqlite3.SQLITE_FULL: tr("the host's disk is full"),
            sqlite3.SQLITE_IOERR: tr("the host's disk may be full ({why})", why=error),
            sqlite3.SQLITE_BUSY: tr("another program is holding its database"),
        }
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        return tr("the room can't save: {why}", why=why.get(code, error))


@dataclass(eq=False)
class Write:
    """One change, kept whole or not at all. Once it has `ended`, it is on the disk or has failed.

    `run` makes it, unless the write that it comes `after` failed. `then` is called as it ends.
    """

    run: Callable[[], object] | None = None
    after: "Write | None" = None
    then: Callable[["Write"], None] | None = None
    error: Exception | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class _Commit(NamedTuple):
    writes: list[Write]
    job: Future[None]
    over: asyncio.Event


class QueryResult(list[Any]):
    """A statement's rows, read at once, since a cursor left open would hold up a commit."""

    def __init__(self, cursor: sqlite3.Cursor) -> None:
        super().__init__(cursor)
        self.rowcount, self.lastrowid = cursor.rowcount, cursor.lastrowid

    def fetchone(self) -> Any:
        return self[0] if self else None


class Database:
    """A read sees every earlier write, so await `saved` before telling anyone what it found.

    With no event loop, a write is committed before it returns. `mend` rebuilds a corrupt file.
    """

    def __init__(self, connection: sqlite3.Connection, mend: Callable[[], None]) -> None:
        self.connection = connection
        self.failures = 0
        self.last_failure: Exception | None = None
        self._mend_file = mend
        self._queued: deque[Write] = deque()
        self._open: list[Write] = []  # those for the next commit, but for the queued ones
        self._latest: Write | None = None
        self._in_write = False
        self._thread = ThreadPoolExecutor(1, "commits")
        self._commit: _Commit | None = None
        self._committer: asyncio.Task[None] | None = None

    def execute(self, sql: str, values: Any = ()) -> QueryResult:
        if loop := workers_loop.get():
            read = asyncio.run_coroutine_threadsafe(self._read(sql, values), loop)
            while not wait([read], 1).done:
                if loop.is_closed():
                    raise RuntimeError("the room has closed")
            return read.result()
        if not self._in_write:
            self._catch_up()
            try:
                return QueryResult(self.connection.execute(sql, values))
            except sqlite3.DatabaseError as error:
                if not is_corruption(error):
                    raise
            self._mend()
            self._catch_up()
        return QueryResult(self.connection.execute(sql, values))

    def executemany(self, sql: str, rows: Iterable[Any]) -> QueryResult:
        """Only as part of a write."""
        return QueryResult(self.connection.executemany(sql, rows))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A write that is made here and now, for a caller that needs its outcome."""
        assert not workers_loop.get(), "a worker may only read"
        self._catch_up()
        try:
            with self._savepoint():
                yield
        except sqlite3.Error as error:
            if is_corruption(error):
                self._mend()
            raise CannotSave(error) from None
        self._open.append(write := Write())
        self._commit_soon(write)

    def queue(self, write: Write) -> None:
        """Make a write as the next commit begins. This never waits for the disk."""
        self._queued.append(write)
        self._commit_soon(write)

    def once_committed(self, call: Callable[[], None]) -> None:
        """Only as part of a write, whose transaction this waits for."""
        self._open.append(Write(then=lambda write: None if write.error else call()))

    async def saved(self) -> None:
        """Wait until every write so far has ended. `failures` counts those that were not kept."""
        if self._latest and not self._latest.ended.is_set():
            self._commit_soon(self._latest)
            await self._latest.ended.wait()

    async def free(self) -> None:
        """Wait for the commit under way, so that SQL that follows at once won't block the loop."""
        if self._commit:
            await self._commit.over.wait()

    def commit(self) -> None:
        """Now, and on this thread."""
        writes = self._gather()
        self._to_disk(writes)
        self._end(writes)

    def close(self) -> None:
        self.commit()
        self._thread.shutdown()

    async def _read(self, sql: str, values: Any) -> QueryResult:
        workers_loop.set(None)  # a task begins with the context of the thread that asked for it
        await self.free()
        return self.execute(sql, values)

    def _commit_soon(self, write: Write) -> None:
        self._latest = write
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            self.commit()
            if write.error:
                raise write.error from None
        else:
            if not self._committer or self._committer.done():
                self._committer = loop.create_task(self._commit_all())

    async def _commit_all(self) -> None:
        while self._queued or self._open:
            began, commit = time.monotonic(), self._start()
            try:
                await commit.over.wait()
            finally:
                commit.job.result()  # the room may be closing
                self._commit = None
                self._end(commit.writes)
            # Even with no pause, those who awaited `free` get their turn.
            apart = min(_MOST_APART, _APART_A_WRITE * (len(commit.writes) - 2))
            await asyncio.sleep(began + apart - time.monotonic())

    def _start(self) -> _Commit:
        writes, loop = self._gather(), asyncio.get_running_loop()
        over = asyncio.Event()

        def job() -> None:
            try:
                self._to_disk(writes)
            finally:
                with suppress(RuntimeError):  # the loop has closed
                    loop.call_soon_threadsafe(over.set)

        self._commit = _Commit(writes, self._thread.submit(job), over)
        return self._commit

    def _gather(self) -> list[Write]:
        self._catch_up()
        writes, self._open = self._open, []
        return writes

    def _to_disk(self, writes: list[Write]) -> None:
        for tries_left in reversed(range(_COMMIT_TRIES)):
            try:
                self.connection.commit()
                break
            except sqlite3.Error as error:
                if not (tries_left and error.sqlite_errorcode == sqlite3.SQLITE_BUSY):
                    self._roll_back(writes, error)
                    break

    def _end(self, writes: list[Write]) -> None:
        for write in writes:
            if write.error:
                self.failures, self.last_failure = self.failures + 1, write.error
            then, write.run, write.after, write.then = write.then, None, None, None
            write.ended.set()
            try:
                if then:
                    then(write)
            except Exception:  # the other writes must still end
                _log.exception("the room hit a fault after a commit")

    def _catch_up(self) -> None:
        """Take the connection back from the thread, and make the writes that are queued."""
        if self._commit:
            self._commit.job.result()
        may_mend = True
        while self._queued:
            write = self._queued.popleft()
            write.error = write.after.error if write.after else None
            try:
                if write.run and not write.error:
                    with self._savepoint():
                        write.run()
            except Exception as error:
                write.error = CannotSave(error) if isinstance(error, sqlite3.Error) else error
                if may_mend and is_corruption(error):
                    may_mend = False
                    self._queued.appendleft(write)
                    self._mend()
                    continue
            self._open.append(write)

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        connection, self._in_write = self.connection, True
        try:
            if not connection.in_transaction:
                connection.execute("BEGIN IMMEDIATE")
            connection.execute("SAVEPOINT write")
            yield
            connection.execute("RELEASE write")
        except BaseException as error:
            try:
                connection.execute("ROLLBACK TO write" if self._open else "ROLLBACK")
            except sqlite3.Error:  # on a full disk, SQLite may give up the whole transaction
                self._roll_back(self._open, error)
            raise
        finally:
            self._in_write = False

    def _roll_back(self, writes: list[Write], why: BaseException) -> None:
        with suppress(sqlite3.Error):  # SQLite then does it at the next read
            self.connection.rollback()
        for write in writes:
            write.error = write.error or CannotSave(why)

    def _mend(self) -> None:
        """SQLite won't commit a transaction that met corruption, so its writes are made again."""
        self._queued.extendleft(reversed([write for write in self._open if write.run]))
        self._open = [write for write in self._open if not write.run]
        self._roll_back(self._open, sqlite3.DatabaseError("the database was damaged"))
        with suppress(OSError, PokerError, sqlite3.Error):  # the caller then meets the damage again
            self._mend_file()


def why_not_saved(error: Exception | None) -> str:
    """For anyone to read. The words of a fault could hold hidden cards."""
    if isinstance(error, CannotSave):
        return str(error)
    return tr("the room hit a fault, shown where it was started")


class Queries:
    def __init__(self, db: Database) -> None:
        self._db = db
