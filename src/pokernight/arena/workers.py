"""Running sessions in this process, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from pokernight.arena.cluster import connected
from pokernight.arena.sessions import ArenaSession, Contest, Outcome, play_session
from pokernight.errors import PokerError, whole
from pokernight.machine import cores

_MOST_WORKERS = 61 if sys.platform == "win32" else 1024
_AHEAD = 2000  # sessions handed out at a time: enough for any cluster, without filling memory


def outcomes(
    contest: Contest,
    sessions: Iterable[ArenaSession],
    count: int,
    workers: int | None,
    cluster: str | None,
) -> Generator[Outcome, None, None]:
    """In the order of the sessions, whoever finishes first."""
    if cluster is not None:
        if workers is not None:
            raise PokerError("a cluster has its own workers: give workers or a cluster, not both")
        with connected(cluster) as submit:
            yield from _in_order(submit, sessions)
        return
    wanted = cores() if workers is None else whole(workers, "the number of workers", 1)
    if min(wanted, count) == 1:
        yield from map(play_session, sessions)
        return
    for entrant in contest.entrants:
        try:
            pickle.dumps(entrant)
        except Exception as error:
            raise PokerError(
                f"{entrant.label} can't be sent to another process: "
                "give it as 'file.py:name', or set workers=1"
            ) from error
    yield from _on_cores(sessions, min(wanted, count, _MOST_WORKERS))


def _in_order(
    submit: Callable[[ArenaSession], Any], sessions: Iterable[ArenaSession]
) -> Iterator[Outcome]:
    waiting = deque[Any]()
    for session in sessions:
        waiting.append(submit(session))
        if len(waiting) > _AHEAD:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def _on_cores(sessions: Iterable[ArenaSession], workers: int) -> Iterator[Outcome]:
    # Forking would copy the locks of any other thread, such as the progress bar's.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (lifeline,))

    def submit(session: ArenaSession) -> Future[Outcome]:
        with _ctrl_c_held():
            return pool.submit(play_session, session)

    try:
        yield from _in_order(submit, sessions)
    except BrokenProcessPool:
        raise PokerError(
            "a worker's process died: try one worker, to see why. A script that runs the arena "
            "on several must do so under `if __name__ == '__main__':`"
        ) from None
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker started now inherits this, so it can't be interrupted while it is importing."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Any) -> None:
    """A worker ends when its parent lets go of the pipe, so even a killed arena leaves none."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a bot prints must not get into the results
    threading.Thread(target=watch, daemon=True).start()
