"""How often each hand occurs, by dealing every one there is through the kernels."""

import pytest

import pokernight as pn
from tests.ranking.oracle import ORDER
from tests.ranking.test_frequencies import QUICK, SLOW

SEVEN_CARDS = [
    ("anaconda", {}, 2, 7,
     [0, 4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460]),
    ("anaconda", {"jokers": 1}, 2, 7,
     [14664, 26132, 184832, 1121024, 5997144, 6027224, 11083940, 13315300, 31433400, 61644960,
      23294460]),
    ("anaconda", {"jokers": 2}, 2, 7,
     [88608, 91764, 548196, 3134544, 8521104, 8397324, 16712660, 20216380, 31433400, 64662120,
      23294460]),
]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "options", "players", "size", "counts"), QUICK + SLOW + SEVEN_CARDS
)
def test_every_hand_in_the_deck(name, options, players, size, counts):
    game = pn.game("five-card-draw" if (name, size) == ("anaconda", 5) else name, **options)
    odds = pn.chances(game=game, players=players, exact=True)
    # A hand with the vela is dealt once for each of its cards that could be the shared one.
    ways = size if game.board_size else 1
    assert odds.deals == ways * sum(counts)
    found = [odds.categories.get(name, 0) * sum(counts) for name in reversed(ORDER)]
    assert found == pytest.approx(counts, abs=1e-6)
