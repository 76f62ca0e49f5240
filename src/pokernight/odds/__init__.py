"""Equity, ranges, outs and tournament equity, in any game."""

from typing import TYPE_CHECKING

import lazy_loader as _lazy_loader

if TYPE_CHECKING:
    from pokernight.odds.batch import card_numbers, categories_of, rank_many
    from pokernight.odds.calculator import chances, equity
    from pokernight.odds.count_outs import Out, outs
    from pokernight.odds.icm_equity import icm
    from pokernight.odds.ranges import Range
    from pokernight.odds.result import Chances, Odds, ShareOdds
else:  # These load on first use, since NumPy is slow to import.
    __getattr__, __dir__, _ = _lazy_loader.attach(
        __name__,
        submod_attrs={
            "batch": ("card_numbers", "categories_of", "rank_many"),
            "calculator": ("chances", "equity"),
            "count_outs": ("Out", "outs"),
            "icm_equity": ("icm",),
            "ranges": ("Range",),
            "result": ("Chances", "Odds", "ShareOdds"),
        },
    )

__all__ = [
    "Chances",
    "Odds",
    "Out",
    "Range",
    "ShareOdds",
    "card_numbers",
    "categories_of",
    "chances",
    "equity",
    "icm",
    "outs",
    "rank_many",
]
