"""The kernels that turn the rival's reach at each fold and showdown into the player's values.

A leaf's `stake` is what the player wins there from one holding of the rival's: negative where the
player has folded. The showdowns come first.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from pokernight.odds.kernels.builder import Array, Code
from pokernight.odds.kernels.values import (
    BYTE,
    FLOAT,
    INT,
    LANES,
    LONG,
    SHORT,
    Value,
    lanes_of,
    where,
)
from pokernight.odds.masks import CARDS

#: `compare_all` takes so many leaves at a time, all showdowns or all folds.
LEAVES_AT_ONCE = 4
#: The strength of a holding that the runout rules out, which ends every sorted list.
RULED_OUT = 0x7FFF

_MOST_HOLDINGS = len(CARDS) ** 2 // 2  # of two cards, with room to fill a block


class _Leaves:
    """The arguments of both kernels."""

    def __init__(self, code: Code) -> None:
        self.runout, player, flips = code.number(), code.number(), code.array(BYTE)
        self.rows, self.stride = code.array(lanes_of(FLOAT)), code.number()
        self.showdowns, self.count = code.number(), code.number()
        role = player ^ flips[self.runout].to(LONG)
        self.stakes = code.array(FLOAT).starting(role * self.count)
        self.blocks, self.rival_blocks = code.number(), code.number()
        self.scratch = code.array(lanes_of(FLOAT))


class _Holding(NamedTuple):
    number: Value
    cards: tuple[Value, Value]


class _Cursor:
    """A place in a list of holdings, weakest first. Each item has all its facts in 64 bits.

    It reads an item ahead, since a load that follows a store may have to wait for its address.
    """

    def __init__(self, code: Code, items: Array) -> None:
        self._code, self._items = code, items
        self.place, self._item = code.variable(items[0].like(0)), code.variable(items[0])

    @property
    def strength(self) -> Value:
        return self._item[0] >> 48

    def under(self, strength: Value | int) -> Iterator[_Holding]:
        """A loop over the holdings from here on that are weaker than this."""
        with self._code.repeat(lambda: self.strength < strength):
            item = self._item[0]
            self.place[0] += 1
            self._item[0] = self._items[self.place[0]]
            yield _Holding(item & 0xFFFF, (item >> 16 & 0xFF, item >> 24 & 0xFF))

    def from_here(self) -> "_Cursor":
        return _Cursor(self._code, self._items.starting(self.place[0]))


def _listed(code: Code, pairs: Array, cards: Array, width: Value) -> Array:
    """From pairs of a holding's number and its strength, the items for a `_Cursor`."""
    items = code.scratch(LONG, _MOST_HOLDINGS)
    for at in code.range(width + 1):
        number, strength = pairs[at * 2].to(LONG), pairs[at * 2 + 1].to(LONG)
        items[at] = number | cards[number].to(LONG) << 16 | strength << 48
    return items


def sweep(code: Code) -> None:
    """For holdings of two cards: one pass from weak to strong, with a running sum for each card.

    Every showdown of a runout has the holdings in the same order, so the lanes hold sixteen leaves.
    """
    leaves = _Leaves(code)
    width, rival_width = leaves.blocks * LANES, leaves.rival_blocks * LANES
    widths = width, rival_width
    pairs = [code.array(SHORT).starting(leaves.runout * (each + 1) * 2) for each in widths]
    ours, theirs = (_listed(code, pairs[at], code.array(SHORT), widths[at]) for at in range(2))
    # The rival's holding of the same two cards is taken off once for each, so is added back.
    twins = code.array(SHORT)
    values, reach = leaves.scratch, leaves.scratch.starting(width)
    by_card, total = code.scratch(lanes_of(FLOAT), len(CARDS)), code.scratch(lanes_of(FLOAT), 1)

    def add_rivals(holdings: Iterator[_Holding]) -> None:
        for rival in holdings:
            likely = reach[rival.number]
            total[0] += likely
            for card in rival.cards:
                by_card[card] += likely

    def added_so_far(holding: _Holding) -> Value:
        return total[0] - by_card[holding.cards[0]] - by_card[holding.cards[1]]

    reach[rival_width] = 0.0
    for batch in code.range(leaves.count >> 4):
        first = batch * LANES
        rows = leaves.rows.starting(first * leaves.stride)
        _transpose(code, rows, leaves.stride, reach, leaves.rival_blocks, to_rows=False)
        for card in code.range(len(CARDS)):
            by_card[card] = 0.0
        total[0] = 0.0
        own, rivals = _Cursor(code, ours), _Cursor(code, theirs)
        with code.repeat(lambda: (first < leaves.showdowns) & (own.strength < RULED_OUT)):  # noqa: B023
            strength, again = own.strength, own.from_here()
            add_rivals(rivals.under(strength))
            for holding in own.under(strength + 1):
                values[holding.number] = added_so_far(holding)
            add_rivals(rivals.under(strength + 1))
            for holding in again.under(strength + 1):
                values[holding.number] += added_so_far(holding)
        add_rivals(rivals.under(RULED_OUT))
        # Wins less losses is the weaker, plus the weaker or equal, less all.
        stake = leaves.stakes.read_as(lanes_of(FLOAT))[batch]
        shows = code.lane_numbers() < (leaves.showdowns - first).to(INT)
        on_weaker, on_twin = where(shows, stake, 0.0), where(shows, 0.0, stake)
        own = _Cursor(code, ours)
        for holding in own.under(RULED_OUT):
            value = values[holding.number] * on_weaker + reach[twins[holding.number]] * on_twin
            values[holding.number] = value + added_so_far(holding) * (on_twin - on_weaker)
        for at in code.range(width, start=own.place[0]):
            values[ours[at] & 0xFFFF] = 0.0
        _transpose(code, rows, leaves.stride, values, leaves.blocks, to_rows=True)


