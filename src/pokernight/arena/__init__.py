"""Bots against each other. The PettingZoo environment is in `pokernight.arena.rl`."""

from pokernight.arena.contests import play_hands, play_tournaments
from pokernight.arena.results import CashResult, CashResults, TournamentResult, TournamentResults

__all__ = [
    "CashResult",
    "CashResults",
    "TournamentResult",
    "TournamentResults",
    "play_hands",
    "play_tournaments",
]
