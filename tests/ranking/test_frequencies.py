"""How often each hand occurs, by scoring every one there is."""

from collections import Counter
from itertools import combinations

import pytest

import pokernight as pn
from pokernight.rules.setup import setup_for
from tests.ranking.oracle import ORDER

# Five of a kind first, and a full house before a flush.
QUICK = [
    ("telesina", {}, 2, 5, [0, 4, 8, 120, 720, 12, 3060, 3840, 8640, 23040, 3060]),
    ("telesina", {}, 4, 5, [0, 4, 16, 224, 1344, 204, 5100, 10752, 24192, 107520, 52020]),
    ("telesina", {}, 5, 5, [0, 4, 20, 288, 1728, 480, 6120, 16128, 36288, 193536, 122400]),
    ("telesina", {"wild": "7"}, 4, 5,
     [392, 484, 672, 9928, 4032, 648, 26172, 50640, 15120, 74928, 18360]),
]  # fmt: skip
SLOW = [
    ("telesina-vela", {}, 4, 6,
     [0, 108, 416, 3024, 32704, 4964, 82320, 71680, 254016, 388620, 68340]),
    ("anaconda", {}, 2, 5,
     [0, 4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]),
    ("anaconda", {"jokers": 1}, 2, 5,
     [13, 24, 180, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]),
    ("anaconda", {"jokers": 2}, 2, 5,
     [78, 84, 540, 9360, 9360, 11388, 34704, 232968, 123552, 1437936, 1302540]),
    ("anaconda", {"wild": "2"}, 2, 5,
     [672, 484, 2068, 31552, 12672, 14472, 62232, 355080, 95040, 1225008, 799680]),
]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "options", "players", "size", "counts"),
    [*QUICK, *(pytest.param(*row, marks=pytest.mark.slow) for row in SLOW)],
)
def test_every_hand_in_the_deck(name, options, players, size, counts):
    game = pn.game(name, **options)
    hands = combinations(game.cards(players), size)
    found = Counter(pn.rank(cards, game=game, players=players).category for cards in hands)
    assert [found[category] for category in reversed(ORDER)] == counts


@pytest.mark.slow
def test_five_cards_make_7462_different_hands():
    setup = setup_for(pn.game("holdem"), 2)
    assert len({pn.rank(cards).key for cards in combinations(setup.deck, 5)}) == 7462
