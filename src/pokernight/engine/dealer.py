"""The cards in a hand: dealing them, and moving those that players choose."""

from copy import copy

from pokernight.cards import UNKNOWN, Card, Cards, by_rank, cards_text, without
from pokernight.engine.actions import Action, Choose, Legal
from pokernight.engine.events import Chose, Dealt, Entry, Exposed, Passed, Tabled, Turned
from pokernight.errors import IllegalAction
from pokernight.rules.steps import Board, Choice, Deal, Pass
from pokernight.words import counted


class Dealer:
    """Where every card is."""

    def __init__(self, deck: list[Card], players: int, log: list[Entry]) -> None:
        self.log = log
        self.deck = tuple(deck)
        self.dealt = 0
        self.held: list[Cards] = [()] * players  # up and down, in the order they came
        self.up: list[Cards] = [()] * players
        self.board: Cards = ()
        self.chosen: dict[int, Cards] = {}
        self.tabled: tuple[int, ...] = ()  # seats that now play face up

    def copy(self, log: list[Entry]) -> "Dealer":
        twin = copy(self)
        twin.log = log
        twin.held, twin.up, twin.chosen = self.held[:], self.up[:], dict(self.chosen)
        return twin

    def down(self, seat: int) -> Cards:
        return tuple(without(self.held[seat], self.up[seat]))

    def deal(self, step: Deal, seats: list[int]) -> None:
        packet = self._take(step.count * len(seats))
        for at, seat in enumerate(seats):
            cards = packet[at :: len(seats)]  # one at a time, round the table
            face_up = step.face == "up" or seat in self.tabled
            self.held[seat] += cards
            if face_up:
                self.up[seat] += cards
            self.log.append(Dealt(seat, step.count, cards, face_up))

    def turn(self, step: Board) -> None:
        cards = self._take(step.count)
        self.board += cards
        self.log.append(Turned(step.name, cards))

    def table(self, seats: list[int]) -> None:
        """Turn these hands face up for the rest of the deal."""
        self.tabled = tuple(seat for seat in seats if UNKNOWN not in self.held[seat])
        for seat in self.tabled:
            self.log.append(Tabled(seat, self.reveal(seat)))

    def reveal(self, seat: int) -> Cards:
        """Turn a whole hand up, sorted: the order its cards came in would give passes away."""
        self.up[seat] += by_rank(self.down(seat))
        return self.up[seat]

    def legal(self, step: Choice, seat: int) -> Legal:
        return Legal(choose=range(step.count, step.count + 1), choose_from=self.down(seat))

    def choose(self, step: Choice, seat: int, action: Action) -> None:
        """Set a player's choice aside, or refuse it before anything has changed."""
        verb = "pass" if isinstance(step, Pass) else "turn up"
        wanted = counted(step.count, "card")
        if not isinstance(action, Choose):
            did = str(action).split()[0]
            raise IllegalAction(seat, f"can't {did} now: it is time to choose {wanted} to {verb}")
        if len(action.cards) != step.count:
            raise IllegalAction(
                seat, f"must {verb} {wanted}, not {counted(len(action.cards), 'card')}"
            )
        down = self.down(seat)
        for card in action.cards:
            if card not in down:
                choices = cards_text(down)
                raise IllegalAction(seat, f"can't {verb} {card}: the choice is from {choices}")
            if action.cards.count(card) > down.count(card):
                raise IllegalAction(seat, f"can't {verb} {card} twice")
        # Sorted, so that the order of a packet carries no signal.
        self.chosen[seat] = by_rank(action.cards)
        self.log.append(Chose(seat))

    def move_chosen(self, step: Choice, seats: list[int]) -> None:
        """Carry out everyone's choice at once. `seats` are in clockwise order."""
        chosen, self.chosen = self.chosen, {}
        for seat in seats:
            cards = chosen[seat]
            if isinstance(step, Pass):
                neighbour = step.neighbour(seat, seats)
                self.held[seat] = tuple(without(self.held[seat], cards))
                self.held[neighbour] += cards
                self.log.append(Passed(seat, neighbour, len(cards), cards))
            else:
                self.up[seat] += cards
                self.log.append(Exposed(seat, cards))

    def _take(self, count: int) -> Cards:
        self.dealt += count
        return self.deck[self.dealt - count : self.dealt]
