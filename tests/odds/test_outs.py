import pytest

import pokernight as pn
from tests.helpers import refusal


def cards(outs):
    return {str(out.card) for out in outs}


def of(ranks, suits="cdhs"):
    return {rank + suit for rank in ranks for suit in suits}


def test_a_flush_draw_and_two_overcards_have_fifteen_outs():
    outs = pn.outs("AhKh", "2h 7h 9c", against=["QsQd"])
    assert cards(outs) == of("QJT986543", "h") | of("AK", "cds")
    assert [out.score.category for out in outs] == ["flush"] * 9 + ["one pair"] * 6


def test_a_card_that_helps_a_rival_more_is_no_out():
    assert cards(pn.outs("AhKh", "2h 7h 9c Js", against=["9s9d"])) == of("QT86543", "h")


def test_dead_cards_and_every_rival_count():
    outs = pn.outs("9c8c", "7d 6s Kh 2d", against=["KsQs", "AdJd"], dead="5c")
    assert cards(outs) == {"Tc", "Th", "Ts", "5h", "5s"}


def test_cards_that_only_split_are_marked():
    outs = pn.outs("Ad3c", "As Kh Kc 7d", against=["AhQd"])
    assert cards(outs) == {"Ac", "Ks", "Kd"} | of("Q", "chs")
    assert all(out.splits for out in outs)


def test_the_leader_and_a_finished_hand_have_none():
    assert pn.outs("QsQd", "2h 7h 9c", against=["AhKh"]) == ()
    assert pn.outs("AhKh", "2h 7h 9c 3d 4d") == ()


@pytest.mark.parametrize(
    ("hand", "board", "wanted"),
    [
        ("9c8d", "7h 6s Kd", of("T5") | of("9", "dhs") | of("8", "chs")),
        ("AsKd", "Ah 7c 2d", {"Ac", "Ad", "Kc", "Kh", "Ks"}),  # a paired board helps everyone
        ("7s7d", "7h Qc 2d", {"7c"} | of("Q", "dhs") | of("2", "chs")),
        ("2c2d", "5h 6s 7d 8c", {"2h", "2s"}),  # and so does a straight on the board
    ],
)
def test_with_no_rival_an_out_raises_the_category(hand, board, wanted):
    assert cards(pn.outs(hand, board)) == wanted


def test_omaha_plays_two_cards_and_has_outs_for_each_half():
    assert not any("flush" in o.score.category for o in pn.outs("Ah 2c Kd Qs", "3h 7h Th", "omaha"))
    assert cards(pn.outs("Ah 2c Kd Qs", "3h 7h Th", "omaha-hilo", share="low")) == of("4568")


def test_stud_and_draw_hands_take_the_card_themselves():
    assert cards(pn.outs("As Ks Qs Js", game="telesina", players=2, against=["9c9d9hTcTd"])) == {
        "Ts",
        "9s",
    }
    assert cards(pn.outs("2c 3d 4h 7s", game="27-single-draw", against=["9c 6d 4s 3s 2s"])) == of(
        "58"
    ) | of("6", "chs")
    assert cards(pn.outs("Ac 2d 3h", game="badugi")) == of("456789TJQK", "s")
    assert cards(pn.outs("Ac 2d 3h 4s 8c", game="razz")) == of("567")


def test_a_joker_is_an_out_once():
    outs = pn.outs("AsKd", "Qh 7c 2d", pn.game("holdem", jokers=2))
    assert [str(out.card) for out in outs].count("Jk") == 1


def test_refusals():
    assert "As appears twice" in refusal(pn.outs, "AsKs", against=["AsQd"])
    assert "unknown card" in refusal(pn.outs, "As??", "2c 3c 4c")
    assert "must be a list" in refusal(pn.outs, "AsKs", against="QhQd")
    assert "complete hands" in refusal(pn.outs, "Ac2d3h", game="razz", against=["4c5d6h"])
