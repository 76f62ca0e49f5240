import pytest

import pokernight as pn
from pokernight.engine import events
from pokernight.engine.bet_sizes import POT, BetSizer
from tests.helpers import call_down, call_round, happened, holdem, play, refusal, turn

DEEP = 50_000


def on_the_flop(stacks, blinds=(50, 100), **more):
    """Everyone has called the big blind, and has these stacks left."""
    return call_round(holdem([stack + blinds[1] for stack in stacks], blinds=blinds, **more))


def span(hand):
    return turn(hand).min_raise_to, turn(hand).max_raise_to


def test_a_raise_adds_at_least_the_largest_raise_so_far():
    hand = play(on_the_flop([DEEP] * 4, (100, 200)), "bet 600", "raise 1600", "raise 3600")
    assert turn(hand).min_raise_to == 5600


def test_raises_are_measured_by_what_they_add():
    hand = play(holdem([DEEP] * 6, blinds=(25, 50)), "raise 125", "raise 200", "raise 500")
    assert turn(hand).min_raise_to == 800


def test_each_round_starts_again_from_the_big_blind():
    hand = play(holdem([DEEP] * 3, blinds=(50, 100)), "raise 300")
    assert turn(hand).min_raise_to == 500
    assert turn(call_round(hand)).min_raise_to == 100


def test_a_short_all_in_leaves_the_least_raise_as_it_was():
    assert turn(play(holdem([DEEP, DEEP, 150], blinds=(50, 100)), "raise 150")).min_raise_to == 250
    assert turn(play(on_the_flop([20, DEEP, DEEP]), "bet 20")).min_raise_to == 120


def test_however_many_short_all_ins_there_are():
    hand = on_the_flop([DEEP, 500, 650, 800, DEEP])
    assert turn(play(hand, "bet 300", "raise 500", "raise 650", "raise 800")).min_raise_to == 1100


def test_short_all_ins_add_up_to_reopen_the_betting():
    hand = on_the_flop([DEEP, 125, DEEP, 200, DEEP])
    play(hand, "bet 100", "raise 125", "call", "raise 200", "call")
    assert (hand.to_act, turn(hand).min_raise_to) == ((0,), 300)
    play(hand, "call")
    assert (hand.to_act, turn(hand)) == ((2,), pn.Legal(to_call=75))


def test_posting_a_blind_is_not_acting_but_calling_is():
    hand = play(holdem([7500, DEEP, DEEP], blinds=(2000, 4000)), "call", "raise 7500")
    assert (hand.to_act, turn(hand).min_raise_to) == ((1,), 11_500)
    assert play(hand, "call").legal(2).min_raise_to is None


def test_checking_is_acting():
    hand = play(on_the_flop([DEEP, 20, DEEP]), "check", "bet 20", "call")
    assert turn(hand) == pn.Legal(to_call=20)


def test_a_player_who_cannot_reach_the_minimum_may_go_all_in():
    hand = play(on_the_flop([100, 29], (1, 2), button=1), "bet 22")
    assert span(hand) == (29, 29)
    assert play(hand, "raise 29").stacks == (78, 0)


def test_nobody_may_raise_a_table_that_is_all_in():
    assert turn(play(holdem([DEEP, 300], blinds=(50, 100)), "raise 300")) == pn.Legal(to_call=200)


def test_a_player_may_fold_when_checking_is_free():
    assert play(on_the_flop([500, 500]), "fold").stacks == (500, 700)


def test_at_poker_night_the_least_raise_is_always_a_big_blind():
    hand = play(holdem([DEEP] * 3, game="poker-night", blinds=(100, 200)), "raise 1000")
    assert turn(hand).min_raise_to == 1200


def test_at_poker_night_one_big_blind_reopens_the_betting():
    for game, least in (("poker-night", 1400), ("holdem", None)):
        hand = holdem([1200, DEEP, DEEP], game=game, blinds=(100, 200))
        assert turn(play(hand, "raise 1000", "raise 1200", "call")).min_raise_to == least


def test_the_pot_limit_is_a_call_plus_the_pot_after_it():
    hand = holdem([DEEP] * 3, blinds=(5, 10), limit="pot-limit")
    assert span(hand) == (20, 35)
    assert span(play(hand, "raise 35")) == (60, 115)  # 35, and then 35 + 35 + 10
    assert span(call_round(hand)) == (10, 105)


