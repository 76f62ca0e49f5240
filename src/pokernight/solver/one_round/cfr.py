"""Solving a round's tree, and reading a node's strategy and values."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_padding import aligned_zeros
from pokernight.odds.kernels.compiler import compiled
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import Weights
from pokernight.solver.kernels import one_round
from pokernight.solver.one_round.buckets import Buckets, SeatBuckets
from pokernight.solver.one_round.heads_up_tree import COMING_IN, LATER, MATRICES, STAYING_OUT
from pokernight.solver.one_round.tree import Decision, Node, RoundTree

# As in the full solver, and tuned in the same way, but for a hundred iterations or so.
_REGRET_POWER, _REGRET_DELAY, _AVERAGE_POWER = 1.65, 2, 5
_MOST_GROWTH = 0.42  # in a whole range: about Omaha's before the flop
_LEAST_COVERED = 1000 * one_round.NEGLIGIBLE

#: By move and bucket, how often a player makes a move whatever it is worth. None is never.
Habits: TypeAlias = Callable[[Decision], Weights | None]
Floats: TypeAlias = NDArray[np.float32]


class Strategy(NamedTuple):
    """By move and bucket. `played` counts the player's habits, and `free` leaves them out.

    `values` are in chips, beyond what folding at the tree's root is worth.
    """

    played: Weights
    free: Weights
    values: Weights


class Doubt(NamedTuple):
    """By bucket, holdings that a seat shouldn't have but may: their `weights` beside its range.

    Each comes into the round only if it can win more than its `limits` in chips. So a strategy
    can't rest on the rival's having no bluffs, or no traps, unless it would be right even so.
    """

    seat: int
    weights: Weights
    limits: Weights


class RoundSolution:
    """`ranges` has each seat's weight in each bucket, and `at_root` adds to the root's habits."""

    def __init__(
        self,
        tree: RoundTree,
        buckets: Buckets,
        ranges: Mapping[int, Weights],
        iterations: int,
        habits: Habits | None = None,
        at_root: Weights | None = None,
        doubt: Doubt | None = None,
    ) -> None:
        self.tree, self._buckets = tree, buckets
        players, blocks = len(tree.seats), buckets.count // LANES
        tables = tree.tables(blocks)
        rows = len(tables.owners)
        memory = aligned_zeros((6, rows, buckets.count), np.float32)
        reach, _, regrets, average, habitual, _ = memory  # in the order that the kernel takes them
        reach[:players] = [ranges[seat] / ranges[seat].sum() for seat in tree.seats]
        for decision, firsts in tree.rows_of.items():
            if habits and (often := habits(decision)) is not None:
                places = np.add.outer(firsts, np.arange(len(often)))
                habitual[places, : often.shape[1]] = often
        if at_root is not None:
            root = habitual[tree.root.row : tree.root.row + len(at_root)]
            root[:] = root * (1 - at_root.sum(axis=0)) + at_root
        if not tree.crowd:
            habitual[[*COMING_IN]] = 1
        if doubt:
            player = tree.seats.index(doubt.seat)
            whole = reach[player] + doubt.weights
            habitual[COMING_IN[player]] = reach[player] / np.maximum(whole, one_round.TINY)
            reach[player] = whole
        stamps = np.zeros(rows, np.int32)
        arguments = (
            *(players, blocks, *tables[:4], tables.leaves.shape[1], *tables[4:], stamps),
            *(*memory, np.ones((rows, LANES), np.float32), _matrices(tree, buckets, doubt)),
            np.array([_prospects(buckets.of[at]) for at in tree.seats], np.float32),
            aligned_zeros((tree.balanced + 1, players, 2, LANES), np.float32),
        )
        kernel = compiled(one_round.iterate, tree.crowd)
        kernel(*arguments, _schedule(iterations), iterations + 1)
        # Once more with the average strategy and no learning, which leaves its values. Balanced
        # pots need a pass before that, to find that strategy's claims.
        regrets[:], stamps[:] = average, 0
        passes = 2 + bool(tree.balanced)
        kernel(*arguments, np.array([[1, 0, 0]] * passes, np.float32), passes)
        own = [
            first + at
            for decision, firsts in tree.rows_of.items()
            for first in firsts
            for at in range(len(decision.sizes) * (not decision.later))
        ]
        self._kept = {row: at for at, row in enumerate([*tree.root.rows, *own])}
        self._reach, self._values, _, self._average, self._habits, _ = memory[:, [*self._kept]]

    def covers(self, node: Node) -> bool:
        """A crowd's kernel skips the ends that the rivals all but never play to. So it has no
        values for a node that is rare enough, even if each move on the way to it is common."""
        rivals = zip(self.tree.seats, node.rows, strict=True)
        masses = [
            self._reach[self._kept[row]].sum() for at, row in rivals if at != node.decision.seat
        ]
        return not self.tree.crowd or bool(np.prod(masses, dtype=float) > _LEAST_COVERED)

    def at(self, node: Node) -> Strategy:
        first, seats, seat = self._kept[node.row], self.tree.seats, node.decision.seat
        rows = slice(first, first + len(node.moves))
        if len(node.moves) == 1:
            always = np.ones((1, self._buckets.count))
            return Strategy(always, always, 0 * always)
        free = self._average[rows].astype(float) + one_round.TINY
        free /= free.sum(axis=0)
        played = free * (1 - self._habits[rows].sum(axis=0)) + self._habits[rows]
        met = np.ones(self._buckets.count)
        for rival, row in zip(seats, node.rows, strict=True):
            if rival != seat:
                reach = self._reach[self._kept[row]]
                met *= reach.sum() if self.tree.crowd else self._buckets.meets[seat, rival] @ reach
        return Strategy(played, free, self._values[rows] * self.tree.pot / (met + one_round.TINY))


def _prospects(own: SeatBuckets) -> tuple[Weights, Weights]:
    """Each bucket's potential and growth. A hand gains from later betting by growing more than
    others do, so where all grow a lot that is scaled down, or all would expect to win."""
    growth = own.strength.growth
    return own.strength.potential, growth / max(1, float(growth @ own.masses) / _MOST_GROWTH)


def _matrices(tree: RoundTree, buckets: Buckets, doubt: Doubt | None) -> Floats:
    """Each in a square of the same size, by block of rows, column and lane."""
    seats, size = tree.seats, buckets.count
    shape = len(seats), len(seats) if tree.crowd else MATRICES, size // LANES, size, LANES
    matrices = aligned_zeros(shape, np.float32)

    def put(player: int, numbers: int | slice, tables: Weights) -> None:
        *count, rows, columns = tables.shape
        blocks = tables.reshape(*count, rows // LANES, LANES, columns).mT
        matrices[player, numbers, : rows // LANES, :columns] = blocks

    for (player, seat), (other, rival) in permutations(enumerate(seats), 2):
        meets, parts = buckets.meets[seat, rival], buckets.parts[seat, rival]
        if tree.crowd:
            put(player, other, parts)
            continue
        put(player, slice(2), np.array([meets, meets * parts]))
        if doubt and doubt.seat == seat:
            put(player, STAYING_OUT, meets * doubt.limits[:, None] / tree.pot)
        if later := buckets.later.get((seat, rival)):
            # A class's chance is counted once, for the player whose value it is.
            chances = (buckets.of[seat].masses @ later.deals).sum(axis=1)[:, None, None] + 1e-9
            tables = later.meets, later.meets * later.parts, later.deals, later.deals.mT / chances
            for number, table in enumerate(tables, LATER):
                put(player, slice(number, None, len(tables)), table)
    return matrices


@cache
def _schedule(iterations: int) -> Floats:
    done = np.arange(iterations + 1.0)
    grown = done**_REGRET_POWER
    discounts = np.maximum(0.5, grown / (grown + _REGRET_DELAY))
    columns = discounts, np.ones_like(done), (done / iterations) ** _AVERAGE_POWER
    return np.ascontiguousarray(np.transpose(columns), np.float32)
