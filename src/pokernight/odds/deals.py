"""Tables of partly dealt cards, which grow as cards are added and shrink as equals merge."""

from collections.abc import Iterator, Sequence
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.masks import BITS, Masks, Weights


class Deals(NamedTuple):
    """A deal to a row, with a mask for each pile; and how much each counts."""

    masks: Masks
    weights: Weights

    @classmethod
    def to_pile(
        cls, pile: int, piles: int, masks: Masks, weights: Weights | None = None
    ) -> "Deals":
        table = np.zeros((len(masks), piles), np.uint64)
        table[:, pile] = masks
        return cls(table, np.ones(len(masks)) if weights is None else weights)

    @property
    def size(self) -> int:
        return len(self.weights)

    def used(self) -> Masks:
        return np.asarray(np.bitwise_or.reduce(self.masks, axis=1))

    def in_parts(self, most: float) -> list["Deals"]:
        step = max(1, int(most))
        cuts = (slice(at, at + step) for at in range(0, self.size, step))
        return [Deals(self.masks[cut], self.weights[cut]) for cut in cuts]

    def joined(self, other: "Deals") -> "Deals":
        """Every row with every row of the other that shares no card with it."""
        ours, theirs = np.nonzero(self.used()[:, None] & other.used() == 0)
        return Deals(
            self.masks[ours] | other.masks[theirs], self.weights[ours] * other.weights[theirs]
        )

    def merged(self, keys: NDArray[Any]) -> tuple["Deals", NDArray[np.intp]]:
        """One row for all those with the same row of `keys`; and which row each has become."""
        if self.size == 1:
            return self, np.zeros(1, np.intp)
        whole_rows = np.frombuffer(keys.tobytes(), f"V{keys[0].nbytes}")
        _, first, group = np.unique(whole_rows, return_index=True, return_inverse=True)
        return Deals(self.masks[first], np.bincount(group, self.weights).astype(np.float64)), group


def every_join(first: Deals, others: Sequence[Deals], most: float) -> Iterator[tuple[Deals, float]]:
    """The join of them all in tables of `most` rows at most, each with its share of the whole."""
    if not others:
        for part in first.in_parts(most):
            yield part, part.size / first.size
        return
    for part in first.in_parts(max(most, 4096) / others[0].size):
        for deals, share in every_join(part.joined(others[0]), others[1:], most):
            yield deals, share * part.size / first.size


def subsets(numbers: Sequence[int], size: int) -> Masks:
    """Every way to choose so many of these cards."""
    masks = np.zeros(int(size <= len(numbers)), np.uint64)
    for chosen in range(size if size <= len(numbers) else 0):
        # Those with the same highest card come together, so those below a card are the first rows.
        tops = range(chosen, len(numbers) - (size - chosen - 1))
        masks = np.concatenate(
            [masks[: comb(at, chosen)] | np.uint64(BITS[numbers[at]]) for at in tops]
        )
    return masks
