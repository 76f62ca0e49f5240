"""Passes, draws and discards are played out, for every hand."""

from math import comb
from random import Random
from statistics import fmean

import numpy as np
import pytest

import pokernight as pn
from pokernight.cards import FULL_DECK
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.calculator import answer, question_of
from pokernight.odds.masks import deck_numbers, mask_of_numbers
from pokernight.odds.playout import Playout
from pokernight.rules.reader import read_game
from pokernight.rules.setup import setup_for
from tests.helpers import refusal
from tests.rules.inventor import invented_game

INVENTED = [
    pytest.param(invented_game(n), id=f"invented-{n}", marks=pytest.mark.slow) for n in range(40)
]


def test_a_dealt_hand_of_anaconda_is_worth_an_even_share_on_average():
    rng = Random(1)
    hands = [[rng.sample(FULL_DECK, 7), "random", "random"] for _ in range(60)]
    odds = [pn.equity(h, game="anaconda", to_come=3, trials=32, seed=1) for h in hands]
    assert fmean(one.equity[0] for one in odds) == pytest.approx(1 / 3, abs=0.06)


def test_a_random_rival_has_passed_so_two_pair_is_a_poor_hand_of_anaconda():
    # Two pair or less is what 85% of seven-card hands are dealt.
    hands = ["As Ah Kd Kc 9s 4h 2d", "random"]
    assert pn.equity(hands, game="anaconda", exact=True).equity[0] > 0.8
    assert pn.equity(hands, game="anaconda", trials=500, seed=1).equity[0] < 0.5


def test_three_draws_at_a_badugi_are_three_chances_at_ten_cards():
    made = 1 - comb(39, 3) / comb(49, 3)
    chances = pn.chances("Ac 2d 3h", game="badugi", trials=2000, seed=1)
    assert chances.categories["badugi"] == pytest.approx(made, abs=0.04)
    last = pn.chances("Ac 2d 3h", game="badugi", to_come=1)
    assert (last.exact, last.categories["badugi"]) == (True, pytest.approx(10 / 49))


def test_a_random_hand_of_pineapple_keeps_the_best_two_of_three():
    holdem = pn.equity(["Td 9d", "random"], seed=1).equity[0]
    odds = pn.equity(["T9s", "random"], game="pineapple", trials=4000, seed=1)
    assert odds.equity[0] < holdem - 0.03
    assert not odds.exact


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        ("As Ah Kd Kc", "Three passes are still to come."),
        ("As Ah Kd Kc 9s", "Two passes are still to come."),
        ("As Ah Kd Kc 9s 4h", "One pass is still to come."),
        ("As Ah Kd Kc 9s 4h 2d", "The hands given have made all their passes."),
    ],
)
def test_the_cards_kept_say_how_many_passes_are_to_come(hand, said):
    assert pn.equity([hand, "random"], game="anaconda", trials=1).assumptions[0] == said


def test_unknown_discards_say_nothing():
    bare, padded = (
        pn.equity([hand, "random"], game="anaconda-roll", trials=64, seed=1)
        for hand in ("As Ks Qs Js", "As Ks Qs Js ?? ?? ??")
    )
    assert bare == padded


@pytest.mark.parametrize("rival", ["Ks Kh", "random"])
def test_the_card_given_last_is_discarded_though_others_are_unknown(rival):
    asked = {"game": "pineapple", "dead": "Ad Ac", "trials": 256, "seed": 1, "categories": True}
    odds = pn.equity(["As ?? Ah", rival], "Kd 9c 7d 4c 2h", **asked)
    # With the other aces gone, only the unknown card can pair the board: 15 of 43 at most.
    assert odds.categories[0]["high card"] > 0.55


@pytest.mark.parametrize(("shown", "first"), [(5, "2c"), (4, "??")])
def test_cards_that_are_turned_up_were_not_passed(shown, first):
    steps = [{"deal": 5}, {"pass": 2}, {"expose": shown}, {"bet": "small"}]
    game = read_game("house", {"steps": steps, "showdown": [{"ranking": "high"}]})
    chances = pn.chances(f"{first} Ks Kh Kd Kc", game=game, trials=64, seed=1)
    assert chances.categories["four of a kind"] == 1


