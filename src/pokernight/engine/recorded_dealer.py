"""Dealing a hand as a record tells it, where some cards are known late or never."""

from collections.abc import Sequence
from typing import NamedTuple

from pokernight.cards import UNKNOWN, Cards
from pokernight.engine.dealer import Dealer
from pokernight.engine.events import Entry
from pokernight.rules.setup import Setup


class Recorded(NamedTuple):
    """The cards that each seat was dealt, in order; the shared ones; and what each ended with."""

    dealt: Sequence[Cards]
    board: Cards
    shown: Sequence[Cards]


class RecordedDealer(Dealer):
    """It has no deck: each seat gets its own next cards, and unknown ones when those run out."""

    shows_all = True  # the record says who mucked

    def __init__(self, cards: Recorded, setup: Setup, log: list[Entry]) -> None:
        super().__init__([], setup, log)
        self.recorded = cards

    def take(self, count: int, seat: int | None = None) -> Cards:
        if seat is None:
            cards = self.recorded.board[len(self.board) :][:count]
        else:
            cards = self.recorded.dealt[seat][self.given[seat] :][:count]
        return cards if len(cards) == count else cards + (UNKNOWN,) * (count - len(cards))

    def round_of(self, count: int, seats: list[int]) -> list[Cards]:
        return [self.take(count, seat) for seat in seats]

    def runs_short(self, wanted: int) -> bool:
        return len(self.recorded.board) > self.setup.game.board_size

    def learn(self, seat: int, chosen: Cards) -> None:
        if UNKNOWN in chosen:  # any of its down cards may be the ones that go
            self.held[seat] = self.showing[seat] + (UNKNOWN,) * len(self.down(seat))
        self._name(seat, _beyond(chosen, self.down(seat)))  # a joker that is up is the other one

    def recall(self, seat: int) -> None:
        if UNKNOWN in self.held[seat]:
            to_come = self.recorded.dealt[seat][self.given[seat] :]
            self._name(seat, _beyond(self.recorded.shown[seat], self.held[seat] + to_come))
        self.setup.check_cards(self.held[seat] + self.board)

    def _name(self, seat: int, cards: Cards) -> None:
        """Let these be the seat's unknown cards, as far as it has any."""
        held = list(self.held[seat])
        for card in cards[: self.hidden(seat).count(UNKNOWN)]:
            held[held.index(UNKNOWN)] = card
        self.held[seat] = tuple(held)


def _beyond(cards: Cards, others: Cards) -> Cards:
    left = [card for card in cards if card is not UNKNOWN]
    for card in others:
        if card in left:
            left.remove(card)
    return tuple(left)
