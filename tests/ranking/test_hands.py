"""Hands by name and by example."""

from itertools import pairwise

import pytest

import pokernight as pn
from tests.helpers import refusal, text

DEUCES = pn.game("holdem", wild="2")

BEST_FIRST = [
    ("9c 9d 9h 9s Jk", "five of a kind", "five nines"),
    ("Ah Kh Qh Jh 10h", "royal flush", "a royal flush"),
    ("Kc Qc Jc Tc 9c", "straight flush", "a king-high straight flush"),
    ("5d 4d 3d 2d Ad", "straight flush", "a five-high straight flush"),
    ("6c 6d 6h 6s 2c", "four of a kind", "four sixes"),
    ("3c 3d 3h 2s 2c", "full house", "a full house, threes full of deuces"),
    ("2c 2d 2h As Ac", "full house", "a full house, deuces full of aces"),
    ("As 9s 6s 4s 2s", "flush", "an ace-high flush"),
    ("As Kd Qc Jh Ts", "straight", "an ace-high straight"),
    ("8s 7d 6c 5h 4s", "straight", "an eight-high straight"),
    ("5s 4d 3c 2h As", "straight", "a five-high straight"),
    ("7s 7d 7c Kh 2s", "three of a kind", "three sevens"),
    ("Ks Kd 9c 9h As", "two pair", "two pair, kings and nines"),
    ("Js Jd Ac 9h 2s", "one pair", "a pair of jacks"),
    ("As Kd 4c 3h 2s", "high card", "ace high"),  # straights don't wrap round
]


@pytest.mark.parametrize(("cards", "category", "name"), BEST_FIRST)
def test_a_score_names_itself_and_its_five(cards, category, name):
    score = pn.rank(cards)
    assert (score.category, str(score)) == (category, name)
    assert [card.rank for card in score.cards] == [card.rank for card in pn.parse_cards(cards)]


def test_the_order_of_hands():
    for better, worse in pairwise(pn.rank(cards) for cards, _, _ in BEST_FIRST):
        assert better > worse
        assert worse < better
        assert better >= worse != better


def test_two_straights_and_then_kings():
    first, second, third = (pn.rank(own, "3c 4d 5h 9s Kc") for own in ("6h2c", "As2d", "KhQd"))
    assert first > second > third
    assert [first.category, second.category, third.category] == ["straight", "straight", "one pair"]


def test_a_flush_compares_all_five():
    assert pn.rank("Qc7d", "Qd Jd 9d Kc 8d") > pn.rank("Ah5d", "Qd Jd 9d Kc 8d")


def test_a_sixth_card_never_counts():
    one, other = pn.rank("TdJs", "6c Qc Ad 6s Ac"), pn.rank("3s3d", "6c Qc Ad 6s Ac")
    assert one == other
    assert hash(one) == hash(other)
    assert text(one.cards) == text(other.cards) == "Ad Ac 6s 6c Qc"


def test_four_of_a_kind_on_the_board_leaves_the_kicker():
    assert pn.rank("Ad3c", "9c 9s 9d 9h 2c") > pn.rank("KsKh", "9c 9s 9d 9h 2c")


def test_ten_is_written_either_way():
    assert str(pn.rank("9hKs", "10s Jd Qc 6d 5c")) == "a king-high straight"


def test_royal_flushes_split():
    assert pn.rank("Ah Kh Qh Jh Th") == pn.rank("As Ks Qs Js Ts")


def test_fewer_than_five_cards_score_as_they_stand():
    assert [str(pn.rank(cards)) for cards in ("Ks", "9d 9c", "2h 3h 4h 5h")] == [
        "king high",
        "a pair of nines",
        "five high",
    ]


@pytest.mark.parametrize(
    ("cards", "game", "name"),
    [
        ("Ts Th Td Tc Jk", "holdem", "five tens"),
        ("Qs Qh 2c 2d 2h", DEUCES, "five queens"),
        ("5c 6h 7d 9c 4d 2s Tc", DEUCES, "a ten-high straight"),
        ("Ad As Ac Th 2d Jk Jk", "holdem", "five aces"),
        ("Ah 9h 6h 3h Jk", "holdem", "an ace-high flush"),
        ("2c 2d 2h 2s Jk", DEUCES, "five aces"),
        ("3c 9d Ks Kd 4h", pn.game("holdem", wild="3,9"), "four kings"),
    ],
)
def test_wild_cards(cards, game, name):
    assert str(pn.rank(cards, game=game)) == name


