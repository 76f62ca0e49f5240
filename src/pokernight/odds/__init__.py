"""Equity, ranges, outs and tournament equity, in any game.

Each name loads its module on first use, since NumPy and the compiler are slow to import.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pokernight.odds.batch import card_numbers, categories_of, rank_many
    from pokernight.odds.calculator import chances, equity
    from pokernight.odds.drawing import Out, outs
    from pokernight.odds.prizes import icm
    from pokernight.odds.ranges import Range
    from pokernight.odds.result import Odds, ShareOdds

__all__ = [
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

_MODULES = {
    "batch": ("card_numbers", "categories_of", "rank_many"),
    "calculator": ("chances", "equity"),
    "drawing": ("Out", "outs"),
    "prizes": ("icm",),
    "ranges": ("Range",),
    "result": ("Odds", "ShareOdds"),
}

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
