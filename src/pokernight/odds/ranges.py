"""Ranges of two-card hands, as players write them."""

import re
from collections.abc import ItemsView, Iterator, Mapping
from functools import cache
from itertools import combinations, product
from math import comb
from typing import NamedTuple, TypeAlias

from pokernight.cards import (
    ACE,
    DEUCE,
    FULL_DECK,
    RANK_LETTERS,
    RANKS,
    Card,
    by_rank,
    check_distinct,
    parse_cards,
    parse_rank,
)
from pokernight.errors import PokerError, quoted, whole

BEST_FIRST = tuple(
    """
    AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs AQo KJs QJs KTs AJo KQo QTs A9s 77 ATo JTs KJo
    A8s K9s QJo A7s KTo Q9s A5s 66 QTo A6s J9s A9o T9s A4s K8s JTo A3s K7s A8o Q8s K9o A2s J8s
    K6s T8s 55 A7o 98s Q9o K5s A5o J9o Q7s T9o K4s A6o K8o A4o J7s Q6s T7s K3s 97s 87s A3o 44
    Q5s K7o K2s Q8o J8o Q4s A2o T8o K6o J6s 76s T6s 98o 86s Q3s 96s J5s K5o Q2s J4s 33 Q7o 65s
    K4o 75s J7o J3s T5s T7o 85s Q6o 87o 95s 97o K3o T4s J2s 54s Q5o 64s T3s K2o 22 74s Q4o T2s
    84s 76o J6o 94s 86o T6o 53s 96o 93s Q3o J5o 63s 43s 92s Q2o 73s J4o 65o 83s 75o 52s 82s 85o
    T5o J3o 95o 42s 54o 62s T4o J2o 72s 64o 32s T3o 74o 84o T2o 94o 53o 93o 63o 43o 92o 73o 83o
    52o 82o 42o 62o 72o 32o
    """.split()  # noqa: SIM905
)

Combination: TypeAlias = tuple[Card, Card]

ANY_HAND = ("random", "any")

_RANK = "(10|[2-9tjqka])"
_NUMBER = r"([0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_KIND = re.compile(f"{_RANK}(10|[2-9tjqkax])([so]?)")
_PERCENT = re.compile(f"(?:{_NUMBER}%?-)?{_NUMBER}%")
_WEIGHT = re.compile(f"{_NUMBER}(%?)")
_EXAMPLES = "write it as in AKs, TT+, A5s-A2s, AsKs, AKs:0.5 or 15%"


class _Kind(NamedTuple):
    """Such as `AKs`. `suits` is `s`, `o`, or empty for both."""

    top: int
    kicker: int
    suits: str


class Range(Mapping[Combination, float]):
    """A range such as `Range("QQ+, AKs, A5s:0.5")`: each combination, with its weight.

    A combination that is named twice counts once, at its last weight. `lowest` is the deck's lowest
    rank.
    """

    def __init__(self, text: str, lowest: int = DEUCE) -> None:
        if not isinstance(text, str):
            raise PokerError(f"a range is text such as 'QQ+,AKs', not {quoted(text)}")
        self._lowest = lowest = min(whole(lowest, "the lowest rank", DEUCE), ACE)
        plain = re.sub(r"\s*([-:])\s*|\s+(?=[%+])", r"\1", text.replace("\N{EN DASH}", "-"))
        parts = [part for part in re.split(r"[\s,;]+", plain) if part]
        if not parts:
            raise PokerError(f"a range needs at least one hand: {_EXAMPLES}")
        self.text = ",".join(parts)
        weights: dict[Combination, float] = {}
        for part in parts:
            hands, colon, weight = part.partition(":")
            named = _combinations(hands, lowest)
            weights |= dict.fromkeys(named, _weight(weight, part) if colon else 1.0)
        self._weights = {c: w for c, w in weights.items() if w and c[1].rank >= lowest}

    def grid(self) -> list[list[tuple[str, float]]]:
        """The 13 by 13 chart, suited hands above the pairs: each name, and how much of it is in."""
        rows = []
        for row in reversed(RANKS):
            kinds = [
                _Kind(max(row, at), min(row, at), "s" if row > at else "o" if row < at else "")
                for at in reversed(RANKS)
            ]
            rows.append([(_name(kind), self._share_of(kind)) for kind in kinds])
        return rows

    def size_in_words(self) -> str:
        """`34 combinations, 2.6% of hands`; the percentage counts each at its weight."""
        part = sum(self._weights.values()) / comb(4 * (ACE + 1 - self._lowest), 2)
        return f"{len(self):,} combination{'s' * (len(self) != 1)}, {part:.1%} of hands"

    def _share_of(self, kind: _Kind) -> float:
        return sum(self._weights.get(cards, 0) for cards in _of_kind(kind)) / len(_of_kind(kind))

    def __getitem__(self, cards: Combination | str) -> float:
        try:
            first, second = by_rank(parse_cards(cards))
        except ValueError:
            raise KeyError(cards) from None
        return self._weights[first, second]

    def __iter__(self) -> Iterator[Combination]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def items(self) -> ItemsView[Combination, float]:
        return self._weights.items()  # without parsing each key again

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Range({self.text!r})"


