"""Ranges that share a deck: whether they can all be dealt, and dealing them at random.

Every way to deal them together is as likely as the product of its weights. Dealing one range and
then another from what is left would favour the first.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokernight.errors import PokerError, at, quoted
from pokernight.odds.holdings import every_holding
from pokernight.odds.masks import BITS, Masks, Weights, numbers_in
from pokernight.odds.ranges import Range
from pokernight.text.language import listed

if TYPE_CHECKING:  # slow to import, and only ranges need it
    from numpy.random import Generator

_PILOT = 4096  # deals, to learn how often the ranges clash
_SELDOM = 0.05
_LOOKING_UP = 40.0
_MOST_TRIES = 20_000  # of the search for one deal
_MOST_AT_ONCE = 1 << 18


class Spread(NamedTuple):
    """A seat's range, less what is blocked: each hand of `size` cards as a mask and a weight."""

    seat: int
    text: str
    pile: int
    size: int
    masks: Masks
    weights: Weights

    @property
    def cards(self) -> NDArray[np.uint16]:
        held = self.masks[:, None] & np.array(BITS, np.uint64) != 0
        return np.nonzero(held)[1].astype(np.uint16).reshape(-1, self.size)


def spreads_of(held: Sequence[object], seat_piles: int, stub: int) -> list[Spread]:
    """One for each of the hands that is a range."""
    spreads = []
    for seat, hands in enumerate(held):
        if not isinstance(hands, Range):
            continue
        with at(f"hand {seat + 1}"):
            if not (found := every_holding(hands.parts, numbers_in(stub))):
                raise hands.too_wide()
            if not len(found[0]):
                blocked = "each of its hands needs a card that is elsewhere"
                why = blocked if hands else "it leaves no hand of this deck with a weight above 0"
                raise PokerError(f"the range {quoted(hands.text)} is empty: {why}")
        spreads.append(Spread(seat, hands.text, seat * seat_piles, hands.size, *found))
    return spreads


class RangeDealer:
    """Deals ranges afresh until they fit. Where they seldom do, it picks from a list of the ways
    that fit or, if those are too many, deals the ranges in turn and gives the deal a weight."""

    def __init__(self, spreads: list[Spread]) -> None:
        self.spreads = sorted(spreads, key=lambda spread: len(spread.masks))
        self._fits, self._cards = 1.0, [spread.cards.T.copy() for spread in self.spreads]
        if spreads[1:]:
            self._fits = self._afresh(_PILOT, np.random.default_rng(0)).shape[1] / _PILOT
        in_turn = 3.0 * sum(len(spread.masks) for spread in spreads)
        afresh = 4 * len(spreads) / self._fits if self._fits * _PILOT > 3 else np.inf
        self._ways = self._every_way() if self._fits < _SELDOM else None
        self._weighs = not self._ways and in_turn < afresh / 10  # a weighted deal tells less
        #: Roughly what one deal costs, in hold'em hands.
        self.effort = _LOOKING_UP if self._ways else in_turn if self._weighs else afresh

    def deal(self, count: int, rng: "Generator") -> tuple[NDArray[np.uint16], Weights | None]:
        """The ranges' card numbers, with a deal to a column; and any weights."""
        weights = None
        if self._ways:
            ways, running = self._ways
            picks = ways[:, np.searchsorted(running[:-1], rng.random(count) * running[-1], "right")]
        elif self._weighs:
            picks, weights = self._in_turn(count, rng)
        else:
            found, left = [], count
            while left > 0:
                tries = min(int(1.05 * left / self._fits) + 16, _MOST_AT_ONCE)
                found.append(self._afresh(tries, rng))
                left -= found[-1].shape[1]
            picks = np.hstack(found)[:, :count]
        rows = [cards.take(p, axis=1) for cards, p in zip(self._cards, picks, strict=True)]
        return np.vstack(rows), weights

    def _every_way(self) -> tuple[NDArray[np.intp], Weights] | None:
        """Each range's pick in each way that fits, and their running weight; None if too many."""
        picks, used, weights = np.zeros((0, 1), np.intp), np.zeros(1, np.uint64), np.ones(1)
        for spread in self.spreads:
            if len(used) * len(spread.masks) > 8 * _MOST_AT_ONCE:
                return None
            ways, pick = np.nonzero(used[:, None] & spread.masks == 0)
            picks, used = np.vstack([picks[:, ways], pick]), used[ways] | spread.masks[pick]
            weights = weights[ways] * spread.weights[pick]
        return picks, np.cumsum(weights)

    def _afresh(self, count: int, rng: "Generator") -> NDArray[np.intp]:
        """Of so many deals, those in which no card comes twice: each range's pick, by its place."""
        picks: list[NDArray[np.intp]] = []
        used = np.zeros(count, np.uint64)
        for spread in self.spreads:
            pick = _picks(spread.weights, len(used), rng)
            masks = spread.masks.take(pick)
            picks.append(pick)
            fit = np.flatnonzero(used & masks == 0)
            used |= masks
            if len(fit) < len(used):
                used, picks = used.take(fit), [earlier.take(fit) for earlier in picks]
        return np.array(picks)

    def _in_turn(self, count: int, rng: "Generator") -> tuple[NDArray[np.intp], Weights]:
        """Each picks among the hands still free, and the deal weighs as much as those did."""
        picks, used, weights = [], np.zeros(count, np.uint64), np.ones(count)
        for spread in self.spreads:
            free = used[:, None] & spread.masks == 0
            running = np.cumsum(free * (spread.weights / spread.weights.sum()), axis=1)
            weights *= running[:, -1]
            picks.append(np.argmax(running > (rng.random(count) * running[:, -1])[:, None], axis=1))
            used |= spread.masks[picks[-1]]
        return np.array(picks)[:, weights > 0], weights[weights > 0]


