"""One pass over the tree for one player: the memory that it uses, and the order of its kernels."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_padding import aligned_zeros, padded
from pokernight.odds.kernels.compiler import Arguments, Kernel, compiled
from pokernight.odds.kernels.values import LANES
from pokernight.solver.betting_tree import BettingTree
from pokernight.solver.game_tree import GameTree, StreetTree
from pokernight.solver.kernels import chance, decisions, payoffs
from pokernight.solver.kernels.decisions import Mode
from pokernight.solver.regret_tables import Strategies

_ENTER, _DESCEND, _COLLECT, _PAY, _ASCEND, _LEAVE = _PHASES = range(6)
_RUNOUT_BYTES = 500  # its cards, and its steps in the schedule


def memory_for(tree: GameTree, bits: int, threads: int) -> int:
    """In bytes: the tables, the holdings' strengths, and each thread's rows."""
    total = 0
    for street in tree.streets:
        betting, runouts = street.betting, len(street.runouts)
        total += sum(int(street.table_sizes(player).sum()) for player in (0, 1)) * bits // 4
        widths = sum(each.width for each in street.holdings)
        shares = len(tree.config.spot.game.showdown)
        total += runouts * (_RUNOUT_BYTES + len(betting.nodes) + 4 * widths * shares)
        rows = betting.rows + betting.exits + _scratch_rows(tree, betting)
        total += threads * rows * _stride(street) * LANES * 4 + 2 * betting.nodes.nbytes
    return total


def _stride(street: StreetTree) -> int:
    """In blocks. It is odd, so that sixteen rows don't compete for the same places in the cache."""
    return max(each.width for each in street.holdings) // LANES | 1


def _scratch_rows(tree: GameTree, betting: BettingTree) -> int:
    return 2 * LANES + 1 + (0 if tree.sweeps else betting.rows)


class _Workspace:
    """One thread's rows for one street, and its sums of the values that come back to the exits."""

    def __init__(self, tree: GameTree, street: StreetTree, betting: BettingTree) -> None:
        self.stride = _stride(street)
        self.rows, self.sums, self.scratch = (
            aligned_zeros((count, self.stride * LANES), np.float32)
            for count in (betting.rows, betting.exits, _scratch_rows(tree, betting))
        )


