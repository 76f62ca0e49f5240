"""Asking the person: a slip gets an explanation and another try."""

import contextlib
import sys
from collections.abc import Callable
from typing import TypeVar

from pokernight.cli.screen import Screen
from pokernight.errors import IllegalAction, PokerError
from pokernight.words import capital

# A script that repeats one wrong answer, as `yes` does, would otherwise be asked for ever.
_MOST_PIPED_SLIPS = 100

Answer = TypeVar("Answer")


class Leave(Exception):
    """The person has quit, or their input has ended."""


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        if self.interactive and screen.console.is_terminal:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 - importing it gives `input` arrow keys and history

    def ask(
        self, menu: list[str], read: Callable[[str], Answer], explain: Callable[[], None]
    ) -> Answer:
        """Ask until `read` accepts a reply. `?` calls `explain`, and `q` leaves."""
        slips, show_menu = 0, True
        while self.interactive or slips < _MOST_PIPED_SLIPS:
            for line in menu if show_menu else ():
                self.screen.say(line, "cyan")
            reply = self._line()
            if reply.lower() in ("q", "quit", "exit"):
                raise Leave
            slips += 1
            show_menu = reply.lower() in ("?", "h", "help", "rules")
            if show_menu:
                explain()
                continue
            try:
                return read(reply)
            except PokerError as error:
                why = f"You {error.reason}" if isinstance(error, IllegalAction) else str(error)
                self.screen.say(capital(why) + "." * (not why.endswith("?")), "yellow")
        raise PokerError(f"the input gave {_MOST_PIPED_SLIPS} lines in a row that aren't a move")

    def _line(self) -> str:
        try:
            reply = input("> ") if sys.stdin is not None else None
        except EOFError:
            reply = None
        if reply is None:
            self.screen.say()
            raise Leave
        reply = "".join(c if c.isprintable() else " " for c in reply).strip()
        if not self.interactive:  # nobody typed it, so nothing has echoed it
            self.screen.say(reply)
        return reply