def _picks(weights: Weights, count: int, rng: "Generator") -> NDArray[np.intp]:
    if weights.min() == weights.max():
        return rng.integers(len(weights), size=count)
    # Counting each hand and shuffling is several times as quick as looking up each pick.
    picks = np.repeat(np.arange(len(weights)), rng.multinomial(count, weights / weights.sum()))
    rng.shuffle(picks)
    return picks


def check_together(spreads: list[Spread]) -> None:
    """Refuse ranges that one deck can't serve at once, and name as few as are to blame."""
    if len(spreads) < 2 or (found := _has_a_deal(spreads)):
        return
    for spread in reversed(spreads if found is False else []):
        others = [other for other in spreads if other is not spread]
        if _has_a_deal(others) is False:
            spreads = others
    seats, texts = listed(s.seat + 1 for s in spreads), listed(quoted(s.text) for s in spreads)
    why = "there aren't the cards to go round" if found is False else "no way to do it was found"
    raise PokerError(f"hands {seats} can't all be dealt at once, from {texts}: {why}")


def _has_a_deal(spreads: list[Spread]) -> bool | None:
    """A search that serves the range with the fewest hands left first. None if it gives up."""
    tries, hopeless = 0, set()

    def serves(ranges: list[Masks], used: int) -> bool:
        nonlocal tries
        if not ranges:
            return True
        tries += len(ranges)
        first, *rest = sorted((masks[masks & np.uint64(used) == 0] for masks in ranges), key=len)
        for mask in first.tolist():
            if tries > _MOST_TRIES:
                return False
            if (state := (used | mask, *map(len, rest))) not in hopeless and serves(
                rest, used | mask
            ):
                return True
            hopeless.add(state)
        return False

    if serves([spread.masks for spread in spreads], 0):
        return True
    return False if tries <= _MOST_TRIES or _want_too_many(spreads) else None


def _want_too_many(spreads: list[Spread]) -> bool:
    """Whether the ranges need more cards of some set of ranks, or of suits, than they can have."""
    cards = np.unique(np.vstack([spread.cards for spread in spreads]))
    for group, groups in ((np.arange(len(BITS)) // 4, 13), (np.arange(len(BITS)) % 4, 4)):
        sets = (np.arange(1 << groups)[:, None] >> np.arange(groups) & 1).astype(np.int8)
        kinds = (np.unique(group[spread.cards], axis=0) for spread in spreads)
        needed = sum(
            (sets @ (kind[:, :, None] == np.arange(groups)).sum(1).T).min(1) for kind in kinds
        )
        if (needed > sets[:, group[cards]].sum(axis=1)).any():
            return True
    return False
