"""Each player's figures over many hands, as trackers define them."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct

from pokernight.engine import events as ev
from pokernight.history.record import Record, each_record


class Stats(Struct):
    """One player's counts in one `unit`: a currency, `chips` or `tournament chips`.

    `entered` and `raised` count hands, by the first betting round. `bets` (with raises) and `calls`
    count actions in the later rounds. With no calls, `aggression` is None.
    """

    player: str
    unit: str
    hands: int = 0
    net: Decimal = Decimal(0)
    big_blinds: float = 0
    entered: int = 0
    raised: int = 0
    bets: int = 0
    calls: int = 0
    showdowns: int = 0
    showdowns_won: int = 0

    @property
    def bb_per_100(self) -> float:
        return 100 * self.big_blinds / max(1, self.hands)

    @property
    def vpip(self) -> float:
        """The percentage of hands in which they chose to put chips in, in the first round."""
        return 100 * self.entered / max(1, self.hands)

    @property
    def pfr(self) -> float:
        """The percentage in which they bet or raised then."""
        return 100 * self.raised / max(1, self.hands)

    @property
    def aggression(self) -> float | None:
        return self.bets / self.calls if self.calls else None


def stats(records: Record | Iterable[Record]) -> list[Stats]:
    """The players with most hands come first. Different kinds of money are never added up."""
    found: dict[tuple[str, str], Stats] = {}
    for record in each_record(records):
        unit = "tournament chips" if record.tournament else record.currency or "chips"
        _count(record, [found.setdefault((n, unit), Stats(n, unit)) for n in record.names])
    return sorted(found.values(), key=lambda one: (-one.hands, -one.net, one.player, one.unit))


def _count(record: Record, seats: list[Stats]) -> None:
    entered, raised, at_showdown, winners = (set[int]() for _ in range(4))
    rounds = 0
    for event in record.events:
        match event:
            case ev.Opened():
                rounds += 1
            case ev.Called(seat) if rounds == 1:
                entered.add(seat)
            case ev.Raised(seat) if rounds == 1:
                raised.add(seat)
            case ev.Called(seat):
                seats[seat].calls += 1
            case ev.Raised(seat):
                seats[seat].bets += 1
            case ev.Showed(seat) | ev.Mucked(seat):
                at_showdown.add(seat)
            case ev.Awarded():
                winners.update(event.winners)
    blinds = record.stakes.blinds
    big_blind = blinds[-1] if blinds else record.stakes.min_bet or 1
    for seat, (one, payoff) in enumerate(zip(seats, record.payoffs, strict=True)):
        one.hands += 1
        one.net += record.money(payoff)
        one.big_blinds += payoff / big_blind
        one.entered += seat in entered or seat in raised
        one.raised += seat in raised
        one.showdowns += seat in at_showdown
        one.showdowns_won += seat in at_showdown and seat in winners
