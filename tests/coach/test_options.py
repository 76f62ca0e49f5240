"""The coach's options and their values, its sizes, its prizes, and the ranges that it shows."""

from collections import Counter
from random import Random

import pytest

import pokernight as pn
from pokernight.coach import advise, cost_of, ranges_of
from tests.helpers import call_round, dealt, holdem, play

BLINDS = (50, 100)


def with_the_nuts():
    hand = holdem([10_000] * 2, hands=("????", "QsTh"), board="Kc 9d 4h Js 2c", blinds=BLINDS)
    return play(hand, "raise 1000", "call", *["check"] * 5).view(1)


@pytest.mark.parametrize("own", ["KsQs", "9s9h"])
def test_a_fair_hand_folds_to_an_open_a_three_bet_and_a_four_bet(own):
    hand = holdem([10_000] * 6, hands=[*["????"] * 5, own], blinds=BLINDS)
    advice = advise(play(hand, "raise 250", "raise 850", "raise 2200").view(5))
    assert advice.action == pn.Fold()
    assert [option.chips < 0 for option in advice.options] == [False, True, True]


def test_the_options_add_up_and_the_suggestion_is_among_the_best():
    advice = advise(with_the_nuts())
    assert sum(option.often for option in advice.options) == pytest.approx(1)
    check, *bets = advice.options
    assert (check.words, check.often) == ("Check", 0)
    assert check.chips == pytest.approx(2000, rel=0.03)  # the pot, but for a tie
    assert advice.action in [bet.action for bet in bets if bet.often and bet.chips > 2200]


def test_a_tiny_bet_with_the_nuts_costs_and_a_usual_one_does_not():
    view = with_the_nuts()
    assert cost_of(view, "raise 100").chips > view.pot / 10
    assert "so small a bet" in cost_of(view, "raise 100").reason
    assert cost_of(view, advise(view).action).chips == 0


def test_shoving_aces_first_in_costs_and_an_open_of_another_size_does_not():
    view = holdem([10_000] * 6, hands=["????", "????", "AsAh"] + ["????"] * 3, blinds=BLINDS).view(
        2
    )
    assert cost_of(view, "raise 10000").chips > 200
    assert cost_of(view, "raise 300").chips == 0


def test_on_the_bubble_the_need_is_what_icm_says():
    hands, prizes = ["????", "As9d", "????", "????"], (50, 30, 20)
    hand = holdem([2200, 1100, 200, 3000], hands=hands, blinds=BLINDS, prizes=prizes)
    advice = advise(play(hand, "fold", "fold", "raise 2200").view(1))
    ends = [2300, 1000, 200, 3000], [1100, 2200, 200, 3000]
    folding, winning = (pn.icm(stacks, prizes)[1] for stacks in ends)
    assert advice.need == pytest.approx(folding / winning, abs=0.001)
    assert advice.price < advice.read < advice.need
    assert advice.action == pn.Fold()
    assert "prize money" in advice.reason


def test_a_bring_in_that_is_owed_anyway_loses_nothing():
    hand = dealt("razz", "Ks Qs Kd", "As 2d 3c", ante=100, stacks=[10_000] * 2)
    assert advise(hand.view(0)).options[0].chips >= 0


def test_a_range_is_narrower_after_a_raise_and_holds_none_of_our_cards():
    def pairs(*actions):
        hand = holdem([10_000] * 6, hands=["????"] * 5 + ["AsAh"], blinds=BLINDS)
        rival = next(one for one in ranges_of(play(hand, *actions).view(5)) if one.seat == 2)
        return dict(rival.makes)["one pair"], dict(rival.likely)

    assert pairs()[0] == pytest.approx(73 / 1225)  # one pair of aces is left
    paired, likely = pairs("raise 250")
    assert paired > 0.2
    assert likely["KK"] > 5 * likely.get("AA", 0)


def test_a_range_that_is_sampled_is_near_the_count_of_random_hands():
    game, rng = pn.game("anaconda", wild="2"), Random(0)
    view = pn.Hand(game, [100] * 2, seed=3).view(0)
    deck = [card for card in game.cards(2) if card not in view.cards]
    counted = Counter(pn.rank(rng.sample(deck, 7), game=game).category for _ in range(10_000))
    makes = dict(ranges_of(view)[0].makes)
    for kind in ("one pair", "two pair", "three of a kind", "straight", "flush", "full house"):
        assert makes[kind] == pytest.approx(counted[kind] / 10_000, abs=0.025)


def test_a_low_range_goes_by_its_highest_card():
    hand = call_round(dealt("razz", "As 2d 3c", "4s 5d 6c", then="7h 8h"))
    assert "eight low" in dict(ranges_of(hand.view(0))[0].makes)
