"""Discounted CFR: the iterations, and the best responses that say when to stop."""

from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cached_property
from math import ceil, inf
from numbers import Real
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.errors import PokerError, quoted, whole
from pokernight.machine import cores
from pokernight.odds.array_padding import padded
from pokernight.odds.kernels.compiler import has_half_floats
from pokernight.odds.masks import Weights
from pokernight.solver.betting_tree import without_betting
from pokernight.solver.game_tree import GameTree
from pokernight.solver.holdings import unblocked
from pokernight.solver.kernels.decisions import LARGEST_REACH, Mode
from pokernight.solver.regret_tables import Strategies
from pokernight.solver.traversal import Traversal, memory_for
from pokernight.text.language import message, size_text, tr

# After t iterations a positive regret is multiplied by t**1.75 / (t**1.75 + 4), and the first t
# iterations together count in the average as t**6. On six turns and flops these took a fifth fewer
# iterations than the published t**1.5 / (t**1.5 + 1) and t**3. Predicting regrets took more, and so
# did dropping the negative ones.
_REGRET_POWER, _REGRET_DELAY, _AVERAGE_POWER = 1.75, 4, 6
_GOLDEN_RATIO = 0.6180339887  # its multiples spread the dither evenly
_HALF_FLOAT_STEP = 2.0**-10
_FINEST, _FINEST_FOR_16_BITS = 1e-6, 0.001  # of the pot
_MOST_THREADS = 256
_FIRST_CHECK, _USUAL_RATE = 10, 1.7  # exploitability falls about as iterations ** -1.7
_PATIENCE = 1000  # iterations, before a run that has stopped improving is ended
_SURELY_FREE = 2**26  # bytes
_WORTH_THREADS = 2**20  # bytes of tables, below which handing over takes longer than the work


class SolveProgress(NamedTuple):
    """`memory` is in bytes. `goal` is in chips, as is the latest `exploitability`, if any."""

    memory: int
    iterations: int
    exploitability: float | None
    goal: float


ProgressCallback: TypeAlias = Callable[[SolveProgress], object]


class Effort(NamedTuple):
    """When to stop, and what may be used on the way."""

    target: float
    iterations: int | None = None
    threads: int = 1
    memory: int | None = None
    progress: ProgressCallback | None = None

    @classmethod
    def checked(
        cls,
        target: float,
        iterations: int | None,
        threads: int | None,
        memory: int | None,
        progress: ProgressCallback | None,
    ) -> "Effort":
        if isinstance(target, bool) or not (isinstance(target, Real) and _FINEST <= target <= 1):
            raise PokerError(
                f"the target is a part of the pot, from {_FINEST:f} to 1, not {quoted(target)}"
            )
        if not (progress is None or callable(progress)):
            raise PokerError(f"progress must be a function, not {quoted(progress)}")
        return cls(
            float(target),
            None if iterations is None else whole(iterations, "iterations", 1),
            cores() if threads is None else within(threads, "threads", 1, _MOST_THREADS),
            None if memory is None else whole(memory, "memory, in bytes,", 1),
            progress,
        )

    @property
    def bits(self) -> int:
        return 16 if self.target >= _FINEST_FOR_16_BITS and has_half_floats() else 32


def within(value: int, what: str, least: int, most: int) -> int:
    if (number := whole(value, what, least)) > most:
        raise PokerError(f"{what} can be {most:,} at most, not {number:,}")
    return number


