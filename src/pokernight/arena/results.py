"""What a contest found. As JSON, these are what `pokernight arena --json` prints."""

from msgspec import Struct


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
    """`win_share` and its interval run from 0 to 1."""

    bot: str
    wins: int
    win_share: float
    ci95: tuple[float, float]
    faults: int
    first_fault: str | None


class TournamentResults(Struct, frozen=True):
    """`results` are in the order that the bots were given."""

    results: tuple[TournamentResult, ...]
    game: str
    limit: str
    tournaments: int
    seed: int
