"""Pots, and who shows."""

import pytest

import pokernight as pn
from pokernight.engine import events
from tests.helpers import call_down, call_round, deck_for, happened, holdem, play

BOARD = "2c 7d 9h 3s Jc"


def on_the_board(stacks, *hands, board=BOARD, blinds=(25, 50), **more):
    return holdem(stacks, hands=hands, board=board, blinds=blinds, **more)


def pots(hand):
    return [(pot.pot, pot.amount, pot.winners) for pot in happened(hand, events.Awarded)]


def showdown(hand):
    ends = happened(hand, (events.Showed, events.Mucked))
    return [(type(event).__name__.lower(), event.seat) for event in ends]


def to_the_river(hand):
    return call_round(call_round(call_round(hand)))


def test_a_side_pot_is_awarded_on_its_own():
    hand = on_the_board([1000, 1000, 100], "KsKh", "QsQh", "AsAh")
    call_down(play(hand, "raise 100", "call", "call", "bet 200", "call"))
    assert hand.stacks == (1100, 700, 300)
    assert pots(hand) == [("side pot", 400, (0,)), ("main pot", 300, (2,))]
    assert [pot.reason for pot in happened(hand, events.Awarded)] == [
        "a pair of kings beats a pair of queens",
        "a pair of aces beats a pair of kings",
    ]


def test_a_split_main_pot_under_a_side_pot():
    hand = on_the_board([100, 100, 300, 300], "AsAh", "AdAc", "KsKh", "QsQh")
    assert call_down(play(hand, "raise 300")).stacks == (200, 200, 400, 0)


def test_a_short_big_blind_is_never_asked():
    hand = call_down(on_the_board([100, 4, 100], "KsKh", "AsAh", "QsQh", blinds=(5, 10)))
    assert hand.stacks == (102, 12, 90)
    assert all(event.seat != 1 for event in happened(hand, (events.Checked, events.Called)))


def test_several_side_pots_are_numbered():
    hand = on_the_board([100, 200, 300, 400], "AsAh", "KsKh", "QsQh", "TsTh")
    assert pots(call_down(play(hand, "raise 300"))) == [
        ("second side pot", 200, (2,)),
        ("first side pot", 300, (1,)),
        ("main pot", 400, (0,)),
    ]


def test_a_side_pot_goes_to_the_last_player_in_it_whatever_they_hold():
    hand = on_the_board([1000, 1000, 100], "KsKh", "4s5h", "AsAh")
    play(hand, "raise 100", "raise 200", "call", "check", "bet 300", "fold")
    assert hand.stacks == (800, 1000, 300)


def test_an_uncalled_bet_is_returned_and_the_winner_shows_nothing():
    hand = play(holdem([1000] * 3, blinds=(25, 50)), "raise 400", "fold", "fold")
    assert happened(hand, events.Returned) == [events.Returned(2, 350)]
    assert (hand.stacks, hand.payoffs, hand.pot) == ((975, 950, 1075), (-25, -50, 75), 0)
    assert hand.view(0).seats[2].up == ()


def test_all_in_for_part_of_an_ante_wins_that_much_from_each():
    hand = on_the_board([100, 100, 3], "KsKh", "QsQh", "AsAh", blinds=(5, 10), ante=5)
    assert call_down(hand).stacks == (109, 85, 9)


def test_anyone_can_win_all_of_a_big_blind_ante():
    hand = on_the_board([100, 100, 3], "KsKh", "QsQh", "AsAh", blinds=(5, 10), big_blind_ante=10)
    assert call_down(hand).stacks == (104, 80, 19)


def test_odd_chips_go_one_each_from_the_buttons_left():
    hands = ("2h3h", "2d3d", "2s4s", "4c5c")
    hand = on_the_board([100] * 4, *hands, board="As Ks Qd Jh Tc", blinds=(2, 3), button=1)
    call_down(play(hand, "call", "call", "fold"))
    # Seat 2 folded its 2, so seats 3, 0 and 1 share 11.
    assert hand.stacks == (101, 100, 98, 101)
    assert happened(hand, events.Awarded)[0].reason == "all play A K Q J 10"


def test_the_last_aggressor_shows_first_and_beaten_hands_are_mucked():
    hand = to_the_river(on_the_board([1000] * 4, "AsAh", "4s5h", "KsKh", "QsQh"))
    call_down(play(hand, "check", "check", "bet 50"))
    assert showdown(hand) == [("showed", 2), ("mucked", 3), ("showed", 0), ("mucked", 1)]


