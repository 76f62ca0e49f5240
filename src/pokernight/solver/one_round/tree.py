"""One betting round as a tree, found by playing the menu's moves through the engine."""

from abc import ABC, abstractmethod
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.engine.actions import Fold, Raise
from pokernight.engine.betting import Betting
from pokernight.odds.masks import Weights
from pokernight.solver.betting_tree import Move, after, is_open
from pokernight.solver.kernels.one_round import BLOCKS, LEAF_BLOCKS
from pokernight.solver.one_round.later_rounds import CLASSES
from pokernight.solver.one_round.menu import Line, Menu, Terms, most_called
from pokernight.solver.one_round.payoffs import Worth, final_stacks, folded

#: In `Decision.sizes`. A bet or a raise is its part of the pot.
FOLD, STAY = -1.0, 0.0
#: A player's matrices come in twos: for the round's leaves, for staying out of it, and then for
#: each class of the later round, for its leaves and for the deal that leads to it.
STAYING_OUT, LATER = 2, 4
MATRICES = LATER + 4 * CLASSES
#: Heads-up, each player's row for coming into the round. The next is for staying out.
COMING_IN = 2, 4

_LATER_BET, _LATER_BETS, _LATER_RAISE = 0.75, 2.0, 0.8  # of the pot; the second is for several
_LATER_PRICE = 0.3
_HALF_DEPTH = 1.5  # pots still to be bet, at which they have half of their full effect
_ALL_BLOCKS = 0  # the round's own number of blocks, which the tree doesn't know

#: Each player's latest row.
_Rows: TypeAlias = tuple[int, ...]


class Decision(NamedTuple):
    """What nodes have in common, as far as a player's habits go. `later` is in the rounds to come.

    `price` is a call as a part of the pot that it would make, and `sizes` has one for each move.
    """

    seat: int
    later: bool
    raises: int
    price: float
    sizes: tuple[float, ...]
    given: bool = False  # whether its raise is one that the player has really made


class Node(NamedTuple):
    """`row` is the first move's. A node that isn't `complete` lacks moves that its player wants."""

    decision: Decision
    moves: list[Move]
    children: "list[Node | None]"
    row: int
    rows: _Rows
    complete: bool


class Tables(NamedTuple):
    """The nodes and the leaves as the kernel reads them, a player's together."""

    node_starts: NDArray[np.int64]
    nodes: NDArray[np.int32]
    leaf_starts: NDArray[np.int64]
    leaves: NDArray[np.int32]
    payoffs: NDArray[np.float32]
    owners: NDArray[np.int32]


