"""A series of hands: seats, the button, levels and buy-ins. No input, output or clock."""

from pokernight.table.cash import CashGame
from pokernight.table.ledger import payments
from pokernight.table.players import Player
from pokernight.table.table import Table
from pokernight.table.tournament import Levels, Tournament

__all__ = ["CashGame", "Levels", "Player", "Table", "Tournament", "payments"]
