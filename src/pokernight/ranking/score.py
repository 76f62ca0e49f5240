"""The strength of some cards, as a value that compares, names itself and explains itself."""

from collections.abc import Collection, Iterable
from functools import total_ordering

from pokernight.cards import Card, Cards, cards_text
from pokernight.errors import PokerError, quoted
from pokernight.ranking import reasons
from pokernight.ranking.base import Played, Ranking
from pokernight.ranking.ties import Ties, deciding_suit, tiebreak


@total_ordering
class Score:
    """A scored hand. The greater score wins, and equal scores split, the tie rule counted."""

    __slots__ = ("_cards", "_five", "_ranking", "_ties", "key")

    def __init__(self, ranking: Ranking, ties: Ties, own: Cards, usable: Cards, mask: int) -> None:
        """`usable` are the cards that the hand may be made of, and `mask` is theirs."""
        strength = ranking.strength(mask)
        self._ranking = ranking
        self._ties = ties
        self._cards = usable
        self._five: tuple[Played, ...] | None = None
        #: Orders as the score does. The numbers mean nothing else, and may change.
        self.key = (
            strength,
            () if ties == "split" else tiebreak(ties, ranking, strength, own, usable),
        )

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

    def explain(self, other: "Score") -> str:
        """Why the better of two scores wins, or why they split."""
        if not self._can_meet(other):
            raise PokerError(f"a score is compared with another from `rank`, not {quoted(other)}")
        best, rest = (self, other) if self >= other else (other, self)
        if (best.category, best.ranks) != (rest.category, rest.ranks):
            return best._ranking.why(best.key[0], rest.key[0])
        if not best.qualifies:
            return f"both have {best}"
        if best == rest or self._ties != other._ties:
            return reasons.split(best.ranks)
        return reasons.by_house_rule(str(best), self._ties, best.key[1], rest.key[1])

    def _preference(self, five: tuple[Played, ...]) -> tuple[int, int]:
        suit = deciding_suit(self._ranking, self.key[0], five) if self._ties == "suit" else 0
        return suit, sum(not played.wild for played in five)

    def __str__(self) -> str:
        return self._ranking.name(self.key[0])

    def __repr__(self) -> str:
        return f"<Score {self}: {cards_text(self.cards)}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Score):
            return NotImplemented
        return self.key == other.key and self._ranks_like(other)

    def __lt__(self, other: "Score") -> bool:
        return self.key < other.key if self._can_meet(other) else NotImplemented

    def __gt__(self, other: "Score") -> bool:
        return self.key > other.key if self._can_meet(other) else NotImplemented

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


def in_words(scores: Iterable[Score]) -> str:
    """One player's hand for each share that it can play for: `a flush; 8-6-4-2-A low`."""
    words: list[str] = []
    for score in scores:
        unclear = bool(words) and score._ranking.is_low and not str(score).endswith("low")
        words += [f"{score}{' for low' * unclear}"] * score.qualifies
    return "; ".join(words)


def verdict(scores: Collection[Score]) -> str:
    """Why the best of two or more scores wins, or why the best split."""
    best = max(scores)
    winners = sum(score == best for score in scores)
    beaten = max((score for score in scores if score < best), default=None)
    if beaten and winners == 1:
        return best.explain(beaten)
    if not best.qualifies:
        return f"each has {best}"
    split = reasons.split(best.ranks, winners)
    # A house rule that shut somebody out of a split pot has decided it, and must be named.
    if beaten and (beaten.category, beaten.ranks) == (best.category, best.ranks):
        return f"{split}; against the next best, {best.explain(beaten)}"
    return split
