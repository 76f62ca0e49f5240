"""Poker for friends: games as data, one rules engine, rankings, tables and bots."""

from pokernight.cards import Card, parse_cards
from pokernight.engine import events
from pokernight.engine.actions import Action, Call, Check, Choose, Declare, Fold, Legal, Raise
from pokernight.engine.hand import Hand
from pokernight.engine.posts import Post
from pokernight.engine.view import View
from pokernight.errors import IllegalAction, PokerError
from pokernight.games import game, game_names, mix
from pokernight.judge import rank
from pokernight.ranking.score import Score
from pokernight.rules.game import Game
from pokernight.rules.stakes import Stakes

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Call",
    "Card",
    "Check",
    "Choose",
    "Declare",
    "Fold",
    "Game",
    "Hand",
    "IllegalAction",
    "Legal",
    "PokerError",
    "Post",
    "Raise",
    "Score",
    "Stakes",
    "View",
    "events",
    "game",
    "game_names",
    "mix",
    "parse_cards",
    "rank",
]
