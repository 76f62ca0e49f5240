import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokernight as pn
from pokernight.cards import FULL_DECK, JOKER, UNKNOWN, by_rank, parse_rank, pretty
from tests.helpers import refusal, text


@pytest.mark.parametrize(
    "written",
    [
        "As Td Jk",
        "astdjk",
        "AS,10D,JK",
        " A♠, 10♦  joker ",
        "A♠\ufe0f10♦\ufe0fJk",
        "A♤\tT♢\nJk",
        ["As", "10d jk"],
        (pn.Card("As"), "Td", JOKER),
    ],
)
def test_cards_are_read_however_they_are_written(written):
    assert text(pn.parse_cards(written)) == "As Td Jk"


def test_both_text_forms_read_back():
    cards = (*FULL_DECK, JOKER, UNKNOWN)
    assert len(set(cards)) == 54
    assert pn.parse_cards(text(cards)) == pn.parse_cards(pretty(cards)) == cards


@pytest.mark.parametrize(
    ("written", "culprit"),
    [("As Xd", "'Xd'"), ("AsKx", "'Kx'"), ("1s", "'1s'"), ("A", "'A'"), ("11h", "'11h'")],
)
def test_an_unknown_card_is_named(written, culprit):
    assert refusal(pn.parse_cards, written).startswith(f"{culprit} is not a card")


@pytest.mark.parametrize("value", [None, 7, [7], b"As", [[None]]])
def test_what_is_not_text_is_refused(value):
    assert "is not a card" in refusal(pn.parse_cards, value)


@given(st.text() | st.text("AKT10jkoer?♠shd, "))
def test_any_text_gives_cards_or_a_refusal(written):
    try:
        cards = pn.parse_cards(written)
    except pn.PokerError:
        return
    assert pn.parse_cards(text(cards)) == cards


def test_a_card_is_a_value():
    card = pn.Card("10h")
    assert (card.rank, card.suit, f"{card:>3}", repr(card)) == (10, "h", " Th", "Card('Th')")
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is pn.Card("th")
    with pytest.raises(AttributeError):
        card.rank = 14
    assert "not one card" in refusal(pn.Card, "As Kd")


def test_a_sorted_hand_starts_with_the_joker():
    assert text(by_rank(pn.parse_cards("2c As Jk Td"))) == "Jk As Td 2c"


def test_ranks_by_letter_number_or_name():
    assert [parse_rank(word) for word in ("t", 10, "tens", "Ace", "sixes")] == [10, 10, 10, 14, 6]
    assert "'1' is not a rank" in refusal(parse_rank, "1")
