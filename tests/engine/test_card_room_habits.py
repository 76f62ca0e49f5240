"""The ways of betting that some card rooms allow, and their records need."""

import pytest

from pokernight.engine import events as ev
from tests.helpers import dealt, happened, holdem, play, refusal, turn


def test_short_raises_may_be_of_any_size_and_reopen_the_betting():
    hand = play(holdem([99] * 3, blinds=(5, 10), short_raises=True), "raise 30", "raise 31", "call")
    assert turn(hand).min_raise_to == 32


@pytest.mark.parametrize(("idle", "least"), [(True, 90), (False, None)])
def test_an_idle_raise_is_one_that_nobody_could_call(idle, least):
    hand = play(holdem([99, 30, 50], blinds=(5, 10), idle_raises=idle), "raise 50")
    assert turn(hand).min_raise_to == least


@pytest.mark.parametrize(("bet", "raises"), [(2, (4, 6)), (4, (8, 8))])
def test_over_an_open_pair_the_bets_stay_big_once_one_is(bet, raises):
    hand = dealt("stud", "As Ah 4d Jc", "Qs 7h 9c 9d", ante=1, open_pair_doubles=True)
    legal = turn(play(hand, "call", "call", f"bet {bet}"))
    assert (legal.min_raise_to, legal.max_raise_to) == raises


def test_leaving_folds_out_of_turn_and_can_end_the_hand():
    hand = holdem([99] * 3, blinds=(5, 10))
    hand.leave(0)
    assert hand.to_act == (2,)
    assert "folded already" in refusal(hand.leave, 0)
    hand.leave(1)
    assert happened(hand, ev.Folded) == [ev.Folded(0), ev.Folded(1)]
    assert "the hand is over" in refusal(hand.leave, 2)
    assert hand.stacks == (94, 94, 109)
