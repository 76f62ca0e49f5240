"""A poker hand's value as plain facts, and its name."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pokernight.text.language import card_count, language_in_use, message, tr, tr_list

RankingKind = Literal["high", "low", "badugi", "spade"]

# Each list runs from the deuce to the ace.
_NAMES = message("deuce, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace")
_PLURALS = message(
    "deuces, threes, fours, fives, sixes, sevens, eights, nines, tens, jacks, queens, kings, aces"
)
_INDEXES = message("2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A")

# In many languages the word before a rank depends on the rank, so these lists include it.
_THE_NAMES = message(
    "the deuce, the three, the four, the five, the six, the seven, the eight, the nine, the ten, "
    "the jack, the queen, the king, the ace"
)
_A_NAMES = message(
    "a deuce, a three, a four, a five, a six, a seven, an eight, a nine, a ten, a jack, a queen, "
    "a king, an ace"
)
_FROM = message(
    "from the|deuce, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace"
)
_TOP = message(
    "up to the|deuce, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace"
)
_TOPS = message(
    "made of|deuces, threes, fours, fives, sixes, sevens, eights, nines, tens, jacks, queens, "
    "kings, aces"
)

# For each category: what it is called in a sentence, and what a hand of it is called.
_CATEGORIES = {
    "high card": (message("hand|high card"), message("{rank} high")),
    "one pair": (message("hand|one pair"), message("a pair of {tops}")),
    "two pair": (message("hand|two pair"), message("hand|{firsts} and {seconds}")),
    "three of a kind": (message("hand|three of a kind"), message("three {tops}")),
    "straight": (message("hand|a straight"), message("{a} {top}-high straight")),
    "flush": (message("hand|a flush"), message("{a} {top}-high flush")),
    "full house": (message("hand|a full house"), message("{tops} full of {seconds}")),
    "four of a kind": (message("hand|four of a kind"), message("four {tops}")),
    "straight flush": (message("hand|a straight flush"), message("{a} {top}-high straight flush")),
    "royal flush": (message("hand|a royal flush"), message("hand|a royal flush")),
    "five of a kind": (message("hand|five of a kind"), message("five {tops}")),
}
_LONG_NAMES = {
    "two pair": message("two pair, {firsts} and {seconds}"),
    "full house": message("a full house, {tops} full of {seconds}"),
}
_LABELS = {
    "one pair": message("pair of {tops}"),
    "two pair": message("hand|two pair"),
    "straight": message("hand|straight"),
    "flush": message("hand|flush"),
    "full house": message("hand|full house"),
    "straight flush": message("hand|straight flush"),
    "royal flush": message("hand|royal flush"),
}


def the_rank(rank: int) -> str:
    """`the queen`."""
    return tr_list(_THE_NAMES)[rank - 2]


def a_rank(rank: int) -> str:
    """`a queen`."""
    return tr_list(_A_NAMES)[rank - 2]


def from_rank_to_ace(rank: int) -> str:
    """`six to ace`."""
    return tr("{rank} to ace", rank=tr_list(_FROM)[rank - 2])


def pair_name(rank: int) -> str:
    """`a pair of jacks`."""
    return str(HandValue("high", "one pair", (rank, rank)))


def rank_name(rank: int) -> str:
    return tr_list(_NAMES)[rank - 2]


def rank_plural(rank: int) -> str:
    return tr_list(_PLURALS)[rank - 2]


def rank_index(rank: int) -> str:
    """A rank as it is printed in a card's corner."""
    return tr_list(_INDEXES)[rank - 2]


def category_name(category: str) -> str:
    """A category as it stands in a sentence: `a flush`, `two pair`."""
    return tr(_CATEGORIES[category][0]) if category in _CATEGORIES else category


def category_label(category: str) -> str:
    """A category as it stands in a list: `flush`, `two pair`."""
    bare = category in _LABELS and category != "one pair"
    return tr(_LABELS[category]) if bare else category_name(category)


class HandValue(Struct, frozen=True):
    """What some cards make. `ranks` are those that play, in the order in which they count.

    There are no `ranks` if the cards make no hand, as with a low that doesn't qualify.
    """

    ranking: RankingKind
    category: str
    ranks: Annotated[tuple[Annotated[int, Meta(ge=2, le=14)], ...], Meta(max_length=5)]

    def __post_init__(self) -> None:
        if self.ranks and self.ranking in ("high", "low") and self.category not in _CATEGORIES:
            raise ValueError("there is no such category")

    def __str__(self) -> str:
        """`a pair of kings`, `two pair, kings and nines`, `8-6-4-2-A low`."""
        if not self.ranks:
            nothing = {"high": message("no hand"), "spade": message("no spade")}
            return tr(nothing.get(self.ranking, message("no low")))
        if self.ranking == "badugi":
            size = tr("a badugi") if len(self.ranks) == 4 else card_count(len(self.ranks))
            return f"{size}, {self.spelt_out}"
        if self.category in _LONG_NAMES:
            return self._filled(_LONG_NAMES[self.category])
        return self.short_name

    @property
    def short_name(self) -> str:
        """The name with no category in front of it: `kings and nines`."""
        if not self.ranks or self.ranking == "badugi":
            return str(self)
        if self.ranking == "spade":
            return tr("{the_rank} of spades", the_rank=the_rank(self.ranks[0]))
        if self.is_unpaired_low:
            return tr("{ranks} low", ranks=self.spelt_out)
        return self._filled(_CATEGORIES[self.category][1])

    @property
    def label(self) -> str:
        """A word or two to put beside a seat: `flush`, `pair of kings`."""
        if self.ranking == "badugi":
            return tr("badugi") if len(self.ranks) == 4 else card_count(len(self.ranks))
        if self.category in _LABELS and self.ranks:
            return self._filled(_LABELS[self.category])
        return self.spelt_out if self.is_unpaired_low else self.short_name

    @property
    def spelt_out(self) -> str:
        """`8-6-4-2-A`."""
        return "-".join(map(rank_index, self.ranks))

    @property
    def is_unpaired_low(self) -> bool:
        return self.ranking == "low" and self.category == "high card"

    def _filled(self, name: str) -> str:
        top = self.ranks[0]
        second = next((rank for rank in self.ranks if rank != top), top)
        return _with_ranks(name, top, second, language_in_use())


@cache
def _with_ranks(name: str, top: int, second: int, language: str) -> str:
    return tr(
        name,
        a="an" if top in (8, 14) else "a",
        rank=rank_name(top),
        top=tr_list(_TOP)[top - 2],
        tops=tr_list(_TOPS)[top - 2],
        firsts=rank_plural(top),
        seconds=rank_plural(second),
    )


def hand_names(values: tuple[HandValue, ...]) -> str:
    """One player's hand for each share of the pot that it plays for: `a flush; 8-6-4-2-A low`."""
    return "; ".join(
        tr("{hand} for low", hand=value)
        if at and value.ranking in ("low", "badugi") and not value.is_unpaired_low
        else str(value)
        for at, value in enumerate(values)
    )
