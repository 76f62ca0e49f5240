"""The kernels that carry rows from one street to the next and back, and the loop that runs them."""

from collections.abc import Iterator

from pokernight.odds.kernels.builder import Array, Code
from pokernight.odds.kernels.values import BYTE, FLOAT, INT, LANES, LONG, SHORT, Value, lanes_of

SUIT_ORDERS = 24


def run_schedule(code: Code) -> None:
    """A step names a call and a runout. A call is a kernel and its arguments, the runout first."""
    steps, count, calls = code.array(INT), code.number(), code.array(LONG)
    with code.without_denormals():
        for step in code.range(count):
            call = steps[step * 2].to(LONG) * 2
            code.array_at(calls[call + 1], LONG)[0] = steps[step * 2 + 1].to(LONG)
            code.call(calls[call], calls[call + 1])


class _Link:
    """The arguments that join each exit of the street before to an entry of this one.

    Where hidden cards change, each holding has a parent in the street before, and a chance.
    """

    def __init__(self, code: Code) -> None:
        self.code, self.runout = code, code.number()
        self.outer, self.outer_stride = code.array(lanes_of(FLOAT)), code.number()
        self.rows, self.stride = code.array(lanes_of(FLOAT)), code.number()
        self.entries, self.count, self.blocks = code.array(INT), code.number(), code.number()
        self.parents, self.chances = code.array(INT), code.array(FLOAT)

    def pairs(self) -> Iterator[tuple[Array, Array]]:
        for at in self.code.range(self.count):
            entry = self.entries[at].to(LONG) * self.stride
            yield self.outer.starting(at * self.outer_stride), self.rows.starting(entry)

    def holdings(self) -> Iterator[tuple[Value, Value, Value]]:
        for at in self.code.range(self.blocks * LANES):
            yield at, self.parents[at], self.chances[at]


def enter(code: Code, changes: bool) -> None:
    """Copy the rival's reach. Holdings that the new cards rule out are dropped at the leaves."""
    link = _Link(code)
    for outer, row in link.pairs():
        if changes:
            for at, parent, chance in link.holdings():
                row.lane_by_lane()[at] = outer.lane_by_lane()[parent] * chance
        else:
            for block in code.range(link.blocks):
                row[block] = outer[block]


def leave(code: Code, changes: bool) -> None:
    """Add the player's values to the sums of the street before, by the chance of this runout."""
    link = _Link(code)
    weight = code.array(FLOAT)[link.runout]
    for sums, row in link.pairs():
        if changes:
            for at, parent, chance in link.holdings():
                sums.lane_by_lane()[parent] += row.lane_by_lane()[at] * chance * weight
        else:
            for block in code.range(link.blocks):
                sums[block] += row[block] * weight


def collect(code: Code) -> None:
    """Move the sums into the exits' rows, times their factors, and clear them.

    One runout stood for all that differ from it only by suit, so each holding takes the mean over
    the changes of suit that leave the cards so far as they are. `symmetries` has a bit for each.
    """
    runout, rows, sums = code.number(), code.array(lanes_of(FLOAT)), code.array(lanes_of(FLOAT))
    stride, exits, blocks = code.number(), code.number(), code.number()
    symmetries, images = code.array(INT)[runout].to(LONG), code.array(SHORT)
    role = code.number() ^ code.array(BYTE)[runout].to(LONG)
    factors = code.array(FLOAT).starting(role * exits)
    part = code.lanes(FLOAT, 1) / symmetries.spread().bits_set().to(FLOAT)
    for at in code.range(exits):
        row, total = rows.starting(at * stride), sums.starting(at * stride)
        for block in code.range(blocks):
            row[block] = total[block]
        with code.when(symmetries != 1):
            for order in code.range(SUIT_ORDERS, start=1):
                with code.when(symmetries >> order & 1 != 0):
                    for holding in code.range(blocks * LANES):
                        image = images[order * blocks * LANES + holding]
                        row.lane_by_lane()[holding] += total.lane_by_lane()[image]
        for block in code.range(blocks):
            row[block] *= part * factors[at]
            total[block] = 0.0
