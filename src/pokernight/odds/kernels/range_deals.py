"""The kernel that picks a hand from each range, and keeps the deals with no card twice."""

from functools import reduce
from operator import mul, or_

from pokernight.odds.kernels.builder import Code
from pokernight.odds.kernels.random_numbers import below_large
from pokernight.odds.kernels.values import INT, LANES, LONG, REAL, SHORT, Value, lanes_of, least

_CERTAIN = 1 << 30
_CHUNK = 64  # tries: a bit for each says whether it fits
_BLOCKS = _CHUNK // LANES


def range_deals(code: Code, seats: int, size: int, thinned: bool) -> None:
    """Try so many deals in each stratum, which gives each seat one class of the table's rows.

    A row is a hand of `size` cards. If it is `thinned`, it is kept only by its chance. Once there
    are `wanted` deals, a new one takes a random place or none, so that no stratum is favoured.
    The cards go by block of deals, card and lane.
    """
    masks, numbers, chances = code.array(LONG), code.array(SHORT), code.array(REAL)
    bounds, classes = code.array(LONG), code.array(INT)  # of each class; by stratum and seat
    tries, strata, state = code.array(LONG), code.number(), code.array(lanes_of(INT))
    cards, wanted, tally = code.array(SHORT), code.number(), code.array(LONG)
    # For a chunk of tries: each seat's rows, and then the luck that each try needs to be kept.
    drawn = code.scratch(lanes_of(INT), (seats + 1) * _BLOCKS)
    found = code.variable(tally[0])

    def rows_of(attempt: Value) -> list[Value]:
        return [drawn.lane_by_lane()[attempt + seat * _CHUNK].to(LONG) for seat in range(seats)]

    def fits(attempt: Value) -> Value:
        rows = rows_of(attempt)
        apart = reduce(or_, (masks[row] for row in rows)).bits_set() == seats * size
        if not thinned:
            return apart
        luck = drawn.lane_by_lane()[attempt + seats * _CHUNK].to(REAL)
        return apart & (luck < reduce(mul, (chances[row] for row in rows)) * _CERTAIN)

    def keep(attempt: Value) -> None:
        place = code.variable(found[0])
        found[0] += 1
        with code.when((found[0] > wanted) & (wanted > 0)):
            place[0] = code.variable(below_large(found[0], state)).lane_by_lane()[0].to(LONG)
        with code.when(place[0] < wanted):
            first = (place[0] & -LANES) * (seats * size) + (place[0] & LANES - 1)
            for seat, row in enumerate(rows_of(attempt)):
                for at in range(size):
                    cards[first + (seat * size + at) * LANES] = numbers[row * size + at]

    for stratum in code.range(strata):
        chosen = [classes[stratum * seats + seat] for seat in range(seats)]
        spans = [(bounds[c], bounds[c + 1] - bounds[c]) for c in chosen]
        spans += [(wanted.like(0), wanted.like(_CERTAIN))] * thinned
        for chunk in code.range((tries[stratum] + (_CHUNK - 1)) >> 6):
            count = least(tries[stratum] - chunk * _CHUNK, _CHUNK)
            for block in code.range((count + (LANES - 1)) >> 4):
                for at, (start, length) in enumerate(spans):
                    drawn[block + at * _BLOCKS] = below_large(length, state) + start.to(INT)
            fitting = code.variable(wanted.like(0))
            for attempt in code.range(count):  # with no branch, which the processor couldn't guess
                fitting[0] |= fits(attempt).to(LONG) << attempt
            for _ in code.range(fitting[0].bits_set()):
                keep((fitting[0] - 1 & ~fitting[0]).bits_set())
                fitting[0] &= fitting[0] - 1
    tally[0] = found[0]
