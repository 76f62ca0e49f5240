"""A pile of cards in each lane: four suits, each a set of ranks from the deuce up."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain, combinations
from math import comb
from operator import or_, xor
from typing import NamedTuple

from pokernight.odds.kernels.builder import Array, Code
from pokernight.odds.kernels.values import LONG, SHORT, Number, Value, lanes_of, where
from pokernight.ranking.strength import ALL_RANKS

# The two jokers lie just above the ace of clubs and the ace of diamonds.
JOKER_RANK = 13
JOKER_BIT = 1 << JOKER_RANK
ACE_BIT = JOKER_BIT >> 1


class Pile(NamedTuple):
    c: Value
    d: Value
    h: Value
    s: Value

    def __or__(self, other: "Pile") -> "Pile":
        return Pile(*(ours | theirs for ours, theirs in zip(self, other, strict=True)))

    def __and__(self, other: "Pile") -> "Pile":
        return Pile(*(ours & theirs for ours, theirs in zip(self, other, strict=True)))

    def __xor__(self, other: "Pile") -> "Pile":
        return Pile(*(ours ^ theirs for ours, theirs in zip(self, other, strict=True)))

    def of_ranks(self, ranks: Number) -> "Pile":
        return Pile(*(suit & ranks for suit in self))

    def only_if(self, test: Value, otherwise: "Pile | None" = None) -> "Pile":
        others: Iterable[Number] = otherwise or (0, 0, 0, 0)
        return Pile(*(where(test, a, b) for a, b in zip(self, others, strict=True)))

    def ranks(self) -> Value:
        return self.c | self.d | self.h | self.s

    def size(self) -> Value:
        return self.c.bits_set() + self.d.bits_set() + self.h.bits_set() + self.s.bits_set()

    def by_copies(self) -> list[Value]:
        """The ranks that are held at least once, twice, three times and four times."""
        c, d, h, s = self
        return [
            self.ranks(),
            c & d | h & s | (c | d) & (h | s),
            c & d & (h | s) | h & s & (c | d),
            c & d & h & s,
        ]

    def one_card(self) -> "Pile":
        """Any one of the cards, or none of an empty pile."""
        c, d, h, s = self
        return Pile(
            lowest(c),
            where(c == 0, lowest(d), 0),
            where(c | d == 0, lowest(h), 0),
            where(c | d | h == 0, lowest(s), 0),
        )


class Piles:
    """Piles in memory, by number."""

    def __init__(self, suits: Array) -> None:
        self.suits = suits

    def __getitem__(self, at: Number) -> Pile:
        return Pile(*(self.suits[at * 4 + suit] for suit in range(4)))

    def __setitem__(self, at: Number, pile: Pile) -> None:
        for suit, ranks in enumerate(pile):
            self.suits[at * 4 + suit] = ranks


def scratch_piles(code: Code, count: int) -> Piles:
    return Piles(code.scratch(lanes_of(SHORT), 4 * count))


def no_cards(code: Code) -> Pile:
    return Pile(*[code.lanes(SHORT, 0)] * 4)


def broadcast(masks: Array, at: Value) -> Pile:
    """One mask of an array, read as four suits, in every lane."""
    return Pile(*(masks[at * 4 + suit].spread() for suit in range(4)))


def unpacked(masks: Value) -> Pile:
    return Pile(*((masks >> 16 * suit).to(SHORT) for suit in range(4)))


def card_numbered(number: Value) -> Pile:
    """Cards are numbered four to a rank, from the deuce of clubs to the jokers."""
    rank, suit = 1 << (number >> 2), number & 3
    return Pile(*(where(suit == at, rank, 0) for at in range(4)))


def cards_numbered(numbers: list[Value]) -> Pile:
    """As `card_numbered`, and quicker for several cards. One that comes twice drops out."""
    sums = []
    for number in numbers:
        rank, odd, upper = 1 << (number >> 2), number << 15 < 0, number << 14 < 0
        sums.append(
            (rank, where(odd, rank, 0), where(upper, rank, 0), where(upper, where(odd, rank, 0), 0))
        )
    all_four, d_and_s, h_and_s, s = (reduce(xor, ranks) for ranks in zip(*sums, strict=True))
    return Pile(all_four ^ d_and_s ^ h_and_s ^ s, d_and_s ^ s, h_and_s ^ s, s)


def union(piles: Iterable[Pile]) -> Pile:
    return reduce(or_, piles)


def choices(code: Code, pile: Pile, held: int, chosen: int) -> Iterator[Pile]:
    """A loop over every way to choose so many cards from a pile that has `held` at most."""
    if chosen >= held:
        yield pile
        return
    cards = scratch_piles(code, held)
    for at in range(held):
        cards[at] = card = pile.one_card()
        pile ^= card
    table = code.constants(list(chain.from_iterable(combinations(range(held), chosen))))
    for way in code.range(comb(held, chosen)):
        yield union(cards[table[way * chosen + at].to(LONG)] for at in range(chosen))


def lowest(ranks: Value) -> Value:
    return ranks & -ranks


def highest(ranks: Value) -> Value:
    for shift in (1, 2, 4, 8):
        ranks |= ranks >> shift
    return ranks ^ ranks >> 1


def lowest_few(ranks: Value, count: Number, most: int) -> Value:
    """The lowest `count` of some ranks, where `count` is never above `most`."""
    rest = ranks
    for taken in range(most):
        rest &= rest - (ranks.like(count) > taken).to(SHORT)
    return ranks ^ rest


def highest_few(ranks: Value, count: Number, most_spare: int) -> Value:
    """The highest `count` of some ranks, of which there are never more than `most_spare` others."""
    return ranks ^ lowest_few(ranks, ranks.bits_set() - count, most_spare)


def missing(ranks: Value) -> Value:
    return ranks ^ ALL_RANKS
