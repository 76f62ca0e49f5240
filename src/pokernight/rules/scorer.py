"""Scoring for one share of the pot: its ranking, the wild cards in force, and the usable cards."""

from functools import lru_cache
from itertools import combinations
from math import comb
from operator import attrgetter

from pokernight.cards import DEUCE, JOKER, JOKER_SHIFT, Cards, mask_of
from pokernight.ranking.base import Ranking
from pokernight.ranking.high import High, HighSpade, LowSpade
from pokernight.ranking.low import AceToFive, Badugi, DeuceToSeven
from pokernight.ranking.score import Score, score_of
from pokernight.ranking.strength import ranks_held
from pokernight.ranking.ties import Ties
from pokernight.rules.game import SPADES, Game, Share


class Scorer:
    """`own` is all of a player's cards and `down` those of them that count as face down.

    `wild` is the ranks that are wild for everyone at that moment.
    """

    def __init__(self, game: Game, share: Share, lowest: int) -> None:
        self.game = game
        self.share = share
        self.lowest = lowest
        #: With the game's own wild ranks, before any that the cards add.
        self.ranking = self.ranking_with(game.wild_ranks)
        self.ties: Ties = game.ties if share.ranking == "high" else "split"
        #: Whether every card is usable and `ranking` is all there is to know.
        self.plain = share.use == "any" and game.own_wild == "none"
        self.plain &= not (share.own or share.size or game.wild_after)

    def ranking_with(self, wild: tuple[int, ...], matches_only: bool = False) -> Ranking:
        return _ranking(self.game, self.share, self.lowest, wild, matches_only)

    def wild_for(self, own: int, down: int, wild: tuple[int, ...]) -> tuple[int, ...]:
        """The ranks that are wild for the player whose cards are these masks."""
        if self.game.own_wild == "none":
            return wild
        mask = own if self.game.own_wild == "lowest" else down
        ranks = ranks_held(mask)
        return tuple(sorted({*wild, (ranks & -ranks).bit_length() - 1 + DEUCE})) if ranks else wild

    def score(self, own: Cards, down: Cards, board: Cards, wild: tuple[int, ...]) -> Score:
        if self.plain:
            cards = own + board
            return score_of(self.ranking, self.ties, own, cards, mask_of(cards))
        own_bits, down_bits = _sorted_bits(own), _sorted_bits(down)
        ranking = self.ranking_with(self.wild_for(sum(own_bits), sum(down_bits), wild))
        usable = self._usable(own_bits, down_bits, [card.bit for card in board])
        if self.ties == "split":
            usable = [max(usable, key=ranking.strength)] if usable[1:] else usable
        else:
            top = max(map(ranking.strength, usable))
            usable = [mask for mask in usable if ranking.strength(mask) == top]
        return max([score_of(ranking, self.ties, own, _among(own + board, m), m) for m in usable])

    def strength(
        self, own: list[int], down: list[int], board: list[int], wild: tuple[int, ...]
    ) -> int:
        """As `score`, but quicker: on cards' bits, and without the tie rule."""
        if self.plain:
            return self.ranking.strength(sum(own) + sum(board))
        strength = self.ranking_with(self.wild_for(sum(own), sum(down), wild)).strength
        return max(map(strength, self._usable(own, down, board)))

    @property
    def effort(self) -> float:
        """Roughly what `strength` costs, where a plain high hand costs 1."""
        game, share = self.game, self.share
        own, size, held = share.own, share.size or 5, game.hand_size
        each = self.ranking.effort(size if own or share.size else held + game.board_size)
        each *= 1 if self.plain or self.ranking.wild or not game.has_wilds else 4
        boards = [*map(len, game.lines)] if share.use == "one-line" else [game.board_size]
        if own:
            return each * sum(comb(held, own) * comb(board, size - own) for board in boards)
        held += game.extra_cards
        return each * sum(comb(held + board, size) if share.size else 1 for board in boards)

    def _usable(self, own: list[int], down: list[int], board: list[int]) -> list[int]:
        """The mask of each set of cards from which the hand may be made."""
        share = self.share
        if share.use == "down-cards":
            own, board = down, []
        boards = [board]
        if share.use == "one-line":
            boards = [[board[at] for at in line if at < len(board)] for line in self.game.lines]
        if share.own:
            mine, rest = _sets_of(share.own, own), (share.size or 5) - share.own
            shared = [more for cards in boards for more in _sets_of(rest, cards)]
            return [few + more for more in shared for few in mine]
        if share.size:
            return [few for cards in boards for few in _sets_of(share.size, own + cards)]
        return [sum(own + cards) for cards in boards]


def _sorted_bits(cards: Cards) -> list[int]:
    """So that which of equal hands is picked says nothing of the order that the cards came in."""
    return [card.bit for card in sorted(cards, key=attrgetter("rank", "bit"))]


def _sets_of(size: int, bits: list[int]) -> list[int]:
    """The mask of each choice of so many cards, or of them all if they are too few."""
    return list(map(sum, combinations(bits, min(size, len(bits)))))


def _among(cards: Cards, mask: int) -> Cards:
    return (*[c for c in cards if c.rank and c.bit & mask], *[JOKER] * (mask >> JOKER_SHIFT))


@lru_cache(maxsize=4096)
def _ranking(
    game: Game, share: Share, lowest: int, wild: tuple[int, ...], matches_only: bool
) -> Ranking:
    if share.ranking in SPADES:
        return HighSpade(lowest) if share.ranking == "high-spade" else LowSpade(lowest)
    ranking = _with_wild_ranks(game, share, lowest, wild, matches_only)
    ranking.add_wild_cards(game.wild_cards)
    return ranking


def _with_wild_ranks(
    game: Game, share: Share, lowest: int, wild: tuple[int, ...], matches_only: bool
) -> Ranking:
    match share.ranking:
        case "ace-to-five":
            return AceToFive(lowest, wild, 0 if matches_only else share.qualifier)
        case "deuce-to-seven":
            return DeuceToSeven(lowest, wild, matches_only)
        case "badugi":
            return Badugi(lowest, wild)
    return High(
        lowest=lowest,
        wild=wild,
        one_wild=game.max_wilds == 1,
        two_wilds_pair=game.two_wilds_alone == "pair",
        flush_over_full_house=share.flush_over_full_house,
        matches_only=matches_only,
    )
