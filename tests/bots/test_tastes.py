"""What the bots call as the dealer."""

from statistics import mean

import pytest
from msgspec.structs import replace

import pokernight as pn
from pokernight.bots import HouseBot
from pokernight.bots.profile import STYLES

GAMES = pn.mix("dealers-choice").games


def calls(style, games, count):
    bot = HouseBot(1, style=style)
    return [bot.name_game(games) for _ in range(count)]


@pytest.mark.parametrize(
    ("style", "is_liked"),
    [
        ("tight", lambda game: len(game.showdown) > 1),
        ("aggressive", lambda game: game.limit != "fixed-limit"),
        ("hard to bluff", lambda game: game.opens_with_up_cards),
        ("wild", lambda game: game.has_wilds),
    ],
)
def test_most_calls_show_the_taste_and_every_game_is_called(style, is_liked):
    called = calls(style, GAMES, 1500)
    assert mean(map(is_liked, called)) > 0.6 > mean(map(is_liked, GAMES))
    assert set(called) == set(GAMES)


def test_a_house_game_is_judged_by_its_rules():
    plain = pn.game("holdem")
    ours = replace(plain, name="ours", jokers=2)
    assert calls("wild", (plain, ours), 100).count(ours) > 80
    assert 35 < calls("balanced", (plain, ours), 100).count(ours) < 65


def test_every_style_names_a_rank_on_offer_and_some_lean_high_or_low():
    ranks, named = tuple(range(2, 15)), {}
    for style in STYLES:
        bot = HouseBot(1, style=style)
        named[style] = [bot.name_wild(ranks) for _ in range(100)]
        assert set(named[style]) <= set(ranks)
        assert bot.name_wild(()) is None
    assert mean(named["tight"]) + 2 < mean(named["balanced"]) < mean(named["wild"]) - 2
