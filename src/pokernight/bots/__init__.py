"""Computer players. A bot is any callable from a View to an Action."""

from collections.abc import Callable
from typing import TypeAlias

from pokernight.bots.house import HouseBot, house_bots
from pokernight.bots.stand_in import stand_in
from pokernight.engine.actions import Action
from pokernight.engine.view import View

Bot: TypeAlias = Callable[[View], Action]

__all__ = ["Bot", "HouseBot", "house_bots", "stand_in"]
