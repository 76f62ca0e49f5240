"""Computer players. A bot is any callable from a View to an Action, or its text."""

from pokernight.bots.guard import Guarded
from pokernight.bots.house_bot import HouseBot, stand_in
from pokernight.bots.loader import Bot, named

__all__ = ["Bot", "Guarded", "HouseBot", "named", "stand_in"]
