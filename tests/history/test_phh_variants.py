"""Stud and draw records: unknown cards, reshuffles and short decks, and where they go wrong."""

import pytest

from pokernight.history import replay_file

STUD = "variant = 'F7S'\nantes = [1, 1]\nbring_in = 2\nsmall_bet = 4\nbig_bet = 8\n"
DRAW = "variant = 'N2L1D'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
THIRD = "d dh p1 ????Kd; d dh p2 ????2c"
TO_DRAW = "d dh p1 ??????????; d dh p2 7h5d4c3sKs; p2 cc; p1 cc"


@pytest.fixture
def replayed(tmp_path):
    def replayed(head, actions):
        path = tmp_path / "hand.phh"
        path.write_text(f"{head}starting_stacks = [50, 50]\nactions = {actions.split('; ')}")
        return next(replay_file(path))

    return replayed


def streets(*cards):
    return "; ".join(f"d dh p1 {one}; d dh p2 {two}; p1 cc; p2 cc" for one, two in cards)


def test_a_stud_hands_down_cards_come_from_the_showdown(replayed):
    later = streets(("Kc", "3d"), ("9h", "4h"), ("8h", "5s"), ("??", "??"))
    shows = "p1 sm KsQdKdKc9h8h7d; p2 sm AhJc2c3d4h5sTd"
    # The wheel beats three kings, for the antes and a completed bet.
    assert replayed(STUD, f"{THIRD}; p2 pb; p1 cbr 4; p2 cc; {later}; {shows}").payoffs == (-5, 5)


def test_a_stud_hand_may_end_with_a_shared_card(replayed):
    later = streets(("Kc", "3d"), ("9h", "4h"), ("8h", "5s"))
    shows = "p1 sm KsQdKdKc9h8h; p2 sm TdJc2c3d4h5s"
    hand = f"{THIRD}; p2 cbr 4; p1 cc; {later}; d db Ah; p1 cc; p2 cc; {shows}"
    assert replayed(STUD, hand).payoffs == (-5, 5)


def test_unknown_cards_are_drawn_to_and_a_discard_can_come_round_again(replayed):
    draw = "p1 sd ??2d; p2 sd Ks; d dh p1 ????; d dh p2 2d; p1 cc; p2 cc"
    assert replayed(DRAW, f"{TO_DRAW}; {draw}; p1 sm 8c6c4d3d2h; p2 sm -").payoffs == (-2, 2)


@pytest.mark.parametrize(
    ("head", "actions", "error"),
    [
        (STUD, f"{THIRD}; p1 pb", "action 3 ('p1 pb'): it is p2's turn"),
        (STUD, f"{THIRD}; p2 f", "the bring-in is due"),
        (STUD, f"{THIRD}; p2 pb; d dh p1 3s", "no card is due to p1 here: p1 is still to act"),
        (STUD, f"{THIRD}; p2 pb; p1 cc; p1 cc", "the next cards should come first"),
        (STUD, "d dh p1 ????Kd; d dh p2 2c; p2 pb", "p2 has been dealt one card, not 3"),
        (DRAW, f"{TO_DRAW}; p2 sd", "it is p1's turn"),
        (DRAW, f"{TO_DRAW}; p1 sd; p2 sd Qs", "p2 discards Qs, but holds"),
        (DRAW, f"{TO_DRAW}; p1 sd; p2 sd ??", "discards an unknown card"),
        (DRAW, f"{TO_DRAW}; p1 sd; p2 sd Ks; d dh p2 7h", "7h appears twice"),
        (DRAW, f"{TO_DRAW}; p1 sd; p2 sd Ks; d dh p2 2c2d", "more than five cards"),
        (DRAW.replace("N2L1D", "NS"), "d dh p1 5s6s", "5s is not in the deck"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_hand_is_reported(replayed, head, actions, error):
    assert error in replayed(head, actions).error


def test_a_folded_card_can_come_round_again_once_the_deck_is_spent(tmp_path):
    hands = ["7h5d4c3s2d", *["??" * 5] * 7, "2hAsAdAcAh"]
    actions = [*(f"d dh p{at} {cards}" for at, cards in enumerate(hands, start=1))]
    actions += [*(f"p{at} f" for at in range(3, 10)), "p1 cc", "p2 cc", "p1 sd 2d", "p2 sd ????"]
    actions += ["d dh p1 2h", "d dh p2 ????", "p1 cbr 2", "p2 f"]
    lists = (
        f"antes = {[0] * 9}\nblinds_or_straddles = {[1, 2] + [0] * 7}\nstarting_stacks = {[9] * 9}"
    )
    (tmp_path / "hand.phh").write_text(
        f"variant = 'N2L1D'\nmin_bet = 2\n{lists}\nactions = {actions}"
    )
    assert next(replay_file(tmp_path / "hand.phh")).payoffs[:2] == (2, -2)
