"""A game's hands from best to worst, each with an example from its own deck."""

from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from pokernight.cards import ACE, JOKER, RANK_LETTERS, Cards, parse_cards
from pokernight.ranking.strength import Category
from pokernight.rules.setup import Setup, setup_for

# A digit is one of the example's ranks, from the highest, and a letter is a suit.
_SHAPES: dict[Category, str] = {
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


@lru_cache(maxsize=256)
def chart(setup: Setup) -> list[tuple[Category, Cards]]:
    """Only the hands that can be made. An example holds a wild card only where it must."""
    examples = ((name, _example(setup, name)) for name in reversed(setup.rankings[0].order))
    return [(name, cards) for name, cards in examples if cards]


def _example(setup: Setup, category: Category) -> Cards:
    shape = [(int(rank), suit) for rank, suit in map(tuple, _SHAPES[category].split())]
    wilds = [card for card in setup.deck if setup.rankings[0].is_wild(card)]
    fifth = (JOKER if JOKER in wilds else wilds[0],) if wilds and len(shape) < 5 else ()
    every = range(ACE, setup.lowest - 1, -1)
    natural = [rank for rank in every if rank not in setup.game.wild_ranks]
    plain = setup_for(replace(setup.game, wild=""), setup.players)
    # Each must also be that hand at face value, or a wild card would make it a puzzle.
    judges = (setup,) if fifth else (setup, plain)
    for pool in (natural, every):
        for ranks in combinations(pool, shape[-1][0] + 1):
            cards = parse_cards([RANK_LETTERS[ranks[at]] + suit for at, suit in shape]) + fifth
            if len(set(cards)) < 5:
                continue
            scores = [judge.score(cards, ()) for judge in judges]
            if all((score.category, score.ranks[0]) == (category, ranks[0]) for score in scores):
                return cards
    return ()
