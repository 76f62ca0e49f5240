"""Scoring by brute force, straight from the rules. It shares no code with the package.

A card is a (rank, suit) pair; a joker is (0, ""). A value is (category's place, ranks that count).
"""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

ORDER = [
    "high card", "one pair", "two pair", "three of a kind", "straight", "flush", "full house",
    "four of a kind", "straight flush", "royal flush", "five of a kind",
]  # fmt: skip
ITALIAN_ORDER = [*ORDER[:5], "full house", "flush", *ORDER[7:]]
SHAPES = {
    (5,): "five of a kind",
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1, 1): "three of a kind",
    (2, 2, 1): "two pair",
    (2, 1, 1, 1): "one pair",
}


def five_cards(ranks, suited, lowest, order):
    counts = Counter(ranks)
    ranks = sorted(ranks, key=lambda rank: (counts[rank], rank), reverse=True)
    category = SHAPES.get(tuple(sorted(counts.values(), reverse=True)))
    if category is None:  # five different ranks, as a flush must be
        ace_low = ranks == [14, lowest + 3, lowest + 2, lowest + 1, lowest]
        straight = ace_low or ranks[0] - ranks[4] == 4
        if ace_low:
            ranks = [*ranks[1:], 14]
        if straight and suited:
            category = "royal flush" if ranks[0] == 14 else "straight flush"
        else:
            category = "straight" if straight else "flush" if suited else "high card"
    return order.index(category), tuple(ranks)


def best(cards, wild=(), lowest=2, order=ORDER, one_wild=False):
    """Try every five cards, with every rank for every wild card."""
    values = []
    for five in combinations(cards, 5):
        wilds = [at for at, (rank, _) in enumerate(five) if rank == 0 or rank in wild]
        jokers = [at for at in wilds if five[at][0] == 0]
        for chosen in [[at] for at in jokers or wilds] if one_wild and wilds else [wilds]:
            faces = [card for at, card in enumerate(five) if at not in chosen]
            barred = {five[at][0] for at in wilds if at not in chosen}
            allowed = [rank for rank in range(lowest, 15) if rank not in barred]
            suited = len({suit for _, suit in faces}) <= 1  # the wilds take whichever suit helps
            ranks = tuple(sorted(rank for rank, _ in faces))
            values.append(best_with(ranks, tuple(allowed), suited, lowest, tuple(order)))
    return max(values)


@cache
def best_with(ranks, allowed, suited, lowest, order):
    """Of every way to make these ranks up to five."""
    ways = combinations_with_replacement(allowed, 5 - len(ranks))
    return max(five_cards([*ranks, *stand_ins], suited, lowest, order) for stand_ins in ways)
