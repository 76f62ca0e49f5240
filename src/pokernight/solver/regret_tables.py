"""What the solver learns: the regrets and the average strategy at every node."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_padding import aligned_zeros, padded
from pokernight.odds.kernels.values import LANES
from pokernight.solver.game_tree import GameTree, StreetTree
from pokernight.solver.kernels import decisions


class Tables(NamedTuple):
    """One player's regrets and average strategy in one street. `starts` is in blocks, by runout."""

    starts: NDArray[np.int64]
    regrets: NDArray[Any]
    average: NDArray[Any]

    @classmethod
    def of(cls, street: StreetTree, player: int, bits: int) -> "Tables":
        sizes = street.table_sizes(player) // LANES
        kind = np.float32 if bits == 32 else np.float16
        regrets, average = (aligned_zeros((int(sizes.sum()), LANES), kind) for _ in range(2))
        return cls(sizes.cumsum() - sizes, regrets, average)


class Strategies:
    """What has been learnt so far, by street and player, and which nodes are locked."""

    def __init__(self, tree: GameTree, bits: int) -> None:
        self.bits = bits
        self.tables = [[Tables.of(street, p, bits) for p in (0, 1)] for street in tree.streets]
        self.locks = [
            np.zeros((len(street.runouts), len(street.betting.nodes)), np.uint8)
            for street in tree.streets
        ]
        self.settings = np.zeros(4, np.float32)  # the discounts, which change with each iteration
        self._tree = tree

    def at(self, street: int, runout: int, node: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """A node's regrets and its average, in place, by block, action and lane."""
        tree = self._tree.streets[street]
        role, actions, offset = tree.betting.nodes[node, : decisions.CHILDREN].tolist()
        player = role ^ int(tree.flips[runout])
        tables, blocks = self.tables[street][player], tree.holdings[player].width // LANES
        start = tables.starts[runout] + offset * blocks
        regrets, average = (table[start : start + actions * blocks] for table in tables[1:])
        return regrets.reshape(blocks, actions, LANES), average.reshape(blocks, actions, LANES)

    def frequencies(self, street: int, runout: int, node: int) -> NDArray[np.float64]:
        """The average strategy at a node, by action and holding."""
        average = self.at(street, runout, node)[1].transpose(1, 0, 2).astype(np.float64)
        weights = average.reshape(len(average), -1).clip(min=decisions.TINY)
        return np.asarray(weights / weights.sum(axis=0))

    def lock(self, street: int, runout: int, node: int, frequencies: NDArray[np.float64]) -> None:
        for table in self.at(street, runout, node):
            blocks, actions, _ = table.shape
            scaled = padded(frequencies * decisions.LARGEST_VALUE, blocks * LANES, 0)
            table[:] = scaled.reshape(actions, blocks, LANES).transpose(1, 0, 2)
        self.locks[street][runout, node] = 1
