"""A hand as a line in a list."""

from typing import NamedTuple

from pokernight.cards import UNKNOWN, Cards, by_rank
from pokernight.engine import events as ev
from pokernight.engine.pots import winnings_in
from pokernight.history import Record
from pokernight.room.replay.hole_cards import Held
from pokernight.room.replay.narration import Telling
from pokernight.words import signed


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
    telling, won = Telling(record), winnings_in(record.events, len(record.names))
    you, top = telling.you, won.index(max(won))
    held = Held.at_the_end(record, top if you is None else you)
    turned_up = (e for e in record.events if isinstance(e, (ev.Tabled, ev.Showed)))
    shown = [e.cards for e in turned_up if you is None and e.seat == top]
    cards = shown[-1] if shown else held.cards
    awards = [event for event in record.events if isinstance(event, ev.Awarded)]
    winners = list(dict.fromkeys(seat for award in awards for seat in award.winners))
    payoff = 0 if you is None else record.payoffs[you]
    return Summary(
        number=number,
        game=record.game.title,
        cards=() if UNKNOWN in cards else by_rank(cards),
        board=tuple(card for card in (*held.runs, held.board)[0] if card is not UNKNOWN),
        winners=[telling.voice.name(seat) for seat in winners],
        hand=awards[0].hand if len(winners) == 1 else "",
        pot=telling.money(sum(won) + record.rake),
        payoff=payoff,
        net="" if you is None else signed(payoff, telling.money),
    )
