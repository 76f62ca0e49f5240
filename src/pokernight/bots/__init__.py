"""Computer players. A bot is any callable from a View to an Action, or its text."""

from pokernight.bots.guard import Guarded
from pokernight.bots.house import HouseBot
from pokernight.bots.loading import Bot, named
from pokernight.bots.stand_in import stand_in

__all__ = ["Bot", "Guarded", "HouseBot", "named", "stand_in"]