def _combinations(text: str, lowest: int) -> list[Combination]:
    plain = text.lower()
    if plain in ANY_HAND:
        plain = "100%"
    if band := _PERCENT.fullmatch(plain):
        kinds = _best(float(band[1] or 0), float(band[2]), lowest, text)
    elif all(_KIND.fullmatch(end) for end in plain.removesuffix("+").split("-", 1)):
        kinds = _kinds(plain, text)
    else:
        return [_two_cards(text)]
    return [cards for kind in kinds for cards in _of_kind(kind)]


def _kinds(plain: str, text: str) -> list[_Kind]:
    ends = plain.removesuffix("+").split("-")
    if "x" in plain:
        if ends != [plain]:
            raise PokerError(f"{quoted(text)} is not a range: x is any lower card, with no + or -")
        top = parse_rank(plain.partition("x")[0])
        return [_Kind(top, kicker, plain.partition("x")[2]) for kicker in range(DEUCE, top)]
    first, last = _kind(ends[0], text), _kind(ends[-1], text)
    if plain.endswith("+") and not ends[1:]:
        gap = first.top - first.kicker
        # The kicker of a connector can't rise alone, so both cards do, as those of a pair do.
        last = (
            first._replace(kicker=first.top - 1) if gap > 1 else _Kind(ACE, ACE - gap, first.suits)
        )
    low, high = sorted((first, last))
    same_top, same_gap = low.top == high.top, low.top - low.kicker == high.top - high.kicker
    pairs = low.top == low.kicker, high.top == high.kicker
    sound = (same_top or same_gap) and low.suits == high.suits and pairs[0] == pairs[1]
    if not sound or (ends[1:] and plain.endswith("+")):
        raise PokerError(
            f"{quoted(text)} is not a range: its ends must match, as in JJ-44, A5s-A2s or T9s-65s"
        )
    steps = range(high.kicker - low.kicker + 1)
    return [_Kind(low.top + step * (not same_top), low.kicker + step, low.suits) for step in steps]


def _kind(plain: str, text: str) -> _Kind:
    found = _KIND.fullmatch(plain)
    assert found
    kicker, top = sorted(map(parse_rank, found.group(1, 2)))
    if top == kicker and found[3]:
        raise PokerError(f"{quoted(text)} is not a range: a pair is neither suited nor offsuit")
    return _Kind(top, kicker, found[3])


def _best(start: float, stop: float, lowest: int, text: str) -> list[_Kind]:
    """A kind of hand is taken whole, if the band covers its middle."""
    if not start < stop <= 100:
        raise PokerError(f"{quoted(text)} is not a range: percentages rise from 0 to 100 at most")
    kinds = [k for name in BEST_FIRST if (k := _kind(name.lower(), name)).kicker >= lowest]
    total, before, taken = sum(len(_of_kind(kind)) for kind in kinds), 0, []
    for kind in kinds:
        size = len(_of_kind(kind))
        if start < 100 * (before + size / 2) / total <= stop:
            taken.append(kind)
        before += size
    if not taken:
        raise PokerError(f"{quoted(text)} is too narrow a range to hold any one kind of hand")
    return taken


def _two_cards(text: str) -> Combination:
    try:
        cards = by_rank(parse_cards(text))
    except PokerError:
        cards = ()
    if len(cards) != 2 or not all(card.suit for card in cards):
        raise PokerError(f"{quoted(text)} is not a hand or a range: {_EXAMPLES}")
    check_distinct(cards)
    return cards[0], cards[1]


def _weight(text: str, part: str) -> float:
    found = _WEIGHT.fullmatch(text)
    weight = float(found[1]) / (100 if found[2] else 1) if found else -1
    if not (weight == 0 or 1e-6 <= weight <= 1):
        raise PokerError(f"{quoted(part)}: a weight is from 0 to 1, as in AKs:0.5 or AKs:50%")
    return weight


@cache
def _of_kind(kind: _Kind) -> tuple[Combination, ...]:
    tops, kickers = ([c for c in reversed(FULL_DECK) if c.rank == rank] for rank in kind[:2])
    pairs = combinations(tops, 2) if kind.top == kind.kicker else product(tops, kickers)
    return tuple((a, b) for a, b in pairs if kind.suits in ("", "s" if a.suit == b.suit else "o"))


def _name(kind: _Kind) -> str:
    return RANK_LETTERS[kind.top] + RANK_LETTERS[kind.kicker] + kind.suits
