"""The answer to a question of odds."""

from msgspec import Struct


class ShareOdds(Struct, frozen=True):
    """One share of the pot. `equity` is the part of each player's that comes from it.

    `categories` is each player's chance of ending with each, best first, if they were asked for.
    """

    equity: tuple[float, ...]
    categories: tuple[dict[str, float], ...]


class Odds(Struct, frozen=True, kw_only=True):
    """Each tuple has an entry for each hand, in the order given.

    `equity` is the average part of the pot. Of so many `deals`, a hand takes the whole pot in
    `wins` and part of it in `ties`; a weighted deal counts as its weight. `errors` are the standard
    errors of `equity`.
    """

    equity: tuple[float, ...]
    exact: bool
    errors: tuple[float, ...]
    deals: float
    wins: tuple[float, ...]
    ties: tuple[float, ...]
    shares: dict[str, ShareOdds]
    assumptions: tuple[str, ...]

    @property
    def win(self) -> tuple[float, ...]:
        """The chance of taking the whole pot."""
        return tuple(wins / self.deals for wins in self.wins)

    @property
    def tie(self) -> tuple[float, ...]:
        """The chance of taking part of it."""
        return tuple(ties / self.deals for ties in self.ties)

    @property
    def error(self) -> float:
        """The largest standard error of any hand's equity, and 0 if the answer is exact."""
        return max(self.errors)

    @property
    def categories(self) -> tuple[dict[str, float], ...]:
        """Those of the pot's first share."""
        return next(iter(self.shares.values())).categories

    @property
    def method(self) -> str:
        """How the answer was found, in words."""
        deals = f"{self.deals:,}" if isinstance(self.deals, int) else f"{self.deals:,.7g} weighted"
        deals += " deal" if self.deals == 1 else " deals"
        if self.exact:
            return f"exact, over {deals}"
        return f"sampled from {deals}, with a standard error of {_two_figures(self.error)}"

    def __str__(self) -> str:
        return f"{', '.join(map(percent, self.equity))} ({self.method})"


class Chances(Struct, frozen=True):
    """One hand's chance of ending with each category, best first, over so many `deals`."""

    categories: dict[str, float]
    exact: bool
    deals: float
    assumptions: tuple[str, ...]


def percent(chance: float, places: int = 2) -> str:
    """A chance that rounds to none or to all, but isn't, says so."""
    least = 10**-places
    if 0 < 100 * chance < least / 2:
        return f"<{least:.{places}f}%"
    if 100 - least / 2 <= 100 * chance < 100:
        return f">{100 - least:.{places}f}%"
    return f"{chance:.{places}%}"


def _two_figures(chance: float) -> str:
    places = next((at for at in range(12) if chance * 10 ** (at + 1) >= 1), 12)
    return f"{chance:.{places}%}"
