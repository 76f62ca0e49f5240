"""A scripted hand of each home game, with the winner worked out in its comment."""

import pytest

import pokernight as pn
from pokernight.cards import FULL_DECK
from pokernight.engine import events
from tests.helpers import call_down, call_round, dealt, happened, passive, play, refusal, text, turn


def awards(hand):
    return [(award.pot, award.winners, award.payouts) for award in happened(hand, events.Awarded)]


def shown(hand):
    return [str(hand.view(seat).score) for seat in range(len(hand.stacks))]


def test_pineapple():
    # Both discard before the flop. Seat 0 throws the 9c that would have made trips, so seat 1's
    # kings beat the queens.
    hand = dealt("pineapple", "Qs Qh 9c", "Ks Kh 2d", then="9d 9h 4s 3c 7d")
    assert call_round(hand).board == ()
    call_down(play(hand, "choose 9c", "choose 2d"))
    assert shown(hand) == ["two pair, queens and nines", "two pair, kings and nines"]
    assert hand.payoffs == (-2, 2)


def test_crazy_pineapple():
    # The same cards, but seat 0 sees the flop first and keeps the nine: three nines beat two pair.
    hand = dealt("crazy-pineapple", "Qs Qh 9c", "Ks Kh 2d", then="9d 9h 4s 3c 7d")
    assert text(call_round(call_round(hand)).board) == "9d 9h 4s"
    call_down(play(hand, "choose Qh", "choose 2d"))
    assert (shown(hand)[0], hand.payoffs) == ("three nines", (2, -2))
    assert happened(hand, events.Discarded, 1)[0].cards == ()


def test_follow_the_queen():
    # Up cards, in order: Qh 7s | 5d 9h | Qd 5c | Kc 8d. Sevens are wild, until the second queen
    # makes it fives. Seat 0 has two queens and a five wild with K K: five kings. Seat 1's sevens
    # are plain again, and its one five makes four of them.
    hand = dealt("follow-the-queen", "Ks 2c Qh 5d Qd Kc 3h", "7h 7d 7s 9h 5c 8d Jc")
    assert hand.view().wild == (7, 12)
    call_down(hand)
    assert [event.ranks for event in happened(hand, events.WildsChanged)] == [(7, 12), (5, 12)]
    assert (shown(hand), hand.payoffs) == (["five kings", "four sevens"], (1, -1))


def test_follow_the_queen_with_a_queen_as_the_last_up_card():
    # Sevens follow the first queen, but the very last up card is a queen, so only queens are wild;
    # the down nine dealt after it doesn't count. Seat 0: Q wild with A A, three aces. Seat 1: Q
    # wild with 7 7 only, three sevens, where wild sevens would have made four kings.
    hand = call_down(dealt("follow-the-queen", "As Ah Qh 2c 4d 8s 9h", "Kd 7h 7s 3c Jc Qd 5s"))
    assert (hand.view().wild, shown(hand)) == ((12,), ["three aces", "three sevens"])
    assert hand.payoffs == (1, -1)


def test_baseball():
    # Seat 0's four face up earns the 9d, after that round of up cards; the four face down earns
    # nothing. With the wild nine and three it has four fours. Seat 1 has kings full, with no wild.
    deck = "4c Kc 3h Kd 4s Kh  9d  8h Qs 2d Qd Jc 7c 6s 5h"
    hand = call_down(pn.Hand("baseball", [100, 100], deck=deck))
    assert [len(hand.view(seat).cards) for seat in (0, 1)] == [8, 7]
    assert events.Dealt(0, 1, (), False) == happened(hand, events.Dealt, 1)[4]
    assert (shown(hand), hand.payoffs) == (
        ["four fours", "a full house, kings full of queens"],
        (1, -1),
    )


@pytest.mark.parametrize("stack", [100, 1])
def test_chicago(stack):
    # Seat 0's three aces take the high half. Its As is face up, so seat 1's 3s, dealt face down
    # last, is the best spade in the hole, also when all in and turned up early.
    hands = ("Ah Ad As 9c 7d 4h 2s", "Kh Qd Ks Jc 8d 5h 3s")
    hand = call_down(dealt("chicago", *hands, stacks=[stack] * 2, ante=1))
    assert awards(hand) == [
        ("high half of the pot", (0,), (1,)),
        ("spade half of the pot", (1,), (1,)),
    ]


def test_chicago_with_no_spade_in_the_hole():
    hand = call_down(dealt("chicago", "Ah Ad As 9c 7d 4h 2c", "Kh Qd Ks Jc 8d 5h 3c"))
    assert awards(hand) == [("pot", (0,), (2,))]
    assert happened(hand, events.Awarded)[0].reason.endswith("there is no spade")


