"""Each player's hidden cards: their range at the spot, and what each holding can become."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations
from math import comb
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.cards import (
    JOKER,
    MOST_JOKERS,
    UNKNOWN,
    Cards,
    cards_text,
    check_distinct,
    parse_cards,
)
from pokernight.errors import PokerError, quoted
from pokernight.odds.array_padding import whole_blocks
from pokernight.odds.array_scoring import Keys, MaskDealer, scoring_for
from pokernight.odds.discarding import CardChooser, Hands
from pokernight.odds.holdings import evenly_spaced, holdings_in
from pokernight.odds.masks import (
    BITS,
    Masks,
    Weights,
    mask_of_cards,
    mask_of_numbers,
    numbered_piles,
)
from pokernight.odds.ranges import Range
from pokernight.rules.steps import Deal, Discard
from pokernight.solver.spot import Spot
from pokernight.solver.streets import Street
from pokernight.text.language import card_count, tr

#: Text, a `Range`, or each holding with its weight.
RangeLike: TypeAlias = str | Range | Mapping[Any, float]

_TRACE, _HEAVIEST = 1e-6, 1e100
_CARE = 32  # times the usual rollouts, since each choice of cards stands for the whole solve
_AT_ONCE = 64  # holdings, so that a table of all against all is never made


class Holdings(NamedTuple):
    """At the spot, the masks are in rising order and `weights` is the range.

    After hidden cards have changed, each has a parent in the street before, and `weights` is its
    chance given that parent. `exact` is false for a sample.
    """

    masks: Masks
    weights: Weights
    exact: bool
    parents: NDArray[np.intp] | None = None

    @property
    def width(self) -> int:
        return whole_blocks(len(self.masks))


def range_of(hands: str | Range | Cards, size: int, lowest: int) -> Range:
    """One whole holding, such as `As Ks`, is a range too."""
    if isinstance(hands, Range):
        hands = hands.text
    with suppress(PokerError):
        if len(cards := parse_cards(hands)) == size:
            hands = "".join(map(str, cards))
    return Range(hands if isinstance(hands, str) else cards_text(parse_cards(hands)), lowest, size)


def holdings_of(
    hands: RangeLike, size: int, lowest: int, deck: list[int], most: int, rng: np.random.Generator
) -> Holdings:
    """Those of a range that can be dealt from `deck`. There may be none."""
    if not size:
        masks, weights, exact = np.zeros(1, np.uint64), np.ones(1), True
    elif isinstance(hands, (str, Range)):
        masks, weights, exact = holdings_in(range_of(hands, size, lowest), deck, most, rng)
    elif isinstance(hands, Mapping):
        masks, weights, exact = *_listed(hands, size, mask_of_numbers(deck)), True
    else:
        raise PokerError(f"a range is text such as 'QQ+,AKs', not {quoted(hands)}")
    order = np.argsort(masks)
    return Holdings(masks[order], weights[order] / weights.max(initial=0), exact)


def _listed(hands: Mapping[Any, float], size: int, deck: int) -> tuple[Masks, Weights]:
    found: dict[int, float] = {}
    for hand, weight in hands.items():
        cards = parse_cards(hand)
        check_distinct(cards)
        if len(cards) != size or UNKNOWN in cards:
            raise PokerError(
                tr(
                    "a holding here is {cards}, not {cards_text}",
                    cards=card_count(size),
                    cards_text=cards_text(cards),
                )
            )
        if not (isinstance(weight, Real) and 0 <= weight < _HEAVIEST):
            raise PokerError(f"a weight is a number from 0 up, not {quoted(weight)}")
        # Either joker will do, so those that are left share the weight.
        plain = mask_of_cards(card for card in cards if card is not JOKER)
        jokers = [bit for bit in BITS[-MOST_JOKERS:] if bit & deck]
        ways = [*combinations(jokers, cards.count(JOKER))]
        found |= {plain + sum(way): float(weight) / len(ways) for way in ways}
    found = {mask: weight for mask, weight in found.items() if weight and not mask & ~deck}
    return np.array([*found], np.uint64), np.array([*found.values()])


def evenly_sampled(many: Holdings, keys: Keys, most: int, rng: np.random.Generator) -> Holdings:
    """At even steps from the weakest so far to the strongest, which is steadier than at random."""
    shuffled = rng.permutation(len(many.masks))
    order = shuffled[np.lexsort(keys[::-1, shuffled])]
    picks, weights = evenly_spaced(many.weights, order, most, rng)
    return Holdings(many.masks[picks], weights / weights.max(), False)


def including(holdings: Holdings, mask: int) -> Holdings:
    """With this holding too, at a weight that is too small to change how anyone plays."""
    if not mask or np.uint64(mask) in holdings.masks:
        return holdings
    at = np.searchsorted(holdings.masks, np.uint64(mask))
    masks, weights = np.insert(holdings.masks, at, mask), np.insert(holdings.weights, at, _TRACE)
    return holdings._replace(masks=masks, weights=weights)


def unblocked(masks: Masks, rivals: Masks, weights: Weights) -> Weights:
    """For each mask, the weight of the rival's holdings that share no card with it."""
    parts = (masks[at : at + _AT_ONCE, None] for at in range(0, len(masks), _AT_ONCE))
    return np.concatenate([(part & rivals == 0) @ weights for part in parts])


