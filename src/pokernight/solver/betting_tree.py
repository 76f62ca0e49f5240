"""The betting of each street as a tree, found by playing every action through the engine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.engine.actions import Call, Check, Fold, Legal, Raise
from pokernight.engine.bet_sizes import ALL_IN, BetSize, BetSizer
from pokernight.engine.betting import Betting
from pokernight.errors import PokerError, quoted, several
from pokernight.odds.array_padding import whole_blocks
from pokernight.odds.kernels.values import LANES
from pokernight.solver.kernels.decisions import CHILDREN
from pokernight.solver.kernels.payoffs import LEAVES_AT_ONCE
from pokernight.solver.spot import Spot
from pokernight.solver.streets import Street
from pokernight.text.language import numeral, tr

MOST_SIZES = 10
_MOST_RAISES, _MOST_IN_A_ROUND, _MOST_NODES = 100, 20_000, 400_000
_LARGEST_SIZE = 1000
_DEEPEST = 10_000  # beyond which the pot is lost in the rounding of an all-in's value

Move: TypeAlias = Fold | Check | Call | Raise
Sizes: TypeAlias = tuple[tuple[BetSize, ...], ...]
SizesLike: TypeAlias = Iterable[BetSize] | Iterable[Iterable[BetSize]]


class BetMenu(NamedTuple):
    """The sizes for each betting round from the spot on. The last list serves any later rounds."""

    bets: Sizes
    raises: Sizes

    def moves(self, betting: Betting, number: int) -> list[Move]:
        """What the player in turn may do in the tree. Nobody folds when a check is free."""
        legal, seat = betting.legal(), betting.waiting[0]
        moves: list[Move] = [Call()] if legal.to_call else [Check()]
        if legal.to_call and not legal.bring_in:
            moves.insert(0, Fold())
        if legal.min_raise_to is None or legal.max_raise_to is None:
            return moves
        to_call = legal.to_call or 0
        most = most_matched(betting)
        called, pot = betting.bets[seat] + to_call, betting.pot + to_call
        sizer = BetSizer(called, pot, legal.min_raise_to, legal.max_raise_to, most)
        by_round = self.bets if betting.level == betting.bring_in else self.raises
        sizes = by_round[min(number, len(by_round) - 1)]
        totals = {sizer.nearest_legal(min(sizer.total(size), most)) for size in sizes}
        return moves + [Raise(total) for total in sorted(totals) if most > betting.level]


def sizes_of(given: SizesLike, what: str) -> Sizes:
    items = several(given, what, "[0.5, 1.0, 'all-in']")
    by_round = items and all(isinstance(item, (list, tuple)) for item in items)
    rounds = tuple(tuple(map(_size, sizes)) for sizes in (items if by_round else [items]))
    if max(map(len, rounds)) > MOST_SIZES:
        raise PokerError(f"{what} can have {MOST_SIZES} sizes at most in a round")
    return rounds


def _size(size: object) -> BetSize:
    if isinstance(size, str) and size == ALL_IN:
        return ALL_IN
    if isinstance(size, Real) and not isinstance(size, bool) and 0 < float(size) <= _LARGEST_SIZE:
        return float(size)
    raise PokerError(
        f"{quoted(size)} is not a bet size: give a part of the pot, such as 0.5, or {ALL_IN!r}"
    )


def after(betting: Betting, move: Move) -> Betting:
    following = betting.copy([])
    following.act(move, betting.legal())
    return following


def most_matched(betting: Betting) -> int:
    """The largest total that the player in turn and some rival can both pay. More comes back."""
    seat, stacks, bets = betting.waiting[0], betting.stacks, betting.bets
    rivals = max([stacks[at] + bets[at] for at in betting.live if at != seat])
    return min(stacks[seat] + bets[seat], rivals)


def check_or_call(legal: Legal) -> Move:
    return Call() if legal.to_call else Check()


def is_open(betting: Betting) -> bool:
    return len(betting.live) > 1 and bool(betting.waiting)


class _Branch(NamedTuple):
    """A decision, or with no children a leaf: a fold by `role`, or the `end` of the round.

    At a leaf, `stake` is half the pot that both have matched.
    """

    role: int
    children: Sequence["_Branch"] = ()
    stake: float = 0
    end: Betting | None = None


class BettingTree(NamedTuple):
    """One street's betting, with an entry for each way in which the street before can end.

    Role 0 is the first player, except in runouts that are *flipped*, where the cards showing make
    the other one open. The rows are the exits, then the showdowns, and then the folds.
    """

    nodes: NDArray[np.int32]  # as the kernels read them, parents before children
    next_nodes: NDArray[np.int32]  # by node and action, or -1 for a leaf
    entry_rows: NDArray[np.int32]
    entry_nodes: NDArray[np.int32]
    exits: int
    showdowns: int
    factors: NDArray[np.float64]  # by role and exit, for the values that come back to it
    stakes: NDArray[np.float64]  # by role and leaf, after the exits
    actions: tuple[int, int]  # how many each role has in all

    @property
    def rows(self) -> int:
        return self.exits + int(self.stakes.shape[1])


def betting_trees(
    spot: Spot, streets: list[Street], menu: BetMenu, carries_folds: bool = False
) -> list[BettingTree]:
    """With `carries_folds`, a fold is an exit that goes on to win one chip in the last street.

    In a sample, some holdings fit more runouts than others. A fold must then count once for each
    runout, as a showdown does, or the two would not be worth their chips.
    """
    root = spot.betting()
    if not any(street.bet is not None for street in streets) or not root.able:
        raise PokerError(tr("there is nothing to decide: the forced bets put both players all in"))
    if min(root.stacks[seat] for seat in spot.seats) > _DEEPEST * root.pot:
        raise PokerError(
            tr("the stacks can be {most} times the pot at most", most=numeral(_DEEPEST))
        )
    dead = root.pot - sum(root.paid[seat] for seat in spot.seats)
    trees: list[BettingTree] = []
    entries: list[Betting | None] = [root]
    number = 0
    for street in streets:
        # Lines that leave the same chips have the same betting to come.
        branches = {0: _Branch(role=-1, stake=1)}  # for the folds that are carried
        for betting in entries:
            if betting and betting.pot not in branches:
                opened = betting.copy([])
                if street.bet is not None and (trees or spot.opener is None):
                    spot.open_round(opened, street.bet, opened.live[0])
                grower = _Grower(spot, menu, number, dead, closes=street.bet is not None)
                branches[betting.pot] = grower.branch(opened, 0)
        pots = [betting.pot if betting else 0 for betting in entries]
        if sum(_count(branches[pot]) * times for pot, times in Counter(pots).items()) > _MOST_NODES:
            raise _too_large(tr("{most} lines of betting in one street", most=numeral(_MOST_NODES)))
        tree, entries = _flattened(
            [branches[pot] for pot in pots], street is streets[-1], carries_folds
        )
        trees.append(tree)
        number += street.bet is not None
    return trees


def without_betting(streets: int) -> list[BettingTree]:
    """Two entries a street: one ends in a showdown for one chip, and the other wins a chip."""
    none, both = np.zeros((0, CHILDREN + 2), np.int32), np.arange(2, dtype=np.int32)
    passing = BettingTree(
        none, none, both, both * 0 - 1, 2, 0, np.ones((2, 2)), np.zeros((2, 0)), (0, 0)
    )
    stakes = np.zeros((2, LANES))
    stakes[:, [0, LEAVES_AT_ONCE]] = 1
    last = passing._replace(
        entry_rows=both * LEAVES_AT_ONCE, exits=0, showdowns=LEAVES_AT_ONCE, stakes=stakes
    )
    return [*[passing] * (streets - 1), last]


class _Grower:
    def __init__(self, spot: Spot, menu: BetMenu, number: int, dead: int, closes: bool) -> None:
        self._seats, self._menu, self._number, self._dead = spot.seats, menu, number, dead
        self._closes, self._grown = closes, 0

    def branch(self, betting: Betting, depth: int) -> _Branch:
        self._grown += 1
        if depth > _MOST_RAISES or self._grown > _MOST_IN_A_ROUND:
            raise _too_large(
                tr(
                    "{most} raises, or {other_most} lines, in a round",
                    most=_MOST_RAISES,
                    other_most=numeral(_MOST_IN_A_ROUND),
                )
            )
        if is_open(betting):
            moves = self._menu.moves(betting, self._number)
            children = [self.branch(after(betting, move), depth + 1) for move in moves]
            role = self._seats.index(betting.waiting[0])
            return _Branch(role, children) if children[1:] else children[0]
        stake = min(betting.paid[seat] for seat in self._seats) + self._dead / 2
        if len(betting.live) == 1:
            return _Branch(1 - self._seats.index(betting.live[0]), stake=stake)
        if self._closes:
            betting.close_round()
        return _Branch(0, stake=stake, end=betting)


def _count(branch: _Branch) -> int:
    return 1 + sum(map(_count, branch.children))


def _too_large(what: str) -> PokerError:
    return PokerError(
        tr("the betting tree has more than {what}: use fewer or larger sizes", what=what)
    )


def _flattened(
    entries: list[_Branch], last: bool, carries_folds: bool
) -> tuple[BettingTree, list[Betting | None]]:
    leaves: list[_Branch] = []
    nodes: list[tuple[int, int, list[tuple[int, int]]]] = []
    actions = [0, 0]

    def add(branch: _Branch) -> tuple[int, int]:
        """The numbers of its first leaf, and of its node."""
        if not branch.children:
            leaves.append(branch)
            return len(leaves) - 1, -1
        number = len(nodes)
        children: list[tuple[int, int]] = []
        nodes.append((branch.role, actions[branch.role], children))
        actions[branch.role] += len(branch.children)
        children += map(add, branch.children)
        return children[0][0], number

    starts = np.array([add(entry) for entry in entries], np.int32)
    ends = np.array([leaf.end is not None or (carries_folds and not last) for leaf in leaves])
    count = int(ends.sum())
    exits, showdowns = (0, count + -count % LEAVES_AT_ONCE) if last else (count, 0)
    rows = np.where(ends, ends.cumsum(), exits + showdowns + (~ends).cumsum()) - 1
    terminals = showdowns + len(leaves) - count
    stakes = np.zeros((2, exits + whole_blocks(terminals)))
    stakes[:, rows] = [[_won(leaf, role, last) for leaf in leaves] for role in (0, 1)]
    most = max([2, *(len(children) for _, _, children in nodes)])
    table = np.zeros((len(nodes), CHILDREN + most), np.int32)
    next_nodes = np.full((len(nodes), most), -1, np.int32)
    for number, (role, offset, children) in enumerate(nodes):
        firsts, next_nodes[number, : len(children)] = zip(*children, strict=True)
        table[number, : CHILDREN + len(children)] = role, len(children), offset, *rows[[*firsts]]
    tree = BettingTree(
        table,
        next_nodes,
        rows[starts[:, 0]].astype(np.int32),
        starts[:, 1].copy(),
        exits,
        showdowns,
        stakes[:, :exits].copy(),
        stakes[:, exits:].copy(),
        (actions[0], actions[1]),
    )
    return tree, [leaf.end for leaf, goes_on in zip(leaves, ends, strict=True) if goes_on]


def _won(leaf: _Branch, role: int, last: bool) -> float:
    if leaf.end:
        return leaf.stake if last else 1
    return -leaf.stake if leaf.role == role else leaf.stake
