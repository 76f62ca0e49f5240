"""How a player bets, learnt from what they do.

A player is taken to bet or raise above one strength and to fold below another, but for a part of
the time to pay their cards no heed. The marks start from those of a sound player in that spot. How
far this player's lie from them, and how often they are heedless, is a belief that each action
sharpens. Strengths are graded by their log odds, which tells the very best hands apart.
"""

from functools import cache
from math import exp, log
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.masks import Weights

#: Entering an unraised first round, betting, raising a bet, folding to one, and folding to a raise.
SpotKind: TypeAlias = Literal["open", "bet", "raise", "fold", "back down"]
Grades: TypeAlias = NDArray[np.intp]

FOLDS = ("fold", "back down")
_WIDEST, _STEP = 5.0, 0.2  # of log odds
LOG_ODDS = np.arange(-_WIDEST, _WIDEST + _STEP / 2, _STEP)
_ALWAYS = 20
_SHIFTS = np.array([-_ALWAYS, -3, -2, -1.4, -0.9, -0.45, 0, 0.45, 0.9, 1.4, 2, 3, _ALWAYS])
_HEEDLESS = np.array([0.002, 0.03, 0.1, 0.2, 0.35, 0.6, 0.985])
_USUALLY_HEEDLESS: dict[SpotKind, tuple[float, ...]] = {
    "open": (10, 3, 1, 0.3, 0.2, 0.1, 0.1),
    "bet": (2.5, 3, 5, 4, 1, 0.3, 0.15),
    "raise": (9, 4, 0.7, 0.2, 0.2, 0.1, 0.1),
    "fold": (5, 5, 2, 0.5, 0.2, 0.1, 0.1),
    "back down": (5, 5, 2, 0.5, 0.2, 0.1, 0.1),
}
_BLUR = 0.25
# However tight a player is, there are hands that they raise with, and more that they won't fold.
_BEST_RAISE, _BEST_FOLD = 3.9, 2.4
_SLOW_PLAY = 0.12
_HEEDLESS_FOLDS = 0.35
_BLUFFS = {"open": 0.003, "bet": 0.13, "raise": 0.03}
_ORDINARY = 0.08  # how far sound players differ among themselves
_MEMORY = 0.995  # of the evidence so far, at each action: players change gear
_HEARSAY = 0.2  # what one kind of spot says about another


class Spot(NamedTuple):
    """One side of a decision, and the strength at which a sound player turns."""

    kind: SpotKind
    first_round: bool
    mark: float

    @property
    def by_type(self) -> Weights:
        """For each type of player, the chance of taking this side at each grade."""
        return _curves(self.kind in FOLDS, self.kind == "open", round(log_odds(self.mark) / _STEP))


class OpponentModel:
    def __init__(self) -> None:
        self.evidence: dict[tuple[SpotKind, bool], Weights] = {}
        self._beliefs: dict[tuple[SpotKind, bool], Weights] = {}
        self._sizes = [log(0.7)] * 2

    def by_grade(self, spot: Spot) -> Weights:
        """The chance that the player takes this side, at each grade of strength."""
        if spot[:2] not in self._beliefs:
            self._beliefs[spot[:2]] = self._belief(spot)
        return np.asarray(self._beliefs[spot[:2]] @ spot.by_type)

    def oddness(self, first_round: bool) -> float:
        """How far from a sound player this one is: up to about a half."""
        spots = (
            Spot("open" if first_round else "bet", first_round, 0.7),
            Spot("raise", first_round, 0.9),
            Spot("fold", first_round, 0.5),
        )
        apart = max(np.abs(self.by_grade(s) - SOUND.by_grade(s)) @ _COMMON for s in spots)
        return max(0.0, float(apart) - _ORDINARY)

    def learn(self, spot: Spot, evidence: Weights) -> None:
        self.evidence[spot[:2]] = _MEMORY * self.evidence.get(spot[:2], 0) + evidence
        self._beliefs.clear()

    def bigger_than_usual(self, part_of_pot: float, learning: bool) -> float:
        """A bet's size, as a multiple of this player's usual one."""
        usual = exp(sum(self._sizes) / len(self._sizes))
        if learning:
            self._sizes = [*self._sizes[-19:], log(part_of_pot)]
        return part_of_pot / usual

    def _belief(self, spot: Spot) -> Weights:
        belief = _prior(spot.kind).copy()
        for (kind, first_round), evidence in self.evidence.items():
            if (kind, first_round) == spot[:2]:
                belief += evidence
            elif (kind in FOLDS) == (spot.kind in FOLDS):
                # That a player gives up weak hands says little about those that they bet.
                most = 1 if spot.kind == "back down" else 2
                belief += np.maximum(_HEARSAY * (evidence - evidence.max()), -most)
        belief = np.exp(belief - belief.max())
        return np.asarray(belief / belief.sum())


def graded(strengths: Weights) -> Grades:
    inside = np.minimum(np.maximum(strengths, 0.007), 0.993)
    return np.asarray((np.log(inside / (1 - inside)) + _WIDEST) / _STEP + 0.5, np.intp)


def soundly(spot: Spot, strength: float) -> float:
    """How often a sound player takes this side. Nothing is ruled out, so that it can be chosen."""
    gap = log_odds(strength) - min(log_odds(spot.mark), _BEST_RAISE)
    above = 1 / (1 + exp(-gap / (_BLUR * (0.6 if spot.first_round else 1))))
    if spot.kind in FOLDS:
        return min(max(1 - above, 0.002), 0.998)
    bluffs = _BLUFFS[spot.kind]
    return bluffs + (1 - bluffs) * above * (1 - _SLOW_PLAY * (not spot.first_round))


def evidence(spot: Spot, taken: bool, grades: Grades, weights: Weights) -> Weights:
    """The log of the chance that each type of player does this, holding one of these grades."""
    held = np.bincount(grades, weights, len(LOG_ODDS))
    chance = spot.by_type @ held / held.sum()
    return np.asarray(np.log(0.002 + (chance if taken else 1 - chance)))


def log_odds(strength: float) -> float:
    inside = min(max(strength, 0.007), 0.993)
    return log(inside / (1 - inside))


@cache
def _curves(folding: bool, opening: bool, mark: int) -> Weights:
    marks = np.minimum(mark * _STEP + _SHIFTS, _BEST_FOLD if folding else _BEST_RAISE)
    marks[-1] = _ALWAYS
    above = 1 / (1 + np.exp((marks[:, None, None] - LOG_ODDS) / _BLUR))
    heedless = _HEEDLESS[:, None]
    if folding:
        curves = heedless * _HEEDLESS_FOLDS + (1 - heedless) * (1 - above)
    else:
        curves = heedless + (1 - heedless) * above * (1 - _SLOW_PLAY * (not opening))
    return np.asarray(curves.reshape(-1, len(LOG_ODDS)))


@cache
def _prior(kind: SpotKind) -> Weights:
    types = np.outer(np.exp(-((_SHIFTS / 0.55) ** 2) / 2) + 0.015, _USUALLY_HEEDLESS[kind])
    # Someone may never raise, or always fold; nobody raises only as a bluff.
    types[-1, 1:] = 1e-9
    return np.asarray(np.log(types).ravel())


_COMMON = np.bincount(graded(np.linspace(0, 1, 1000)), minlength=len(LOG_ODDS)) / 1000
#: A player of whom nothing is known. It never learns.
SOUND = OpponentModel()
