"""The coach with short stacks, players who walk away, and house games in an unusual order."""

import pytest

import pokernight as pn
from pokernight.coach import advise, cost_of
from pokernight.rules.reader import read_game
from tests.helpers import call_round, dealt, holdem, passive, play, refusal, turn

BET = {"bet": "small"}


def house_game(*steps, rankings=("high",)):
    return read_game("house", {"steps": [*steps], "showdown": [{"ranking": r} for r in rankings]})


def choose_all(hand):
    step = hand.view().step_number
    while hand.view().step_number == step:
        play(hand, passive(turn(hand)))
    return hand


def test_a_player_may_leave_before_the_first_bet():
    hand = pn.Hand("anaconda", [100] * 4, pn.Stakes(blinds=(1, 2)), seed=1)
    hand.leave(3)
    assert "the other two players" in advise(hand.view(0)).against


def test_a_player_may_leave_between_two_passes():
    game = house_game({"deal": 2}, BET, {"pass": 1}, {"pass": 1}, BET, {"board": 3})
    hand = choose_all(call_round(pn.Hand(game, [100] * 4, seed=1)))
    hand.act(1, passive(hand.legal(1)))
    hand.leave(3)
    assert "the other two players" in advise(hand.view(0)).against


def test_chips_that_a_short_blind_cannot_match_are_neither_won_nor_risked():
    hand = holdem([120, 5000], hands=["As Ks", "7d 2c"], blinds=(100, 200))
    advice = advise(hand.view(1))
    assert advice.read == pytest.approx(0.346, abs=0.02)  # 7-2 offsuit against any two cards
    assert (advice.to_call, advice.price, advice.need) == (20, 20 / 240, 20 / 240)
    assert cost_of(hand.view(1), "fold").chips == pytest.approx(0.346 * 240 - 20, abs=5)


def test_a_short_stack_is_judged_on_the_pot_that_it_can_win():
    hand = holdem([9000, 100], hands=["Kd Qc", "As Ks"], board="Qs Js Ts 4d 2c", blinds=(5, 10))
    play(call_round(call_round(call_round(hand))), "raise 8000")
    assert cost_of(hand.view(1), "fold").chips == 110


def test_a_bad_draw_costs_no_side_pot_that_the_player_is_out_of():
    hands = ["As Ks Qs Js Ts", "9c 9d 4h 3c 2d", "8c 8d 5h 3d 2h"]
    hand = dealt("five-card-draw", *hands, stacks=[20, 900, 900], blinds=(10, 20))
    play(hand, pn.Raise(turn(hand).max_raise_to), "call", "call")
    assert 30 < cost_of(hand.view(0), "choose As Ks Qs").chips <= 60


@pytest.mark.parametrize(
    ("words", "part"),
    [
        (("low", "high", "high"), 0.5),  # the only one going low
        (("low", "low", "low"), 0),
        (("high", "high", "high"), 1),
        (("both", "low", "high"), 0),
        (("both", "high", "high"), 1),
    ],
)
def test_declarations_that_have_been_made_settle_the_chance(words, part):
    steps = {"deal": 1}, {"deal": 4, "face": "up"}, {"declare": "at-once"}, BET
    game = house_game(*steps, rankings=("high", "ace-to-five"))
    hand = dealt(game, "Ks Kh Kd Kc Qs", "As 2d 3h 4c 8s", "Ah 2c 3d 5s 9h", ante=5)
    play(hand, *map(pn.Declare, words))
    assert advise(hand.view(0)).read == pytest.approx(part, abs=0.01)
    call_round(hand)
    assert hand.payoffs[0] + 5 == pytest.approx(15 * part, abs=0.5)


def test_the_chance_against_random_hands_has_every_card_kept_before_a_later_discard():
    game = house_game({"deal": 6}, {"draw": 1}, {"discard": 3}, {"board": 2}, BET)
    advice = advise(dealt(game, "As Qh 7c 7d 7h 2s", "Ks Kh 9c 8d 4h 3s").view(0))
    assert set(pn.parse_cards(advice.chance.question["hands"][0])) == set(advice.kept)
    assert advice.chance.equity == pytest.approx(advice.read, abs=0.05)


def test_a_full_table_is_advised_before_its_last_card_is_shared():
    steps = {"deal": 6}, BET, {"expose": 4}, {"deal": 1, "or_shared": True}
    hand = pn.Hand(house_game(*steps), [100] * 8, seed=1)
    advice = advise(hand.view(hand.to_act[0]))
    assert advice.chance.equity == pytest.approx(advice.read, abs=0.05)


def test_a_card_that_a_record_leaves_out_matters_only_while_its_player_is_in():
    hand = dealt("stud", "Ah Kh 9h", "3c 3d 2c", "?? ?? ??", then="4h 6c", stacks=[200] * 3)
    assert "cards that the rivals show" in refusal(advise, hand.view(hand.to_act[0]))
    play(hand, "call", "fold")
    assert cost_of(hand.view(0), "fold").chips > 0