class HoldingDealer:
    """Deals the hidden cards of a street to each holding, in every way or in a sample of ways."""

    def __init__(self, spot: Spot, deck: list[int], rng: np.random.Generator) -> None:
        self._spot, self._deck, self._dealer = spot, mask_of_numbers(deck), MaskDealer(rng)

    def following(self, before: Holdings, street: Street, player: int, ways: int) -> Holdings:
        """`ways` is the most that one holding may become."""
        count, (_, first) = len(before.masks), street.hidden[0]
        left = self._deck.bit_count() - int(before.masks[0]).bit_count()
        if isinstance(first, Deal) and not street.hidden[1:] and comb(left, first.count) <= ways:
            singles = [bit for bit in BITS if bit & self._deck]
            new = np.array([*map(sum, combinations(singles, first.count))], np.uint64)
            parents, picks = np.nonzero(before.masks[:, None] & new == 0)
            chances = np.full(len(picks), 1 / comb(left, first.count))
            masks = before.masks[parents] | new[picks]
            return Holdings(masks, chances, before.exact, parents)
        if all(isinstance(step, Discard) for _, step in street.hidden):
            ways = 1
        masks = np.resize(before.masks, before.width)
        thrown = np.zeros_like(masks)
        for number, (at, step) in enumerate(street.hidden):
            out = thrown * 0 if isinstance(step, Deal) else self._throws(at, masks, player)
            if not number:
                masks, out, thrown = (np.repeat(each, ways) for each in (masks, out, thrown))
            wanted = np.bitwise_count(out) * (not isinstance(step, Discard))
            wanted = wanted + (step.count if isinstance(step, Deal) else 0)
            dealt = self._dealer.deal(np.uint64(self._deck) & ~masks & ~thrown, int(wanted.max()))
            masks, thrown = masks ^ out | dealt[wanted, np.arange(len(masks))], thrown | out
        parents = np.repeat(np.arange(count), ways)
        chances = np.full(len(parents), 1 / ways)
        return Holdings(masks[: len(parents)], chances, before.exact and ways == 1, parents)

    def _throws(self, at: int, masks: Masks, player: int) -> Masks:
        spot = self._spot
        scoring = scoring_for(spot.setup, spot.wild)
        chooser = CardChooser(spot.game, scoring, self._deck, self._dealer, _CARE)
        board, *up = numbered_piles((spot.board, *spot.up))
        hands = Hands(
            down=masks,
            up=np.full_like(masks, mask_of_numbers(up[player])),
            board=[np.full_like(masks, BITS[card]) for card in board],
            unseen=np.uint64(self._deck) & ~masks,
        )
        return chooser.throws(at, hands, masks * 0)
