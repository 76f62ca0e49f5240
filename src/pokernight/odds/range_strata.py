"""Dealing ranges afresh until they fit, without wasting tries on the cards that most of them want.

A range's hands are put in classes by which of those cards they have. A stratum is a class for each
range, with none of those cards twice. Every deal that fits is in one stratum, and a stratum gets
tries in proportion to its size, so the deals are still independent and as likely as they should be.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.kernels.compiler import compiled
from pokernight.odds.kernels.random_numbers import SEED_BYTES
from pokernight.odds.kernels.range_deals import range_deals
from pokernight.odds.masks import Masks, Weights, numbers_of

if TYPE_CHECKING:  # slow to import, and only ranges need it
    from numpy.random import Generator

_MOST_PAIRS = 1 << 21  # of a stratum and a class, to be compared at once


class Rows(NamedTuple):
    """A range as equally likely rows. A hand has several, each with a chance of being kept."""

    masks: Masks
    chances: Weights

    @classmethod
    def of(cls, masks: Masks, weights: Weights) -> "Rows":
        if weights.min() == weights.max():
            return cls(masks, np.ones(len(masks)))
        # Halving suits the usual weights, and a row of an eighth of the mean wastes few tries.
        shares = weights / weights.max()
        shares *= 2 ** np.ceil(np.log2((8 if len(masks) < 10_000 else 1) / shares.mean()))
        copies = np.ceil(shares).astype(np.intp)
        return cls(masks.repeat(copies), (shares / copies).repeat(copies))


class Strata(NamedTuple):
    """The first five are the arguments of `range_deals`; `shares` is each stratum's part of all."""

    masks: Masks
    numbers: NDArray[np.uint16]
    chances: Weights
    bounds: NDArray[np.int64]
    classes: NDArray[np.int32]
    shares: Weights
    thinned: bool

    @classmethod
    def of(cls, ranges: Sequence[Rows], contested: int, most: int) -> "Strata | None":
        """`contested` is a mask of cards. None if there would be more than `most` strata."""
        classes, used, sizes = np.zeros((1, 0), np.int32), np.zeros(1, np.uint64), np.ones(1)
        rows, bounds = [], [0]
        for masks, chances in ranges:
            held = masks & np.uint64(contested)
            order = held.argsort(kind="stable")
            kinds, firsts, counts = np.unique(held[order], return_index=True, return_counts=True)
            if len(used) * len(kinds) > _MOST_PAIRS:
                return None
            old, new = np.nonzero(used[:, None] & kinds == 0)
            if len(old) > most:
                return None
            classes = np.column_stack([classes[old], (new + len(bounds) - 1).astype(np.int32)])
            # A class of unlikely hands gets few tries, instead of losing most of them.
            tops = np.maximum.reduceat(chances[order], firsts)
            used, sizes = used[old] | kinds[new], sizes[old] * (counts * tops)[new]
            rows.append((masks[order], chances[order] / tops.repeat(counts)))
            bounds += (bounds[-1] + counts.cumsum()).tolist()
        masks, chances = map(np.concatenate, zip(*rows, strict=True))
        table = masks, numbers_of(masks), chances, np.array(bounds, np.int64), classes
        return cls(*table, sizes / sizes.sum(), bool(chances.min() < 1))

    def deal(
        self, tries: int, cards: NDArray[np.uint16], wanted: int, found: int, rng: "Generator"
    ) -> int:
        """Add to the deals that were `found` before, and say how many have been found now."""
        shape = self.classes.shape[1], self.numbers.shape[1], self.thinned
        each, tally = rng.multinomial(tries, self.shares), np.array([found], np.int64)
        seed = np.frombuffer(rng.bytes(SEED_BYTES), np.uint32).copy()
        compiled(range_deals, *shape)(
            *(*self[:5], each.astype(np.int64), len(each), seed),
            *(cards, wanted, tally),
        )
        return int(tally[0])
