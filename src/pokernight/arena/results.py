"""A contest's results and their 95% intervals, which `pokernight arena --json` prints."""

from collections.abc import Sequence
from math import sqrt

from msgspec import Struct

_Z = 1.959964
_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}  # where the series below is too rough


class CashResult(Struct, frozen=True):
    """Big blinds won in 100 hands; in an ante game, minimum bets."""

    bot: str
    bb_per_100: float
    ci95: tuple[float, float]
    faults: int
    first_fault: str | None


class CashResults(Struct, frozen=True):
    """`results` are in the order that the bots were given. `rounds` is the independent samples."""

    results: tuple[CashResult, ...]
    game: str
    limit: str
    hands: int
    rounds: int
    seed: int


class TournamentResult(Struct, frozen=True):
    """Shares and their intervals run from 0 to 1. `ci95` is the interval of `win_share`."""

    bot: str
    wins: int
    win_share: float
    ci95: tuple[float, float]
    prize_share: float
    prize_ci95: tuple[float, float]
    faults: int
    first_fault: str | None


class TournamentResults(Struct, frozen=True):
    """`results` are in the order that the bots were given."""

    results: tuple[TournamentResult, ...]
    game: str
    limit: str
    tournaments: int
    prizes: tuple[int, ...]
    seed: int


def students_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by Fisher's series (Abramowitz and Stegun, 26.7.5)."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _FEW.get(freedom) or sum(term / freedom**power for power, term in enumerate(terms))


def rate(totals: Sequence[float], sizes: Sequence[int]) -> tuple[float, float]:
    """The mean for one hand and its margin, from two or more independent rounds of hands."""
    rounds, mean = len(totals), sum(totals) / sum(sizes)
    squares = sum((total - mean * size) ** 2 for total, size in zip(totals, sizes, strict=True))
    return mean, students_t(rounds - 1) * sqrt(squares * rounds / (rounds - 1)) / sum(sizes)


def bounded_mean(values: Sequence[float], least: float, most: float) -> tuple[float, float]:
    """Student's interval with each extreme added once, so that equal values still leave doubt."""
    mean, margin = rate([*values, least, most], [1] * (len(values) + 2))
    return max(least, mean - margin), min(most, mean + margin)


def share(wins: int, tries: int) -> tuple[float, float]:
    """Wilson's interval, which still holds for a bot that never wins, or always does."""
    middle = (wins + _Z**2 / 2) / (tries + _Z**2)
    margin = _Z * sqrt(wins * (tries - wins) / tries + _Z**2 / 4) / (tries + _Z**2)
    return middle - margin if wins else 0.0, middle + margin if wins < tries else 1.0