def test_a_wild_card_in_a_flush_is_the_highest_card_missing():
    score = pn.rank("Ah 9h 6h 3h Jk")
    assert (text(score.cards), score.ranks) == ("Ah Jk 9h 6h 3h", (14, 13, 9, 6, 3))
    assert score == pn.rank("Ah Kh 9h 6h 3h")


def test_a_flush_beats_a_full_house_at_telesina():
    flush, full_house = "Ks Js 9s 8s 7s", "Ah Ad Ac Kh Kd"
    assert pn.rank(flush, game="telesina") > pn.rank(full_house, game="telesina")
    assert pn.rank(flush) < pn.rank(full_house)


def test_the_ace_plays_just_below_a_stripped_deck():
    lowest = pn.rank("As 6d 7c 8h 9s", game="telesina")
    assert (str(lowest), text(lowest.cards)) == ("a nine-high straight", "9s 8h 7c 6d As")
    assert lowest < pn.rank("6d 7c 8h 9s Ts", game="telesina")
    assert pn.rank("As 6d 7c 8h 9s", game="telesina", players=6).category == "high card"


def test_the_pokerissimo_beats_a_straight_flush():
    five_sixes = pn.rank("6s 6h 6d Tc Td", game="telesina-matte")
    assert five_sixes > pn.rank("Ah Kh Qh Jh Th", game="telesina-matte")


@pytest.mark.parametrize("game", ["telesina-matte", pn.game("telesina-coperte", wild="T")])
def test_two_wild_cards_alone_are_ace_king_at_telesina(game):
    assert pn.rank("Ts Th", game=game) == pn.rank("As Kd", game=game)
    assert str(pn.rank("Ts Th 6c", game=game)) == "three sixes"


def test_two_jokers_alone_are_a_pair_elsewhere():
    assert str(pn.rank("Jk Jk")) == "a pair of aces"


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("Ts Th 5c 6d 7h", "a pair of sevens"),
        ("Ts Th Td 6d 7h", "two pair, tens and sevens"),
        ("Ts Th Td Tc 7h", "a full house, tens full of sevens"),
        ("Ts Th Jh Qh Kh", "a royal flush"),
        ("Ts Tc Jh Qh Kh", "an ace-high straight"),
    ],
)
def test_only_one_card_is_wild_under_the_stricter_custom(cards, name):
    strict = pn.game("telesina-matte", wild="T", max_wilds=1)
    assert str(pn.rank(cards, game=strict, players=6)) == name


def test_a_wild_card_left_out_of_the_five_does_not_bar_its_rank():
    strict = pn.game("holdem", wild="9,T", max_wilds=1)
    assert str(pn.rank("Qc Js Th 9s 8s Tc Qs", game=strict)) == "a queen-high straight flush"
    assert str(pn.rank("9c 9d 9h Tc Td Th", game=strict)) == "three tens"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"cards": "2h 2s 2h Jc 9d"}, "2h appears twice"),
        ({"cards": "As Ks", "board": "As 2c 3d"}, "As appears twice"),
        ({"cards": list(pn.parse_cards("2h 2h 2h 2h"))}, "2h appears 4 times"),
        ({"cards": "Jk Jk Jk"}, "3 jokers"),
        ({"cards": ""}, "no cards"),
        ({"cards": "As ??"}, "unknown card"),
        ({"cards": "2c 3c 4c 5c 6c 7c 8c 9c"}, "seven cards at most, not 8"),
        ({"cards": "5c 6c", "game": "telesina"}, "with 5 players dealt in, Telesina uses six to"),
        ({"cards": "As", "game": "anaconda", "players": 8}, "for 2 to 7 players, not 8"),
        ({"cards": "As", "game": "anaconda", "board": "Kd"}, "no shared cards"),
        ({"cards": "As", "players": 2.5}, "whole number"),
        ({"cards": "As", "share": "hihg"}, "did you mean 'high'?"),
    ],
)
def test_what_rank_refuses(arguments, message):
    assert message in refusal(pn.rank, **arguments)
