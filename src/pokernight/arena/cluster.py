"""Running sessions on a Dask cluster. Each thread of a worker keeps a process for them."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from pokernight import __version__
from pokernight.arena.sessions import ArenaSession, Outcome, play_session
from pokernight.errors import PokerError, quoted

_SECONDS_TO_CONNECT = 10
_here = threading.local()


@contextmanager
def connected(address: str) -> Iterator[Callable[[ArenaSession], Any]]:
    """Gives a function that submits a session, and returns Dask's future of its outcome."""
    try:
        import distributed
    except ImportError:
        raise PokerError(
            "a cluster needs Dask: install pokernight with its `cluster` extra"
        ) from None
    dask: Any = distributed
    # Dask would take no address as a wish for a new cluster, and is slow to give up on a bad one.
    try:
        dask.comm.get_address_host_port(address)
    except (ValueError, TypeError, AttributeError, NotImplementedError):
        raise PokerError(
            f"a cluster's address is such as tcp://host:8786, not {quoted(address)}"
        ) from None
    try:
        client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise PokerError(
            f"no Dask scheduler answers at {quoted(address)}: "
            "give the address that `dask scheduler` prints, such as tcp://host:8786"
        ) from error
    with client:
        _check_versions(client)
        run = uuid4().hex
        try:
            yield lambda session: client.submit(_play_apart, session, run, pure=False)
        except (dask.KilledWorker, dask.CancelledError) as error:
            raise PokerError(
                f"the cluster lost a session ({type(error).__name__}): see its workers' logs"
            ) from error


def _check_versions(client: Any) -> None:
    """Another version's bots would give another result, with nothing to show for it."""
    found = client.get_versions(packages=["pokernight"])
    for machine, versions in {"the scheduler": found["scheduler"], **found["workers"]}.items():
        if (theirs := versions["packages"].get("pokernight")) != __version__:
            has = f"pokernight {theirs}" if theirs else "no pokernight"
            raise PokerError(f"{machine} has {has}: install version {__version__} there")


def _play_apart(session: ArenaSession, run: str) -> Outcome:
    import cloudpickle  # Dask's own, which can send a function from a notebook

    if getattr(_here, "run", None) != run:  # so that nothing is left over from an earlier one
        if old := getattr(_here, "process", None):
            old.kill()
            old.communicate()
        # Not multiprocessing, since a worker is a daemon and so is allowed no children by it.
        _here.process = subprocess.Popen(
            [sys.executable, "-c", f"import {__name__} as cluster; cluster.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        _here.run = run
    try:
        _here.process.stdin.write(cloudpickle.dumps(session))
        _here.process.stdin.flush()
        answer: Outcome | PokerError = pickle.load(_here.process.stdout)
    except (EOFError, OSError):
        _here.run = None
        raise PokerError(
            "a session's process died: see the logs of the cluster's workers"
        ) from None
    if isinstance(answer, PokerError):
        raise answer
    return answer


def serve() -> None:
    """Play each session that comes on standard input, until the worker closes it."""
    with os.fdopen(os.dup(0), "rb") as sessions, os.fdopen(os.dup(1), "wb") as answers:
        # The pipes are ours alone, whatever a bot reads or prints.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        while sessions.peek(1):
            try:
                pickle.dump(play_session(pickle.load(sessions)), answers)
            except PokerError as refusal:
                pickle.dump(refusal, answers)
            answers.flush()
