"""Reading the keyboard. A mistake gets an explanation and another try."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

from pokernight.cli.output import Screen
from pokernight.errors import PokerError, for_a_player
from pokernight.text.language import one_line

# A script that repeats one wrong answer, as `yes` does, would otherwise be asked for ever.
_MOST_PIPED_SLIPS = 100

Answer = TypeVar("Answer")


class PlayerQuit(Exception):
    """The person has quit, or their input has ended."""


class Keyboard:
    """`commands` may be typed at any time. Without `pauses`, nothing waits except for an answer."""

    def __init__(
        self, screen: Screen, commands: Mapping[str, Callable[[], None]], pauses: bool
    ) -> None:
        self.screen = screen
        self.commands = commands
        self.pauses = pauses and screen.console.is_terminal
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        if self.interactive and screen.console.is_terminal:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 - importing it gives `input` arrow keys and history

    def ask(
        self, show: Callable[[], None], read: Callable[[str], Answer], *, q_leaves: bool = True
    ) -> Answer:
        """`show` the question, and ask until `read` accepts a reply."""
        if self.interactive and self.pauses:
            # A `c` typed early, meant as a check, must not call a bet that came after it.
            _discard_typing()
        show()
        slips = 0
        while self.interactive or slips < _MOST_PIPED_SLIPS:
            slips += 1
            reply = self._line()
            if self._obey(reply, q_leaves):
                show()
                continue
            try:
                return read(reply)
            except PokerError as error:
                self.screen.say(for_a_player(error), "yellow")
        raise PokerError(f"the input gave {_MOST_PIPED_SLIPS} lines in a row that aren't a move")

    def pause(self, seconds: float) -> bool:
        """Wait a moment, and say whether the person pressed Enter to hurry things along."""
        if not self.pauses or not seconds:
            return False
        if not self.interactive:
            time.sleep(seconds)
            return False
        typed = _line_within(seconds)
        if typed == "":
            raise PlayerQuit
        return typed is not None and not self._obey(typed.strip(), q_leaves=True)

    def _obey(self, reply: str, q_leaves: bool) -> bool:
        """Deal with a call for help or to leave, and say whether it was one."""
        word = reply.lower()
        if command := self.commands.get(word) or self.commands.get(word.rstrip("?")):
            command()
            return True
        if word not in ("quit", "exit") and not (word == "q" and q_leaves):
            return False
        if word == "q" and self.interactive:  # it is next to the `a` of all in
            self.screen.say("Leave the table? [y]es  [N]o", "cyan")
            if self._line().lower() not in ("y", "yes", "q", "quit"):
                return True
        raise PlayerQuit

    def _line(self) -> str:
        try:
            reply = input("> ") if sys.stdin is not None else None
        except EOFError:
            reply = None
        if reply is None:
            raise PlayerQuit
        reply = one_line(reply)
        if not self.interactive:  # nobody typed it, so nothing has echoed it
            self.screen.say(reply)
        return reply


if sys.platform == "win32":
    import msvcrt

    def _discard_typing() -> None:
        while msvcrt.kbhit():
            msvcrt.getwch()

    def _line_within(seconds: float) -> str | None:
        time.sleep(seconds)
        return sys.stdin.readline() if msvcrt.kbhit() else None

else:
    import select
    import termios

    def _discard_typing() -> None:
        with contextlib.suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def _line_within(seconds: float) -> str | None:
        """What was entered in that time: None if nothing, and empty at the end of input."""
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return None
        return os.read(sys.stdin.fileno(), 4096).decode(errors="replace")
