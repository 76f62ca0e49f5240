"""Hands in words: their names, and why one beats another."""

from itertools import zip_longest

from pokernight.cards import RANK_NAMES, RANK_PLURALS, SUIT_NAMES, rank_index
from pokernight.ranking.strength import CATEGORIES, STRAIGHTS, Category
from pokernight.ranking.ties import SUIT_ORDER, Ties
from pokernight.words import article, ordinal

# How many of the five make the hand; the rest are kickers.
_MADE_OF: dict[str, int] = {
    "high card": 1,
    "one pair": 2,
    "two pair": 4,
    "three of a kind": 3,
    "flush": 1,
    "four of a kind": 4,
}
_MATCHED: tuple[Category, ...] = ("two pair", "full house")
_OF_A_KIND: tuple[Category, ...] = ("three of a kind", "four of a kind", "five of a kind")


def name(category: Category, ranks: tuple[int, ...]) -> str:
    """`a pair of kings`, `two pair, kings and nines`, `a ten-high straight`."""
    short = _short_name(category, ranks)
    return f"{category_name(category)}, {short}" if category in _MATCHED else short


def category_name(category: Category) -> str:
    """A category as it stands in a sentence."""
    if category in STRAIGHTS or category in ("flush", "full house"):
        return article(category)
    return category


def cards_in(category: str) -> int:
    """How many of the five make a hand of this category, leaving out its kickers."""
    return 5 if category == "flush" else _MADE_OF.get(category, 5)


def by_category(best: Category, rest: Category) -> str:
    unusual = CATEGORIES.index(best) < CATEGORIES.index(rest)
    return f"{category_name(best)} beats {category_name(rest)}{' in this game' * unusual}"


def by_ranks(category: Category, best: tuple[int, ...], rest: tuple[int, ...]) -> str:
    at, high, low = _first_difference(best, rest)
    made = _MADE_OF.get(category, 5)
    ours = _short_name(category, best)
    if at < made:
        verb = "beat" if category in _MATCHED + _OF_A_KIND else "beats"
        return f"{ours} {verb} {_short_name(category, rest)}"
    if category in ("flush", "high card"):
        return f"both have {ours}; the {ordinal(at + 1)} card decides: the {high} beats {low}"
    if at > made:
        nth = ordinal(at - made + 1)
        return f"both have {ours}; the {nth} kicker decides: the {high} beats {low}"
    return f"both have {ours}; the {high} kicker beats {low}"


def by_house_rule(hand: str, ties: Ties, best: tuple[int, ...], rest: tuple[int, ...]) -> str:
    if ties == "suit":
        high, low = (SUIT_NAMES.get(SUIT_ORDER[key[0]], "a wild card") for key in (best, rest))
        return f"both have {hand}; by the house rule the suit decides: {high} beat {low}"
    at, high, low = _first_difference(best, rest)
    which = ordinal(at + 1) if at else "higher"
    return (
        f"both have {hand}; by the house rule the {which} private card wins: the {high} beats {low}"
    )


def split(ranks: tuple[int, ...], players: int = 2) -> str:
    return f"{'both' if players == 2 else 'all'} play {' '.join(map(rank_index, ranks))}"


def _short_name(category: Category, ranks: tuple[int, ...]) -> str:
    top, tops = RANK_NAMES[ranks[0]], RANK_PLURALS[ranks[0]]
    match category:
        case "high card":
            return f"{top} high"
        case "one pair":
            return f"a pair of {tops}"
        case "two pair":
            return f"{tops} and {RANK_PLURALS[ranks[2]]}"
        case "full house":
            return f"{tops} full of {RANK_PLURALS[ranks[3]]}"
        case "royal flush":
            return "a royal flush"
        case "straight" | "flush" | "straight flush":
            return article(f"{top}-high {category}")
    return f"{category.split()[0]} {tops}"


def _first_difference(best: tuple[int, ...], rest: tuple[int, ...]) -> tuple[int, str, str]:
    """Where two lists of ranks part, and what each has there. `rest` may be the shorter."""
    at, (high, low) = next(
        (at, pair) for at, pair in enumerate(zip_longest(best, rest)) if pair[0] != pair[1]
    )
    return at, RANK_NAMES[high], f"the {RANK_NAMES[low]}" if low else "no card"