def test_a_player_draws_their_own_discards_when_nothing_else_is_left():
    game, deck = pn.game("five-card-draw"), mask_of_numbers(range(0, 52, 5))
    playout = Playout(setup_for(game, 2), MaskDealer(np.random.default_rng(1)), 2, 32, deck)
    playout.play(range(len(game.steps)), last_is_shared=False)
    assert (np.bitwise_count(playout.down) == 5).all()
    piles = np.array([*playout.down, playout.deck, playout.discards])
    assert (np.bitwise_count(piles).sum(axis=0) == 11).all()


def test_the_last_draw_is_counted_exactly_when_nobody_has_a_choice():
    # Any five, six, eight or nine makes a hand that beats a ten, but for the cards seen.
    odds = pn.equity(["2c 3d 4h 7s", "Tc 9h 6d 4s 2s"], game="27-triple-draw", to_come=1)
    assert (odds.exact, odds.wins[0], odds.deals) == (True, 4 + 3 + 4 + 3 + 3, 43)


def test_a_seed_gives_one_answer_on_any_number_of_threads():
    asked = {"game": "five-card-draw", "trials": 1100, "seed": 3, "categories": True}
    one, two = (pn.equity(["As Ah", "random"], threads=n, **asked) for n in (1, 2))
    assert one == two
    assert (one.deals, sum(one.equity)) == (1100, pytest.approx(1))


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"game": "anaconda", "to_come": 4}, "are 3 at most, not 4"),
        ({"game": "holdem", "to_come": 1}, "are 0 at most, not 1"),
        ({"game": "anaconda", "to_come": -1}, "passes and draws to come"),
        ({"game": "anaconda", "to_come": 3, "exact": True}, "can't be counted"),
    ],
)
def test_a_question_that_cannot_be_played_is_refused(asked, said):
    assert said in refusal(lambda: pn.equity(["As Ah", "random"], **asked))


@pytest.mark.parametrize(
    ("game", "hands", "board"),
    [
        ("follow-the-queen", ["As Ah Qd", "5c 6c 7c"], ""),
        ("baseball", ["As Ah 4d 9c", "5c 6c 7c"], ""),
        ("poker-night", ["AKs,QQ:0.5", "22+,AKs"], "2c 7d"),
        pytest.param("chicago", ["As 2h Ks", "5c 6s 7c"], "", marks=pytest.mark.slow),
        pytest.param("iron-cross", ["As Ah", "random"], "2c 7d", marks=pytest.mark.slow),
        pytest.param("stud-hilo", ["As 2h 3s", *["random"] * 7], "", marks=pytest.mark.slow),
    ],
)
def test_with_no_choices_a_played_deal_ends_as_the_kernels_deal_does(game, hands, board):
    question = question_of(hands, board, game, None, "")
    played = question._replace(choices=question.choices._replace(played=True))
    ours, theirs = (
        answer(q, trials=n, seed=1, categories=True) for q, n in ((played, 6000), (question, 10**5))
    )
    assert ours.equity == pytest.approx(theirs.equity, abs=4 * ours.error)
    assert ours.error == pytest.approx(theirs.error * (10**5 / 6000) ** 0.5, rel=0.1)
    assert ours.tie == pytest.approx(theirs.tie, abs=0.025)
    for name, share in theirs.shares.items():
        assert ours.shares[name].equity == pytest.approx(share.equity, abs=0.025)
        assert ours.shares[name].categories[0] == pytest.approx(share.categories[0], abs=0.025)


@pytest.mark.parametrize(
    "game", [*map(pn.game, ["anaconda", "anaconda-roll", "27-triple-draw"]), *INVENTED], ids=str
)
def test_a_full_table_ends_with_whole_hands_and_no_card_twice(game):
    setup = setup_for(game, game.max_players)
    deck = mask_of_numbers(deck_numbers(setup.lowest, game.jokers))
    playout = Playout(setup, MaskDealer(np.random.default_rng(1)), setup.players, 32, deck)
    playout.play(range(len(game.steps)), last_is_shared=True)
    piles = np.array([*playout.down, *playout.up, *playout.board, playout.deck, playout.discards])
    assert (np.bitwise_count(piles).sum(axis=0) == deck.bit_count()).all()
    assert (np.bitwise_or.reduce(piles) == deck).all()
    lacking = game.hand_size + game.board_size - len(playout.board)
    extra = np.bitwise_count(playout.down | playout.up).astype(int) - lacking
    assert 0 <= extra.min() <= extra.max() <= game.extra_cards
