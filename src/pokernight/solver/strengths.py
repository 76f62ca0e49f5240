"""How strong each holding is in each runout, laid out for the kernels that pay the leaves."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_scoring import Keys, scoring_for
from pokernight.odds.masks import BITS, Masks, mask_of_numbers
from pokernight.rules.setup import Setup
from pokernight.solver.holdings import Holdings
from pokernight.solver.kernels.payoffs import RULED_OUT
from pokernight.solver.runouts import Runout

_BITS = np.array(BITS, np.uint64)


def padded(values: NDArray[Any], width: int, filler: int, kind: Any = None) -> NDArray[Any]:
    row = np.full((*values.shape[:-1], width), filler, kind or values.dtype)
    row[..., : values.shape[-1]] = values
    return row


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
        boards = scoring.board_piles([*cards], len(numbers)).repeat(width, axis=1)
        found = scoring.keys(down | up.repeat(width), down, boards)
        keys[numbers] = found.reshape(-1, len(numbers), width).transpose(1, 0, 2)
    return keys


def for_sweep(
    runouts: list[Runout], holdings: list[Holdings], keys: list[Keys] | None
) -> list[tuple[NDArray[Any], ...]]:
    """For each player: the sorted holdings, their cards, and their twins among the rival's."""
    widths = [each.width for each in holdings]
    masks = np.concatenate([padded(each.masks, each.width, 0) for each in holdings])
    strengths = np.zeros((len(runouts), len(masks)), np.int16)
    if keys:
        both = np.concatenate([each[:, 0] for each in keys], axis=1)
        order = both.argsort(axis=1)
        rising = np.take_along_axis(both, order, axis=1)
        strengths[:, 1:] = (rising[:, 1:] != rising[:, :-1]).cumsum(axis=1, dtype=np.int16)
        np.put_along_axis(strengths, order, strengths.copy(), axis=1)
    strengths[(masks & dealt_masks(runouts)[:, None] != 0) | (masks == 0)] = RULED_OUT
    laid_out: list[tuple[NDArray[Any], ...]] = []
    for player, own in enumerate(np.split(strengths, widths[:1], axis=1)):
        ours, theirs = holdings[player].masks, holdings[1 - player].masks
        pairs = padded(own, widths[player] + 1, RULED_OUT, np.int32) << 16
        pairs |= np.arange(widths[player] + 1, dtype=np.int32)
        pairs.sort(axis=1)
        cards = padded(np.nonzero(ours[:, None] & _BITS)[1], 2 * widths[player] + 2, 0, np.uint8)
        places = np.searchsorted(theirs, ours).clip(max=len(theirs) - 1)
        twins = np.where(theirs[places] == ours, places, widths[1 - player]).astype(np.int16)
        laid_out.append((pairs, cards, twins))
    return laid_out


def for_comparing(
    holdings: list[Holdings], keys: list[Keys] | None
) -> list[tuple[NDArray[Any], ...]]:
    """For each player: the keys in 32 bits, with 0 still no hand, and the masks."""
    if keys is None:
        small = [np.zeros(1, np.int32)] * 2
    elif max(each.max() for each in keys) < 2**31:
        small = [each.astype(np.int32) for each in keys]
    else:
        distinct = np.unique(np.concatenate([[0], *(each.ravel() for each in keys)]))
        small = [np.searchsorted(distinct, each).astype(np.int32) for each in keys]
    return [(k, padded(h.masks, h.width, 0)) for k, h in zip(small, holdings, strict=True)]
