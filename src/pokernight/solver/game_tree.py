"""The whole tree of a spot: for each street its betting, its runouts and the players' holdings."""

from functools import cached_property
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokernight.errors import PokerError
from pokernight.odds.masks import BITS, mask_of_numbers, numbered
from pokernight.rules.steps import Deal, Discard
from pokernight.solver import strengths, suits
from pokernight.solver.betting_tree import BetMenu, BettingTree, betting_trees
from pokernight.solver.holdings import (
    HoldingDealer,
    Holdings,
    RangeLike,
    holdings_of,
    public_numbers,
    unblocked,
)
from pokernight.solver.runouts import Runout, RunoutDealer, piles_of, shared_out, ways_to_deal
from pokernight.solver.spot import Spot
from pokernight.solver.streets import Street, streets_of

USUAL_SAMPLES, MOST_SAMPLES, MOST_RUNOUTS = 400, 5_000, 200_000
_MOST_LISTED = 1_500  # every holding of two cards, with jokers
_USUAL_RUNOUTS, _FEWEST_RUNOUTS = 3_000, 16  # a flop has 2,352
# Work is counted in rough processor cycles for one pass, so that every machine samples alike.
_USUAL_WORK, _EXACT_WORK = 2e8, 2e9
_GROWTH = 4  # times the sample, for the holdings after all hidden cards have come


class Lock(NamedTuple):
    """A node whose strategy is given, by action and holding."""

    path: tuple[str, ...]
    frequencies: NDArray[np.float64]


class TreeConfig(NamedTuple):
    """All that a tree is made from. The same one always gives the same tree."""

    spot: Spot
    ranges: tuple[Holdings, Holdings]
    menu: BetMenu
    samples: int
    runouts: int | None
    seed: int
    locks: tuple[Lock, ...] = ()


def ranges_at(
    spot: Spot, ranges: tuple[RangeLike, ...], samples: int, seed: int
) -> tuple[Holdings, Holdings]:
    """Each holding that will get new hidden cards becomes several, so there are fewer at first."""
    rng, deck, (streets, dealt, _) = np.random.default_rng(seed), deck_at(spot), streets_of(spot)
    changes = sum(map(_multiplies, streets))
    sizes = [hidden + dealt for hidden in spot.hidden]
    if len(deck) < sum(sizes):
        raise _too_few_cards()
    found = []
    for name, hands, size in zip(("first", "second"), ranges, sizes, strict=True):
        most = max(samples, _MOST_LISTED) if size <= 2 and not changes else samples >> changes
        try:
            found.append(holdings_of(hands, size, deck, max(most, 2), rng))
        except PokerError as error:
            raise PokerError(f"the {name} range: {error}") from None
        if not len(found[-1].masks):
            raise PokerError(f"the {name} range is empty: none of its hands is left in the deck")
    first, second = found
    if not any((mask & second.masks == 0).any() for mask in first.masks):
        raise PokerError("the ranges clash: every hand in one shares a card with all in the other")
    return first, second


def deck_at(spot: Spot) -> list[int]:
    public = set(numbered(spot.public))
    return [card for card in numbered(spot.setup.deck) if card not in public]


class StreetTree:
    """One street of the tree. A runout's children in the next street are next to each other."""

    def __init__(
        self, betting: BettingTree, runouts: list[Runout], holdings: list[Holdings], changes: bool
    ) -> None:
        self.betting, self.runouts, self.holdings = betting, runouts, holdings
        self.changes = changes  # whether the holdings differ from those of the street before
        self.parents = np.array([runout.parent for runout in runouts])
        self.flips = np.array([runout.flipped for runout in runouts], np.uint8)
        self.chances = np.array([runout.chance for runout in runouts], np.float32)
        bits = (sum(1 << order for order in runout.symmetries) for runout in runouts)
        self.symmetries = np.array([*bits], np.int32)
        self.dealt = strengths.dealt_masks(runouts)

    def after(self, parent: int) -> range:
        return range(*np.searchsorted(self.parents, [parent, parent + 1]).tolist())

    def table_sizes(self, player: int) -> NDArray[np.int64]:
        """How many numbers each runout takes in one of a player's tables."""
        actions = np.array(self.betting.actions, np.int64)[self.flips ^ player]
        return np.asarray(actions * self.holdings[player].width)


