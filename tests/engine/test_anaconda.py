import pokernight as pn
from pokernight.engine import events
from tests.helpers import call_down, call_round, dealt, happened, play, refusal, text, turn

SPADES, HEARTS, CLUBS = "As Ks Qs Js 4s 3s 2s", "Ah Kh Qh Jh 4h 3h 2h", "Ac Kc Qc Jc 4c 3c 2c"


def three_players(**more):
    return dealt("anaconda", SPADES, HEARTS, CLUBS, **more)


def first_pass(hand):
    return play(hand, "choose 4s 3s 2s", "choose 4h 3h 2h", "choose 4c 3c 2c")


def test_everyone_passes_before_any_betting():
    hand = three_players()
    assert hand.to_act == (0, 1, 2)
    assert hand.legal(1) == pn.Legal(choose=range(3, 4), choose_from=pn.parse_cards(HEARTS))


def test_nothing_arrives_until_all_have_chosen_in_any_order():
    hand = three_players()
    hand.act(2, "choose 4c 3c 2c")
    hand.act(0, "choose 4s 3s 2s")
    assert (hand.to_act, text(hand.view(1).cards)) == ((1,), HEARTS)
    assert [text(hand.view(seat).chosen) for seat in (0, 1, None)] == ["4s 3s 2s", "", ""]
    assert "waiting for seat 1" in refusal(hand.act, 0, "choose As Ks Qs")


def test_three_left_two_right_one_left_and_cards_may_be_passed_on():
    hand = first_pass(three_players())
    assert text(hand.view(1).cards) == "Ah Kh Qh Jh 4s 3s 2s"
    play(call_round(hand), "choose 4c 3c", "choose 4s 3s", "choose 4h 3h")
    assert text(hand.view(0).cards) == "As Ks Qs Js 2c 4s 3s"
    play(call_round(hand), "choose 2c", "choose 2s", "choose 2h")
    assert text(hand.view(0).cards) == "As Ks Qs Js 4s 3s 2h"
    # Each ends with A K Q J 4 of their own suit.
    assert call_round(hand).stacks == (100, 100, 100)


def test_a_neighbour_is_the_next_player_who_has_not_folded():
    hand = play(first_pass(three_players()), "bet 2", "fold", "call")
    assert hand.to_act == (0, 2)
    play(hand, "choose As Ks", "choose Ac Kc")
    assert [(event.seat, event.to) for event in happened(hand, events.Passed)][3:] == [
        (0, 2),
        (2, 0),
    ]


def test_the_dealers_left_opens_every_round():
    hand = call_down(pn.Hand("anaconda", [100] * 4, button=1, seed=3))
    assert happened(hand, events.Opened) == [events.Opened(2)] * 3


def test_all_in_players_still_pass_and_no_hand_is_shown_before_the_last_pass():
    hand = first_pass(three_players(stacks=[1, 1, 1]))
    play(hand, "choose 4c 3c", "choose 4s 3s", "choose 4h 3h", "choose 2c", "choose 2s")
    assert turn(hand).choose == range(1, 2)
    assert [seat.up for seat in hand.view().seats] == [(), (), ()]
    assert len(happened(play(hand, "choose 2h"), events.Showed)) == 3


def test_only_the_two_neighbours_see_a_pass():
    hand = first_pass(three_players())
    seen = [text(event.cards) for event in happened(hand, events.Passed, seat=1)]
    assert seen == ["4s 3s 2s", "4h 3h 2h", ""]
    assert [event.cards for event in happened(hand, events.Passed)] == [(), (), ()]


def test_the_order_of_a_packet_carries_no_signal():
    other = play(three_players(), "choose 2s 4s 3s", "choose 4h 3h 2h", "choose 4c 3c 2c")
    assert other.view(1) == first_pass(three_players()).view(1)


def test_both_jokers_can_be_passed_but_one_cannot_go_twice():
    game = pn.game("anaconda", jokers=2)
    hand = dealt(game, "Jk Jk 2s 3s 4s 5s 6s", HEARTS)
    assert play(hand, "choose Jk Jk 2s", "choose 4h 3h 2h").view(1).score.category == "royal flush"
    hand = dealt(game, "Jk 7s 2s 3s 4s 5s 6s", HEARTS)
    assert refusal(play, hand, "choose Jk Jk 2s") == "seat 0 can't pass Jk twice"


def test_a_wrong_choice_is_explained():
    hand = three_players()
    assert refusal(play, hand, "choose As Ks") == "seat 0 must pass three cards, not two cards"
    assert "can't pass Ah: the choice is from As Ks" in refusal(play, hand, "choose As Ks Ah")
    assert "time to choose three cards to pass" in refusal(play, hand, "fold")