class RoundTree(ABC):
    """A *player* is a place in `seats`. The root offers `move`, and no other size of raise."""

    def __init__(self, betting: Betting, terms: Terms, line: Line, move: Move | None) -> None:
        self.seats, self.pot = betting.live[:], max(1, betting.pot)
        self.worth, self._terms = Worth(betting, terms.prizes), terms
        self._menu, self._owners = Menu(betting, terms), [*range(len(self.seats))]
        self._nodes: list[list[tuple[int, ...]]] = [[] for _ in self.seats]
        #: The first row of each node that has a choice.
        self.rows_of: dict[Decision, list[int]] = defaultdict(list)
        root = self._grow(betting, line, self._first_rows(), move)
        assert root
        self.root = root
        leaves, payoffs, counts = self._leaves()
        self._tables = Tables(
            np.cumsum([0, *map(len, self._nodes)]),
            np.array([node for nodes in self._nodes for node in nodes], np.int32).reshape(-1, 5),
            np.cumsum([0, *counts]),
            leaves.astype(np.int32),
            payoffs.astype(np.float32),
            np.array(self._owners, np.int32),
        )
        del self._nodes

    @property
    def crowd(self) -> bool:
        return isinstance(self, CrowdTree)

    def tables(self, blocks: int) -> Tables:
        nodes, leaves = self._tables.nodes.copy(), self._tables.leaves.copy()
        for column in [nodes[:, BLOCKS]] + ([] if self.crowd else [leaves[:, LEAF_BLOCKS]]):
            column[column == _ALL_BLOCKS] = blocks
        return self._tables._replace(nodes=nodes, leaves=leaves)

    def _grow(
        self, betting: Betting, line: Line, rows: _Rows, given: Move | None = None
    ) -> Node | None:
        if not is_open(betting):
            self._end(betting, rows)
            return None
        seat, (moves, complete) = betting.waiting[0], self._menu.moves(betting, line)
        if isinstance(given, Raise):
            moves = [move for move in moves if not isinstance(move, Raise)] + [given]
        elif given and given not in moves:
            moves.insert(0 if isinstance(given, Fold) else int(Fold() in moves), given)
        decision, player = decision_at(betting, line, moves), self.seats.index(seat)
        decision = decision._replace(given=isinstance(given, Raise))
        row, children = self._add(player, decision, rows, _ALL_BLOCKS), []
        for at, move in enumerate(moves):
            following = (*rows[:player], row + at, *rows[player + 1 :])
            if isinstance(move, Fold):
                self._fold(betting, player, following)
            grown = line.after(seat, move, self._menu.crowd)
            if move == given:  # what has already happened takes none of the room
                grown = grown._replace(grown=line.grown)
            children.append(self._grow(after(betting, move), grown, following))
        return Node(decision, moves, children, row, rows, complete)

    def _add(self, player: int, decision: Decision, rows: _Rows, blocks: int) -> int:
        """A node, by the row of its first move. With only one move, the player's row stays."""
        count, row = len(decision.sizes), len(self._owners)
        if count == 1:
            return rows[player]
        self._owners += [player] * count
        self._nodes[player].append((rows[player], row, count, blocks, 0))
        self.rows_of[decision].append(row)
        return row

    def _first_rows(self) -> _Rows:
        return tuple(self._owners)

    @abstractmethod
    def _fold(self, betting: Betting, player: int, rows: _Rows) -> None: ...

    @abstractmethod
    def _end(self, betting: Betting, rows: _Rows) -> None: ...

    @abstractmethod
    def _leaves(self) -> tuple[NDArray[np.int64], Weights, list[int]]:
        """The leaves, their payoffs in pots, and how many each player has."""


class _Ahead(NamedTuple):
    """The round that stands for all that are to come. `base` is the first player's stack on winning
    and on losing if nobody bets in it, and its bet and then its raise go to the `totals`."""

    matrix: int
    base: tuple[int, int]
    totals: tuple[float, ...]


