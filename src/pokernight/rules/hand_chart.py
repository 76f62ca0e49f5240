"""A game's hands from best to worst, each with an example from its own deck."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from pokernight.cards import ACE, JOKER, RANK_LETTERS, Cards, mask_of, parse_cards
from pokernight.ranking.base import Ranking
from pokernight.rules.scorer import Scorer
from pokernight.rules.setup import Setup

# A digit is one of the example's ranks, from the highest, and a letter is a suit.
_SHAPES = {
    "five of a kind": "0s 0h 0d 0c",
    "royal flush": "0s 1s 2s 3s 4s",
    "straight flush": "0h 1h 2h 3h 4h",
    "four of a kind": "0s 0h 0d 0c 1s",
    "full house": "0s 0h 0d 1c 1h",
    "flush": "0d 1d 2d 3d 4d",
    "straight": "0c 1h 2s 3d 4c",
    "three of a kind": "0s 0h 0c 1d 2s",
    "two pair": "0s 0d 1h 1c 2s",
    "one pair": "0h 0c 1s 2d 3c",
    "high card": "0s 1h 2c 3d 4s",
}


# For the other rankings a digit counts up from the best rank, and the names are the ranking's own.
_LADDERS = {
    "ace-to-five": ("4s 3h 2d 1c 0s", "5s 3h 2d 1c 0s", "7s 6h 4d 2c 1s", "0s 0h 3d 2c 1s"),
    "deuce-to-seven": (
        *("5s 3h 2d 1c 0s", "6s 4h 3d 1c 0s", "12s 3h 2d 1c 0s"),
        *("0s 0h 3d 2c 1s", "4s 3h 2d 1c 0s", "5h 3h 2h 1h 0h"),
    ),
    "badugi": ("3s 2h 1d 0c", "12s 11h 10d 9c", "3s 2s 1d 0c", "3s 2s 1d 1c"),
    "high-spade": ("0s", "1s", "2s"),
}

Rows: TypeAlias = list[tuple[str, Cards]]


@lru_cache(maxsize=256)
def chart(setup: Setup) -> dict[str, Rows]:
    """Each share's hands. Only those that can be made, with a wild card only where it must be."""
    if setup.missing:  # the examples need every suit of every rank
        return {}
    return {
        scorer.share.name: _high(setup, scorer)
        if scorer.share.ranking == "high"
        else _other(scorer)
        for scorer in setup.scorers
    }


def _high(setup: Setup, scorer: Scorer) -> Rows:
    examples = ((name, _example(setup, scorer, name)) for name in reversed(scorer.ranking.order))
    return [(name, cards) for name, cards in examples if cards]


def _example(setup: Setup, scorer: Scorer, category: str) -> Cards:
    shape = _read(_SHAPES[category])
    wilds = [card for card in setup.deck if scorer.ranking.is_wild(card)]
    fifth = (JOKER if JOKER in wilds else wilds[0],) if wilds and len(shape) < 5 else ()
    every = range(ACE, setup.lowest - 1, -1)
    natural = [rank for rank in every if rank not in setup.game.wild_ranks]
    # Each must also be that hand at face value, or a wild card would make it a puzzle.
    judges = (scorer.ranking,) if fifth else (scorer.ranking, scorer.ranking_with(()))
    for pool in (natural, every):
        for ranks in combinations(pool, shape[-1][0] + 1):
            cards = _cards(shape, ranks) + fifth
            if len(set(cards)) == 5 and all(_is(j, cards, category, ranks[0]) for j in judges):
                return cards
    return ()


def _is(ranking: Ranking, cards: Cards, category: str, top: int) -> bool:
    strength = ranking.strength(mask_of(cards))
    return (ranking.category(strength), ranking.ranks(strength)[0]) == (category, top)


def _other(scorer: Scorer) -> Rows:
    kind, ranking = scorer.share.ranking, scorer.ranking_with(())
    rising = list(range(scorer.lowest, ACE + 1))
    ladder = {"deuce-to-seven": rising, "high-spade": rising[::-1]}.get(kind, [ACE, *rising[:-1]])
    shapes = [shape for shape in map(_read, _LADDERS[kind]) if max(shape)[0] < len(ladder)]
    hands = {ranking.strength(mask_of(c)): c for c in (_cards(shape, ladder) for shape in shapes)}
    return [
        (str(ranking.value(strength)), hands[strength]) for strength in sorted(hands, reverse=True)
    ]


def _read(shape: str) -> list[tuple[int, str]]:
    return [(int(word[:-1]), word[-1]) for word in shape.split()]


def _cards(shape: list[tuple[int, str]], ranks: Sequence[int]) -> Cards:
    return parse_cards([RANK_LETTERS[ranks[at]] + suit for at, suit in shape])
