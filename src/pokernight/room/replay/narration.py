"""A recorded hand in words, and in its own money."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from msgspec.structs import replace

from pokernight.cards import UNKNOWN
from pokernight.coach.loss import with_own_reasons
from pokernight.engine import events as ev
from pokernight.errors import PokerError
from pokernight.history import Record
from pokernight.table.commentary import Commentator
from pokernight.words import capital

_SIGNS = {"": "$", "USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥", "JPY": "¥"}
_LONGEST_CURRENCY = 5


class Telling:
    """`you` is the record's hero, unless it doesn't have their cards."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.names = [name.strip() or f"Seat {at}" for at, name in enumerate(record.names, 1)]
        down = (e for e in record.events if isinstance(e, ev.Dealt) and not e.face_up)
        blind = any(e.seat == record.hero and not e.cards for e in down)
        self.you = None if blind else record.hero
        self.sign = _SIGNS.get(record.currency, f"{record.currency[:_LONGEST_CURRENCY]} ")
        self.decimals = -record.chip.adjusted()
        self.voice = Commentator(dict(enumerate(self.names)), self.you, self.money)

    def figure(self, chips: int) -> str:
        """`12`, `12.50`."""
        amount = Decimal(chips).scaleb(-self.decimals)
        return f"{amount:,.{self.decimals if chips % 10**self.decimals else 0}f}"

    def money(self, chips: int) -> str:
        return self.sign + self.figure(chips)

    @property
    def stakes(self) -> str:
        def in_money(chips: re.Match[str]) -> str:
            return self.figure(int(chips[0].replace(",", "")))

        stakes, cap = str(self.record.stakes), self.record.cap
        return capital(re.sub(r"\d+(,\d{3})*", in_money, f"{stakes}, cap {cap}" if cap else stakes))

    def lines(self) -> list[str]:
        """A sentence for each event, or nothing for one that tells nothing."""
        record = self.record
        lines = list(map(self._line, self._events()))
        last = max(at for at, event in enumerate(record.events) if isinstance(event, ev.Awarded))
        if record.rake:
            lines[last] += f" The house takes {self.money(record.rake)}."
        for seat, chips in enumerate(record.outside):
            if chips:
                does = self.voice.does(seat, "get" if chips > 0 else "pay")
                lines[last] += f" {does} {self.money(abs(chips))} outside the pot."
        return lines

    def _events(self) -> Sequence[ev.Event]:
        events = self.record.events
        if self.you is not None and ev.Mucked(self.you) in events:
            with suppress(PokerError):  # as when the rules have been corrected since
                return with_own_reasons(events, self.record.replay().view(self.you))
        return events

    def _line(self, event: ev.Event) -> str:
        if isinstance(event, (ev.Dealt, ev.Tabled)) and UNKNOWN in event.cards:
            known = tuple(card for card in event.cards if card is not UNKNOWN)
            return self.voice.event(replace(event, cards=known)) if known else ""
        # To the engine the cap is the whole stack, but the player still has chips.
        cap = self.record.cap
        if cap and isinstance(event, (ev.Posted, ev.Called, ev.Raised)) and event.all_in:
            stack = self.record.stacks[event.seat]
            if stack is None or stack > cap:
                said = self.voice.event(replace(event, all_in=False))
                return f"{said.removesuffix('.')}, reaching the cap."
        return self.voice.event(event)
