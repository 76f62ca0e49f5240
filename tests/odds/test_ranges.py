from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokernight as pn
from pokernight.odds.range_text import BEST_FIRST
from tests.helpers import refusal


def kinds(text):
    return {name for row in pn.Range(text).grid() for name, part in row if part}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("AKs", 4), ("AKo", 12), ("AK", 16), ("TT+", 30), ("AJo+", 36), ("22", 6), ("JJ-44", 48),
        ("A5s-A2s", 16), ("AsKs", 1), ("AKs:0.5", 4), ("Axs", 48), ("random", 1326), ("100%", 1326),
        ("AK,AKs,AsKs", 16), ("AK,AKs:0", 12), ("KJ", 16), ("A10s", 4), ("1010", 6), ("A♠K♠", 1),
        ("K5-K2s", 16), ("KcT", 4), ("TK♣", 4), ("KcK", 3), ("Kcx", 51), ("AsJk", 1), ("jk", 16),
        ("A,K,Qs:0.5", 9), ("Q+", 12), ("9-J", 12), ("AAxx", 6 * 1128 + 4 * 48 + 1),
        ("AA**ds", 6 * 12 * 12), ("AAKKds", 6), ("AAKKss", 24), ("AAKKr", 6), ("AKQJs", 64),
    ],
)  # fmt: skip
def test_how_many_combinations(text, count):
    assert len(pn.Range(text)) == count


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("QQ+", "QQ KK AA"),
        ("44-66", "44 55 66"),
        ("KTs+", "KTs KJs KQs"),
        ("QT+", "QTs QTo QJs QJo"),
        ("76s+", "76s 87s 98s T9s JTs QJs KQs AKs"),
        ("AKo+", "AKo"),
        ("T8s-75s", "T8s 97s 86s 75s"),
        ("a2S \N{EN DASH} A4s; kk  qq,", "A2s A3s A4s KK QQ"),
        ("KAs", "AKs"),
        ("3%", "AA KK QQ JJ TT AKs 99"),
        ("1%-3%", "QQ JJ TT AKs 99"),
    ],
)
def test_what_a_range_means(text, names):
    assert kinds(text) == set(names.split())


def test_the_last_weight_of_a_combination_counts():
    hands = pn.Range("AK:0.25, AKs:50%, KsAs")
    assert (hands["AhKd"], hands["Kh Ah"], hands["AsKs"]) == (0.25, 0.5, 1)
    assert "QsQh" not in hands
    assert hands == pn.Range(str(hands))
    assert hands.grid()[0][:2] == [("AA", 0), ("AKs", 0.625)]
    assert hands.grid()[1][0] == ("AKo", 0.25)


@pytest.mark.parametrize(
    "text", ["AA,[50]QQ,JJ[/50],TT", "AA [50] QQ JJ [/50] TT", "AA,QQ@50,JJ @ 50%,TT"]
)
def test_weights_as_other_tools_write_them(text):
    hands = pn.Range(text)
    assert hands == pn.Range("AA,QQ:0.5,JJ:0.5,TT") == pn.Range(hands.text)


@pytest.mark.parametrize("percent", [1, 5, 15, 33.3, 80])
def test_a_percentage_is_met_to_within_half_a_kind_of_hand(percent):
    assert len(pn.Range(f"{percent}%")) == pytest.approx(13.26 * percent, abs=6)
    assert len(pn.Range(f"{percent}%", lowest=6)) == pytest.approx(6.3 * percent, abs=6)


def test_starting_hands_are_in_the_order_of_their_equity():
    assert sorted(BEST_FIRST) == sorted(kinds("random"))
    hands = (next(iter(pn.Range(name))) for name in BEST_FIRST)
    found = [pn.equity([hand, *["random"] * 3], trials=300_000, seed=1) for hand in hands]
    for better, worse in pairwise(found):
        assert better.equity[0] > worse.equity[0] - 5 * worse.errors[0]


def test_blocked_combinations_are_removed():
    assert pn.equity(["AsAh", "AA,AKs"], "Kd 2c 3c 4c 9h").deals == 2


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        ("KJ", 16),
        ("AsKs,AhKh", 2),
        ("AsKs AhKh", 2),
        ("As,Ks", 1),
        ("As Ks", 1),
        ("As", 44),
        (pn.Range("AA"), 6),
    ],
)
def test_cards_or_a_range(text, deals):
    assert pn.equity([text, "2c2d"], "3c 4d 5h 7s 9c").deals == deals


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "at least one hand"), ("AAs", "neither suited nor offsuit"),
        ("AKy", "'AKy' is not"),
        ("JJ-A5s", "ends must match"), ("A5s-A2o", "ends must match"),
        ("A5s-K2s", "ends must match"),
        ("22-44+", "ends must match"), ("AA-AK", "ends must match"), ("Ax+", "no + or -"),
        ("AKs:2", "from 0 to 1"), ("AKs:", "from 0 to 1"), ("AKs:-1", "from 0 to 1"),
        ("AKs:nan", "from 0 to 1"), ("101%", "100 at most"), ("20-10%", "rise"), ("0%", "rise"),
        ("0.1%", "too narrow"),
        ("AsAs", "As appears twice"), ("As??", "not a hand or a range"), (7, "a range is text"),
        ("K5s-K2o", "ends must match"), ("JJ@101", "from 0 to 100"), ("JJ@", "from 0 to 100"),
        ("[50]QQ", "matching pairs"), ("QQ[/50]", "matching pairs"),
        ("[50QQ", "matching pairs"),
        ("[50]QQ[/25]", "matching pairs"), ("[50][25]QQ[/25][/50]", "matching pairs"),
        ("[200]QQ[/200]", "from 0 to 100"), ("[50]QQ:0.5[/50]", "has a weight already"),
        ("[50][/50]", "at least one hand"), ("AA,AKx", "three cards, but these hands have two"),
        ("AAAAA", "four cards of a rank"), ("AsAAAA", "four cards of a rank"),
        ("AAxds", "no hand of that size"), ("Axxxxr", "no hand of that size"),
        ("xxxxxxxx", "not a hand or a range"), ("JkJkJk", "3 jokers"),
    ],
)  # fmt: skip
def test_a_wrong_range_is_refused(text, said):
    assert said in refusal(pn.Range, text)


GAMES = st.sampled_from(["holdem", "short-deck", "stud", "omaha"])


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.text("AKT510sohdrx+-:,.%?@[/] ", max_size=10), GAMES)
def test_any_text_is_answered_or_refused(text, game):
    with suppress(pn.PokerError):
        assert sum(pn.equity([text, "random"], game=game, trials=16).equity) == pytest.approx(1)
