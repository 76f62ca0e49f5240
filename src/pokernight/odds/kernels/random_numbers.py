"""Random numbers, a stream to a lane."""

from pokernight.odds.kernels.builder import Array
from pokernight.odds.kernels.values import INT, LANES, LONG, Value

#: Four 32-bit words for each lane.
SEED_BYTES = 16 * LANES
_BITS = 26  # times the number of cards, this still fits in 32


def below(limit: Value, state: Array) -> Value:
    """A number from 0 up to the limit, which is at most the size of a deck."""
    return (_random(state) >> 32 - _BITS) * limit.to(INT) >> _BITS


def below_large(limit: Value, state: Array) -> Value:
    """As `below`, and slower, for a limit of 32 bits."""
    return (_random(state).to(LONG) * limit.to(INT).to(LONG) >> 32).to(INT)


def _random(state: Array) -> Value:
    """Blackman and Vigna's xoshiro128++, with a state of its own in each lane."""
    a, b, c, d = (state[at] for at in range(4))
    c, d = c ^ a, d ^ b
    result = _rotated(a + state[3], 7) + a
    state[0], state[1], state[2], state[3] = a ^ d, b ^ c, c ^ b << 9, _rotated(d, 11)
    return result


def _rotated(bits: Value, by: int) -> Value:
    return bits << by | bits >> 32 - by
