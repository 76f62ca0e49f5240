"""Padding and aligning arrays, as the kernels need them."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.kernels.values import LANES

CACHE_LINE = 64  # bytes


def whole_blocks(count: int) -> int:
    """`count`, rounded up so that it fills the lanes."""
    return count + -count % LANES


def padded(values: NDArray[Any], width: int, filler: int, kind: Any = None) -> NDArray[Any]:
    row = np.full((*values.shape[:-1], width), filler, kind or values.dtype)
    row[..., : values.shape[-1]] = values
    return row


def aligned_zeros(shape: tuple[int, ...], kind: Any) -> NDArray[Any]:
    """Starting on a cache line, so that no block of lanes lies across two."""
    memory = np.zeros(prod(shape) * np.dtype(kind).itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, memory, -memory.ctypes.data % CACHE_LINE)
