import numpy as np
import pytest

import pokernight as pn
from pokernight.odds import card_numbers, categories_of
from tests.helpers import refusal

HANDS = card_numbers(["As Ks Qs Js Ts", "2c 2d 2h 7s 7d", "2c 3d 4h 5s 7d"])


def test_cards_are_numbered_four_to_a_rank():
    assert card_numbers(["2c 2d 2h 2s 3c As Jk Jk"]).tolist() == [[0, 1, 2, 3, 4, 51, 52, 53]]


@pytest.mark.parametrize("rows", [0, 1, 15, 16, 17, 50])
def test_any_number_of_rows(rows):
    scores = pn.rank_many(np.resize(HANDS, (rows, 5)))
    assert (
        categories_of(scores, "holdem").tolist()
        == (["royal flush", "full house", "high card"] * 17)[:rows]
    )


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        np.int64,
        lambda a: a[:, ::-1],
        lambda a: a.astype(">i4"),
    ],
)
def test_any_form_of_array(form):
    assert pn.rank_many(form(HANDS)).tolist() == pn.rank_many(HANDS).tolist()


def test_one_board_serves_every_hand():
    scores = pn.rank_many(
        card_numbers(["6h2c", "As2d", "KhQd"]), card_numbers(["3c 4d 5h 9s Kc"])[0]
    )
    assert scores[0] > scores[1] > scores[2]


def test_a_joker_is_wild_without_being_asked_for():
    scores = pn.rank_many(card_numbers(["As Ks Qs Js Ts", "Ts Th Td Tc Jk", "Jk Jk As Ks Qs"]))
    assert categories_of(scores, "holdem").tolist() == [
        "royal flush",
        "five of a kind",
        "royal flush",
    ]
    assert scores[0] == scores[2]


@pytest.mark.parametrize(
    ("cards", "how", "said"),
    [
        ([[0, 1, 2]] * 20 + [[5, 5, 6]], {}, "row 20: 3d appears twice"),
        ([[0, 1, 2], [5, 5, 5]], {}, "row 1: 3d appears 3 times"),
        ([[0, 1], [2, 3]], {"board": [3, 4, 5]}, "row 1: 2s appears twice"),
        ([[0, 1], [2, 54]], {}, "row 1: a card's number is from 0 to 53"),
        ([[0, 1], [2, 256]], {}, "row 1: a card's number"),
        ([[0, 1], [2, -1]], {}, "row 1: a card's number"),
        (np.uint8([[0, 1], [2, 200]]), {}, "row 1: a card's number"),
        ([[0, 1], [52, 52]], {}, "only a second is 53"),
        ([[50, 51], [0, 51]], {"game": "short-deck"}, "row 1: 2c is not in the deck"),
        ([list(range(13))], {}, "seven cards at most"),
        ([list(range(9))], {"game": "omaha"}, "give the shared ones as the board"),
        ([[0, 1], [2, 3]], {"board": [[4], [5], [6]]}, "2 rows of cards, but 3 of board"),
        ([[0, 1]], {"players": [1]}, "must be a whole number"),
        ([0, 1, 2], {}, "a hand to a row"),
        ([[0, 1], [2]], {}, "one length"),
        ([["As", "Ks"]], {}, "`card_numbers` makes them"),
        ([[0.5, 1]], {}, "whole numbers"),
        ([[], []], {}, "no cards"),
    ],
)
def test_a_wrong_row_is_named(cards, how, said):
    assert said in refusal(pn.rank_many, cards, **how)


def test_wrong_text_and_scores_are_refused():
    assert "row 1: it has one card" in refusal(card_numbers, ["As Ks", "Qs"])
    assert "row 0: an unknown card" in refusal(card_numbers, ["As ??"])
    assert "not scores" in refusal(categories_of, [-1], "holdem")
