"""Computer players. A bot is any callable from a View to an Action, or its text."""

from pokernight.bots.house_bot import HouseBot
from pokernight.bots.loader import Bot, named
from pokernight.bots.stand_in import stand_in
from pokernight.bots.supervisor import Guarded

__all__ = ["Bot", "Guarded", "HouseBot", "named", "stand_in"]