class GameTree:
    """It is small, and says how large the tables will be, before any of them is made."""

    def __init__(self, config: TreeConfig) -> None:
        self.config, spot = config, config.spot
        self.plan, dealt, self.assumptions = streets_of(spot)
        self._rng, self._deck = np.random.default_rng([config.seed, 1]), deck_at(spot)
        bettings = betting_trees(spot, self.plan, config.menu)
        holdings, hidden, scales = self._holdings(sum(spot.hidden) + 2 * dealt)
        #: Whether a sweep can pay the leaves, which is much quicker than comparing all holdings.
        self.sweeps = (
            len(spot.game.showdown) == 1
            and all(count + dealt == 2 for count in spot.hidden)
            and not any(spot.up)
            and not any(s.hidden or Deal in map(type, s.public) for s in self.plan)
        )
        sizes = [[size for _, size in piles_of(spot, street)] for street in self.plan]
        left = [len(self._deck) - sum(map(sum, sizes[:at])) for at in range(len(sizes))]
        if any(n < sum(piles) + max(hidden) for n, piles in zip(left, sizes, strict=True)):
            raise _too_few_cards()
        ways = [*map(ways_to_deal, left, sizes)]
        taken = shared_out(ways, config.runouts or self._usual_runouts(ways, bettings, holdings))
        self.exact = not self.assumptions and taken == ways and all(h.exact for h in holdings[-1])
        self._note_samples(holdings, prod(taken), prod(ways))
        alike = ways[1:] and taken == ways and not any(street.hidden for street in self.plan)
        alike = alike and not (config.locks or suits.suits_count(spot))
        runouts = [self._root(tuple(range(len(suits.ORDERS) if alike else 1)))]
        dealer = RunoutDealer(spot, self._deck, self._rng)
        self.streets = [StreetTree(bettings[0], runouts, holdings[0], False)]
        for at, street in enumerate(self.plan[1:], start=1):
            runouts = dealer.following(runouts, street, hidden[at], taken[at])
            tree = StreetTree(bettings[at], runouts, holdings[at], bool(street.hidden))
            # New hidden cards could not have been among the public ones that came before.
            tree.chances *= scales[at] * prod(
                ways_to_deal(n - hidden[at - 1], piles) / ways_to_deal(n - hidden[at], piles)
                for n, piles in zip(left[:at], sizes, strict=False)
            )
            self.streets.append(tree)

    @cached_property
    def leaf_arrays(self) -> list[list[tuple[NDArray[Any], ...]]]:
        """By street and player, what the kernel that pays the leaves needs."""
        arrays, setup = [], self.config.spot.setup
        for street in self.streets:
            keys = None
            if street is self.streets[-1]:
                holdings = enumerate(street.holdings)
                keys = [strengths.showdown_keys(setup, street.runouts, h, p) for p, h in holdings]
            if self.sweeps:
                arrays.append(strengths.for_sweep(street.runouts, street.holdings, keys))
            else:
                arrays.append(strengths.for_comparing(street.holdings, keys))
        return arrays

    @cached_property
    def images(self) -> list[NDArray[np.int16]]:
        """By player, change of suit and holding: the holding that it becomes."""
        orders, tables = self.streets[0].runouts[0].symmetries, []
        for holdings in self.config.ranges:
            table = np.tile(np.arange(holdings.width, dtype=np.int16), (orders[-1] + 1, 1))
            if orders[1:]:
                table[[*orders], : len(holdings.masks)] = suits.images_of(holdings.masks, orders)
            tables.append(table)
        return tables

    def _root(self, orders: suits.Symmetries) -> Runout:
        spot = self.config.spot
        board, first, second, _ = public_numbers(spot)
        up = mask_of_numbers(first), mask_of_numbers(second)
        piles = [BITS[card] for card in board] if spot.game.lines else [mask_of_numbers(board)]
        orders = suits.keeping_piles(orders, [*piles, *up, mask_of_numbers(self._deck)])
        for holdings in self.config.ranges:
            orders = suits.keeping(orders, holdings.masks, holdings.weights)
        return Runout(0, (), 1.0, orders, tuple(board), up, spot.wild)

    def _holdings(self, hidden: int) -> tuple[list[list[Holdings]], list[int], list[float]]:
        """By street: the holdings, their cards in all, and what makes their chances add up to 1."""
        config = self.config
        holdings, counts, scales = [[*config.ranges]], [hidden], [1.0]
        weights = [each.weights for each in config.ranges]
        for at, street in enumerate(self.plan[1:], start=1):
            before = after = holdings[-1]
            scale = 1.0
            if street.hidden:
                dealer = HoldingDealer(config.spot, self._deck, self._rng)
                changes = max(1, sum(map(_multiplies, self.plan[at:])))
                room = (_GROWTH * config.samples / len(each.masks) for each in before)
                ways = [max(2, int(each ** (1 / changes) + 1e-9)) for each in room]
                after = [dealer.following(before[p], street, p, ways[p]) for p in (0, 1)]
                whole = _meetings(before, weights)
                weights = [w[h.parents] * h.weights for w, h in zip(weights, after, strict=True)]
                if not (part := _meetings(after, weights)):
                    raise PokerError("the sampled hands all clash: ask for more samples")
                scale = whole / part
                hidden = sum(int(np.bitwise_count(each.masks).max()) for each in after)
            holdings.append(after)
            counts.append(hidden)
            scales.append(scale)
        return holdings, counts, scales

    def _usual_runouts(
        self, ways: list[int], bettings: list[BettingTree], holdings: list[list[Holdings]]
    ) -> int:
        first, second = (each.width for each in holdings[-1])
        rows = bettings[-1].rows
        work = rows * (first + second) * 2 + (
            0 if self.sweeps else first * second * (rows / 12 + 1)
        )
        if prod(ways) <= _USUAL_RUNOUTS and (self.sweeps or prod(ways) * work <= _EXACT_WORK):
            return prod(ways)
        return min(_USUAL_RUNOUTS, max(_FEWEST_RUNOUTS, int(_USUAL_WORK / work)))

    def _note_samples(self, holdings: list[list[Holdings]], taken: int, ways: int) -> None:
        for name, first in zip(("first", "second"), holdings[0], strict=True):
            if not first.exact:
                self.assumptions.append(
                    f"The {name} range is a sample of {len(first.masks)} hands."
                )
        if any(not each.exact and each.parents is not None for each in holdings[-1]):
            self.assumptions.append("Each hand is dealt a sample of the hidden cards to come.")
        if taken < ways:
            self.assumptions.append(
                f"The cards to come are a sample of {taken:,} of the {ways:,} runouts."
            )


def _multiplies(street: Street) -> bool:
    return any(not isinstance(step, Discard) for _, step in street.hidden)


def _meetings(holdings: list[Holdings], weights: list[NDArray[np.float64]]) -> float:
    return float(weights[0] @ unblocked(holdings[0].masks, holdings[1].masks, weights[1]))


def _too_few_cards() -> PokerError:
    return PokerError("too few cards are left to finish the hand: give fewer dead cards")
