"""Each player's holdings in a few dozen buckets of like strength, and how the buckets compare."""

from collections.abc import Mapping
from copy import copy
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_scoring import Keys
from pokernight.odds.kernels.compiler import compiled
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import Masks, Weights
from pokernight.solver.kernels import comparisons
from pokernight.solver.one_round.later_rounds import (
    Places,
    Sample,
    LaterRound,
    classes_of,
    compared,
    deals_of,
    grades_of,
)
from pokernight.solver.one_round.strength import Field, Scored, Strength

_SAMPLED = 64  # holdings that stand for each bucket
_TOP_STRETCH, _SPREAD = 0.25, 1.5  # what sets holdings apart, beside their equity
_STEPS = 128  # in which those are told apart
_REFINING = 2  # rounds of k-means
_FAR = 100.0


class Buckets:
    """For two seats, by the first's bucket and the second's: `meets` is how much likelier than
    chance they are to be held together, and `parts` is what the first then takes of the pot.

    Holdings of one `kind` differ only by suit, and so are given the same strength.
    """

    def __init__(
        self,
        holdings: Mapping[int, Scored],
        count: int,
        deals: int,
        rounds: int,
        kinds: Places | None = None,
    ) -> None:
        self.count, rng = count, np.random.default_rng(0)
        self._fields: dict[int, Field] = {}
        self._centres: dict[int, Weights] = {}
        #: By seat: each holding's bucket and equity, and each bucket's mean equity and potential.
        self.of_holdings: dict[int, tuple[Places, Weights]] = {}
        self.equities: dict[int, Weights] = {}
        self.potentials: dict[int, Weights] = {}
        #: By seat and bucket, the places of some holdings that stand for it.
        self.members: dict[int, Places] = {}
        self.masses: dict[int, Weights] = {}
        by_ending = {}
        for seat, own in holdings.items():
            self._fields[seat] = Field([held for at, held in holdings.items() if at != seat], rng)
            strength, by_ending[seat] = self._fields[seat].meet(own)
            if kinds is not None:
                sizes = np.bincount(kinds)
                strength = Strength(*((np.bincount(kinds, of) / sizes)[kinds] for of in strength))
            self._group(seat, strength, own.weights, rng)
        self.meets: dict[tuple[int, int], Weights] = {}
        self.parts: dict[tuple[int, int], Weights] = {}
        self.later: dict[tuple[int, int], LaterRound] = {}
        samples, picks = {}, {}
        for seat, own in holdings.items():
            picks[seat] = self.members[seat].T[rng.permutation(deals) % _SAMPLED]
            samples[seat] = _sampled(own, picks[seat])
        for one, other in combinations(holdings, 2):
            self._compare(one, other, samples[one], samples[other])
        if rounds:
            classes = classes_of(self._changes(seat, by_ending[seat]) for seat in holdings)
            for seat, sample in samples.items():
                grades = grades_of(by_ending[seat], picks[seat], classes, rounds > 1)
                samples[seat] = sample._replace(grades=grades)
            self._look_ahead(samples, classes)

    def place(self, seat: int, holdings: Scored) -> tuple[Places, Weights]:
        """The bucket and the equity of any holdings, which need not be in the seat's range."""
        strength = self._fields[seat].meet(holdings)[0]
        points, at = _features(strength)
        return _nearest(points, self._centres[seat])[at], strength.equity

    def for_each_of(self, seats: list[int]) -> "Buckets":
        """Where all have the same range, what was found for seats 0 and 1 serves any seats."""
        twin = copy(self)
        for name, found in vars(self).items():
            if isinstance(found, dict) and 0 in found:
                setattr(twin, name, dict.fromkeys(seats, found[0]))
        pairs = [*permutations(seats, 2)]
        twin.meets = dict.fromkeys(pairs, self.meets[0, 1])
        twin.parts = dict.fromkeys(pairs, (self.parts[0, 1] + 1 - self.parts[0, 1].T) / 2)
        twin.later = dict.fromkeys(pairs, self.later[0, 1]) if self.later else {}
        return twin

    def _group(
        self, seat: int, strength: Strength, weights: Weights, rng: np.random.Generator
    ) -> None:
        (points, at), count = _features(strength), self.count
        # The root gives unlikely holdings some say, since a bet may yet make them likely.
        say = np.bincount(at, np.sqrt(weights))
        self._centres[seat] = _centres(points[say > 0], say[say > 0], count)
        places = _nearest(points, self._centres[seat])[at]
        self.of_holdings[seat] = places, strength.equity
        self.masses[seat] = masses = np.bincount(places, weights, count) / weights.sum()
        within = weights / np.maximum(masses[places] * weights.sum(), 1e-300)
        self.equities[seat] = np.bincount(places, within * strength.equity, count)
        self.potentials[seat] = np.bincount(places, within * strength.potential, count)
        order = places.argsort(kind="stable")
        marks = (np.arange(_SAMPLED) + rng.random()) / _SAMPLED + (masses > 0).cumsum()[:, None] - 1
        found = within[order].cumsum()[:-1].searchsorted(marks)
        self.members[seat] = rng.permuted(order[found], axis=1)

    def _compare(self, one: int, other: int, first: Sample, second: Sample) -> None:
        sums = np.zeros((self.count, self.count), np.int64)
        compiled(comparisons.bucket_by_bucket, len(first.keys))(
            *first[:2], *second[:2], self.count // LANES, len(first.cards), sums
        )
        bits = comparisons.COUNT_BITS
        apart, met, quarters = (sums.T >> at * bits & (1 << bits) - 1 for at in range(3))
        # The small additions give buckets that never met a fair answer.
        meets = (apart + 1e-3) / (self.masses[one] @ apart @ self.masses[other] + 1e-3)
        parts = (quarters / 4 + 5e-4) / (met + 1e-3)
        self.meets[one, other], self.meets[other, one] = meets, meets.T
        self.parts[one, other], self.parts[other, one] = parts, 1 - parts.T

    def _changes(self, seat: int, by_ending: NDArray[np.float32]) -> NDArray[np.float32]:
        """What each ending does to the strength of each bucket. A larger one counts for more."""
        strengths = by_ending[:, self.members[seat][:, 0]]
        fits = strengths >= 0
        means = (strengths * fits).sum(axis=0) / np.maximum(fits.sum(axis=0), 1)
        return np.asarray((strengths - means) * fits * self.masses[seat] ** 0.25, np.float32)

    def _look_ahead(self, samples: dict[int, Sample], classes: Places) -> None:
        deals = {seat: deals_of(sample, classes) for seat, sample in samples.items()}
        for one, other in combinations(samples, 2):
            masses = self.masses[one], self.masses[other]
            meets, parts = compared(samples[one], samples[other], classes, *masses)
            self.later[one, other] = LaterRound(deals[one], meets, parts)
            self.later[other, one] = LaterRound(deals[other], meets.mT, 1 - parts.mT)