class HeadsUpTree(RoundTree):
    """Each end of the round pays its equity, and is followed by a model of the rounds to come.

    Their leaves pay only what the betting adds to that equity or takes from it, so that the model's
    coarseness costs little.
    """

    def __init__(self, betting: Betting, terms: Terms, line: Line, move: Move | None) -> None:
        self._others, self._fixed = betting.stacks[:], betting.fixed_limit
        self._chips = betting.pot + sum(betting.stacks[seat] for seat in betting.live)
        # The two rows and the matrix; then the first player's stack on winning and on losing, both
        # at this leaf and at the end of the round.
        self._ends: list[tuple[float, ...]] = []
        super().__init__(betting, terms, line, move)

    def _first_rows(self) -> _Rows:
        """Before the root, each player's holdings come into the round, or stay out of it."""
        for player in (0, 1):
            self._nodes[player].append((player, len(self._owners), 2, _ALL_BLOCKS, 0))
            self._owners += [player] * 2
        return COMING_IN

    def _fold(self, betting: Betting, player: int, rows: _Rows) -> None:
        """It ends the hand."""

    def _end(self, betting: Betting, rows: _Rows) -> None:
        first, later = self.seats[0], self._terms.later
        won, lost = (
            final_stacks(betting, way)[first] for way in (betting.live, betting.live[::-1])
        )
        self._ends.append((*rows, 0, won, lost, 0, 0))
        if len(betting.able) < 2 or not later:
            return
        if self._fixed:
            bet, again = float(sum(later)), float(sum(later) + later[-1])
        else:
            bet = max(later[0], (won - lost) * (_LATER_BETS if later[1:] else _LATER_BET))
            again = bet + _LATER_RAISE * (won - lost + 2 * bet)
        totals = 0.0, *sorted({min(total, lost, self._chips - won) for total in (bet, again)})
        for matrix in range(LATER, MATRICES, 4):
            dealt = len(self._owners), len(self._owners) + 1
            self._owners += [0, 1]
            for player in (0, 1):
                node = rows[player], dealt[player], 1, _ALL_BLOCKS, player * MATRICES + matrix + 2
                self._nodes[player].append(node)
            self._bet(_Ahead(matrix, (won, lost), totals), 0, dealt, 0)

    def _bet(self, ahead: _Ahead, player: int, rows: _Rows, raises: int) -> None:
        matrix, (won, lost), totals = ahead
        level, own = totals[raises], totals[max(0, raises - 1)]
        pot = won - lost + 2 * level
        # For habits, a bet that stands for several is of the usual size.
        sizes = (*[FOLD] * bool(raises), STAY, *[1.0] * (raises + 1 < len(totals)))
        price = min(_price(level - own, pot), _LATER_PRICE)
        decision = Decision(self.seats[player], True, raises, price, sizes)
        for row, size in enumerate(sizes, self._add(player, decision, rows, 1)):
            following = (rows[0], row) if player else (row, rows[1])
            if size == FOLD:
                stack = won + own if player else lost - own
                self._ends.append((*following, matrix, stack, stack, won, lost))
            elif size != STAY or not (raises or player):
                self._bet(ahead, 1 - player, following, raises + bool(size))
            elif raises:
                self._ends.append((*following, matrix, won + level, lost - level, won, lost))

    def _leaves(self) -> tuple[NDArray[np.int64], Weights, list[int]]:
        ends, leaves, payoffs = np.array(self._ends), [], []
        rows, matrices = ends[:, :2].astype(np.int64), ends[:, 2].astype(np.int64)
        chips, places = np.unique(ends[:, 3:], return_inverse=True)
        stacks = np.tile(np.array(self._others, float), (len(chips), 1))
        stacks[:, self.seats] = np.transpose([chips, self._chips - chips])
        worths, later = self.worth.of(stacks) / self.pot, matrices > 0
        for player, seat in enumerate(self.seats):
            worth, own = worths[places.reshape(-1, 4), seat], player * MATRICES
            won, lost = (worth[:, :2] - worth[:, 2:] * later[:, None]).T[:: 1 - 2 * player]
            leaves += [np.transpose([rows[:, player], rows[:, 1 - player], later, own + matrices])]
            payoffs += [np.transpose([lost, won - lost, 0 * won, 0 * won])]
            leaves += [
                np.array([[COMING_IN[player] + 1, 1 - player, _ALL_BLOCKS, own + STAYING_OUT]])
            ]
            payoffs += [np.array([[1, 0, 0, 0]])]
        del self._ends
        return np.vstack(leaves).copy(), np.vstack(payoffs).copy(), [len(ends) + 1] * 2


