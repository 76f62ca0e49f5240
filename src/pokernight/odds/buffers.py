"""The memory that the kernels deal on, and what their showdowns have added up to."""

from functools import partial
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_padding import aligned_zeros, padded, whole_blocks
from pokernight.odds.array_scoring import Keys
from pokernight.odds.deals import Deals
from pokernight.odds.kernels import dealing
from pokernight.odds.kernels.compiler import Arguments, compiled
from pokernight.odds.kernels.scoring import TIE_BITS
from pokernight.odds.kernels.shape import FIVE, NO_FLUSHES, deck_arguments
from pokernight.odds.kernels.showdown import PLACES, POT, SUMS, showdown
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import Weights, numbers_in
from pokernight.odds.question import Question
from pokernight.ranking.strength import PLACE

#: Showdowns as they are, as they would be with no flushes, or the first less the second.
Counting: TypeAlias = Literal["all", "no flushes", "difference"]


class Given(NamedTuple):
    """Cards that are settled for each deal: by block of deals, pile and lane."""

    piles: list[int]
    cards: NDArray[np.uint16]
    weights: Weights | None


class Buffers:
    """The kernels' working memory, for one thread at a time."""

    def __init__(self, question: Question, categories: bool) -> None:
        self._question, seats, piles = question, question.seats, len(question.known)
        rows = (seats + 1) * SUMS + seats * len(question.shape.shares) * PLACES * categories
        # In rows of a double for each lane, which is also the size of a pile.
        memory = aligned_zeros((rows + 1 + 2 * piles, LANES), np.float64)
        self._sums, start = memory[:rows], memory.ctypes.data
        counts, weights, laid, self._spread = (
            start + 8 * LANES * row
            for row in ((seats + 1) * SUMS, rows, rows + 1, rows + 1 + piles)
        )
        self._before = laid, weights, start, counts, seats, int(categories)
        self._showdown = partial(compiled, showdown, question.shape)  # not every job needs it
        self._piles = laid, weights, piles

    def deal_every(self, some: Deals, others: Deals, counting: Counting = "all") -> None:
        """Each of some deals completed by each of the others."""
        short, long = (some, others) if some.size < others.size else (others, some)
        counted = self._arguments(NO_FLUSHES if counting == "no flushes" else FIVE)
        taken_back = self._arguments(NO_FLUSHES) if counting == "difference" else None
        compiled(dealing.every_deal)(
            *(self._showdown().address, counted.address, *self._piles),
            *(*long, long.size, *short, short.size, self._spread),
            taken_back.address if taken_back else 0,
        )

    def deal_at_random(self, trials: int, seed: bytes, given: Given | None) -> None:
        question = self._question
        piles, cards, weights = given or Given([], np.zeros(1, np.uint16), None)
        if not trials:
            return
        if weights is not None:
            weights = padded(weights, whole_blocks(trials), 0)
        stub = set(numbers_in(question.stub))
        gone = np.array([number for number in question.deck if number not in stub], np.uint16)
        targets = piles + [pile for pile, count in enumerate(question.wanted) for _ in range(count)]
        counted = self._arguments(FIVE, sampling=True)
        compiled(dealing.random_deals)(
            *(self._showdown().address, counted.address, *self._piles),
            *(trials, np.frombuffer(seed, np.uint32).copy(), np.array(question.known, np.uint64)),
            *(question.deck.start, question.deck.stop, gone, len(gone)),
            *(np.array(targets, np.int64), len(targets), cards, len(piles)),
            *((np.ones(LANES), 0) if weights is None else (weights, 1)),
        )

    def add(self, keys: Keys, parts: Weights, weights: Weights) -> None:
        """Showdowns that were played elsewhere. `keys` and `parts` go by seat, share and deal."""
        won = np.rint(parts.sum(axis=1) * POT)
        first, part_of_it = parts[:, 0] * POT, (won > 0) & (won < POT)
        sums = np.array([won == POT, part_of_it, won, first, won * weights, won**2 * weights])
        shape, end = self._question.shape, len(keys) * SUMS
        self._sums[:end, 0] += (sums @ weights).T.ravel()
        self._sums[end : end + 2, 0] += weights.sum(), weights @ weights
        if len(self._sums) > end + SUMS:
            tie_bits = np.array([[TIE_BITS * (shape.ties_in(s) != "split")] for s in shape.shares])
            places = np.where(keys > 0, keys >> PLACE + tie_bits, PLACES - 1).clip(0, PLACES - 1)
            counts = [np.bincount(row, weights, PLACES) for row in np.concatenate(places)]
            self._sums[end + SUMS :, 0] += np.concatenate(counts)

    def add_totals(self, totals: list[float]) -> None:
        self._sums[: len(totals), 0] += totals

    def totals(self) -> Weights:
        """The sums in `showdown`'s order, and then the counts of categories."""
        return np.asarray(self._sums.sum(axis=1))

    def _arguments(self, flush: int, sampling: bool = False) -> Arguments:
        setup, turning = self._question.setup, self._question.turning
        deck = deck_arguments(setup, setup.game.wild_ranks, flush)
        return Arguments(*self._before, int(sampling), *deck, *turning)