class Solver:
    """A tree with its tables. It refuses a tree that won't fit before it makes them."""

    def __init__(self, tree: GameTree, effort: Effort) -> None:
        self.tree, self.effort = tree, effort
        self.threads = effort.threads if memory_for(tree, 16, 0) > _WORTH_THREADS else 1
        self.memory = memory_for(tree, effort.bits, self.threads)
        _check_memory(self.memory, effort.memory)
        self.goal = effort.target * tree.config.spot.betting().pot
        self.iterations, self.exploitability = 0, inf
        self._report()
        self.learnt = Strategies(tree, effort.bits)
        bettings = [street.betting for street in tree.streets]
        self.traversal = Traversal(tree, bettings, self.learnt, self.threads)
        first, second = tree.config.ranges
        self._meetings = first.weights @ self.meetings(0, 0, 0, second.weights)
        if not self._meetings:
            raise PokerError(
                tr("no two hands fit the sampled cards together: ask for a larger sample")
            )

    def meetings(self, player: int, street: int, runout: int, reach: Weights) -> Weights:
        """For each holding, how much of this range of the rival's it can meet from here on."""
        if not self.tree.even:
            return np.asarray(self.showdowns(player, street, runout, reach)[1])
        ours, theirs = (self.tree.streets[street].holdings[p].masks for p in (player, 1 - player))
        return unblocked(ours, theirs, reach)

    def showdowns(
        self, player: int, street: int, runout: int, reach: Weights
    ) -> NDArray[np.float64]:
        """With no more betting, two rows: what each holding wins less loses, and what it meets."""
        traversal, count = self._plain, len(self.tree.streets[street].holdings[player].masks)
        rows, entries = traversal.rows(street), traversal.entry_rows(street)
        rows[entries] = padded(reach, rows.shape[1], 0)
        traversal.values_below(player, street, runout, None)
        return rows[entries, :count].astype(np.float64) * traversal.units[player]

    @cached_property
    def _plain(self) -> Traversal:
        return Traversal(self.tree, without_betting(len(self.tree.streets)), self.learnt)

    def run(self) -> float:
        """Iterate until the goal, the limit or Ctrl-C. It returns the first player's value."""
        with ThreadPoolExecutor(max(1, self.threads - 1)) as pool:
            try:
                self._iterate_to_goal(pool)
            except KeyboardInterrupt:
                if not self.iterations:  # there is no solution yet
                    raise
                self._measure(pool)
            return self.value(0, "average", pool)

    def value(self, player: int, mode: Mode, pool: Executor | None = None) -> float:
        """What the player wins beyond half the pot, against the rival's average strategy."""
        total = self.traversal.values(player, mode, pool) @ self.tree.config.ranges[player].weights
        return float(total * self.traversal.units[player] / self._meetings)

    def _iterate_to_goal(self, pool: Executor) -> None:
        """A check costs nearly as much as an iteration, so it waits until it may succeed."""
        limit, check, best, best_at = self.effort.iterations or inf, _FIRST_CHECK, inf, 0
        while True:
            while self.iterations < min(check, limit):
                self._iterate(pool)
                self._report()
            before = self.exploitability
            self._measure(pool)
            self._report()
            if self.exploitability < best:
                best, best_at = self.exploitability, self.iterations
            stalled = self.iterations > max(_PATIENCE, 4 * best_at)
            if self.exploitability <= self.goal or self.iterations >= limit or stalled:
                return
            # The estimate is rough, so it isn't trusted far ahead.
            growth = (self.exploitability / self.goal) ** (1 / _USUAL_RATE)
            least = 1.04 if self.exploitability < before else 1.15
            furthest = self.iterations + max(2 * _FIRST_CHECK, self.iterations // 2)
            check = min(furthest, ceil(self.iterations * max(least, growth)))

    def _iterate(self, pool: Executor) -> None:
        done = self.iterations
        grown, kept = done**_REGRET_POWER, (done / (done + 1)) ** _AVERAGE_POWER
        dither = 1 + (done * _GOLDEN_RATIO % 1 - 0.5) * _HALF_FLOAT_STEP
        discount = max(0.5, grown / (grown + _REGRET_DELAY))
        self.learnt.settings[:] = discount, kept, (1 - kept) * LARGEST_REACH, dither
        for player in (0, 1):
            self.traversal.values(player, "learn", pool)
        self.iterations += 1

    def _measure(self, pool: Executor) -> None:
        # What one player wins the other loses, so the two values would cancel but for the gains.
        self.exploitability = max(0.0, sum(self.value(p, "best", pool) for p in (0, 1)) / 2)

    def _report(self) -> None:
        if self.effort.progress:
            known = None if self.exploitability == inf else self.exploitability
            self.effort.progress(SolveProgress(self.memory, self.iterations, known, self.goal))


def _check_memory(needed: int, limit: int | None) -> None:
    if limit is None and needed < _SURELY_FREE:
        return
    import psutil  # slow to import, and small trees don't need it

    free = psutil.virtual_memory().available
    if needed > min(free, limit or free):
        own = limit and limit < free
        room = message("the limit is {size}") if own else message("{size} is free")
        raise PokerError(
            tr(
                "this tree needs {size} of memory, and {room}: "
                "use fewer bet sizes, narrower ranges or fewer runouts",
                size=size_text(needed),
                room=tr(room, size=size_text(min(free, limit or free))),
            )
        )
