"""The ranking in which one card wins: the highest spade."""

from pokernight.cards import DEUCE, RANK_NAMES
from pokernight.ranking.base import Ranking
from pokernight.ranking.strength import ALL_RANKS

_SPADES = 39


class HighSpade(Ranking):
    """Only a real spade counts, so it takes no wild ranks. The strength is the spade's rank."""

    order = ("spade",)
    size = 1

    def strength(self, mask: int) -> int:
        spades = mask >> _SPADES & ALL_RANKS
        return spades and spades.bit_length() - 1 + DEUCE

    def category(self, strength: int) -> str:
        return "spade" if strength else "no spade"

    def ranks(self, strength: int) -> tuple[int, ...]:
        return (strength,) if strength else ()

    def name(self, strength: int) -> str:
        return f"the {RANK_NAMES[strength]} of spades" if strength else "no spade"

    def why(self, best: int, rest: int) -> str:
        return super().why(best, rest) if rest else "it is the only spade"
