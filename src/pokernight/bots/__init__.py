"""Computer players. A bot is any callable from a View to an Action."""

from collections.abc import Callable
from typing import TypeAlias

from pokernight.bots.guard import Guarded
from pokernight.bots.house import HouseBot
from pokernight.bots.loading import named
from pokernight.bots.stand_in import stand_in
from pokernight.engine.actions import Action
from pokernight.engine.view import View

Bot: TypeAlias = Callable[[View], Action]

__all__ = ["Bot", "Guarded", "HouseBot", "named", "stand_in"]
