"""Poker for friends: games as data, one rules engine, rankings, odds, tables and bots."""

from typing import TYPE_CHECKING

from pokernight import events, odds, steps
from pokernight.cards import Card, Cards, CardsLike, parse_cards
from pokernight.engine.actions import Action, Call, Check, Choose, Declare, Fold, Legal, Raise
from pokernight.engine.forced_bets import Post
from pokernight.engine.hand import Hand
from pokernight.engine.view import Seat, View
from pokernight.errors import IllegalAction, PokerError
from pokernight.evaluate import rank
from pokernight.games import GameLike, game, game_names, mix
from pokernight.lazy import loading_late as _loading_late
from pokernight.ranking.score import Score
from pokernight.rules.game import Game, Limit
from pokernight.rules.mix import Mix
from pokernight.rules.stakes import Stakes

if TYPE_CHECKING:
    from pokernight import arena as arena
    from pokernight import bots as bots
    from pokernight import coach as coach
    from pokernight import history as history
    from pokernight import table as table
    from pokernight.odds import Chances, Odds, Range, chances, equity, icm, outs, rank_many
else:
    __getattr__, __dir__ = _loading_late(
        __name__,
        {"odds": ("Chances", "Odds", "Range", "chances", "equity", "icm", "outs", "rank_many")},
        packages=("arena", "bots", "coach", "history", "table"),
    )

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Call",
    "Card",
    "Cards",
    "CardsLike",
    "Chances",
    "Check",
    "Choose",
    "Declare",
    "Fold",
    "Game",
    "GameLike",
    "Hand",
    "IllegalAction",
    "Legal",
    "Limit",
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
