"""Telling someone who waits how a long calculation is going, on standard error."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Protocol

_QUIET_FOR = 0.7  # seconds
_LINE_EVERY = 5.0  # seconds, where a bar can't be drawn


class ShowProgress(Protocol):
    def __call__(self, done: float, note: str = "", /) -> None: ...


class _Once(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            print(f"pokernight: {message}", file=sys.stderr)


@contextmanager
def showing_progress(doing: str = "Dealing", wanted: bool = True) -> Iterator[ShowProgress]:
    """Gives a function to call with the part that is done. A quick run shows nothing."""
    due: float | None = None
    draw: Callable[[float, str], None] | None = None

    def show(done: float, note: str = "") -> None:
        nonlocal due, draw
        now = time.monotonic()
        due = due or now + _QUIET_FOR
        if now < due or done >= 1 or not wanted:
            return
        if sys.stderr.isatty():
            draw = draw or stack.enter_context(_bar(doing, timed=not note))
            draw(done, note)
        else:
            print(f"pokernight: {int(100 * done)}% done{note and f', {note}'}", file=sys.stderr)
            due = now + _LINE_EVERY

    log, notices = logging.getLogger("pokernight.odds"), _Once()
    with ExitStack() as stack:
        stack.callback(log.setLevel, log.level)
        stack.callback(log.removeHandler, notices)
        log.setLevel(logging.INFO)
        log.addHandler(notices)
        yield show


@contextmanager
def _bar(doing: str, timed: bool) -> Iterator[Callable[[float, str], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    console.width -= len(" ^C")  # which would wrap a full line, and leave the bar on the screen
    columns = Progress.get_default_columns()[: None if timed else -1]  # the last is the time left
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(f"{doing} (Ctrl-C stops)", total=1)
        yield lambda done, note: bar.update(
            task, completed=done, description=f"{doing}{note and f', {note}'} (Ctrl-C stops)"
        )