class Traversal:
    """`bettings` has the betting of each street. Values are in `units[player]` chips."""

    def __init__(
        self, tree: GameTree, bettings: list[BettingTree], learnt: Strategies, threads: int = 1
    ) -> None:
        self._tree, self._bettings, self._learnt = tree, bettings, learnt
        largest = bettings[-1].stakes.max() / decisions.LARGEST_VALUE
        self.units = [float(largest * tree.config.ranges[1 - p].weights.sum()) for p in (0, 1)]
        self._branches = tree.streets[1].after(0) if tree.streets[1:] else range(0)
        threads = max(1, min(threads, len(self._branches)))
        self._spaces = [
            [_Workspace(tree, *pair) for pair in zip(tree.streets, bettings, strict=True)]
            for _ in range(threads)
        ]
        self._root: NDArray[np.float32] = self.rows(0)[self.entry_rows(0)[0]]
        self._sums = [spaces[0].sums for spaces in self._spaces if bettings[0].exits]
        width = len(self._root)
        self._ranges = [padded(each.weights, width, 0, np.float32) for each in tree.config.ranges]
        self._calls: dict[tuple[int, int, Mode], tuple[NDArray[np.int64], list[Arguments]]] = {}
        self._whole_passes: dict[tuple[int, Mode], Callable[[], None]] = {}
        self._run = compiled(chance.run_schedule)
        self._down, self._up = _schedule([_step(0, _DESCEND, 0)]), _schedule(self._way_up(0, 0))

    @cached_property
    def _shares(self) -> list[NDArray[np.int32]]:
        """Each thread's steps. A traversal that only reads nodes never needs them."""
        threads = len(self._spaces)
        return [
            _schedule(step for r in self._branches[at::threads] for step in self._steps(1, r))
            for at in range(threads)
        ]

    @cached_property
    def _whole(self) -> NDArray[np.int32]:
        return np.concatenate([self._down, *self._shares, self._up])

    def values(self, player: int, mode: Mode, pool: Executor | None = None) -> NDArray[np.float32]:
        """What each holding wins from the spot, summed over the rival's range."""
        self._start(player)
        if pool is None or len(self._spaces) == 1:
            if (player, mode) not in self._whole_passes:
                calls = self._calls_for(0, player, mode)
                self._whole_passes[player, mode] = self._run.bound(
                    self._whole, len(self._whole), calls
                )
            self._whole_passes[player, mode]()
        else:
            self._perform(self._down, 0, player, mode)
            shares = [*enumerate(self._shares)]
            jobs = [pool.submit(self._perform, steps, at, player, mode) for at, steps in shares[1:]]
            try:
                self._perform(self._shares[0], 0, player, mode)
            finally:  # even after Ctrl-C, no thread may be left at work
                for job in jobs:
                    job.result()
            for sums in self._sums[1:]:
                self._sums[0] += sums
            self._perform(self._up, 0, player, mode)
        return self._root[: len(self._tree.config.ranges[player].weights)]

    def reach(self, player: int, runouts: list[int], node: int | None) -> NDArray[np.float32]:
        """The rows of the last of these runouts, with the rival's reach as far as this node."""
        self._start(player)
        for street, runout in enumerate(runouts):
            if street:
                self._perform(_schedule([_step(street, _ENTER, runout)]), 0, player, "average")
            end = node if street == len(runouts) - 1 else None
            self._some_nodes(_DESCEND, street, runout, player, 0, end)
        return self.rows(len(runouts) - 1)

    def values_below(self, player: int, street: int, runout: int, node: int | None) -> None:
        """Go on from `reach` until the node's children have their values, or the leaves do."""
        if node is not None:
            self._some_nodes(_DESCEND, street, runout, player, node, None)
        steps = [*self._below(street, runout), *self._way_up(street, runout)[:-1]]
        self._perform(_schedule(steps), 0, player, "average")
        if node is not None:
            self._some_nodes(_ASCEND, street, runout, player, node + 1, None)

    def rows(self, street: int) -> NDArray[np.float32]:
        return self._spaces[0][street].rows

    def entry_rows(self, street: int) -> NDArray[np.int32]:
        return self._bettings[street].entry_rows

    def _start(self, player: int) -> None:
        self._root[:] = self._ranges[1 - player]
        for sums in self._sums:
            sums.fill(0)

    def _steps(self, street: int, runout: int) -> Iterator[tuple[int, int]]:
        yield _step(street, _ENTER, runout)
        yield _step(street, _DESCEND, runout)
        yield from self._below(street, runout)
        yield from self._way_up(street, runout)
        yield _step(street, _LEAVE, runout)

    def _below(self, street: int, runout: int) -> Iterator[tuple[int, int]]:
        for following in self._tree.streets[street + 1 : street + 2]:
            for child in following.after(runout):
                yield from self._steps(street + 1, child)

    def _way_up(self, street: int, runout: int) -> list[tuple[int, int]]:
        phases = _COLLECT, _PAY, _ASCEND
        return [_step(street, phase, runout) for phase in phases if self._has(street, phase)]

    def _has(self, street: int, phase: int) -> bool:
        betting = self._bettings[street]
        needs = {_ENTER: street, _LEAVE: street, _COLLECT: betting.exits, _PAY: betting.stakes.size}
        return bool(needs.get(phase, True))

    def _perform(self, steps: NDArray[np.int32], thread: int, player: int, mode: Mode) -> None:
        self._run(steps, len(steps), self._calls_for(thread, player, mode))

    def _calls_for(self, thread: int, player: int, mode: Mode) -> NDArray[np.int64]:
        """The addresses of the kernel and the arguments for each phase of each street."""
        if (key := (thread, player, mode)) not in self._calls:
            addresses, kept = np.zeros((len(self._bettings), len(_PHASES), 2), np.int64), []
            for street, phase in product(range(len(self._bettings)), _PHASES):
                if self._has(street, phase):
                    kernel, values = self._call(phase, street, *key)
                    kept.append(Arguments(0, *values))
                    addresses[street, phase] = kernel.address, kept[-1].address
            self._calls[key] = addresses, kept
        return self._calls[key][0]

    def _some_nodes(
        self, phase: int, street: int, runout: int, player: int, first: int, end: int | None
    ) -> None:
        kernel, values = self._node_call(phase, street, 0, player, "average", (first, end))
        kernel(runout, *values)

    def _call(
        self, phase: int, at: int, thread: int, player: int, mode: Mode
    ) -> tuple[Kernel, tuple[Any, ...]]:
        """A phase's kernel, and its arguments after the runout."""
        if phase in (_DESCEND, _ASCEND):
            return self._node_call(phase, at, thread, player, mode, (0, None))
        if phase == _PAY:
            return self._leaf_call(at, thread, player)
        street, betting = self._tree.streets[at], self._bettings[at]
        space = self._spaces[thread][at]
        holdings = street.holdings[player ^ (phase == _ENTER)]
        blocks = holdings.width // LANES
        if phase == _COLLECT:
            exits = space.rows, space.sums, space.stride, betting.exits, blocks
            suits = street.symmetries, self._tree.images[player]
            factors = player, street.flips, betting.factors.astype(np.float32)
            return compiled(chance.collect), (*exits, *suits, *factors)
        # The threads share the first street's rows, but each has its own sums.
        outer = self._spaces[0 if phase == _ENTER and at == 1 else thread][at - 1]
        parents = chances = betting.entry_rows  # which are not read, unless the holdings change
        if street.changes and holdings.parents is not None:
            parents = padded(holdings.parents, holdings.width, 0, np.int32)
            chances = padded(holdings.weights, holdings.width, 0, np.float32)
        entries = betting.entry_rows, len(betting.entry_rows)
        link = outer.stride, space.rows, space.stride, *entries, blocks, parents, chances
        if phase == _ENTER:
            return compiled(chance.enter, street.changes), (outer.rows, *link)
        return compiled(chance.leave, street.changes), (outer.sums, *link, street.chances)

    def _node_call(
        self,
        phase: int,
        at: int,
        thread: int,
        player: int,
        mode: Mode,
        span: tuple[int, int | None],
    ) -> tuple[Kernel, tuple[Any, ...]]:
        street, learnt, space = self._tree.streets[at], self._learnt, self._spaces[thread][at]
        nodes, whose = self._bettings[at].nodes, player ^ (phase == _DESCEND)
        first, end = span[0], len(nodes) if span[1] is None else span[1]
        values = (
            *(whose, street.flips, nodes, nodes.shape[1], first, end, space.rows, space.stride),
            *(street.holdings[whose].width // LANES, *learnt.tables[at][whose], learnt.settings),
        )
        actions = nodes.shape[1] - decisions.CHILDREN
        shape = learnt.bits, actions + -actions % 4  # so that most trees share their kernels
        if phase == _DESCEND:
            return compiled(decisions.descend, *shape, mode == "learn"), values
        return compiled(decisions.ascend, *shape, mode), (*values, learnt.locks[at])

    def _leaf_call(self, at: int, thread: int, player: int) -> tuple[Kernel, tuple[Any, ...]]:
        tree, betting, space = self._tree, self._bettings[at], self._spaces[thread][at]
        street, sides = tree.streets[at], (player, 1 - player)
        stakes = (betting.stakes / self.units[player]).astype(np.float32)
        leaves = (
            *(player, street.flips, space.rows[betting.exits :], space.stride, betting.showdowns),
            *(stakes.shape[1], stakes, *(street.holdings[p].width // LANES for p in sides)),
            space.scratch,
        )
        ours, theirs = (tree.leaf_arrays[at][side] for side in sides)
        arrays = ours[0], theirs[0], ours[1], theirs[1]
        if tree.sweeps:
            return compiled(payoffs.sweep), (*leaves, *arrays, ours[2])
        kernel = compiled(payoffs.compare_all, len(tree.config.spot.game.showdown))
        return kernel, (*leaves, *arrays, len(street.holdings[1 - player].masks), street.dealt)


def _step(street: int, phase: int, runout: int) -> tuple[int, int]:
    return street * len(_PHASES) + phase, runout


def _schedule(steps: Iterable[tuple[int, int]]) -> NDArray[np.int32]:
    return np.array([*steps], np.int32).reshape(-1, 2)
