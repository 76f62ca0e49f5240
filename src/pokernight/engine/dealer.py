"""Dealing the cards of a hand from a deck."""

from copy import copy
from itertools import cycle

from pokernight.cards import Card, Cards, all_known, by_rank, without
from pokernight.engine.deck import Deck, reshuffled
from pokernight.engine.events import (
    Dealt,
    Dropped,
    Exposed,
    Folded,
    LogEntry,
    Reshuffled,
    RunAgain,
    Tabled,
    Turned,
    WildsChanged,
)
from pokernight.rules.setup import Setup
from pokernight.rules.steps import Board, Deal

_SHARED_INSTEAD = "shared card"


class Dealer:
    """Where every card is."""

    shows_all = False  # whether a beaten hand is shown all the same
    planned: tuple[tuple[int, Card], ...] = ()  # discards that the next reshuffles must deal
    recorded_openers: Cards = ()  # for a hand whose cards a record doesn't have

    def __init__(self, deck: Deck, setup: Setup, log: list[LogEntry], boards: int = 1) -> None:
        self.log = log
        self.setup = setup
        self.deck = deck
        self.dealt = 0
        self.given = [0] * setup.players
        self.held: list[Cards] = [()] * setup.players  # up and down, in the order they came
        self.up: list[Cards] = [()] * setup.players
        # Those of `up` that the game turned up. The rest still count as down cards.
        self.showing: list[Cards] = [()] * setup.players
        # Kept out of `held` until they are turned, so that no view can have them.
        self.unseen: tuple[Cards, ...] = ((),) * setup.players
        self.boards: tuple[Cards, ...] = ((),) * boards
        self.discards: tuple[tuple[int, Card], ...] = ()  # each with the seat that threw it
        self.reshuffles = 0
        self.chosen: dict[int, Cards] = {}
        self.said: dict[int, str] = {}  # while others have yet to declare
        self.declared: dict[int, str] = {}  # the share that each plays for
        self.tabled: tuple[int, ...] = ()  # seats that now play face up
        self.wild = setup.game.wild_ranks
        self.following = False  # whether the next up card's rank becomes wild
        self.to_pay: tuple[int, ...] = ()  # a seat for each priced card that has just come face up
        self.runs = 1  # how many times the rest of an all-in is dealt
        self.run = 0  # which of those is being dealt

    def copy(self, log: list[LogEntry]) -> "Dealer":
        twin = copy(self)
        twin.log = log
        twin.held, twin.up, twin.showing = self.held[:], self.up[:], self.showing[:]
        twin.chosen, twin.said = dict(self.chosen), dict(self.said)
        twin.given = self.given[:]
        return twin

    @property
    def board(self) -> Cards:
        return self.boards[0]

    @property
    def folded(self) -> list[int]:
        """The seats that are out of the hand, in the order in which they went."""
        return [entry.seat for entry in self.log if isinstance(entry, (Folded, Dropped))]

    def hidden(self, seat: int) -> Cards:
        up = self.up[seat]
        return tuple(without(self.held[seat], up)) if up else self.held[seat]

    def down(self, seat: int) -> Cards:
        """The cards that are down by the rules, even once an all-in hand has been turned up."""
        showing = self.showing[seat]
        return tuple(without(self.held[seat], showing)) if showing else self.held[seat]

    def deal(self, step: Deal, seats: list[int]) -> None:
        up = step.face == "up"
        if step.or_shared and self.runs_short(
            step.count * len(seats) + up * self.setup.game.extra_cards
        ):
            self.turn(Board(step.count, _SHARED_INSTEAD))
            return
        packets = self.round_of(step.count, seats)
        for seat, cards in packets.items():
            if step.face == "unseen":
                self._give_unseen(seat, cards)
            else:
                self.give(seat, cards, up)
        if up:
            in_turn = tuple(card for cards in zip(*packets.values(), strict=True) for card in cards)
            self._follow(in_turn)
            for seat, card in zip(cycle(seats), in_turn, strict=False):
                if card.rank == self.setup.extra_card_for:
                    self.give(seat, self.round_of(1, [seat])[seat], False)
                if card.rank in self.setup.game.priced_ranks:
                    self.to_pay += (seat,)

    def turn_over(self, seat: int) -> None:
        """Turn up the first of a seat's unseen cards."""
        card, *rest = self.unseen[seat]
        self._set_unseen(seat, tuple(rest))
        for cards in (self.held, self.up, self.showing):
            cards[seat] += (card,)
        self.log.append(Exposed(seat, (card,)))
        self._follow((card,))
        if card.rank == self.setup.extra_card_for:
            self._give_unseen(seat, self.round_of(1, [seat])[seat])
        if card.rank in self.setup.game.priced_ranks:
            self.to_pay += (seat,)

    def pick_up(self, seat: int) -> None:
        """Take a seat's unseen cards into its hand, which is about to be shown."""
        if self.unseen[seat]:
            self.held[seat] += by_rank(self.unseen[seat])
            self._set_unseen(seat, ())

    def round_of(self, count: int, seats: list[int]) -> dict[int, Cards]:
        """Cards for each of the seats, dealt one at a time, in turn."""
        cards, players = self.take(count * len(seats)), len(seats)
        return {seat: cards[at::players] for at, seat in enumerate(seats)}

    def runs_short(self, wanted: int) -> bool:
        return self.dealt + wanted > len(self.setup.deck)

    def learn(self, seat: int, chosen: Cards) -> None:
        """Note which cards a seat chose. Only a `RecordedDealer` can learn from that."""

    def recall(self, seat: int) -> None:
        """Fill in a seat's unknown cards before it is shown. Only a `RecordedDealer` has any."""

    def turn(self, step: Board) -> None:
        before, self.boards = self.boards, ()
        for board in before:
            cards = self.take(step.count)
            self.log.append(Turned(step.name, cards, len(self.boards)))
            self.boards += (board + cards,)
            self._follow(cards)

    def runs_from_here(self) -> int:
        """How many runs there are without asking. Only a `RecordedDealer` knows of several."""
        return 1

    def run_again(self, start: "Dealer") -> None:
        """Go back to the cards that were out at `start`. The deck goes on from where it is."""
        counts = tuple(len(a + b) for a, b in zip(start.held, start.unseen, strict=True))
        self.log.append(RunAgain(len(start.board), counts if self.given != start.given else ()))
        if self.wild != start.wild:
            self.log.append(WildsChanged(start.wild))
        self.held, self.up, self.showing = start.held[:], start.up[:], start.showing[:]
        self.boards, self.wild, self.following = start.boards, start.wild, start.following
        self.run += 1

    def give(self, seat: int, cards: Cards, face_up: bool) -> None:
        self.held[seat] += cards
        self.given[seat] += len(cards)
        if face_up:
            self.showing[seat] += cards
        if face_up := face_up or seat in self.tabled:
            self.up[seat] += cards
        self.log.append(Dealt(seat, len(cards), cards, face_up))

    def take(self, count: int, seat: int | None = None) -> Cards:
        """The next cards off the deck: for the `seat` that is drawing, if there is one."""
        cards = self.deck.between(self.dealt, self.dealt + count)
        self.dealt += count
        return cards if len(cards) == count else cards + self._reshuffle(count - len(cards), seat)

    def table(self, seats: list[int]) -> None:
        """Turn these hands face up for the rest of the deal."""
        for seat in seats:
            self.pick_up(seat)
            self.recall(seat)
        self.tabled = tuple(seat for seat in seats if all_known(self.held[seat]))
        for seat in self.tabled:
            self.log.append(Tabled(seat, self.reveal(seat)))

    def reveal(self, seat: int) -> Cards:
        """Turn a whole hand up, sorted: the order its cards came in would give passes away."""
        self.up[seat] += by_rank(self.hidden(seat))
        return self.up[seat]

    def _give_unseen(self, seat: int, cards: Cards) -> None:
        if seat in self.tabled:
            self.give(seat, cards, False)
            return
        self._set_unseen(seat, self.unseen[seat] + cards)
        self.given[seat] += len(cards)
        self.log.append(Dealt(seat, len(cards), cards, False, unseen=True))

    def _set_unseen(self, seat: int, cards: Cards) -> None:
        self.unseen = (*self.unseen[:seat], cards, *self.unseen[seat + 1 :])

    def _follow(self, cards: Cards) -> None:
        """In the order dealt: the rank of the card after the latest `wild_after` card is wild."""
        if self.setup.wild_after is None:
            return
        fixed, before = self.setup.game.wild_ranks, self.wild
        for card in cards:
            if card.rank == self.setup.wild_after:
                self.wild = fixed
            elif self.following and card.rank:
                self.wild = tuple(sorted({*fixed, card.rank}))
            self.following = card.rank == self.setup.wild_after
        if self.wild != before:
            self.log.append(WildsChanged(self.wild))

    def _reshuffle(self, count: int, drawer: int | None) -> Cards:
        """Cards at random from the discards, less the drawing player's own."""
        if sum(seat != drawer for seat, _ in self.discards) < count:
            for seat in self.folded:
                self.discards += tuple((seat, card) for card in self.down(seat))
                self.held[seat] = self.showing[seat]
        self.reshuffles += 1
        pile = reshuffled(self.discards, self.deck.cards, self.reshuffles)
        pile.sort(key=lambda thrown: thrown[0] == drawer)  # their own only if nothing else remains
        for at, thrown in enumerate(self.planned[:count]):
            pile.insert(at, pile.pop(pile.index(thrown, at)))
        self.planned = self.planned[count:]
        self.discards = tuple(pile[count:])
        self.log.append(Reshuffled())
        return tuple(card for _, card in pile[:count])