def test_iron_cross():
    #      Ah        Seat 0 has two hearts. The board has three more, but the Kh and 9h lie on
    #   9h 2c Kh     one arm and the Ah on the other, so no flush: a pair of queens at best.
    #      7d        Seat 1 takes the upright arm for three sevens.
    hand = dealt("iron-cross", "Qh Jh Qs 4d", "7s 7c 5d 3s", then="Ah Kh 7d 9h 2c")
    assert (shown(call_down(hand)), hand.payoffs) == (["a pair of queens", "three sevens"], (-1, 1))
    assert [event.name for event in happened(hand, events.Turned)][-1] == "centre"


def test_cincinnati():
    # Any five of the ten: seat 0 plays one heart with the board's four, and beats seat 1's
    # straight, which the board's ten tops.
    hand = dealt("cincinnati", "2h Kc Kd 8s 8c", "5s 6c 7d 8d 9s", then="Ah Qh Th 4h 3c")
    assert (shown(call_down(hand)), hand.payoffs) == (
        ["an ace-high flush", "a ten-high straight"],
        (1, -1),
    )
    assert len(happened(hand, events.Opened)) == 6


def test_kings_and_little_ones():
    # Seat 0's fours are wild until it draws a deuce, which is then its lowest: three fours.
    # Seat 1 stands pat with a king and a six wild, and J J: four jacks.
    hand = call_round(dealt("kings-and-little-ones", "4s 4h Ad Qc 9d", "Ks 6h Jd Jc 8s", then="2c"))
    assert shown(hand)[0] == "three aces"
    call_down(play(hand, "choose 9d", "choose"))
    assert (shown(hand), hand.payoffs) == (["three fours", "four jacks"], (-1, 1))
    assert [text(event.wild) for event in happened(hand, events.Showed)] == ["2c", "Ks 6h"]


def rolled(*players, stacks=None):
    """Anaconda Roll to the end, for players given as the five they keep and what they declare."""
    kept = [pn.parse_cards(five) for five, _ in players]
    trash = iter(card for card in FULL_DECK if not any(card in five for five in kept))
    # Each is dealt four of their own five, the next player's fifth, and two cards to throw away.
    packets = [[kept[(at + 1) % len(kept)][4], next(trash), next(trash)] for at in range(len(kept))]
    hands = [[*five[:4], *packet] for five, packet in zip(kept, packets, strict=True)]
    hand = dealt("anaconda-roll", *hands, stacks=stacks, ante=10)
    play(call_round(hand), *map(pn.Choose, packets))
    if not turn(hand).choose:
        call_round(hand)
    play(hand, *(pn.Choose(packets[at - 1][1:]) for at in range(len(kept))))
    while not turn(hand).declare:
        play(hand, passive(turn(hand)))
    assert turn(hand).declare == ("high", "low", "both")
    return play(hand, *(f"declare {word}" for _, word in players))


WHEEL, SIX_LOW, FULL_HOUSE, KINGS = (
    "5c 4c 3d 2d Ac",
    "6h 4h 3h 2s Ah",
    "Qs Qh Qd Js Jh",
    "Ks Kh 9d 8c 7c",
)


def test_anaconda_roll_halves_by_declaration_and_not_by_the_cards():
    # The full house is the best high, but declared low, where the six beats it. The kings are
    # alone for high.
    hand = rolled((FULL_HOUSE, "low"), (SIX_LOW, "low"), (KINGS, "high"))
    assert awards(hand) == [
        ("high half of the pot", (2,), (15,)),
        ("low half of the pot", (1,), (15,)),
    ]


def test_a_half_that_nobody_claims_goes_with_the_other():
    assert awards(rolled((FULL_HOUSE, "high"), (KINGS, "high"))) == [("pot", (0,), (20,))]


def test_both_scoops_if_it_wins_both_ways():
    # The wheel is a straight, over the kings, and the best low.
    assert rolled((WHEEL, "both"), (SIX_LOW, "low"), (KINGS, "high")).payoffs == (20, -10, -10)


def test_both_fails_in_the_main_pot_and_wins_the_side_pot():
    # Seat 2 is all in for 4, so the main pot is 12 and the side pot 12. In the main pot the wheel
    # loses the high to the full house and wins nothing, and the low goes to the six. In the side
    # pot it meets only the six, and wins both ways.
    hand = rolled((WHEEL, "both"), (SIX_LOW, "low"), (FULL_HOUSE, "high"), stacks=[100, 100, 4])
    assert hand.payoffs == (12 - 10, 6 - 10, 6 - 4)


def test_if_every_both_fails_the_cards_speak():
    # Each wins one way and loses the other, so nobody is left.
    hand = rolled((FULL_HOUSE, "both"), (SIX_LOW, "both"))
    assert awards(hand) == [
        ("high half of the pot", (0,), (10,)),
        ("low half of the pot", (1,), (10,)),
    ]


def test_both_may_tie_one_way():
    # Two wheels: the one going both ways is alone for high, and shares the low.
    assert rolled((WHEEL, "both"), ("5h 4h 3h 2s Ah", "low")).payoffs == (5, -5)


