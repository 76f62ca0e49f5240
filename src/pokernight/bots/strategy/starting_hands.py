"""Starting hands, in games that begin as hold'em does."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from pokernight.cards import RANK_LETTERS
from pokernight.odds.hands import range_size
from pokernight.odds.masks import BITS, NUMBERS, Masks, Weights
from pokernight.odds.range_text import BEST_FIRST
from pokernight.odds.ranges import Range
from pokernight.rules.game import Game, Share
from pokernight.rules.steps import Bet, Board, Deal

_RANK = {letter: rank for rank, letter in RANK_LETTERS.items()}


@lru_cache(maxsize=256)
def is_charted(game: Game) -> bool:
    """Two private cards, a bet, and then five shared, from the usual deck for the usual hands."""
    plain = game.showdown == (Share(),) and game.deck == "full" and not game.has_wilds
    dealt_then_bet = [type(step) for step in game.steps[:2]] == [Deal, Bet]
    no_choices = all(isinstance(step, (Bet, Board)) for step in game.steps[1:])
    two_and_five = (range_size(game), game.board_size) == (2, 5)
    return plain and dealt_then_bet and no_choices and two_and_five


def kinds_of(hands: Masks) -> NDArray[np.intp]:
    """Each hand's place in `BEST_FIRST`."""
    masks, kinds = every_hand()
    return kinds[masks.searchsorted(hands)]


def opening_strength(hands: Masks) -> Weights:
    """The part of all hands that each plays better than."""
    return _playability()[kinds_of(hands)]


@cache
def every_hand() -> tuple[Masks, NDArray[np.intp]]:
    """In rising order, with the kind of each."""
    hands = sorted(
        (BITS[NUMBERS[one]] | BITS[NUMBERS[other]], kind)
        for kind, name in enumerate(BEST_FIRST)
        for one, other in Range(name)
    )
    return np.array([mask for mask, _ in hands], np.uint64), np.array([kind for _, kind in hands])


@cache
def _playability() -> Weights:
    """With chips behind, hands that flop sets, straights and flushes outdo their equity."""
    sizes = np.bincount(every_hand()[1])
    order = np.argsort(sizes.cumsum() * [_handicap(name) for name in BEST_FIRST], kind="stable")
    strengths = np.empty(len(order))
    strengths[order] = 1 - (sizes[order].cumsum() - sizes[order] / 2) / sizes.sum()
    return strengths


def _handicap(name: str) -> float:
    gap = _RANK[name[0]] - _RANK[name[1]]
    if not gap:
        return 0.55
    if name.endswith("o"):
        return 1.15
    return 0.6 if gap == 1 or name.startswith("A") else 0.7 if gap == 2 else 0.85