def test_with_no_bet_in_the_last_round_the_first_to_act_shows_first():
    hand = on_the_board([1000] * 3, "QsQh", "KsKh", "AsAh")
    call_down(play(hand, "raise 100"))
    assert showdown(hand) == [("showed", 0), ("showed", 1), ("showed", 2)]


def test_a_reason_never_gives_a_mucked_hand_away():
    hand = call_down(on_the_board([1000] * 3, "4s5h", "AsAh", "KsKh"))
    assert showdown(hand) == [("showed", 0), ("showed", 1), ("mucked", 2)]
    assert happened(hand, events.Awarded)[0].reason == "one pair beats high card"


def test_at_poker_night_everyone_shows():
    hand = call_down(on_the_board([1000] * 3, "AsAh", "KsKh", "QsQh", game="poker-night"))
    assert showdown(hand) == [("showed", 0), ("showed", 1), ("showed", 2)]


def test_the_result_says_when_a_house_rule_decided():
    def result(game):
        hand = on_the_board([100, 100], "AhKd", "2h2d", board="5c 6d 7h 8s 9c", game=game)
        return call_down(hand).stacks, "house rule" in happened(hand, events.Awarded)[0].reason

    assert result("poker-night") == ((150, 50), True)
    assert result("holdem") == ((100, 100), False)


def test_a_hand_that_loses_only_on_a_house_rule_is_shown_so_that_the_result_can_say_so():
    game = pn.game("holdem", ties="private-card")
    hand = call_down(on_the_board([100, 100], "AhKd", "2h2d", board="5c 6d 7h 8s 9c", game=game))
    assert "house rule" in happened(hand, events.Awarded)[0].reason


@pytest.mark.parametrize("stack", [2, 100])
def test_a_shown_hand_does_not_tell_in_what_order_its_cards_came(stack):
    one, other = (
        call_down(on_the_board([stack] * 2, own, "KsKh", board="5c 6d 7h 8s 2c", blinds=(1, 2)))
        for own in ("9s9h", "9h9s")
    )
    assert one.view(1) == other.view(1)


def test_all_in_hands_are_turned_up_before_the_rest_of_the_board():
    hand = play(on_the_board([100, 300], "AsAh", "KsKh"), "raise 300", "call")
    assert [event.seat for event in happened(hand, events.Tabled)] == [1, 0]  # the raiser first
    order = [type(event) for event in happened(hand, (events.Tabled, events.Turned))]
    assert order == [events.Tabled] * 2 + [events.Turned] * 3
    assert showdown(hand) == [("showed", 0), ("showed", 1)]


def test_but_not_while_others_are_still_betting():
    hand = play(on_the_board([1000, 1000, 100], "AsAh", "KsKh", "QsQh"), "raise 100")
    assert [seat.up for seat in to_the_river(hand).view().seats] == [(), (), ()]
    assert [kind for kind, _ in showdown(call_down(hand))] == ["showed"] * 3


def test_nor_before_a_blind_that_is_all_in_has_been_answered():
    hand = holdem([50, 1000], blinds=(25, 50))
    assert (hand.to_act, hand.view(1).seats[0].up) == ((1,), ())


def test_a_record_may_say_that_the_best_hand_was_mucked():
    deck = deck_for("AsAh", "KsKh", then=BOARD)
    assert call_down(pn.Hand("holdem", [10, 10], deck=deck, mucked=[0])).stacks == (8, 12)


def test_an_unknown_hand_loses_to_one_that_is_shown():
    deck = deck_for("????", "4s5h", then=BOARD)
    assert call_down(pn.Hand("holdem", [10, 10], deck=deck)).stacks == (8, 12)


def test_a_side_pot_that_both_muck_goes_to_the_last_who_did():
    deck = deck_for("????", "????", "AsAh", then=BOARD)
    hand = pn.Hand("holdem", [10, 10, 2], deck=deck, mucked=[1, 0])
    assert call_down(play(hand, "call", "raise 6")).stacks == (12, 4, 6)


def test_two_shares_halve_the_pot_and_the_first_takes_the_odd_chip(tmp_path):
    file = tmp_path / "both-ways.toml"
    file.write_text(
        'showdown = [{ name = "usual" }, { name = "italian", flush_over_full_house = true }]\n'
        'steps = [{ deal = 5 }, { bet = "small" }]'
    )
    hands = ("Ks Js 9s 8s 7s", "Ah Ad Ac Kh Kd", "2c 3d 4h 5s 9c")
    hand = call_down(pn.Hand(file, [10] * 3, deck=deck_for(*hands)))
    assert pots(hand) == [("usual half of the pot", 2, (1,)), ("italian half of the pot", 1, (0,))]
    flush, full_house = (pn.rank(cards, game=file, share="italian") for cards in hands[:2])
    assert flush > full_house
