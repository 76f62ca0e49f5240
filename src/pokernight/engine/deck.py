"""Shuffling, and putting chosen cards on top."""

import os
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from pokernight.cards import (
    UNKNOWN,
    Card,
    Cards,
    CardsLike,
    cards_text,
    parse_cards,
    without,
)
from pokernight.errors import PokerError, whole
from pokernight.rules.setup import Setup

# 54! is under 2**238, so no order is likelier than another by more than one part in 2**82.
_RANDOM_BYTES = 40

_Item = TypeVar("_Item")


def shuffled(cards: Cards | list[Card], seed: int | None) -> list[Card]:
    """Shuffle with one large random number, which takes a single call to the system."""
    if seed is None:
        number = int.from_bytes(os.urandom(_RANDOM_BYTES))
    else:
        number = seeded(seed).getrandbits(8 * _RANDOM_BYTES)
    return _spelt(number, cards)


def reshuffled(discards: list[_Item], deck: Cards, times: int) -> list[_Item]:
    """Shuffle by a hash of the whole secret deck, so that the deck alone replays the hand."""
    from hashlib import sha512  # slow to import, and few hands come to this

    return _spelt(int.from_bytes(sha512(f"{times} {cards_text(deck)}".encode()).digest()), discards)


def _spelt(number: int, cards: Sequence[_Item]) -> list[_Item]:
    left = list(cards)
    order = []
    for size in range(len(left), 0, -1):
        number, at = divmod(number, size)
        order.append(left.pop(at))
    return order


def seeded(seed: int) -> Random:
    return Random(whole(seed, "a seed"))


def stacked(setup: Setup, on_top: CardsLike, seed: int | None) -> list[Card]:
    """A deck that starts with `on_top`, in which unknown cards may stand for any others."""
    top = parse_cards(on_top)
    setup.check_cards(top)
    setup.check_jokers(top)
    if len(top) > len(setup.deck):
        raise PokerError(f"the deck has {len(setup.deck)} cards, not {len(top)}")
    rest = without(setup.deck, (card for card in top if card is not UNKNOWN))
    return [*top, *shuffled(rest, seed)][: len(setup.deck)]
