"""The numbers at one place in a solved tree, worked out again from the average strategy."""

import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.masks import Masks, Weights
from pokernight.solver.cfr import Solver
from pokernight.solver.kernels.decisions import ACTIONS, CHILDREN, ROLE
from pokernight.solver.position import Position

_NEGLIGIBLE = 1e-25
# Of the rival's range. The value of a holding that blocks all but so little is lost in rounding.
_LEAST_MET = 1e-4


class NodeValues(NamedTuple):
    """One player's numbers, by holding. `values` has a row for each action, if they are to act.

    Where a holding can meet none of the rival's, its values are not numbers.
    """

    equity: Weights
    ev: Weights
    values: NDArray[np.float64]


class Evaluator:
    """It gives its arrays in the order of `masks`, whatever suits the tree has used instead."""

    def __init__(self, solver: Solver) -> None:
        self._tree, self._learnt, self._traversal = solver.tree, solver.learnt, solver.traversal
        self._solver = solver
        self._lock = threading.Lock()  # the traversals have one set of rows each

    def masks(self, at: Position, player: int) -> Masks:
        return self._tree.streets[at.street].holdings[player].masks

    def possible(self, at: Position, player: int) -> NDArray[np.bool_]:
        """Which holdings have none of the cards that have been turned up since the spot."""
        dealt = self._tree.streets[at.street].dealt[at.runouts[-1]]
        return np.asarray(self.masks(at, player)[self._places(at, player)] & dealt == 0)

    def frequencies(self, at: Position, player: int) -> NDArray[np.float64]:
        """By action and holding, for the player to act."""
        if at.node is None or len(at.moves()) < 2:
            return np.ones((1, len(self.masks(at, player))))
        table = self._learnt.frequencies(at.street, at.runouts[-1], at.node)
        return table[:, self._places(at, player)]

    def reach(self, at: Position, player: int) -> Weights:
        """The player's range as it stands here."""
        with self._lock:
            row = self._traversal.reach(1 - player, [*at.runouts], at.node)[at.row]
            reach = row[self._places(at, player)].astype(np.float64)
        return np.where(self.possible(at, player) & (reach > _NEGLIGIBLE), reach, 0)

    def values(self, at: Position, player: int, rivals: Weights) -> NodeValues:
        """`rivals` is the weight of the rival's range that each holding can meet."""
        street, runout, places = at.street, at.runouts[-1], self._places(at, player)
        nodes, flipped = self._tree.streets[street].betting.nodes, self._tree.streets[street].flips
        with self._lock:
            rows = self._traversal.reach(player, [*at.runouts], at.node)
            reach = rows[at.row, : len(self.masks(at, 1 - player))].astype(np.float64)
            lead, met = self._solver.showdowns(player, street, runout, reach)[:, places]
            self._traversal.values_below(player, street, runout, at.node)
            below = [at.row]
            if at.node is not None:
                below = nodes[at.node, CHILDREN:][: nodes[at.node, ACTIONS]].tolist()
            values = rows[below][:, places].astype(np.float64)
        equity = (0.5 + lead / 2 / np.where(met > 0, met, np.inf)).clip(0, 1)
        total = values.sum(axis=0)
        if at.node is not None and nodes[at.node, ROLE] ^ flipped[runout] == player:
            frequencies = self._learnt.frequencies(street, runout, at.node)[:, places]
            total = (values * frequencies).sum(axis=0)
        if at.player != player or len(at.moves()) < 2:
            values = total[None]
        own = self._tree.config.spot.even_share(at.betting, player)
        scale = self._traversal.units[player] / np.where(rivals > 0, rivals, np.nan)
        return NodeValues(equity, total * scale + own, values * scale + own)

    def rivals(self, at: Position, player: int, reach: Weights) -> Weights:
        """For each holding, how much of the rival's `reach` it can meet from here on."""
        ours, theirs = (self._places(at, p) for p in (player, 1 - player))
        with self._lock:
            in_tree = reach[theirs.argsort()]
            met = self._solver.meetings(player, at.street, at.runouts[-1], in_tree)[ours]
        return np.where(met > _LEAST_MET * reach.sum(), met, 0)

    def _places(self, at: Position, player: int) -> NDArray[np.intp]:
        count = len(self.masks(at, player))
        if not at.order:
            return np.arange(count)
        return self._tree.images[player][at.order, :count].astype(np.intp)
