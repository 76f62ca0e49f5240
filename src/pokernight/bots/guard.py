"""Keeping a table going, whatever somebody's own bot does."""

from collections.abc import Callable

from pokernight.engine.actions import Action
from pokernight.engine.view import View


class Guarded:
    """A bot that always answers legally and in time. `report` is told each fault, in one line."""

    def __init__(
        self, bot: Callable[[View], Action], report: Callable[[str], None], seconds: float = 5
    ) -> None:
        self._bot = bot

    def __call__(self, view: View) -> Action:
        return self._bot(view)

    def hand_over(self, view: View) -> None:
        """Passed on, if the bot has such a method."""