@pytest.mark.parametrize("stacks", [(30, DEEP, DEEP), (DEEP, 60, DEEP), (30, 60, DEEP)])
def test_before_the_flop_the_pot_limit_counts_short_blinds_as_full_ones(stacks):
    hand = holdem([*stacks, DEEP], blinds=(50, 100), limit="pot-limit")
    assert span(hand) == (200, 350)
    assert BetSizer.of(hand.view(2), full_blinds=True).total(POT) == 350
    assert span(play(hand, "raise 350")) == (600, 1200)  # 350, and then 350 + 350 + 150
    assert span(call_round(hand))[1] == hand.pot


def test_the_pot_limit_counts_a_short_straddle_and_a_dead_small_blind():
    hand = holdem([DEEP, DEEP, 120, DEEP], blinds=(50, 100), straddles=(200,), limit="pot-limit")
    assert span(hand)[1] == 750
    posts = [pn.Post(0, "big blind", 200)]
    for blinds, most in (((100, 200), 700), ((200,), 600)):  # the TDA's example; a single blind
        assert span(pn.Hand("omaha", [DEEP] * 3, pn.Stakes(blinds=blinds), posts=posts))[1] == most


def test_the_least_bet_is_allowed_even_above_the_pot():
    hand = pn.Hand("telesina", [100, 100], pn.Stakes(ante=1, min_bet=5))
    assert span(hand) == (5, 5)


def test_fixed_limit_is_a_bet_and_three_raises_counting_the_big_blind():
    hand = holdem([DEEP] * 3, blinds=(5, 10), limit="fixed-limit")
    assert turn(play(hand, "raise 20", "raise 30", "raise 40")) == pn.Legal(to_call=20)
    play(call_round(hand), "bet 10", "raise 20", "raise 30", "raise 40")
    assert turn(hand) == pn.Legal(to_call=20)


@pytest.mark.parametrize(
    ("game", "sizes"),
    [
        ("holdem", [2, 2, 4, 4]),
        ("anaconda", [2, 4, 4]),
        ("telesina", [2, 2, 4, 4]),
        ("telesina-vela", [2, 2, 4, 4, 4]),
        ("telesina-coperte", [2, 2, 4, 4]),
        ("telesina-una-coperta", [2, 2, 4, 4]),
    ],
)
def test_the_first_half_of_the_rounds_use_the_small_bet(game, sizes):
    hand = pn.Hand(game, [100, 100], pn.Stakes(ante=1, limit="fixed-limit"))
    found = []
    while not hand.over:
        if turn(hand).choose:
            play(hand, pn.Choose(turn(hand).choose_from[: turn(hand).choose[0]]))
        else:
            found.append(turn(hand).max_raise_to)
            call_round(hand)
    assert found == sizes


def test_at_fixed_limit_half_a_bet_all_in_counts_as_a_full_one():
    hand = play(on_the_flop([DEEP, 150, DEEP], limit="fixed-limit"), "bet 100", "raise 150")
    assert span(hand) == (250, 250)
    assert span(play(hand, "call")) == (250, 250)
    assert span(play(hand, "raise 250", "raise 350")) == (None, None)


def test_at_fixed_limit_less_than_half_a_bet_is_completed():
    hand = play(on_the_flop([DEEP, 149, DEEP], limit="fixed-limit"), "bet 100", "raise 149")
    assert span(hand) == (200, 200)
    assert span(play(hand, "call")) == (None, None)


def test_the_cap_can_be_lifted():
    hand = holdem([DEEP] * 2, blinds=(5, 10), limit="fixed-limit", max_raises=None)
    assert span(play(hand, *(f"raise {to}" for to in range(20, 100, 10)))) == (100, 100)


def test_a_straddle_sets_the_price_and_acts_last():
    hand = holdem([DEEP] * 5, blinds=(1, 2), straddles=(4,))
    assert (hand.to_act, turn(hand).to_call, turn(hand).min_raise_to) == ((3,), 4, 8)
    play(hand, "call", "call", "call", "call")
    assert (hand.to_act, turn(hand).to_call, turn(hand).min_raise_to) == ((2,), 0, 8)
    assert (play(hand, "check").to_act, turn(hand).min_raise_to) == ((0,), 2)


