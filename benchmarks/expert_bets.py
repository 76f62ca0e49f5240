"""How often the expert bots bet, raise and fold: it prints the curves in `coach/hand_reading.py`.

Each is a logistic regression, over the same number of decisions from every game.
"""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice
from random import Random

import numpy as np

import pokernight as pn
from benchmarks.calibration import play_hand
from pokernight.bots import HouseBot
from pokernight.bots.strategy.opponent_model import log_odds
from pokernight.coach.hand_reading import curve_for, terms

CHOICES = 3000  # in each game
TABLE_SIZES, HANDS_AT_A_TABLE = (2, 3, 5, 5, 5, 6), 4

#: The curve that a choice belongs to, its terms, and whether the player raised or folded.
Choice = tuple[tuple[str, bool], np.ndarray, bool]


def choices(game: str) -> Iterator[Choice]:
    rng = Random(game)
    while True:
        bots = [
            HouseBot(rng.getrandbits(32), level="expert") for _ in range(rng.choice(TABLE_SIZES))
        ]
        for number in range(HANDS_AT_A_TABLE):
            for hand, action in play_hand(game, bots, number, rng):
                view = hand.view(hand.to_act[0])
                if view.legal.to_call is not None:
                    yield from sides_of(view, action, bots[view.seat])


def sides_of(view: pn.View, action: pn.Action, bot: HouseBot) -> Iterator[Choice]:
    """A decision is read as whether to raise, and if not, whether to fold."""
    reading, raised = bot._strategy._reading, isinstance(action, pn.Raise)
    strength = np.array(log_odds(reading.strengths.of_cards(view.seat, reading.ranges.mine)))
    facing = reading.facing(view.seat)
    offered = bool(view.legal.max_raise_to), bool(facing.price) and not raised
    for spot, is_open, taken in zip(
        facing.spots(), offered, (raised, action == pn.Fold()), strict=True
    ):
        if is_open:
            yield curve_for(spot), terms(view, reading.round, view.seat, spot, strength), taken


def some_choices(game: str) -> list[Choice]:
    return list(islice(choices(game), CHOICES))


def fitted(rows: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """By Newton's method."""
    weights = np.zeros(rows.shape[1])
    for _ in range(25):
        often = 1 / (1 + np.exp(-rows @ weights))
        weights += np.linalg.solve(rows.T * often * (1 - often) @ rows, rows.T @ (taken - often))
    return weights


if __name__ == "__main__":
    curves = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for curve, *choice in chain.from_iterable(pool.map(some_choices, pn.game_names())):
            curves[curve].append(choice)
    for curve, found in sorted(curves.items()):
        weights = fitted(*map(np.array, zip(*found, strict=True)))
        print(f"    {curve}: np.array({weights.round(2).tolist()}),")
