"""The whole tree of a spot: for each street its betting, its runouts and the players' holdings."""

from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokernight.errors import PokerError
from pokernight.odds.masks import BITS, mask_of_numbers
from pokernight.solver import strengths, suits
from pokernight.solver.betting_tree import BettingTree
from pokernight.solver.holdings import (
    HoldingDealer,
    Holdings,
    public_numbers,
    unblocked,
)
from pokernight.solver.runouts import Runout, RunoutDealer, shared_out, ways_to_deal
from pokernight.solver.tree_config import TreeConfig, ways_each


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
        self.config, outline, spot = config, config.outline, config.spot
        self.plan, self.sweeps, self._deck = outline.streets, outline.sweeps, outline.deck
        self.assumptions = outline.assumptions[:]
        self._rng = np.random.default_rng([config.seed, 1])
        holdings, hidden, scales = self._holdings(sum(outline.hidden))
        bettings, ways = outline.bettings, outline.ways
        taken = shared_out(ways, config.runouts)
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
                for n, piles in zip(outline.left[:at], outline.piles, strict=False)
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
                counts_before = (len(each.masks) for each in before)
                ways = [ways_each(n, config.samples, self.plan[at:]) for n in counts_before]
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


def _meetings(holdings: list[Holdings], weights: list[NDArray[np.float64]]) -> float:
    return float(weights[0] @ unblocked(holdings[0].masks, holdings[1].masks, weights[1]))
