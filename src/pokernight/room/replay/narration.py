"""A recorded hand in words and in its own money: its log, and its line in a list."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from pokernight.cards import UNKNOWN, Cards, by_rank
from pokernight.coach.loss import with_own_reasons
from pokernight.engine import events as ev
from pokernight.errors import PokerError
from pokernight.history import Record
from pokernight.history.record import state_after
from pokernight.rules.stakes import as_told
from pokernight.table.commentary import Commentator
from pokernight.text.language import capital, figure, money, signed, tr


class Narrator:
    """`you` is the record's hero, unless it doesn't have their cards."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.names = [
            name.strip() or tr("Seat {number}", number=at)
            for at, name in enumerate(record.names, 1)
        ]
        down = (e for e in record.events if isinstance(e, ev.Dealt) and not e.face_up)
        blind = any(e.seat == record.hero and not (e.cards or e.unseen) for e in down)
        self.you = None if blind else record.hero
        self.unit = record.unit
        stacks, cap = enumerate(record.stacks), record.cap
        capped = [seat for seat, stack in stacks if cap and (stack is None or stack > cap)]
        names = dict(enumerate(self.names))
        self.voice = Commentator(names, self.you, self.money, capped, record.game)

    def figure(self, chips: int) -> str:
        return figure(chips, self.unit)

    def money(self, chips: int) -> str:
        return money(chips, self.unit)

    @property
    def stakes(self) -> str:
        record = self.record
        stakes, cap = capital(as_told(record.game, record.stakes).text(self.figure)), record.cap
        return tr("{stakes}, cap {cap}", stakes=stakes, cap=self.figure(cap)) if cap else stakes

    def lines(self) -> list[str]:
        """A sentence for each event, or nothing for one that tells nothing."""
        record = self.record
        lines = list(map(self._line, self._events()))
        if record.rake:
            taken = tr("The house takes {amount}.", amount=self.money(record.rake))
            lines[last_payment(record)] += f" {taken}"
        if shares := [pair for pair in zip(self.names, record.pot_shares, strict=False) if pair[1]]:
            shared = tr("Later it is shared out: {shares}.", shares=self.voice.shares(shares))
            lines[last_payment(record)] += f" {shared}"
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
        return self.voice.event(event)


def last_payment(record: Record) -> int:
    """The index of the event with which the last of the pot is won, or left for the next deal."""
    ends = ev.Awarded, ev.CarriedOut
    return max(at for at, event in enumerate(record.events) if isinstance(event, ends))


class Summary(NamedTuple):
    """`cards` are yours as they ended, or for an onlooker the winner's if they are known.

    `net` is what you won or lost, in words, and `hand` what the first pot was won with.
    """

    number: int
    game: str
    cards: Cards
    board: Cards
    winners: list[str]
    hand: str
    pot: str
    payoff: int
    net: str


def summary_of(number: int, record: Record) -> Summary:
    narrator, state = Narrator(record), state_after(record)
    won = [seat.won for seat in state.seats]
    you, top = narrator.you, won.index(max(won))
    cards = state.seats[top if you is None else you].cards
    if record.game.has_unseen_cards:
        cards = tuple(card for card in cards if card is not UNKNOWN)
    awards = [event for event in record.events if isinstance(event, ev.Awarded)]
    winners = list(dict.fromkeys(seat for award in awards for seat in award.winners))
    payoff = 0 if you is None else record.net(you)
    return Summary(
        number=number,
        game=str(record.game),
        cards=() if UNKNOWN in cards else by_rank(cards),
        board=tuple(
            card for card in (*state.earlier_boards, state.board)[0] if card is not UNKNOWN
        ),
        winners=[narrator.voice.name(seat) for seat in winners],
        hand=str(awards[0].value or "") if len(winners) == 1 else "",
        pot=narrator.money(sum(won)),
        payoff=payoff,
        net="" if you is None else signed(payoff, narrator.money),
    )
