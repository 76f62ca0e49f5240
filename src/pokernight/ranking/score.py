"""`Score`, the strength of some cards, and what decides between two scores."""

from collections.abc import Collection, Iterable
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from pokernight.cards import Card, Cards, cards_text
from pokernight.errors import PokerError, quoted
from pokernight.ranking.base import Played, Ranking
from pokernight.ranking.strength import CATEGORIES
from pokernight.ranking.ties import SUIT_ORDER, Ties, deciding_suit, tiebreak
from pokernight.text.awards import Beats, Split
from pokernight.text.hands import HandValue, hand_names

# How many of the five cards make the hand. The rest are kickers.
_MADE_OF = {"high card": 1, "one pair": 2, "two pair": 4, "three of a kind": 3, "four of a kind": 4}
_USUAL_ORDER: tuple[str, ...] = CATEGORIES


class Score(Struct, eq=False, gc=False):
    """A scored hand. The greater score wins, and equal scores split, the tie rule counted."""

    #: Orders as the score does. The numbers mean nothing else, and may change.
    key: tuple[int, tuple[int, ...]]
    _ranking: Ranking
    _ties: Ties
    _cards: Cards
    _five: tuple[Played, ...] | None = None

    @property
    def category(self) -> str:
        return self._ranking.category(self.key[0])

    @property
    def qualifies(self) -> bool:
        """False where there is no hand to play for this share, as with no qualifying low."""
        return self.key[0] > 0

    @property
    def cards(self) -> Cards:
        """The cards that play, five in most games, in the order in which they count."""
        if self._five is None:
            ways = self._ranking.ways_to_play(self._cards, self.key[0])
            self._five = max(ways, key=self._preference)
        return tuple(played.card for played in self._five)

    @property
    def ranks(self) -> tuple[int, ...]:
        """The rank that each of `cards` plays as, which tells what a wild card stands for."""
        return self._ranking.ranks(self.key[0])

    def is_wild(self, card: Card) -> bool:
        return self._ranking.is_wild(card)

    @property
    def value(self) -> HandValue:
        return self._ranking.value(self.key[0])

    def explain(self, other: "Score") -> str:
        """Why the better of two scores wins, or why they split."""
        return str(self.compare(other))

    def compare(self, other: "Score") -> Beats | Split:
        """The facts that `explain` puts in words."""
        if not self._can_meet(other):
            raise PokerError(f"a score is compared with another from `rank`, not {quoted(other)}")
        best, rest = (self, other) if self >= other else (other, self)
        if best.value != rest.value:
            return by_value(best.value, rest.value)
        if best == rest or self._ties != other._ties or not best.qualifies:
            return Split(best.value)
        return by_house_rule(best.value, self._ties, best.key[1], rest.key[1])

    def _preference(self, five: tuple[Played, ...]) -> tuple[int, int]:
        suit = deciding_suit(self._ranking, self.key[0], five) if self._ties == "suit" else 0
        return suit, sum(not played.wild for played in five)

    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return f"<Score {self}: {cards_text(self.cards)}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Score):
            return NotImplemented
        return self.key == other.key and self._ranks_like(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: "Score") -> bool:
        return self.key < other.key if self._can_meet(other) else NotImplemented

    def __gt__(self, other: "Score") -> bool:
        return self.key > other.key if self._can_meet(other) else NotImplemented

    def __le__(self, other: "Score") -> bool:
        return self.key <= other.key if self._can_meet(other) else NotImplemented

    def __ge__(self, other: "Score") -> bool:
        return self.key >= other.key if self._can_meet(other) else NotImplemented

    def _can_meet(self, other: object) -> bool:
        if not isinstance(other, Score):
            return False
        if self._ranking is not other._ranking and not self._ranks_like(other):
            raise PokerError("these scores are from different rankings, so neither beats the other")
        return True

    def _ranks_like(self, other: "Score") -> bool:
        """A key counts categories from the worst, so it means nothing in another order of them."""
        ours, theirs = self._ranking, other._ranking
        return type(ours) is type(theirs) and ours.order == theirs.order

    def __hash__(self) -> int:
        return hash(self.key)


def score_of(ranking: Ranking, ties: Ties, own: Cards, usable: Cards, mask: int) -> Score:
    """`usable` are the cards that the hand may be made of, and `mask` is theirs."""
    strength = ranking.strength(mask)
    by_house = () if ties == "split" else tiebreak(ties, ranking, strength, own, usable)
    return Score((strength, by_house), ranking, ties, usable)


def values_of(scores: Iterable[Score]) -> tuple[HandValue, ...]:
    """What one player's cards make, for each share of the pot that they can play for."""
    return tuple(score.value for score in scores if score.qualifies)


def on_each_board(scores: Iterable[Iterable[Score]]) -> str:
    """`a flush / a pair of aces`."""
    return " / ".join(filter(None, map(in_words, scores)))


def in_words(scores: Iterable[Score]) -> str:
    return hand_names(values_of(scores))


def verdict(scores: Collection[Score]) -> tuple[Beats | Split, ...]:
    """Why the best of two or more scores wins, or why the best split."""
    best = max(scores)
    winners = sum(score == best for score in scores)
    beaten = max((score for score in scores if score < best), default=None)
    if beaten and winners == 1:
        return (best.compare(beaten),)
    # A house rule that shut somebody out of a split pot has decided it, and must be named.
    if beaten and beaten.value == best.value and isinstance(why := best.compare(beaten), Beats):
        return Split(best.value, winners), replace(why, after_split=True)
    return (Split(best.value, winners),)


def cards_in(category: str) -> int:
    """How many of the five make a hand of this category, leaving out its kickers."""
    return _MADE_OF.get(category, 5)


def by_value(best: HandValue, rest: HandValue) -> Beats:
    """Why one hand beats a weaker one."""
    if not rest.ranks:
        return Beats("only hand", best, rest)
    if best.ranking != "high":
        return Beats("ranks" if best.category == rest.category else "category", best, rest)
    if best.category != rest.category:
        usual = _USUAL_ORDER.index(best.category) > _USUAL_ORDER.index(rest.category)
        return Beats("category" if usual else "house order", best, rest)
    at, ranks = _first_difference(best.ranks, rest.ranks)
    if at and best.category in ("flush", "high card"):
        return Beats("later card", best, rest, at + 1, ranks)
    if at >= (made := cards_in(best.category)):
        return Beats("kicker", best, rest, at - made + 1, ranks)
    return Beats("ranks", best, rest)


def by_house_rule(
    hand: HandValue, ties: Ties, best: tuple[int, ...], rest: tuple[int, ...]
) -> Beats:
    """Why one of two equal hands wins, given what the tie rule makes of each."""
    if ties == "suit":
        return Beats("suit", hand, hand, suits=(SUIT_ORDER[best[0]], SUIT_ORDER[rest[0]]))
    at, ranks = _first_difference(best, rest)
    return Beats("private card", hand, hand, at + 1, ranks)


def _first_difference(best: tuple[int, ...], rest: tuple[int, ...]) -> tuple[int, tuple[int, int]]:
    pairs = enumerate(zip_longest(best, rest, fillvalue=0))
    return next((at, (high, low)) for at, (high, low) in pairs if high != low)
