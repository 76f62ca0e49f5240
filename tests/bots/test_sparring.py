import pytest

import pokernight as pn
from pokernight.bots.loader import named
from pokernight.bots.sparring import SPARRING
from tests.helpers import holdem, play


def on_the_flop(own, *actions):
    """The pot is 200, and the board K-9-4."""
    hand = holdem([5000] * 2, hands=("????", own), board="Kc 9d 4h", blinds=(50, 100))
    return play(hand, "call", "check", *actions).view(1)


@pytest.mark.parametrize(
    ("name", "own", "action", "answer"),
    [
        ("caller", "3s2d", "bet 4900", "call"),
        ("raiser", "3s2d", "bet 200", "raise 400"),
        ("shover", "3s2d", "check", "raise 4900"),
        # Against a random hand, K-Q has 88% here, 4-3 has 61%, Q-J 50% and 3-2 15%.
        ("equity", "KsQd", "check", "raise 200"),
        ("equity", "KsQd", "bet 200", "raise 800"),
        ("equity", "4s3d", "check", "call"),
        ("equity", "QsJd", "bet 200", "call"),
        ("equity", "3s2d", "bet 200", "fold"),
        ("rock", "KsQd", "check", "raise 200"),
        ("rock", "QsJd", "bet 100", "fold"),
        ("stabber", "3s2d", "check", "raise 200"),
        ("needler", "3s2d", "check", "raise 100"),
        ("bomber", "KsQd", "check", "raise 4900"),
        ("bully", "3s2d", "bet 200", "raise 800"),
    ],
)
def test_each_plays_by_its_rule(name, own, action, answer):
    assert str(named(name, 1)(on_the_flop(own, action))) == answer


@pytest.mark.parametrize("shove", [1000, 10_000])
def test_equity_counts_only_the_chips_that_it_can_win(shove):
    hand = holdem([1000, 10_000], hands=("3s2h", "????"), blinds=(50, 100))
    view = play(hand, f"raise {shove}").view(0)
    assert (view.price, named("equity", 1)(view)) == (0.45, pn.Fold())


@pytest.mark.parametrize("game", ["holdem", "stud", "anaconda-roll", "badugi"])
def test_they_all_play_legally(game):
    bots = [make(1) for make in SPARRING.values()]
    for first in range(0, len(bots), 2):
        hand = pn.Hand(game, [60] * 4, seed=first)
        while not hand.over:
            play(hand, bots[(first + hand.to_act[0]) % len(bots)](hand.view(hand.to_act[0])))
        assert sum(hand.stacks) == 240


@pytest.mark.parametrize(
    ("game", "hands"),
    [
        ("telesina", ["As Kd", "?? Qh", "?? Qd"]),
        ("poker-night", ["5c 5d", "????", "????"]),
        ("omaha-hilo", ["As 2s 7d 8d", "??" * 4]),
    ],
)
def test_the_equity_that_they_go_by_is_the_calculator_s(game, hands):
    deck = [card for cards in zip(*map(pn.parse_cards, hands), strict=True) for card in cards]
    view, bot = pn.Hand(game, [99] * len(hands), deck=deck, seed=1).view(0), named("normal", 1)
    found = sum(bot.equity(view) for _ in range(40)) / 40
    assert found == pytest.approx(pn.equity(hands, game=game).equity[0], abs=0.012)
