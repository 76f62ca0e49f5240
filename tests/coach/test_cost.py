"""What a decision cost. Where the result is certain, the expected cost is plain arithmetic."""

import pytest

import pokernight as pn
from pokernight.coach import advise, cost_of
from pokernight.odds.result import percent
from tests.helpers import call_round, dealt, holdem, passive, play, refusal, turn


def facing_a_river_shove(mine, board):
    """There is 20 in the pot, and a bet of 90 that would take all our chips."""
    hand = holdem([100, 100], hands=["Kd Qc", mine], board=board, blinds=(5, 10))
    for _ in range(3):
        call_round(hand)
    return play(hand, "raise 90").view(1)


def test_folding_the_nuts_costs_the_pot():
    view = facing_a_river_shove("As Ks", "Qs Js Ts 4d 2c")
    cost = cost_of(view, "fold")
    assert (cost.chips, cost.better) == (110, pn.Call())
    assert (cost.played, cost.instead) == ("Fold", "Call $90, all in")
    assert "needed only 45%" in cost.reason
    assert cost_of(view, pn.Call()).chips == 0


def test_calling_with_a_hand_that_beats_nothing_costs_the_call():
    hand = dealt("telesina", "9c As Ad Ac Kc", "Kh Qd Js 9s 9h", ante=45, stacks=[900, 900])
    view = play(call_round(call_round(call_round(hand))), "bet 90").view(1)
    cost = cost_of(view, "call")
    assert cost.better == pn.Fold()
    assert 85 <= cost.chips <= 90
    assert cost == cost_of(view, "call")


def test_throwing_away_a_royal_flush_costs_much_of_the_pot():
    hand = call_round(dealt("five-card-draw", "As Ks Qs Js Ts", "9c 9d 4h 3c 2d", blinds=(10, 20)))
    cost = cost_of(hand.view(0), "choose As Ks Qs")
    assert cost.instead == "Stand pat"
    assert 20 < cost.chips <= 40


def test_declaring_low_with_four_kings_costs_half_the_pot():
    hand = dealt("anaconda-roll", "Ks Kh Kd Kc 9s 9h 9d", "Qs Qh 2c 3d 4h 5s 7c")
    play(call_round(hand), "choose 9s 9h 9d", "choose Qs Qh 7c")
    play(call_round(hand), "choose Qs Qh", "choose 9s 9h")
    while not turn(hand).declare:
        play(hand, passive(turn(hand)))
    cost = cost_of(hand.view(0), "declare low")
    assert cost.better == advise(hand.view(0)).action == pn.Declare("high")
    assert cost.chips == pytest.approx(hand.view().pot / 2, rel=0.35)


def test_the_cost_of_a_last_decision_is_what_the_cards_say():
    """With the nuts and nothing to come, a fold gives up the pot, and a call gives up nothing."""
    hand = dealt("holdem", "AhKh", "2c2d", then="QhJhTh3s4d", stacks=[100, 100], blinds=(1, 2))
    play(hand, "call", *["check"] * 6, "raise 98")
    view = hand.view(0)
    assert (view.score.category, view.pot, view.legal.to_call) == ("royal flush", 102, 98)
    assert cost_of(view, "call").chips == 0
    assert cost_of(view, "fold").chips == pytest.approx(102, abs=1)


@pytest.mark.parametrize("action", ["check", "raise 3", "raise 201", "choose As", "declare low", 7])
def test_a_move_that_was_not_allowed_is_refused(action):
    view = holdem([200] * 3, blinds=(1, 2)).view(2)
    assert "not a move that this view allows" in refusal(cost_of, view, action)


@pytest.mark.parametrize(
    ("view", "action"),
    [
        (facing_a_river_shove("9s 9h", "As Kh 9d 8c 6d"), "fold"),
        (
            call_round(dealt("five-card-draw", "As Ah Ad 7s 2c", "9c 9d 4h 3c 2d")).view(0),
            "choose As Ah",
        ),
    ],
)
def test_the_review_quotes_the_chance_that_the_coach_showed(view, action):
    assert percent(advise(view).read, 0) in cost_of(view, action).reason


def test_calling_a_shove_that_the_coach_would_fold_to_costs_chips():
    hands = ["2c 3d", "4c 5d", "6c 8d", "Qh Jh", "2d 3c"]
    hand = play(holdem([10_000] * 5, hands=hands, blinds=(100, 200)), "raise 10000")
    cost = cost_of(hand.view(3), "call")
    assert cost.better == pn.Fold()
    assert cost.chips > 1000
