"""How a player bets, learnt from what they do.

A player is taken to bet or raise above one strength and to fold below another, but for a part of
the time to pay their cards no heed. The marks start from those of a sound player in that spot. How
far this player's lie from them, and how often they are heedless, is a belief that each action sharpens.
"""

from math import exp
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.masks import Weights

#: Entering an unraised first round, betting, raising a bet, and folding.
Kind: TypeAlias = Literal["open", "bet", "raise", "fold"]

_GRADES = 50
_GAPS = np.linspace(-1, 1, 2 * _GRADES + 1)  # a strength less its mark
_SHIFTS = np.array([-1.3, -0.6, -0.45, -0.32, -0.22, -0.14, -0.07, 0, 0.07, 0.14, 0.22, 0.35, 1.3])
_HEEDLESS = np.array([0.005, 0.04, 0.12, 0.22, 0.35, 0.6, 0.985])
_BLUR = 0.05
_SLOW_PLAY = 0.12
_HEEDLESS_FOLDS = 0.35
_USUALLY_HEEDLESS: dict[Kind, tuple[float, ...]] = {
    "open": (10, 4, 1, 0.3, 0.2, 0.1, 0.1),
    "bet": (1.5, 2, 5, 5, 1, 0.3, 0.15),
    "raise": (5, 8, 1, 0.2, 0.2, 0.1, 0.1),
    "fold": (5, 5, 2, 0.5, 0.2, 0.1, 0.1),
}
_ORDINARY = 0.1  # how far sound players differ among themselves
_BLUFFS: dict[Kind, float] = {"open": 0.003, "bet": 0.13, "raise": 0.03, "fold": 0.0}
_MEMORY = 0.995  # of the evidence so far, at each action: players change gear
_HEARSAY = 0.2  # what one kind of spot says about another


def _curves(kind: Kind) -> Weights:
    """For each type of player, the chance of the action at each gap."""
    above = 1 / (1 + np.exp((_SHIFTS[:, None, None] - _GAPS) / _BLUR))
    heedless = _HEEDLESS[None, :, None]
    if kind == "fold":
        curves = heedless * _HEEDLESS_FOLDS + (1 - heedless) * (1 - above)
    else:
        curves = heedless + (1 - heedless) * above * (1 - _SLOW_PLAY * (kind != "open"))
    return np.asarray(curves.reshape(-1, len(_GAPS)))


def _prior(kind: Kind) -> Weights:
    shifts = np.exp(-((_SHIFTS / 0.1) ** 2) / 2) + 0.012
    return np.asarray(np.log(np.outer(shifts, _USUALLY_HEEDLESS[kind])).ravel())


_CURVES = {kind: _curves(kind) for kind in _USUALLY_HEEDLESS}
_PRIORS = {kind: _prior(kind) for kind in _USUALLY_HEEDLESS}


class Spot(NamedTuple):
    """One side of a decision, and the strength at which a sound player turns."""

    kind: Kind
    first_round: bool
    mark: float

    @property
    def gaps(self) -> slice:
        """Where among the gaps each grade of strength falls."""
        first = round(_GRADES * (1 - min(1.0, max(0.0, self.mark))))
        return slice(first, first + _GRADES + 1)


def graded(strengths: Weights | float) -> NDArray[np.intp]:
    """Strengths to the nearest grade, which is fine enough to look up."""
    return (np.asarray(strengths) * _GRADES + 0.5).astype(np.intp)


class Habits:
    def __init__(self) -> None:
        self._evidence: dict[tuple[Kind, bool], Weights] = {}
        self._expected: dict[tuple[Kind, bool], Weights] = {}
        self._sizes = [np.log(0.7)] * 2

    def by_grade(self, spot: Spot) -> Weights:
        """The chance that the player takes this side, at each grade of strength."""
        return self.curve(spot)[spot.gaps]

    def chances(self, spot: Spot, grades: NDArray[np.intp]) -> Weights:
        return self.by_grade(spot).take(grades)

    def curve(self, spot: Spot) -> Weights:
        if (known := self._expected.get(spot[:2])) is not None:
            return known
        belief = _PRIORS[spot.kind].copy()
        for key, evidence in self._evidence.items():
            if key == spot[:2]:
                belief += evidence
            elif (key[0] == "fold") == (spot.kind == "fold"):
                belief += np.maximum(_HEARSAY * (evidence - evidence.max()), -2)
        belief = np.exp(belief - belief.max())
        self._expected[spot[:2]] = curve = np.asarray(belief @ _CURVES[spot.kind] / belief.sum())
        return curve

    def oddness(self, first_round: bool) -> float:
        """How far from a sound player this one is: up to about a half."""
        kinds: tuple[Kind, ...] = ("open" if first_round else "bet", "raise", "fold")
        spots = [Spot(kind, first_round, 0.5) for kind in kinds]
        apart = max(float(np.abs(self.by_grade(s) - SOUND.by_grade(s)).sum()) for s in spots)
        return max(0.0, apart / _GRADES - _ORDINARY)

    def learn(self, spot: Spot, evidence: Weights) -> None:
        self._evidence[spot[:2]] = _MEMORY * self._evidence.get(spot[:2], 0) + evidence
        self._expected.clear()

    def bigger_than_usual(self, part_of_pot: float, learning: bool) -> float:
        """A bet's size, as a multiple of this player's usual one."""
        usual = np.exp(sum(self._sizes) / len(self._sizes))
        if learning:
            self._sizes = [*self._sizes[-19:], np.log(part_of_pot)]
        return float(part_of_pot / usual)


def soundly(spot: Spot, strength: float) -> float:
    """How often a sound player takes this side. Nothing is ruled out, so that it can be chosen."""
    above = 1 / (1 + exp((spot.mark - strength) / (_BLUR * (0.5 if spot.first_round else 1))))
    if spot.kind == "fold":
        return min(max(1 - above, 0.002), 0.998)
    bluffs = _BLUFFS[spot.kind]
    return bluffs + (1 - bluffs) * above * (1 - _SLOW_PLAY * (not spot.first_round))


def evidence(spot: Spot, taken: bool, grades: NDArray[np.intp], weights: Weights) -> Weights:
    """The log of the chance that each type of player does this, holding one of these grades."""
    held = np.bincount(grades, weights, _GRADES + 1)
    chance = _CURVES[spot.kind][:, spot.gaps] @ held / held.sum()
    return np.asarray(np.log(0.003 + (chance if taken else 1 - chance)))


#: A player of whom nothing is known. It never learns.
SOUND = Habits()
