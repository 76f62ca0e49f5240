"""Deals at random, in batches that each have a seed of their own."""

import hashlib
from collections.abc import Iterator
from functools import partial

import numpy as np

from pokernight.odds.buffers import Felt, Given
from pokernight.odds.jobs import JOB, Job
from pokernight.odds.kernels.random_numbers import SEED_BYTES
from pokernight.odds.kernels.values import LANES
from pokernight.odds.question import Question
from pokernight.odds.range_sampler import RangeDealer

_MOST_WITH_RANGES = 1 << 15  # deals to a batch: NumPy is quickest while its arrays fit the cache


class Sample:
    fewest = 10_000  # trials, unless asked for fewer

    def __init__(self, question: Question) -> None:
        self._ranges = RangeDealer(question.spreads) if question.spreads else None
        dealt = sum(question.wanted) + 2 * len(question.spreads)
        #: Roughly what one trial costs, in hold'em hands.
        self.effort = question.effort + dealt * (0.4 + dealt / 100)
        self.effort += self._ranges.effort if self._ranges else 0

    def jobs(self, trials: int, seed: int) -> Iterator[Job]:
        batch = LANES * max(1, int(JOB / self.effort / LANES))
        batch = min(batch, _MOST_WITH_RANGES) if self._ranges else batch
        for start in range(0, trials, batch):
            count = min(batch, trials - start)
            yield Job(partial(self._deal, count, f"{seed:x} {start}"), count / trials)

    def _deal(self, trials: int, name: str, felt: Felt) -> None:
        seeds = hashlib.shake_256(name.encode()).digest(SEED_BYTES + 32)
        given = None
        if self._ranges:
            rng = np.random.default_rng(int.from_bytes(seeds[SEED_BYTES:]))
            piles = [spread.pile for spread in self._ranges.spreads for _ in range(2)]
            given = Given(piles, *self._ranges.deal(trials, rng))
            trials = given.cards.shape[1]
        felt.deal_at_random(trials, seeds[:SEED_BYTES], given)