class CrowdTree(RoundTree):
    """For any number of players, whose rounds to come are only a formula in the kernel."""

    def __init__(self, betting: Betting, terms: Terms, line: Line, move: Move | None) -> None:
        self._stacks: dict[tuple[int, ...], int] = {}  # the number of each result
        self._rows: list[list[tuple[int, ...]]] = [[] for _ in betting.live]
        # A leaf pays its first result, and for winning, its second less its third.
        self._results: list[list[tuple[int, int, int, float, float]]] = [[] for _ in betting.live]
        super().__init__(betting, terms, line, move)

    def _fold(self, betting: Betting, player: int, rows: _Rows) -> None:
        result = self._number(folded(betting, self.seats[player]))
        self._leaf(player, rows, [], (result, result, result, 0, 0))

    def _end(self, betting: Betting, rows: _Rows) -> None:
        live, paid = betting.live, betting.paid
        for place, seat in enumerate(live):
            player = self.seats.index(seat)
            rivals = sorted((other for other in live if other != seat), key=paid.__getitem__)
            stakes = [min(paid[rival], paid[seat]) for rival in rivals]
            # A pot at a time: the rivals before its cut are all in for less, and aren't in it.
            cuts = [at for at, stake in enumerate(stakes) if not at or stake > stakes[at - 1]]
            results = [
                self._number(final_stacks(betting, [*rivals[:cut], seat, *rivals[cut:]]))
                for cut in (*cuts, len(rivals))
            ]
            if not rivals:
                self._leaf(player, rows, [], (results[0], results[0], results[0], 0, 0))
                return
            position = (2 * place / len(rivals) - 1) * self._terms.by_position
            for at, cut in enumerate(cuts):
                last = cut == cuts[-1]
                depth = depth_for(betting, self._terms, seat, rivals) if last else 0
                payoff = results[-1] if last else -1, results[at], results[at + 1], depth, position
                self._leaf(player, rows, rivals[cut:], payoff)

    def _number(self, stacks: list[int]) -> int:
        return self._stacks.setdefault(tuple(stacks), len(self._stacks))

    def _leaf(
        self, player: int, rows: _Rows, rivals: list[int], paid: tuple[int, int, int, float, float]
    ) -> None:
        inside = [rows[self.seats.index(rival)] for rival in rivals]
        rest = [row for row in rows if row != rows[player] and row not in inside]
        self._rows[player].append((rows[player], len(inside), *inside, *rest))
        self._results[player].append(paid)

    def _leaves(self) -> tuple[NDArray[np.int64], Weights, list[int]]:
        payoffs, worths = [], self.worth.of([*self._stacks]) / self.pot
        for seat, results in zip(self.seats, self._results, strict=True):
            table = np.array(results)
            base, won, lost = np.append(worths[:, seat], 0)[table[:, :3].astype(np.intp)].T
            payoffs.append(np.transpose([base, won - lost, table[:, 3], table[:, 4]]))
        leaves, counts = [leaf for rows in self._rows for leaf in rows], [*map(len, self._rows)]
        del self._rows, self._results, self._stacks
        return np.array(leaves), np.vstack(payoffs).copy(), counts


def depth_for(betting: Betting, terms: Terms, seat: int, rivals: list[int]) -> float:
    """From 0 to 1, how much the betting that is still to come matters to this seat."""
    pot = max(1, betting.pot)
    to_bet = sum(terms.later) if betting.fixed_limit else pot * (3 ** len(terms.later) - 1) / 2
    pots = min(to_bet, betting.stacks[seat], max([betting.stacks[at] for at in rivals])) / pot
    return pots / (pots + _HALF_DEPTH)


def decision_at(betting: Betting, line: Line, moves: list[Move]) -> Decision:
    seat, reach = betting.waiting[0], most_called(betting)
    to_call = max(0, min(betting.level, reach) - betting.bets[seat])
    pot = betting.pot + to_call - sum([bet - reach for bet in betting.bets if bet > reach])
    sizes = [
        _size(min(move.to, reach) - betting.level, pot, betting.fixed_limit)
        if isinstance(move, Raise)
        else (FOLD if isinstance(move, Fold) else STAY)
        for move in moves
    ]
    return Decision(seat, False, min(line.raises, 2), _price(to_call, pot), tuple(sizes))


# Prices and sizes are rounded, so that many nodes have the same decision.


def _price(to_call: float, pot: float) -> float:
    return round(20 * to_call / max(1, pot)) / 20


def _size(rise: float, pot: float, fixed_limit: bool) -> float:
    return 1.0 if fixed_limit else min(max(round(4 * rise / max(1, pot)), 1), 12) / 4


class _Root:
    """A betting that can be a cache's key."""

    def __init__(self, betting: Betting) -> None:
        self.betting = betting
        fields = (value for name, value in vars(betting).items() if name != "log")
        self._key = tuple(tuple(field) if isinstance(field, list) else field for field in fields)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Root) and self._key == other._key


def tree_for(betting: Betting, terms: Terms, line: Line, move: Move | None = None) -> RoundTree:
    return _cached(_Root(betting), terms, line._replace(grown=0), move)


@lru_cache(maxsize=128)
def _cached(root: _Root, terms: Terms, line: Line, move: Move | None) -> RoundTree:
    kind = HeadsUpTree if len(root.betting.live) == 2 and terms.modelled else CrowdTree
    return kind(root.betting, terms, line, move)
