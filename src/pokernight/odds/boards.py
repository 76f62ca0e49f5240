"""Grouping boards that differ only in suits that don't matter, so that one stands for all."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.buffers import Buffers
from pokernight.odds.deals import Deals, subsets
from pokernight.odds.jobs import JOB, Job
from pokernight.odds.kernels.shape import FIVE
from pokernight.odds.masks import BITS, Masks, Weights, mask_of_numbers
from pokernight.odds.question import Question
from pokernight.ranking.strength import ALL_RANKS

_CLUBS = np.uint64(ALL_RANKS)
_RANKS = np.array([sum(BITS[4 * rank : 4 * rank + 4]) for rank in range(13)], np.uint64)
_TURNS = np.array([np.roll(range(4), -suit) for suit in range(4)])  # each suit in the clubs' place
_COPIES = 5  # of a rank: none to four
_WAYS = np.array([[comb(left, k) for k in range(_COPIES)] for left in range(_COPIES)], np.float64)


def can_group(question: Question) -> bool:
    shape, wanted = question.shape, question.wanted[question.board_pile]
    return (
        (wanted > 2 or (wanted == 2 and _unknown(question) > 1))  # or too little is saved
        and shape.board <= FIVE
        and not (shape.wilds or shape.extras or shape.lines or shape.minds_faces)
        and shape.ties != "suit"
        and all(share.ranking in ("high", "ace-to-five") for share in shape.shares)
        and _playing(question) <= 2
    )


def effort(question: Question, matchups: float) -> float:
    """Each card that isn't known makes more of the matchups alike."""
    return max(1, matchups / 2.1 ** _unknown(question)) * _each(question) + 1000 * matchups


def jobs(question: Question, matchups: Deals) -> Iterator[Job]:
    """`matchups` has every player's cards, and the board so far."""
    ranks = np.bitwise_count(matchups.masks[:, :, None] & _RANKS).reshape(matchups.size, -1)
    by_ranks, same_ranks = matchups.merged(ranks)
    suits = matchups.masks.view(np.uint16).reshape(matchups.size, -1, 4)
    turned = np.ascontiguousarray(suits[:, :, _TURNS].swapaxes(1, 2)).reshape(4 * matchups.size, -1)
    keys = turned[:, ::4].astype(np.uint32), same_ranks.repeat(4)[:, None].astype(np.uint32)
    by_clubs, _ = Deals(turned.view(np.uint64), matchups.weights.repeat(4)).merged(np.hstack(keys))
    most = 3 * JOB / _each(question)
    for count, deals, share in ((_by_ranks, by_ranks, 0.2), (_with_flushes, by_clubs, 0.8)):
        for part in deals.in_parts(most):
            yield Job(partial(count, question, part), share * part.size / deals.size)


def _by_ranks(question: Question, matchups: Deals, buffers: Buffers) -> None:
    pile, piles = question.board_pile, len(question.known)
    boards, ways = _Left(_left(question, matchups)).by_rank(question.wanted[pile])
    for matchup, masks, weights in zip(matchups.in_parts(1), boards, ways, strict=True):
        buffers.deal_every(Deals.to_pile(pile, piles, masks, weights), matchup, "no flushes")


def _with_flushes(question: Question, matchups: Deals, buffers: Buffers) -> None:
    """The boards with enough clubs for somebody's flush."""
    pile, piles = question.board_pile, len(question.known)
    wanted, left = question.wanted[pile], _left(question, matchups)
    clubs = np.bitwise_count(matchups.masks & _CLUBS)
    held = clubs[:, pile] + np.minimum(clubs[:, :pile].max(axis=1), _playing(question))
    others = _Left(left & ~_CLUBS)
    for size in range(max(0, FIVE - int(held.max())), wanted + 1):
        rest, ways = others.by_rank(wanted - size)
        rows, way = np.nonzero(ways * (held >= FIVE - size)[:, None])
        deals = Deals(matchups.masks[rows], matchups.weights[rows] * ways[rows, way])
        deals.masks[:, pile] |= rest[rows, way]
        suited = _clubs(size)
        suited = suited[suited & ~np.bitwise_or.reduce(left[rows]) == 0]
        buffers.deal_every(Deals.to_pile(pile, piles, suited), deals, "difference")


class _Left:
    """What is left of several decks, by rank."""

    def __init__(self, decks: Masks) -> None:
        cards = rest = decks[:, None] & _RANKS
        sets = np.zeros((*cards.shape, _COPIES), np.uint64)
        for copies in range(1, _COPIES):
            rest = rest & rest - np.uint64(1)
            sets[:, :, copies] = cards ^ rest
        self._sets = sets.reshape(len(decks), -1)
        self._ways = _WAYS[np.bitwise_count(cards)].reshape(len(decks), -1)

    def by_rank(self, size: int) -> tuple[Masks, Weights]:
        """For each deck and each choice of ranks: one such set of cards, and how many there are."""
        choices = _rank_choices(size)
        masks = self._sets.take(choices, axis=1).sum(axis=1, dtype=np.uint64)
        return masks, self._ways.take(choices, axis=1).prod(axis=1)


@cache
def _rank_choices(size: int) -> NDArray[np.intp]:
    """A choice to a column: `rank * _COPIES + copies` for each of its ranks, and otherwise 0."""
    ranks = np.array(list(combinations_with_replacement(range(13), size)), np.intp).T
    copies = (ranks[:, None] == ranks).sum(axis=0)
    first = np.diff(ranks, axis=0, prepend=-1) != 0
    choices = np.where(first, ranks * _COPIES + copies, 0)
    return np.ascontiguousarray(choices[:, copies.max(axis=0, initial=0) < _COPIES])


@cache
def _clubs(size: int) -> Masks:
    return subsets(range(0, 52, 4), size)


def _left(question: Question, matchups: Deals) -> Masks:
    return np.uint64(mask_of_numbers(question.deck)) & ~matchups.used()


def _each(question: Question) -> float:
    """What one matchup costs: its boards come to about ten times the choices of ranks."""
    wanted = question.wanted[question.board_pile]
    return 10 * comb(12 + wanted, wanted) * question.effort + 10_000


def _unknown(question: Question) -> int:
    return sum(question.wanted[: question.board_pile]) + question.range_cards


def _playing(question: Question) -> int:
    """The most private cards that a hand may use."""
    return max(share.own or question.shape.own for share in question.shape.shares)