def _transpose(
    code: Code, rows: Array, stride: Value, columns: Array, blocks: Value, to_rows: bool
) -> None:
    """Between sixteen rows and a column for each holding, in squares that AVX2 turns quickly."""
    floats, by_holding = rows.lane_by_lane(), columns.lane_by_lane()
    for block in code.range(blocks):
        for half, across in product(range(2), repeat=2):
            square = block * 2 + across
            in_rows = floats.starting((stride * LANES * half + square) * 8), stride * LANES
            in_columns = by_holding.starting((square * LANES + half) * 8), stride.like(LANES)
            (source, step), (target, target_step) = (
                (in_columns, in_rows) if to_rows else (in_rows, in_columns)
            )
            lines = [source.starting(step * at).read_as(lanes_of(FLOAT, 4)) for at in range(8)]
            for side in range(2):
                a, b, c, d = (
                    lines[at][side].shuffled(lines[at + 4][side], [*range(8)]) for at in range(4)
                )
                for at, line in enumerate(_turned(a, b, c, d), start=4 * side):
                    target.starting(target_step * at).read_as(lanes_of(FLOAT, 8))[0] = line


def _turned(a: Value, b: Value, c: Value, d: Value) -> list[Value]:
    """Two squares of four by four, side by side, each transposed."""
    singles = [[at + place for place in (0, 8, 1, 9, 4, 12, 5, 13)] for at in (0, 2)]
    doubles = [[at + place for place in (0, 1, 8, 9, 4, 5, 12, 13)] for at in (0, 2)]
    halves = [(a.shuffled(b, picks), c.shuffled(d, picks)) for picks in singles]
    return [upper.shuffled(lower, picks) for upper, lower in halves for picks in doubles]


def compare_all(code: Code, shares: int) -> None:
    """For any holdings and any showdown: each of the player's against each of the rival's."""
    leaves = _Leaves(code)
    rival_width = leaves.rival_blocks * LANES
    keys = code.array(lanes_of(INT)).starting(leaves.runout * shares * leaves.blocks)
    rival_keys = code.array(INT).starting(leaves.runout * shares * rival_width)
    masks, rival_masks = code.array(lanes_of(LONG)), code.array(LONG)
    rivals, dealt = code.number(), code.array(LONG)[leaves.runout]
    results, meetings = leaves.scratch, leaves.scratch.starting(rival_width)
    reach = leaves.scratch.starting(rival_width * 2)
    for leaf in code.range(leaves.count):
        for block in code.range(leaves.rival_blocks):
            reach[leaf * leaves.rival_blocks + block] = leaves.rows[leaf * leaves.stride + block]
    for block in code.range(leaves.blocks):
        own = masks[block]
        for rival in code.range(rivals):
            other = rival_masks[rival]
            meetings[rival] = meets = (own & (other | dealt) | other & dealt == 0).to(INT).to(FLOAT)
            with code.when(leaves.showdowns > 0):
                ours = [keys[leaves.blocks * share + block] for share in range(shares)]
                theirs = [rival_keys[rival_width * share + rival] for share in range(shares)]
                results[rival] = _result(ours, theirs) * meets
        for batch in code.range(leaves.count >> 2):
            first = batch * LEAVES_AT_ONCE
            factors = results.starting(where(first < leaves.showdowns, 0, rival_width))
            sums = [code.variable(code.lanes(FLOAT, 0)) for _ in range(LEAVES_AT_ONCE)]
            for rival in code.range(rivals):
                for at, total in enumerate(sums):
                    likely = reach.lane_by_lane()[(first + at) * rival_width + rival]
                    total[0] += factors[rival] * likely
            for at, total in enumerate(sums):
                value = total[0] * leaves.stakes[first + at]
                leaves.rows[(first + at) * leaves.stride + block] = value


def _result(ours: list[Value], theirs: list[Value]) -> Value:
    """From 1 for the whole pot to -1 for none. A second share that neither wins joins the first."""
    signs = [(a > b).to(INT) - (a < b).to(INT) for a, b in zip(ours, theirs, strict=True)]
    if len(signs) == 1:
        return signs[0].to(FLOAT)
    return (signs[0] + where(ours[1] | theirs[1] == 0, signs[0], signs[1])).to(FLOAT) * 0.5
