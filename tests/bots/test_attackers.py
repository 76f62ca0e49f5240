"""The attackers of `benchmarks/`, against victims whose leaks are known."""

from functools import partial

import numpy as np
import pytest

import pokernight as pn
from benchmarks import attack, victim_range
from benchmarks.best_response import BestResponse
from benchmarks.victim_range import VictimRange, blanked, holding_view, pass_chooser
from pokernight.cards import ACE, without
from pokernight.games import as_game
from pokernight.odds.array_scoring import MaskDealer

TELESINA = as_game("telesina")  # with one hidden card, a range is quick to ask about
STAKES = pn.Stakes(ante=100, min_bet=200, limit="no-limit")


def caller(view):
    return pn.Call()


def timid(view):
    """It folds to any bet, unless it has an ace in the hole."""
    return pn.Fold() if view.legal.to_call and view.down[0].rank != ACE else pn.Call()


def telltale(view):
    """It bets the most with an ace in the hole and the least without, and calls any raise."""
    if view.legal.to_call or not view.legal.min_raise_to:
        return pn.Call()
    return pn.Raise(
        view.legal.max_raise_to if view.down[0].rank == ACE else view.legal.min_raise_to
    )


def hidden(view):
    return attack.mask(without(view.cards, view.me.up))


def new_range(victim, game):
    dealer = MaskDealer(np.random.default_rng(1))
    return VictimRange(victim, dealer, pass_chooser(game, dealer))


def test_best_response_robs_a_victim_that_folds_too_much():
    last_round = partial(BestResponse, from_round=4)
    won = attack.measure(last_round, lambda seed: timid, TELESINA, 120, seed=1).less_luck
    assert won.mean - won.margin > 25  # an ante a hand would be 50


def test_a_size_that_gives_the_hand_away_is_read():
    aces = set()
    for seed in range(20):
        hand, rival = (
            pn.Hand(TELESINA, [20_000] * 2, STAKES, seed=seed),
            new_range(telltale, TELESINA),
        )
        view = hand.view(hand.to_act[0])
        hand.act(view.seat, pn.Check())
        rival.see_cards(hand.view(view.seat))
        view = hand.view(1 - view.seat)
        rival.see_bet(blanked(view), telltale(view))
        has_ace = [
            holding_view(view, cards).down[0].rank == ACE for cards in rival.holdings.tolist()
        ]
        aces.add(ace := view.down[0].rank == ACE)
        assert rival.weights @ has_ace == pytest.approx(float(ace), abs=1e-6)
    assert aces == {True, False}


def test_the_victims_real_cards_make_no_difference():
    for seed in range(4):
        first = pn.Hand(TELESINA, [20_000] * 2, STAKES, seed=seed)
        deck = list(first.deck)
        deck[1], deck[-1] = deck[-1], deck[1]  # the victim's hole card
        second = pn.Hand(TELESINA, [20_000] * 2, STAKES, deck=deck)
        assert first.view(1).down != second.view(1).down
        assert blanked(first.view(1)) == blanked(second.view(1))
        for hand in (first, second):
            BestResponse(caller, seed)(hand, 0)
        bets = [[e for e in h.events() if isinstance(e, pn.events.Raised)] for h in (first, second)]
        assert bets[0] == bets[1]


def test_the_range_follows_the_passes_in_anaconda(monkeypatch):
    monkeypatch.setattr(victim_range, "GUESSES", 32)
    game, rng = as_game("anaconda"), np.random.default_rng(1)
    for seed in range(5):
        hand, rival = pn.Hand(game, [200, 200], seed=seed), new_range(caller, game)
        while not hand.over:
            view = hand.view(hand.to_act[0])
            if view.legal.choose:
                cards = rng.permutation(view.cards)[: view.step.count]
                hand.act(view.seat, pn.Choose(list(cards)))
                continue
            if view.seat == 1:
                rival.see_cards(hand.view(0))
                rival.see_bet(blanked(view), pn.Call())
                assert {*np.bitwise_count(rival.holdings)} == {7}
                assert not (rival.holdings & np.uint64(hidden(hand.view(0)))).any()
                assert not rival.exact or hidden(view) in rival.holdings.tolist()
                dealt = holding_view(blanked(view), hidden(view)).events[3]
                assert sorted(dealt.cards) == sorted(view.events[3].cards)
            hand.act(view.seat, pn.Call())


def test_a_hand_that_is_checked_down_is_all_luck():
    waiting = partial(BestResponse, from_round=9)
    won = attack.measure(waiting, lambda seed: caller, TELESINA, 4, seed=1)
    assert won.less_luck == pytest.approx((0, 0))


@pytest.mark.slow
def test_the_learner_finds_that_a_victim_folds_too_much():
    pytest.importorskip("lightgbm")
    from benchmarks.learner import Learner, train

    trees = train(lambda seed: timid, TELESINA, 1500, generations=3, seed=1)
    won = attack.measure(partial(Learner, trees), lambda seed: timid, TELESINA, 400, seed=1)
    assert won.less_luck.mean - won.less_luck.margin > 10
