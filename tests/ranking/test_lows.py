"""The low rankings, and Omaha's rule, against brute force and public data."""

import csv
import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise, product

import pytest

import pokernight as pn
from pokernight.cards import FULL_DECK, JOKER
from tests.helpers import PUBLIC_DATA, needs_public_data, refusal, text


def shape(ranks):
    """Smaller is better: how matched the ranks are, and then the ranks as they count."""
    copies = Counter(ranks)
    return sorted(copies.values(), reverse=True), sorted(ranks, key=lambda r: (-copies[r], -r))


def ace_to_five(five):
    return shape([rank % 14 or 1 for rank, _ in five])


def deuce_to_seven(five):
    matched, ranks = shape([rank for rank, _ in five])
    straight = len(matched) == 5 and ranks[0] - ranks[4] == 4
    flush = len({suit for _, suit in five}) == 1 and len(matched) == 5
    between = {(True, False): [3, 1, 2], (False, True): [3, 1, 3], (True, True): [5]}
    return between.get((straight, flush), matched), ranks


def badugi(cards):
    return min(
        (-size, sorted((rank % 14 or 1 for rank, _ in some), reverse=True))
        for size in range(1, 5)
        for some in combinations(cards, size)
        if len({rank for rank, _ in some}) == len({suit for _, suit in some}) == size
    )


def brute_force(cards, judge, size):
    """Try every card for each joker, and every choice of cards."""
    naturals = [(card.rank, card.suit) for card in cards if card is not JOKER]
    suits = "cdhs" if judge is badugi else "x"
    stand_ins = combinations_with_replacement(product(range(2, 15), suits), cards.count(JOKER))
    return min(judge(some) for more in stand_ins for some in combinations([*naturals, *more], size))


@pytest.mark.parametrize(
    ("game", "judge", "size", "held"),
    [
        ("razz", ace_to_five, 5, 7),
        ("razz", ace_to_five, 5, 5),
        ("27-triple-draw", deuce_to_seven, 5, 5),
        ("27-triple-draw", deuce_to_seven, 5, 7),
        ("badugi", badugi, 4, 4),
    ],
)
def test_lows_are_ordered_as_brute_force_orders_them(game, judge, size, held):
    rng, hands = random.Random(game), []
    for at in range(400):
        # Few ranks make pairs and straights common, and few suits flushes.
        ranks, suits = (
            rng.choice([(2, 3, 14), range(2, 8), range(2, 15)]),
            rng.choice(["cdhs", "cd", "cdh"]),
        )
        pool = [card for card in FULL_DECK if card.rank in ranks and card.suit in suits]
        jokers = [0, 0, 1, 2][at % 4] if at < 80 else at % 8 == 0
        hands.append(
            rng.sample(pool if len(pool) > held else FULL_DECK, held - jokers) + [JOKER] * jokers
        )
    scored = sorted(
        ((brute_force(h, judge, size), pn.rank(h, game=game)) for h in hands), key=lambda s: s[0]
    )
    for (better, ours), (worse, theirs) in pairwise(scored):
        assert ours > theirs if better < worse else ours == theirs
        assert pn.rank(ours.cards, game=game) == ours


def test_there_are_as_many_different_lows_as_are_published():
    """6,175 in ace-to-five, of which 56 are eight or better."""
    fives = [r for r in combinations_with_replacement("23456789TJQKA", 5) if len(set(r)) > 1]
    hands = [[rank + "cdhs"[at % 4] for at, rank in enumerate(five)] for five in fives]
    assert len({pn.rank(hand, game="razz") for hand in hands}) == 6175
    lows = [pn.rank(hand, game="stud-hilo", share="low") for hand in hands]
    assert len({low for low in lows if low.qualifies}) == 56


