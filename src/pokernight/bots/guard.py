"""Running somebody's own bot so that its errors and delays can't stop a table."""

import threading
from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

from pokernight.bots.command_bot import CommandBot, CommandFault
from pokernight.bots.house_bot import stand_in
from pokernight.bots.loader import Bot, failure
from pokernight.engine.actions import Action, Legal, parse_action, why_illegal
from pokernight.engine.view import View
from pokernight.errors import PokerError, quoted, unknown
from pokernight.rules.game import Game
from pokernight.rules.stakes import Stakes
from pokernight.text.language import listed

USUAL_SECONDS = 5
_GRACE = 2  # times its allowance again, before a late bot is stopped: it may only be warming up
_MOST_STUCK = 4  # threads of one bot, over all its tables

_T = TypeVar("_T")


class _Turn(threading.Thread):
    """One question to a bot. As a daemon, it can't keep the program from ending."""

    def __init__(self, question: Callable[[], Any], kind: str) -> None:
        super().__init__(name=f"bot {kind}", daemon=True)
        self.question, self.kind = question, kind
        self.answer: Any = None
        self.fault = ""
        self.late = self.stopped = False

    def run(self) -> None:
        try:
            self.answer = self.question()
        except _Illegal as refusal:
            self.fault = f"played illegally: {refusal}"
        except CommandFault as fault:
            self.fault = str(fault)
        except BaseException as error:  # Ctrl-C goes to the main thread, so this is the bot's own
            self.fault = f"failed with {failure(error)}"

    def stop_after(self, seconds: float) -> None:
        """An endless loop would slow every other thread. A wait is beyond reach, but is idle."""
        import ctypes

        self.join(seconds)
        if self.is_alive() and self.ident:
            self.stopped = True
            interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
            interrupt(ctypes.c_ulong(self.ident), ctypes.py_object(SystemExit))


class _Illegal(Exception):
    pass


class Guarded:
    """A bot that always answers legally and in time. `report` is told each fault, in one line.

    The line has no subject, so that a table can put a name before it. A bot that is late is asked
    nothing more until it has finished, and after three times its `seconds` it is out for good.
    """

    def __init__(
        self,
        bot: Bot,
        report: Callable[[str], None],
        seconds: float = USUAL_SECONDS,
    ) -> None:
        if isinstance(bot, type) or not callable(bot):
            raise PokerError(
                f"{quoted(bot)} is not a bot: give a function, an instance or named('rock')"
            )
        self._bot: Any = bot
        self._report, self._seconds = report, checked_seconds(seconds)
        code = bot if hasattr(bot, "__qualname__") else type(bot)
        self._kind = f"{code.__module__}.{code.__qualname__}"
        self._last: _Turn | None = None
        self._calls = count()

    def __call__(self, view: View) -> Action:
        legal = view.legal
        if legal is None:
            raise PokerError("this view's seat has no decision to make")
        return self._ask(lambda: _checked(self._bot(view), legal, view.stakes)) or stand_in(view)

    def hand_over(self, view: View) -> None:
        """Passed on, if the bot has such a method."""
        if hasattr(self._bot, "hand_over") and not self._absence():
            self._ask(lambda: self._bot.hand_over(view))

    def name_game(self, choices: tuple[Game, ...]) -> Game:
        """The bot's choice, as a game or its name; failing that, each game in turn."""

        def question() -> Game:
            answer = self._bot.name_game(choices)
            for game in choices:
                if answer in (game, game.name):
                    return game
            raise _Illegal(unknown("game on offer called", answer, [g.name for g in choices]))

        chosen = self._ask(question) if hasattr(self._bot, "name_game") else None
        return chosen or choices[next(self._calls) % len(choices)]

    def name_wild(self, choices: tuple[int, ...]) -> int | None:
        """The bot's call; failing that None, which at a table is tens."""

        def question() -> int | None:
            answer = self._bot.name_wild(choices)
            if answer is not None and answer not in choices:
                raise _Illegal(f"the wild rank is {listed(choices, 'or')}, not {quoted(answer)}")
            return None if answer is None else int(answer)

        return self._ask(question) if choices and hasattr(self._bot, "name_wild") else None

    def close(self) -> None:
        """End the bot's process, if it is a command. That may take a second."""
        if isinstance(self._bot, CommandBot):
            self._bot.close()

    def _ask(self, question: Callable[[], _T]) -> _T | None:
        """The answer, or None after a fault."""
        if absence := self._absence():
            self._report(absence)
            return None
        turn = self._last = _Turn(question, self._kind)
        turn.start()
        turn.join(self._seconds)
        if turn.is_alive():
            turn.late = True
            grace = (_GRACE * self._seconds,)
            threading.Thread(target=turn.stop_after, args=grace, daemon=True).start()
            self._report(f"took longer than its {self._seconds:g} s")
            return None
        if turn.fault:
            self._report(turn.fault)
        answer: _T | None = turn.answer
        return answer

    def _absence(self) -> str:
        """Why the bot can't be asked now, or nothing if it can."""
        if self._last and self._last.stopped:
            return "was stopped, after getting stuck on an earlier decision"
        if self._last and self._last.is_alive():
            return "is still busy with an earlier decision"
        stuck = sum(
            isinstance(turn, _Turn) and turn.late and turn.kind == self._kind
            for turn in threading.enumerate()
        )
        return "is stuck at other tables, so wasn't asked" if stuck >= _MOST_STUCK else ""


def checked_seconds(seconds: float) -> float:
    if not isinstance(seconds, (int, float)) or not 0 < seconds <= 86_400:
        raise PokerError(f"a bot's time is above 0 and up to 86,400 seconds, not {quoted(seconds)}")
    return seconds


def _checked(answer: object, legal: Legal, stakes: Stakes) -> Action:
    try:
        action = answer if isinstance(answer, Action) else parse_action(answer)
    except PokerError as error:
        raise _Illegal(error) from None
    if refusal := why_illegal(action, legal, stakes):
        raise _Illegal(refusal)
    return action