def test_a_short_big_blind_does_not_lower_the_price():
    hand = holdem([100, 4, 100], blinds=(5, 10))
    assert (turn(hand).to_call, turn(hand).min_raise_to) == (10, 20)


def test_a_small_blind_that_covers_an_all_in_big_blind_is_not_asked():
    hand = holdem([4, 100], blinds=(5, 10))
    assert hand.over
    assert happened(hand, events.Returned) == [events.Returned(1, 1)]


def test_heads_up_the_button_is_the_small_blind_and_first_only_before_the_flop():
    hand = holdem([100, 100], blinds=(1, 2), button=0)
    assert (hand.stacks, hand.to_act) == ((99, 98), (0,))
    assert call_round(hand).to_act == (1,)


def test_a_dead_small_blind_is_a_lone_big_one():
    hand = holdem([100] * 4, blinds=(2,))
    assert (hand.stacks, hand.to_act) == ((98, 100, 100, 100), (1,))


def test_antes_are_dead_money_paid_before_the_blinds():
    hand = holdem([100, 7, 100], blinds=(5, 10), ante=3)
    assert [seat.bet for seat in hand.view().seats] == [5, 4, 0]
    assert (hand.pot, turn(hand).to_call) == (18, 10)


def test_a_big_blind_ante_is_paid_after_the_blind():
    hand = holdem([100, 14, 100], blinds=(5, 10), big_blind_ante=10)
    assert happened(hand, events.Posted)[1:] == [
        events.Posted(1, "big blind", 10, False),
        events.Posted(1, "big-blind ante", 4, True),
    ]


def test_a_new_players_post_is_live_but_keeps_the_order():
    posts = [pn.Post(0, "small blind", 1), pn.Post(1, "big blind", 2), pn.Post(3, "post", 2)]
    hand = pn.Hand("holdem", [100] * 4, posts=posts)
    assert hand.to_act == (2,)
    assert turn(play(hand, "call")).to_call == 0


@pytest.mark.parametrize(
    ("stacks", "limit", "before", "action", "message"),
    [
        ([DEEP, DEEP, 420, DEEP], None, [], "raise 150", "the least is 200"),
        ([420, DEEP, DEEP], None, ["raise 300"], "raise 400",
         "seat 0 can't raise to 400: the least is 500, or all in for 420"),
        ([DEEP, DEEP, 420], None, [], "raise 500", "the most is all in for 420"),
        ([DEEP, DEEP, 80], None, [], "raise 200", "calling 80 is all in"),
        ([DEEP] * 3, None, [], "check", "seat 2 can't check: it is 100 to call"),
        ([DEEP] * 3, None, [], "choose As", "can't choose now: it is a betting round"),
        ([DEEP] * 3, None, [], "declare low", "can't declare now"),
        ([DEEP] * 3, None, ["call"] * 3, "bet 50", "can't bet 50: the least is 100"),
        ([150, DEEP, DEEP], None, ["call", "raise 150", "call"], "raise 900", "doesn't reopen"),
        ([DEEP, 300], None, ["raise 300"], "raise 900", "nobody has the chips"),
        ([DEEP] * 3, "pot-limit", [], "raise 351", "the pot limit is 350"),
        ([DEEP] * 3, "fixed-limit", [], "raise 300", "at fixed limit it must be 200"),
        ([DEEP] * 3, "fixed-limit", ["raise 200", "raise 300", "raise 400"], "raise 500",
         "capped at a bet and three raises"),
    ],
)  # fmt: skip
def test_a_refusal_says_what_would_do(stacks, limit, before, action, message):
    hand = play(holdem(stacks, blinds=(50, 100), limit=limit), *before)
    assert message in refusal(play, hand, action)


def test_only_the_seat_in_turn_may_act():
    hand = holdem([100] * 3, blinds=(1, 2))
    assert hand.legal(0) is None
    assert refusal(hand.act, 0, "call") == "seat 0 can't act: the hand is waiting for seat 2"
    assert "the hand is over" in refusal(call_down(hand).act, 0, "call")
