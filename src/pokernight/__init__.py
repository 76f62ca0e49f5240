"""Poker for friends: games as data, one rules engine, rankings, odds, tables and bots."""

from typing import TYPE_CHECKING

from pokernight import odds
from pokernight.cards import Card, parse_cards
from pokernight.engine import events
from pokernight.engine.actions import Action, Call, Check, Choose, Declare, Fold, Legal, Raise
from pokernight.engine.hand import Hand
from pokernight.engine.posts import Post
from pokernight.engine.view import Seat, View
from pokernight.errors import IllegalAction, PokerError
from pokernight.games import game, game_names, mix
from pokernight.judge import rank
from pokernight.lazy import loading_late as _loading_late
from pokernight.ranking.score import Score
from pokernight.rules import steps
from pokernight.rules.game import Game
from pokernight.rules.mix import Mix
from pokernight.rules.stakes import Stakes

if TYPE_CHECKING:
    from pokernight.odds import Odds, Range, chances, equity, icm, outs, rank_many
else:
    __getattr__, __dir__ = _loading_late(
        __name__, {"odds": ("Odds", "Range", "chances", "equity", "icm", "outs", "rank_many")}
    )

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
    "Mix",
    "Odds",
    "PokerError",
    "Post",
    "Raise",
    "Range",
    "Score",
    "Seat",
    "Stakes",
    "View",
    "chances",
    "equity",
    "events",
    "game",
    "game_names",
    "icm",
    "mix",
    "odds",
    "outs",
    "parse_cards",
    "rank",
    "rank_many",
    "steps",
]
