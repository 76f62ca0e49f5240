"""Counting from the flop on, where every hand is known or is a range."""

from array import array
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, product
from math import comb, prod

from pokernight.odds.array_padding import CACHE_LINE
from pokernight.odds.buffers import Buffers
from pokernight.odds.jobs import JOB, Job
from pokernight.odds.kernels import runouts as kernels
from pokernight.odds.kernels.compiler import compiled
from pokernight.odds.kernels.shape import deck_arguments
from pokernight.odds.kernels.showdown import SUMS
from pokernight.odds.kernels.values import LANES
from pokernight.odds.question import Question

_MOST_HANDS = 128  # of one seat in a job, so that the keys stay in the processor's cache
_COMPARING = 0.04  # one seat's key on one run-out, in hold'em hands


def can_count(question: Question) -> bool:
    """Whether two shared cards at most are all that is to come, and their order doesn't matter."""
    shape, wanted = question.shape, question.wanted[question.board_pile]
    return (
        sum(question.wanted) == wanted <= 2
        and question.seats > 1
        and not (shape.follows or shape.extras or shape.lines or shape.minds_faces)
    )


class Runouts:
    """The kernels for questions like this one, with the same game and numbers of cards."""

    def __init__(self, question: Question) -> None:
        shape, setup = question.shape, question.setup
        wide = kernels.has_wide_keys(shape)
        self._score = compiled(kernels.score, shape).run
        self._compare = compiled(kernels.compare, question.seats, len(shape.shares), wide).run
        self._sizes = _blocks(question), sum(question.wanted)
        self._deck = deck_arguments(setup, setup.game.wild_ranks)
        self._no_keys = array("q" if wide else "i", [0]) * (
            self._sizes[0] * len(shape.shares) * LANES
        )
        self._no_totals = array("d", [0] * (question.seats + 1) * SUMS)

    def totals(
        self, masks: list[int], weights: list[float], ends: Sequence[int], board: int, stub: int
    ) -> list[float]:
        """`masks` has each seat's hands in turn, and `ends` says where each seat's end."""
        memory = self._no_keys * (len(masks) + 1)  # with room to start on a cache line
        hands, chances, totals = array("q", masks), array("d", weights), self._no_totals[:]
        keys = memory.buffer_info()[0] + CACHE_LINE - 1 & -CACHE_LINE
        arguments = array(
            "q",
            (
                *(keys, chances.buffer_info()[0], totals.buffer_info()[0], *self._sizes),
                *(board, stub, *self._deck, hands.buffer_info()[0], len(masks), *ends),
            ),
        )
        self._score(address := arguments.buffer_info()[0])
        self._compare(address)
        return totals.tolist()


def effort(question: Question) -> float:
    """Roughly what the whole count costs, in hold'em hands."""
    sizes, most = [len(spread.masks) for spread in question.spreads], _most_hands(question)
    scored = question.seats + sum(min(size, most) for size in sizes)
    scored *= prod(-(-size // most) for size in sizes)
    scoring = scored * _blocks(question) * LANES * question.shape.effort
    return scoring + prod(sizes) * _each(question)


def jobs(question: Question) -> Iterator[Job]:
    """Each job has a piece of each range."""
    counter, most = Runouts(question), _most_hands(question)
    board = question.known[question.board_pile]

    def count(pieces: Sequence[tuple[list[int], list[float]]], buffers: Buffers) -> None:
        masks = [mask for piece, _ in pieces for mask in piece]
        weights = [weight for _, piece in pieces for weight in piece]
        ends = [*accumulate(len(piece) for piece, _ in pieces)]
        buffers.add_totals(counter.totals(masks, weights, ends, board, question.stub))

    seats = [[([known], [1.0])] for known in question.known[: question.seats]]
    for spread in question.spreads:
        cuts = (slice(at, at + most) for at in range(0, len(spread.masks), most))
        seats[spread.seat] = [(spread.masks[c].tolist(), spread.weights[c].tolist()) for c in cuts]
    whole = prod(len(spread.masks) for spread in question.spreads)
    for pieces in product(*seats):
        yield Job(partial(count, pieces), prod(len(masks) for masks, _ in pieces) / whole)


def _blocks(question: Question) -> int:
    return -(-comb(question.stub.bit_count(), sum(question.wanted)) // LANES)


def _each(question: Question) -> float:
    """What one matchup costs. Weighing its counts is like a few more blocks."""
    keys = question.seats * len(question.shape.shares)
    return (_blocks(question) + 4) * LANES * keys * _COMPARING


def _most_hands(question: Question) -> int:
    most, sizes = _MOST_HANDS, [len(spread.masks) for spread in question.spreads]
    while most > 2 and prod(min(size, most) for size in sizes) * _each(question) > JOB:
        most = most * 3 // 4
    return most
