"""What the ends of a round's tree pay, against the engine and against `icm`."""

from random import Random

import numpy as np
import pytest

import pokernight as pn
from pokernight.engine.betting import Betting
from pokernight.engine.forced_bets import usual_posts
from pokernight.rules.stakes import stakes_for
from pokernight.solver.one_round.payoffs import Worth, final_stacks
from tests.helpers import holdem, play

HANDS = ["As Ah", "Ks Kh", "Qs Qh", "Js Jh"]


def opened(stacks):
    stakes, seats = stakes_for(pn.game("holdem"), pn.Stakes(blinds=(1, 2))), len(stacks)
    betting = Betting([*stacks], [*range(seats)], stakes, False, [])
    betting.post(usual_posts(stakes, seats, seats - 1))
    betting.open_round(0, big=False)
    return betting


@pytest.mark.parametrize("seed", range(8))
def test_side_pots_are_paid_as_the_engine_pays_them(seed):
    rng = Random(seed)
    stacks, ranks = rng.choices([3, 10, 25, 60], k=4), rng.sample(range(4), 4)
    hands = [HANDS[rank] for rank in ranks]
    hand, betting = (
        holdem(stacks, hands=hands, board="2c 3d 7h 8c 4d", blinds=(1, 2)),
        opened(stacks),
    )
    while not hand.over:
        most = hand.legal(hand.to_act[0]).max_raise_to
        action = pn.Raise(most) if most else pn.Call()
        betting.act(action, betting.legal())
        play(hand, action)
    assert final_stacks(betting, sorted(range(4), key=ranks.__getitem__)) == list(hand.stacks)


def test_prize_money_is_the_independent_chip_model_s():
    ends = [[40, 30, 20, 10], [0, 70, 20, 10], [70, 0, 20, 10], [40, 60, 0, 0], [25] * 4]
    worth = Worth(opened(ends[0]), (50, 30, 20)).of(ends)
    money = np.array([pn.icm(stacks, [50, 30, 20]) for stacks in ends])
    for seat in range(4):  # each seat's has a scale of its own
        scale, base = np.polyfit(money[:, seat], worth[:, seat], 1)
        assert scale > 0
        assert worth[:, seat] == pytest.approx(scale * money[:, seat] + base, abs=1e-3)
