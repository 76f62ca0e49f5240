from decimal import Decimal
from itertools import permutations

import pytest

import pokernight as pn
from tests.helpers import refusal


def by_every_order(stacks, prizes):
    worth = [0] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = 1
        for place, seat in enumerate(order):
            chance *= stacks[seat] / sum(stacks[other] for other in order[place:])
        for seat, prize in zip(order, prizes, strict=False):
            worth[seat] += chance * prize
    return worth


@pytest.mark.parametrize(
    ("stacks", "prizes"),
    [
        ([5000, 3000, 2000], [50, 30, 20]),
        ([1, 7, 7, 300, 12.5, 90], [500, 300, 200]),
        ([10, 20, 30, 40], [1, 1, 1]),
        ([10, 20], [50, 30, 20]),
    ],
)
def test_every_finishing_order_is_weighed(stacks, prizes):
    assert pn.icm(stacks, prizes) == pytest.approx(by_every_order(stacks, prizes))


def test_one_prize_goes_by_chips():
    assert pn.icm([1, 3], [100]) == (25, 75)


def test_players_without_chips_share_the_last_places():
    assert pn.icm([0, 100, 0, 100], [50, 30, 20]) == (10, 40, 10, 40)


def test_a_large_field_with_few_prizes():
    assert pn.icm([100] * 60, [30, 20, 10]) == pytest.approx([1] * 60)


@pytest.mark.parametrize(
    ("stacks", "prizes", "said"),
    [
        ([], [1], "no stacks"),
        ([1], [], "no prizes"),
        ([0, 0], [1], "somebody must have chips"),
        ([1, -1], [1], "not -1"),
        ([1, float("nan")], [1], "not nan"),
        ([1, 1], [float("inf")], "not inf"),
        ([1, "2"], [1], "not '2'"),
        ([Decimal("sNaN")], [1], "must be numbers"),
        ([1] * 60_000, [1], "1,000 stacks at most"),
        (100, [1], "must be a list"),
        ([1] * 40, [1] * 40, "too many orders"),
    ],
)
def test_refusals(stacks, prizes, said):
    assert said in refusal(pn.icm, stacks, prizes)
