"""The kernels that go down and up a street's betting tree, and keep the regrets and the average.

Both tables go by runout, node, block of holdings and action, so that a pass reads them in order.
"""

from collections.abc import Iterator
from functools import reduce
from operator import add
from typing import Literal, NamedTuple, TypeAlias

from pokernight.odds.kernels.builder import Array, Code
from pokernight.odds.kernels.values import (
    BYTE,
    FLOAT,
    HALF,
    INT,
    LONG,
    Type,
    Value,
    greatest,
    lanes_of,
    least,
)

#: What the player does at their own nodes: learn, play the average, or play the best response.
Mode: TypeAlias = Literal["learn", "average", "best"]

#: The columns of a street's table of nodes. The rows of the node's children come last.
ROLE, ACTIONS, OFFSET, CHILDREN = range(4)
#: The tables' numbers are scaled to these, which suits the range of a 16-bit float.
LARGEST_VALUE, LARGEST_REACH = 2.0**10, 2.0**14
TINY = 1e-12  # instead of 0, so that equal shares need no special case

_LARGEST_REGRET = 60_000.0
_NEGATIVE_DISCOUNT = 0.5
# Every node adds a little to the average, so that a line which is never taken is still played well.
_LEAST_REACH = 2.0**-17


class _Table(NamedTuple):
    """Floats of 16 or 32 bits, which are worked on in 32."""

    numbers: Array
    kind: Type
    dither: Value

    def get(self, at: Value) -> Value:
        return self.numbers[at].to(FLOAT)

    def put(self, at: Value, number: Value) -> None:
        """Rounding goes up or down with the iteration, or small changes would always be lost."""
        self.numbers[at] = (number * self.dither).to(HALF) if self.kind == HALF else number


class _Street:
    """The arguments of both kernels. The tables are those of the player whose nodes they visit."""

    def __init__(self, code: Code, bits: int, most_actions: int) -> None:
        self.code, self.most_actions = code, most_actions
        self.runout, self.player = code.number(), code.number()
        self.flips, self.nodes, self.columns = code.array(BYTE), code.array(INT), code.number()
        self.first, self.end = code.number(), code.number()
        self.rows, self.stride = code.array(lanes_of(FLOAT)), code.number()
        self.blocks, starts = code.number(), code.array(LONG)
        kind = FLOAT if bits == 32 else HALF
        tables = [code.array(lanes_of(kind)) for _ in range(2)]
        settings = code.array(FLOAT)
        self.discount, self.old_weight, self.new_weight, dither = (settings[at] for at in range(4))
        self.regrets, self.average = (
            _Table(table.starting(starts[self.runout]), kind, dither) for table in tables
        )
        self.role = self.player.to(INT) ^ self.flips[self.runout].to(INT)

    def children(self, node: Array) -> Iterator[list[Array]]:
        """The rows of a node's children. The caller's code is written once for each number."""
        for count in range(2, self.most_actions + 1):
            with self.code.when(node[ACTIONS] == count):
                rows = (node[CHILDREN + at].to(LONG) for at in range(count))
                yield [self.rows.starting(row * self.stride) for row in rows]

    def blocks_of(
        self, node: Array, actions: int, backwards: bool = False
    ) -> Iterator[tuple[Value, list[Value]]]:
        """Each block of holdings, with the places of its actions in the tables."""
        start = node[OFFSET].to(LONG) * self.blocks
        for number in self.code.range(self.blocks):
            # In the direction of the nodes, so that the processor sees what to fetch next.
            block = self.blocks - 1 - number if backwards else number
            yield block, [start + block * actions + at for at in range(actions)]


def descend(code: Code, bits: int, most_actions: int, learns: bool) -> None:
    """Carry the rival's reach down to the leaves. While learning, add it to their average."""
    street = _Street(code, bits, most_actions)
    for number in code.range(street.end, start=street.first):
        node = street.nodes.starting(number * street.columns)
        for rows in street.children(node):
            with code.when(node[ROLE] != street.role):
                for block in code.range(street.blocks):
                    reach = rows[0][block]
                    for row in rows[1:]:
                        row[block] = reach
            with code.when(node[ROLE] == street.role):
                for block, places in street.blocks_of(node, len(rows)):
                    table = street.regrets if learns else street.average
                    weights = [greatest(table.get(place), TINY) for place in places]
                    reach = rows[0][block]
                    share = reach.like(1.0) / reduce(add, weights)
                    added = (reach + _LEAST_REACH) * street.new_weight * share
                    for row, place, weight in zip(rows, places, weights, strict=True):
                        row[block] = weight * (reach * share)
                        if learns:
                            old = street.average.get(place) * street.old_weight
                            street.average.put(place, old + weight * added)


def ascend(code: Code, bits: int, most_actions: int, mode: Mode) -> None:
    """Carry the player's values up from the leaves. A locked node always plays its strategy."""
    street = _Street(code, bits, most_actions)
    locks = code.array(BYTE).starting(street.runout * street.end)
    for back in code.range(street.end - street.first):
        number = street.end - 1 - back
        node = street.nodes.starting(number * street.columns)
        own, free = node[ROLE] == street.role, locks[number] == 0
        for rows in street.children(node):
            with code.when(~own):
                for block in code.range(street.blocks):
                    rows[0][block] = reduce(add, [row[block] for row in rows])
            with code.when(own & free):
                _decide(street, node, rows, mode)
            with code.when(own & ~free):
                _decide(street, node, rows, "average")


def _decide(street: _Street, node: Array, rows: list[Array], mode: Mode) -> None:
    for block, places in street.blocks_of(node, len(rows), backwards=True):
        values = [row[block] for row in rows]
        if mode == "best":
            rows[0][block] = greatest(*values)
            continue
        stored = list(map((street.regrets if mode == "learn" else street.average).get, places))
        weights = [greatest(number, TINY) for number in stored]
        weighted = [weight * value for weight, value in zip(weights, values, strict=True)]
        rows[0][block] = mean = reduce(add, weighted) / reduce(add, weights)
        if mode == "learn":
            for place, regret, value in zip(places, stored, values, strict=True):
                # The discount is the larger, so the greater product is the one for the sign.
                kept = greatest(regret * street.discount, regret * _NEGATIVE_DISCOUNT)
                street.regrets.put(place, least(kept + (value - mean), _LARGEST_REGRET))
