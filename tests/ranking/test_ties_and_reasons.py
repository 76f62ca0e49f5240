import pytest

import pokernight as pn
from pokernight.ranking.score import verdict
from pokernight.text.awards import reasons_text
from tests.helpers import text

SUITS = pn.game("telesina-vela", ties="suit")
WILD_SUITS = pn.game("telesina-vela", ties="suit", wild="6")


def test_the_higher_private_card_wins_only_at_poker_night():
    board = "5c 6d 7h 8s 9c"
    assert pn.rank("AhKd", board, "poker-night") > pn.rank("2h2d", board, "poker-night")
    assert pn.rank("AhKd", board) == pn.rank("2h2d", board)


def test_then_the_other_private_card_and_then_a_split():
    ace_king, ace_queen, other_ace_king = (
        pn.rank(own, "5c 6d 7h 8s 9c", "poker-night") for own in ("AhKd", "QsAd", "KsAc")
    )
    assert other_ace_king == ace_king > ace_queen


def test_a_private_card_never_beats_a_better_hand():
    board = "5c 6d 7h 8s 9c"
    assert pn.rank("Th2d", board, "poker-night") > pn.rank("AhKd", board, "poker-night")


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("Kh Jh 9h 8h 7h", "Kd Jd 9d 8d 7d"),  # a flush's own suit
        ("Ac Kc Qc Jc Tc", "As Ks Qs Js Ts"),
        ("Qd Js Ts 9s 8s", "Qc Jh Th 9h 8h"),  # a straight's top card
        ("As 9h 8s 7s 6s", "Ah 9d 8h 7h 6h"),  # which is not a low ace
        ("9s 9c Ad 8s 7s", "9h 9d Ac 8h 7h"),  # the highest unmatched card
        ("Ks Kc 9s 9c 7h", "Kh Kd 9h 9d 7d"),
    ],
)
def test_the_suit_decides_by_the_italian_custom(winner, loser):
    assert pn.rank(winner, game=SUITS) > pn.rank(loser, game=SUITS)
    assert pn.rank(winner, game="telesina") == pn.rank(loser, game="telesina")


def test_a_wild_top_card_loses_to_any_suit():
    assert pn.rank("Qs Jc Tc 9c 8c", game=WILD_SUITS) > pn.rank("6h Jh Th 9h 8d", game=WILD_SUITS)


def test_no_unmatched_card_or_the_same_one_splits():
    assert pn.rank("Kh Kd 6h 9h 9d", game=WILD_SUITS) == pn.rank("Ks Kc 6s 9s 9c", game=WILD_SUITS)
    assert pn.rank("9h 9d Jh 7h 6d", "As", SUITS) == pn.rank("9s 9c Jc 7s 6s", "As", SUITS)


def test_of_two_top_cards_the_better_suit_plays():
    score = pn.rank("Qs Qh Js Tc 9c", "8d", SUITS)
    assert text(score.cards) == "Qh Js Tc 9c 8d"
    assert score > pn.rank("Qd Jh Th 9s 6c", "8d", SUITS)


@pytest.mark.parametrize(
    ("winner", "loser", "reason"),
    [
        ("Ks Kd 9c 9h As", "Kh Kc 9d 9s Qs",
         "both have kings and nines; the ace kicker beats the queen"),
        ("Ks Kd 9c 9h 2s", "Kh Kc 4d 4s Qs", "kings and nines beat kings and fours"),
        ("Ks Kd 9c 3h 2s", "Qh Qc Ad 4s 5s", "a pair of kings beats a pair of queens"),
        ("Ks Kd Ac 9h 2s", "Kh Kc Ad 8s 5s",
         "both have a pair of kings; the second kicker decides: the nine beats the eight"),
        ("Qd Jd 9d 8d 7d", "Qh Jh 9h 8h 5h",
         "both have a queen-high flush; the fifth card decides: the seven beats the five"),
        ("As Jd 9d 8d 2d", "Ah Th 9h 8h 5c",
         "both have ace high; the second card decides: the jack beats the ten"),
        ("6s 5d 4c 3h 2s", "5s 4d 3c 2h As", "a six-high straight beats a five-high straight"),
        ("2c 2d Jk Ah As", "3s 3d 3c 2h 2s", "aces full of deuces beat threes full of deuces"),
        ("7s 7d 7c 2h 3s", "6s 6d 6c Ah Ks", "three sevens beat three sixes"),
        ("Qd Jd 9d 8d 7d", "As Kd Qc Jh Ts", "a flush beats a straight"),
        ("Td Js 6c Qc Ad 6s Ac", "3s 3d 6c Qc Ad 6s Ac", "both play A A 6 6 Q"),
        ("As Ad Kc", "Ah Ac", "both have a pair of aces; the king kicker beats no card"),
    ],
)  # fmt: skip
def test_a_score_says_why(winner, loser, reason):
    assert pn.rank(winner).explain(pn.rank(loser)) == reason
    assert pn.rank(loser).explain(pn.rank(winner)) == reason


def test_an_unusual_order_is_pointed_out():
    flush, full_house = (pn.rank(c, game="telesina") for c in ("KsJs9s8s7s", "AhAdAcKhKd"))
    assert flush.explain(full_house) == "a flush beats a full house in this game"


def test_a_house_rule_is_named_whenever_it_decides():
    ace_king, other_ace_king, ace_queen, deuces = (
        pn.rank(own, "5c 6d 7h 8s 9c", "poker-night") for own in ("AhKd", "AsKs", "AdQd", "2h2d")
    )
    assert ace_king.explain(deuces) == (
        "both have a nine-high straight; "
        "by the house rule the higher private card wins: the ace beats the deuce"
    )
    assert "second private card wins: the king beats the queen" in ace_king.explain(ace_queen)
    assert "house rule" in reasons_text(verdict([ace_king, other_ace_king, deuces]))
    assert "house rule" not in reasons_text(verdict([ace_king, other_ace_king]))
    hearts, spades = pn.rank("Kh Jh 9h 8h 7h", game=SUITS), pn.rank("Ks Js 9s 8s 7s", game=SUITS)
    assert spades.explain(hearts).endswith("by the house rule the suit decides: hearts beat spades")