def test_a_quartered_low_and_the_odd_chip():
    # The pot is 3 x 7 = 21. High gets the odd chip, 11, for seat 2's kings. Seats 0 and 1 both
    # play A-2 for 8-7-4-2-A and split 10.
    hands = ("As 2s Jd Td", "Ah 2h Qc Jc", "Ks Kh 9c 9d")
    hand = call_down(dealt("omaha-hilo", *hands, then="8d 7c 4h Kd Qs", ante=7))
    assert awards(hand) == [
        ("high half of the pot", (2,), (11,)),
        ("low half of the pot", (0, 1), (5, 5)),
    ]


def test_a_stud_deck_that_runs_out_ends_with_one_shared_card():
    # Eight players have 48 cards after sixth street, and four are too few to go round.
    hand = call_down(pn.Hand("stud", [100] * 8, seed=1))
    assert ([len(hand.view(seat).cards) for seat in range(8)], hand.board) == (
        [6] * 8,
        hand.deck[48:49],
    )
    hand = pn.Hand("stud", [100] * 8, seed=1)
    call_down(play(hand, "call", "fold"))
    assert hand.board == ()


@pytest.mark.parametrize("seed", range(20))
def test_a_draw_deck_that_runs_out_is_the_discards_less_ones_own(seed):
    # Nine players leave seven cards. Seat 0 takes five, so seat 1 gets the last two and then three
    # of seat 0's discards, the only ones that aren't its own.
    hand = call_round(pn.Hand("27-triple-draw", [100] * 9, seed=seed))
    first = hand.view(0).cards
    play(hand, pn.Choose(first), pn.Choose(hand.view(1).cards))
    drawn = hand.view(1).cards
    assert (drawn[:2], set(drawn[2:]) <= set(first)) == (hand.deck[50:], True)
    twin = call_round(pn.Hand("27-triple-draw", [100] * 9, deck=hand.deck))
    assert play(twin, pn.Choose(first), pn.Choose(twin.view(1).cards)).view(1) == hand.view(1)


def test_draws_go_in_turn_from_the_buttons_left():
    hand = call_round(pn.Hand("badugi", [100] * 3, button=0, seed=1))
    assert (hand.to_act, turn(hand).choose) == ((1,), range(5))
    assert "waiting for seat 1" in refusal(hand.act, 2, "choose")
    assert [play(hand, "choose").to_act for _ in range(2)] == [(2,), (0,)]


STUD = ("As Ah 3d", "Ks Kh 3c", "Qs Qh Kd", "Js Jh Kc")


@pytest.mark.parametrize(("game", "seat"), [("stud", 1), ("stud-hilo", 1), ("razz", 2)])
def test_the_worst_card_brings_it_in_by_rank_and_then_suit(game, seat):
    hand = dealt(game, *STUD, ante=1, bring_in=3, min_bet=10)
    assert (hand.to_act, turn(hand)) == ((seat,), pn.Legal(3, 10, 10, bring_in=True))
    assert "can't check" in refusal(play, hand, "check")


def test_a_bring_in_that_is_only_called_ends_the_round_and_one_completed_is_the_bet():
    hand = play(
        dealt("stud", *STUD, ante=1, bring_in=6, min_bet=10), "call", "call", "call", "call"
    )
    assert (hand.pot, len(hand.view(0).cards)) == (4 + 24, 4)
    hand = play(
        dealt("stud", *STUD, ante=1, bring_in=6, min_bet=10), "call", "call", "raise 10", "call"
    )
    assert turn(hand) == pn.Legal(4, 20, 20)
    assert turn(play(hand, "raise 20", "raise 30", "raise 40")).min_raise_to is None


def test_the_bring_in_is_paid_even_by_folding_and_passes_on_from_a_player_all_in():
    hand = play(dealt("stud", *STUD, ante=1, bring_in=3, min_bet=10), "fold")
    assert (hand.stacks[1], turn(hand).to_call) == (96, 3)
    assert dealt("stud", *STUD, stacks=[50, 1, 50, 50], ante=1).to_act == (2,)


def test_short_deck_has_antes_and_a_blind_on_the_button():
    hand = pn.Hand("short-deck", [100] * 3, pn.Stakes(ante=5), seed=1)
    assert (hand.stacks, hand.to_act, len(hand.deck)) == ((95, 95, 90), (0,), 36)
    assert play(hand, "call", "call").to_act == (2,)


def test_folded_hands_are_shuffled_in_before_anyone_gets_their_own_discards_back():
    hand = play(pn.Hand("27-triple-draw", [100] * 9, seed=1), *["fold"] * 7, "call", "check")
    seen = []
    for _ in range(3):
        seen += hand.view(0).cards
        call_round(play(hand, pn.Choose(hand.view(0).cards), "choose"))
    assert len({*seen, *hand.view(0).cards, *hand.view(1).cards}) == 25
