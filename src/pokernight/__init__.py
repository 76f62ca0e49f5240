"""Poker for friends: games as data, one rules engine, rankings, odds, tables and bots."""

from typing import TYPE_CHECKING

from pokernight import odds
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

if TYPE_CHECKING:
    from pokernight.odds import Odds, Range, chances, equity, icm, outs, rank_many
else:

    def __getattr__(name: str) -> object:
        """The odds are loaded when they are first asked for."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(odds, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
    "Odds",
    "PokerError",
    "Post",
    "Raise",
    "Range",
    "Score",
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
]
