import pytest

import pokernight as pn
from pokernight.engine import events
from tests.helpers import call_down, call_round, dealt, happened, play, refusal, text, turn

WILD_NINES = pn.game("telesina-matte", wild="9")


def openers(hand):
    return [event.seat for event in happened(call_down(hand), events.Opened)]


@pytest.mark.parametrize(
    ("players", "lowest", "size"), [(2, 9, 24), (5, 6, 36), (9, 2, 52), (10, 2, 52)]
)
def test_the_deck_grows_with_the_players(players, lowest, size):
    deck = pn.Hand("telesina", [100] * players).deck
    assert (min(card.rank for card in deck), len(set(deck))) == (lowest, size)


@pytest.mark.parametrize(
    ("game", "hidden_and_up"),
    [
        ("telesina", [(1, 1), (1, 2), (1, 3), (1, 4)]),
        ("telesina-vela", [(1, 1), (1, 2), (1, 3), (1, 4), (1, 4)]),
        (pn.game("telesina-vela", vela="private"), [(2, 1), (2, 2), (2, 3), (2, 4)]),
        ("telesina-una-coperta", [(1, 1), (1, 2), (1, 3), (2, 3)]),
    ],
)
def test_what_shows_in_each_round(game, hidden_and_up):
    hand, seen = pn.Hand(game, [100] * 3), []
    while not hand.over:
        seen.append((hand.view().seats[0].hidden, len(hand.view().seats[0].up)))
        call_round(hand)
    assert seen == hidden_and_up
    assert len(happened(hand, events.Showed)) == 3


def test_the_best_cards_showing_open_each_round_and_may_check():
    hand = dealt("telesina", "As 9c 9d Tc Jc", "Ad Kc Qc Qd Td")
    assert turn(hand).to_call == 0
    assert openers(hand) == [1, 0, 1, 1]


@pytest.mark.parametrize(
    ("game", "first", "second", "opener"),
    [
        ("telesina", "Kd", "Kh", 1),
        ("telesina", "Kc", "Kd", 1),
        ("telesina", "Ks", "Kc", 1),
        ("telesina", "Kh 9h", "Ks Ts", 1),  # ranks come before suits
        ("telesina", "Qh Qd Ts", "Qs Qc Tc", 1),  # the highest unmatched card's suit
        ("telesina", "Qd Qc", "Qs Qh", 1),  # with none, the best suit in the group
        ("telesina", "Qd Qc Th Td", "Qs Qh Ts Tc", 1),  # in the highest group
        (WILD_NINES, "9h", "As", 1),  # a wild card loses to any suit
        (WILD_NINES, "Ks", "9h", 1),
        (WILD_NINES, "9s", "9h", 0),  # then the nearest to the dealer's left
        (WILD_NINES, "9h 9d", "Ts Tc", 1),  # two wild cards are no pair
        (WILD_NINES, "9h 9d", "As Ks", 1),  # but ace-king
        (WILD_NINES, "As Qs", "9h 9d", 1),
        (WILD_NINES, "Ts Tc", "9h Js", 1),  # one wild card does pair
    ],
)
def test_who_opens(game, first, second, opener):
    rounds = len(first.split())
    assert openers(dealt(game, f"Jh {first}", f"Jd {second}"))[rounds - 1] == opener


def test_straights_and_flushes_do_not_count_in_choosing_the_opener():
    hand = dealt("telesina-vela", "9c Ah Kh Qh Jh", "9d As Ad Kc Qc", then="Th")
    assert openers(hand)[-1] == 1


def test_the_vela_counts_in_choosing_the_opener_and_in_the_hand():
    hand = dealt("telesina-vela", "9c Ah Kh Qd Td", "Js Kc Qc Jd 9h", then="Jh")
    for _ in range(3):
        assert call_round(hand).board == ()
    assert (text(call_round(hand).board), hand.to_act) == ("Jh", (1,))
    assert [event.hand for event in happened(call_down(hand), events.Showed)] == [
        "three jacks",
        "an ace-high straight",
    ]


def test_the_vela_is_nobodys_own_suit():
    hand = dealt("telesina-vela", "Qc Ks Jh Th 9h", "Qd Kc Js Ts 9s", then="Ah")
    assert openers(hand)[-1] == 1


def test_when_the_opener_is_all_in_the_next_player_opens():
    hand = dealt("telesina", "8c Kh", "8d Ah", "8h 9s", stacks=[100, 1, 100])
    assert hand.to_act == (2,)


def test_the_suit_decides_a_pot_only_by_the_italian_custom():
    hands = ("Ks Kc 9s 9c Jh", "Kh Kd 9h 9d Jd")
    assert call_down(dealt("telesina", *hands)).stacks == (100, 100)
    hand = call_down(dealt(pn.game("telesina", ties="suit"), *hands))
    assert hand.stacks == (101, 99)
    assert "house rule" in happened(hand, events.Awarded)[0].reason


def test_at_coperte_each_turns_up_the_new_card_or_the_hidden_one():
    hand = dealt("telesina-coperte", "As 9c Kd Td Jd", "Ah 9d Kc Tc Jc")
    assert (hand.to_act, text(turn(hand).choose_from)) == ((0, 1), "As 9c")
    play(hand, "choose As")
    assert hand.view(1).seats[0].up == ()  # not until all have chosen
    call_round(play(hand, "choose 9d"))
    assert [text(hand.legal(seat).choose_from) for seat in (0, 1)] == ["9c Kd", "Ah Kc"]
    assert "can't turn up As" in refusal(play, hand, "choose As")
    play(hand, "choose 9c", "choose Kc")
    assert [(text(seat.up), seat.hidden) for seat in hand.view().seats] == [
        ("As 9c", 1),
        ("9d Kc", 1),
    ]


def test_once_all_in_hands_are_turned_up_the_last_card_comes_face_up_too():
    hand = pn.Hand("telesina-una-coperta", [1, 1])
    assert [event.face_up for event in happened(hand, events.Dealt)][-2:] == [True, True]


def test_the_wild_rank_is_tens_unless_named_and_must_be_in_the_deck():
    assert pn.game("telesina-matte").wild_ranks == (10,)
    assert refusal(pn.Hand, pn.game("telesina-matte", wild="5"), [100] * 5) == (
        "fives can't be wild: with 5 players dealt in, Telesina con le matte uses six to ace"
    )