@pytest.mark.parametrize(
    ("game", "best", "rest", "reason"),
    [
        ("razz", "As 2s 3s 4s 5s", "6h 4d 3c 2h Ad", "5-4-3-2-A is lower than 6-4-3-2-A"),
        (
            "razz",
            "Ks Qs Js Ts 9h",
            "Ah Ad 2c 3c 4c",
            "the lowest hand wins, and the next has a pair of aces",
        ),
        (
            "27-single-draw",
            "Ks Qs Js Ts 8h",
            "As 5h 4d 3c 2c",
            "K-Q-J-10-8 is lower than A-5-4-3-2",
        ),
        (
            "27-single-draw",
            "As 5h 4d 3c 2c",
            "2s 2h 5d 4c 3h",
            "the lowest hand wins, and the next has a pair of deuces",
        ),
        (
            "27-single-draw",
            "As Ah Kd Qc Jc",
            "7h 5h 4h 3h 2h",
            "the lowest hand wins, and the next has a seven-high flush",
        ),
        ("badugi", "Ks Qh Jd Tc", "As 2s 3d 4c", "four cards that play beat three cards"),
        (
            "short-deck",
            "As 6s 7s 9s Js",
            "Kh Kd Kc Qh Qd",
            "a flush beats a full house in this game",
        ),
        ("short-deck", "As 6h 7s 8d 9s", "Kh Kd Kc Qh Jd", "a straight beats three of a kind"),
    ],
)
def test_why_one_hand_beats_another(game, best, rest, reason):
    best, rest = pn.rank(best, game=game), pn.rank(rest, game=game)
    assert (best > rest, best.explain(rest)) == (True, reason)


def test_omaha_takes_exactly_two_of_ones_own():
    assert str(pn.rank("As Kd Qd 2c", "Js 9s 7s 4s 3h", "omaha")) == "ace high"
    assert (
        str(pn.rank("Ah Ad Ac As", "Ks Kd Kh Kc 2h", "omaha")) == "a full house, kings full of aces"
    )
    low = pn.rank("As 2d 3d Kc", "Ah 4c 8s Qh Qd", "omaha-hilo", share="low")
    assert (str(low), text(low.cards)) == ("8-4-3-2-A low", "8s 4c 3d 2d Ah")
    none = pn.rank("As 2d 3d 4d", "5h 6c 9s Qh Qd", "omaha-hilo", share="low")
    assert (none.qualifies, none.category, none.cards, none < low) == (False, "no low", (), True)
    assert "as the board" in refusal(pn.rank, "As Ks Qs Js Ts", game="omaha")
    assert "is not in the deck" in refusal(pn.rank, "As 5s", game="short-deck")


@needs_public_data
def test_the_public_omaha_ranks_are_reproduced():
    with (PUBLIC_DATA / "ranks" / "plo4.csv").open() as file:
        rows = sorted(list(csv.reader(file))[1:], key=lambda row: int(row[9]))
    scored = [(int(row[9]), pn.rank(row[5:9], row[:5], "omaha")) for row in rows]
    assert len(scored) > 500
    for (better, ours), (worse, theirs) in pairwise(scored):
        assert ours > theirs if better < worse else ours == theirs


def test_what_cannot_be_ranked_or_compared_is_refused():
    assert "leave out the discards" in refusal(pn.rank, "Ah Kh Qh", "Jh Th 2c 3c 4d", "pineapple")
    assert "different rankings" in refusal(pn.rank("As 2s", game="razz").explain, pn.rank("Ks Kd"))


def test_a_wild_card_pairs_where_any_other_rank_would_make_a_straight(tmp_path):
    (tmp_path / "ours.toml").write_text(
        'extends = "27-single-draw"\ntitle = "Ours"\ndeck = "stripped"'
    )
    score = pn.rank("Ts Jh Qd Kc Jk", game=tmp_path / "ours.toml", players=2)
    assert (score.category, score.ranks) == ("one pair", (10, 10, 13, 12, 11))


def test_scores_from_games_that_order_hands_differently_are_not_compared():
    flush, full_house = pn.rank("As Ks Qs Js 9s", game="telesina"), pn.rank("2s 2h 2d 3s 3h")
    assert "different rankings" in refusal(max, flush, full_house)
