"""How strong each holding is in each runout, laid out for the kernels that pay the leaves."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_padding import padded
from pokernight.odds.array_scoring import Keys, scoring_for
from pokernight.odds.masks import BITS, Masks, mask_of_numbers
from pokernight.rules.setup import Setup
from pokernight.solver.holdings import Holdings
from pokernight.solver.kernels.payoffs import RULED_OUT
from pokernight.solver.runouts import Runout

_BITS = np.array(BITS, np.uint64)
_AT_ONCE = 2**15  # holdings


def dealt_masks(runouts: list[Runout]) -> Masks:
    return np.array([mask_of_numbers(r.board) | r.up[0] | r.up[1] for r in runouts], np.uint64)


def showdown_keys(setup: Setup, runouts: list[Runout], holdings: Holdings, player: int) -> Keys:
    """By runout, share and holding. A holding that the runout rules out has a key of no meaning."""
    width = holdings.width
    masks = np.resize(holdings.masks, width)
    keys = np.empty((len(runouts), len(setup.scorers), width), np.int64)
    by_wild = defaultdict(list)
    for number, runout in enumerate(runouts):
        by_wild[runout.wild].append(number)
    for wild, numbers in by_wild.items():
        scoring, down = scoring_for(setup, wild), np.tile(masks, len(numbers))
        up = np.array([runouts[at].up[player] for at in numbers], np.uint64)
        cards = _BITS[np.array([runouts[at].board for at in numbers], np.intp).T]
        to_come = np.zeros((max(0, setup.most_shared - len(cards)), len(numbers)), np.uint64)
        boards = scoring.board_piles([*cards, *to_come], len(numbers)).repeat(width, axis=1)
        found = scoring.keys(down | up.repeat(width), down, boards)
        keys[numbers] = found.reshape(-1, len(numbers), width).transpose(1, 0, 2)
    return keys


def for_sweep(
    setup: Setup, runouts: list[Runout], holdings: list[Holdings], shows: bool
) -> list[tuple[NDArray[Any], ...]]:
    """For each player: the sorted holdings, their cards, and their twins among the rival's."""
    widths = [each.width for each in holdings]
    masks = np.concatenate([padded(each.masks, each.width, 0) for each in holdings])
    pairs = [np.empty((len(runouts), width + 1), np.int32) for width in widths]
    for part in _parts(runouts, holdings):
        strengths = np.zeros((len(runouts[part]), len(masks)), np.int32)
        if shows:
            strengths = _strengths(setup, runouts[part], holdings)[:, 0]
        strengths[(masks & dealt_masks(runouts[part])[:, None] != 0) | (masks == 0)] = RULED_OUT
        for own, table in zip(np.split(strengths, widths[:1], axis=1), pairs, strict=True):
            count = table.shape[1]
            table[part] = np.sort(
                padded(own, count, RULED_OUT) << 16 | np.arange(count, dtype=np.int32)
            )
    laid_out: list[tuple[NDArray[Any], ...]] = []
    for player in (0, 1):
        ours, theirs = holdings[player].masks, holdings[1 - player].masks
        cards = padded(np.nonzero(ours[:, None] & _BITS)[1], 2 * widths[player] + 2, 0, np.uint8)
        places = np.searchsorted(theirs, ours).clip(max=len(theirs) - 1)
        twins = np.where(theirs[places] == ours, places, widths[1 - player]).astype(np.int16)
        laid_out.append((pairs[player], cards, twins))
    return laid_out


def for_comparing(
    setup: Setup, runouts: list[Runout], holdings: list[Holdings], shows: bool
) -> list[tuple[NDArray[Any], ...]]:
    """For each player: the strengths, if there is a showdown, and the masks."""
    shape = len(runouts) * shows, len(setup.scorers)
    first, second = tables = [np.empty((*shape, each.width), np.int32) for each in holdings]
    for part in _parts(runouts, holdings) if shows else ():
        both = _strengths(setup, runouts[part], holdings)
        first[part], second[part] = np.split(both, [holdings[0].width], axis=2)
    return [(t, padded(h.masks, h.width, 0)) for t, h in zip(tables, holdings, strict=True)]


def _parts(runouts: list[Runout], holdings: list[Holdings]) -> list[slice]:
    """A few runouts at a time, since working a strength out takes twenty times its memory."""
    step = _AT_ONCE // sum(each.width for each in holdings) + 1
    return [slice(at, at + step) for at in range(0, len(runouts), step)]


def _strengths(setup: Setup, runouts: list[Runout], holdings: list[Holdings]) -> NDArray[np.int32]:
    """Both players' keys as places in a runout's order, from 1. No hand at all is still 0."""
    keys = np.concatenate([showdown_keys(setup, runouts, holdings[p], p) for p in (0, 1)], axis=2)
    order, places = keys.argsort(), np.empty(keys.shape, np.int32)
    steps = np.diff(np.take_along_axis(keys, order, axis=2), prepend=0) != 0
    np.put_along_axis(places, order, steps.cumsum(axis=2, dtype=np.int32), axis=2)
    return places