def _features(strength: Strength) -> tuple[Weights, Places]:
    """The different points that the holdings come to, by rising equity; and each holding's.

    The very best hands are stretched apart, since the largest pots are between them.
    """
    equity = strength.equity - _TOP_STRETCH * np.log(1.02 - strength.equity)
    across, up = (
        np.rint(_STEPS * of).astype(np.intp) for of in (equity, _SPREAD * strength.spread)
    )
    points, places = np.unique((across + 1) * _STEPS + up, return_inverse=True)
    return np.transpose(np.divmod(points, _STEPS)) / _STEPS, places


def _nearest(points: Weights, centres: Weights) -> Places:
    return np.asarray(((centres**2).sum(axis=1) / 2 - points @ centres.T).argmin(axis=1))


def _centres(points: Weights, weights: Weights, count: int) -> Weights:
    """By k-means, from points that are spread out both by their weight and by their equity."""
    found = points
    if len(points) > count:
        running = weights.cumsum() / weights.sum() + points[:, 0]
        marks = running[:-1].searchsorted(np.linspace(running[0], running[-1], count))
        # Where marks fall together, they are moved apart, so that no bucket is wasted.
        marks = np.maximum.accumulate(marks - np.arange(count)).clip(max=len(points) - count)
        found = points[marks + np.arange(count)]
        for _ in range(_REFINING):
            places = _nearest(points, found)
            masses = np.bincount(places, weights)
            sums = [np.bincount(places, weights * column) for column in points.T]
            found = np.transpose(sums)[masses > 0] / masses[masses > 0, None]
        found = found[np.bincount(_nearest(points, found), minlength=len(found)) > 0]
    return np.vstack([found[found[:, 0].argsort()], np.full((count - len(found), 2), _FAR)])


def _sampled(holdings: Scored, picks: Places) -> Sample:
    """With no grades yet."""
    shares, endings, size = holdings.keys.shape
    places = picks + (np.arange(len(picks)) % endings * size)[:, None]
    keys = holdings.keys.reshape(shares, -1).take(places, axis=1)
    return Sample(keys, holdings.cards[picks], picks[:0])
