"""The table at any moment of a hand, worked out from its events alone.

No rules are needed, so this also follows a record that the engine would no longer play. It knows
only what its events tell: given one seat's events, it holds none of the others' secrets.
"""

from collections.abc import Iterable

from msgspec import Struct

from pokernight.cards import UNKNOWN, Card, Cards
from pokernight.engine import events as ev
from pokernight.engine.forced_bets import DEAD_KINDS, MAIN_POT_KINDS
from pokernight.engine.pots import Pot, build_pots
from pokernight.engine.view import View
from pokernight.rules.steps import Bet


class SeatState(Struct):
    """One player's chips and cards. `bet`, `paid`, `up` and `hidden` are as in a view's `Seat`."""

    stack: int
    bet: int = 0
    paid: int = 0
    won: int = 0  # from the pots
    outside: int = 0  # got apart from them, or paid
    matched: int = 0  # paid into the next deal's pot
    all_in: bool = False  # stays true when the pots are paid
    folded: bool = False
    mucked: bool = False
    cards: Cards = ()  # in the order they came, with UNKNOWN for each that the events don't name
    up: Cards = ()  # those that everyone can see
    dealt_up: Cards = ()  # those of `up` that were dealt face up
    exposed: Cards = ()  # those of `up` that the player chose to turn up
    discards: Cards = ()  # since the last reshuffle, as far as the events name them
    dealt: int = 0  # how many cards, draws included
    received: int = 0  # how many of the last of `cards` came in the pass being made
    declared: str = ""
    tabled: bool = False
    # A tabled hand is dealt every card face up, and no event says which the rules count as down.
    down_is_known: bool = True
    shown: ev.Showed | None = None

    @property
    def hidden(self) -> int:
        return len(self.cards) - len(self.up)

    @property
    def down(self) -> Cards:
        """The cards that are down by the rules, even once the hand has been turned up."""
        return _without(self.cards, self.dealt_up + self.exposed)

    def _take(self, cards: Cards, face_up: bool) -> None:
        self.cards += cards
        self.dealt += len(cards)
        if face_up:
            self.up += cards
            self.dealt_up += cards
            self.down_is_known = not self.tabled

    def _give_up(self, cards: Cards) -> None:
        if UNKNOWN in cards:
            # Any down card may have gone, except one that has just arrived in the same pass.
            held = len(self.cards) - self.received
            before = [card if card in self.up else UNKNOWN for card in self.cards[:held]]
            self.cards = (*before, *self.cards[held:])
        self.cards = _without(self.cards, cards)

    def _keep(self, count: int) -> None:
        """Give back all but the first cards, for another run."""
        self.cards, gone = self.cards[:count], self.cards[count:]
        self.up, self.dealt_up = (_without(up, gone) for up in (self.up, self.dealt_up))

    def _turn_up(self, up: Cards) -> None:
        """`up` is all that is now face up, which may name cards that were unknown."""
        if UNKNOWN in self.cards:
            named = [card for card in _without(up, self.cards) if card is not UNKNOWN]
            self.cards = tuple(named.pop(0) if c is UNKNOWN and named else c for c in self.cards)
        self.up = up


class State:
    """Give it each event with `apply`. `wild` is the ranks that are wild as the hand begins.

    A round's bets stay in front of the players until an event shows that the round has ended.
    """

    def __init__(self, stacks: Iterable[int], wild: tuple[int, ...] = ()) -> None:
        self.seats = [SeatState(stack) for stack in stacks]
        self.pot = 0  # every chip in the middle, this round's bets too
        self.dead = 0  # in the main pot, but nobody's stake in it
        self.carried = 0  # what the hand leaves for the next deal
        self.boards: list[Cards] = [()]  # the second is added with its first cards
        self.earlier_boards: list[Cards] = []  # where an all-in is run more than once
        self.last_up: Card = UNKNOWN  # the latest card dealt face up, to a player or the board
        self.wild = wild

        self.rounds = 0  # how many betting rounds have opened
        self.betting = False  # whether the latest of them is still open

    @classmethod
    def of(cls, view: View) -> "State":
        """The table as it is in a view."""
        state = cls([0] * len(view.seats), view.game.wild_ranks).after(view.events)
        for seat, now in zip(state.seats, view.seats, strict=True):
            seat.stack, seat.bet = now.stack, now.bet
        state.betting = isinstance(view.step, Bet)
        return state

    @property
    def board(self) -> Cards:
        return self.boards[0]

    @property
    def live(self) -> list[int]:
        """The seats that haven't folded."""
        return [at for at, seat in enumerate(self.seats) if not seat.folded]

    @property
    def level(self) -> int:
        """The largest bet of this round."""
        return max([seat.bet for seat in self.seats])

    @property
    def pots(self) -> list[Pot]:
        """The main pot and any side pots, before they are paid and without this round's bets."""
        return build_pots([seat.paid - seat.bet for seat in self.seats], self.dead, self.live)

    def after(self, events: Iterable[ev.Event]) -> "State":
        """Apply these events, and return this state."""
        for event in events:
            self.apply(event)
        return self

    def apply(self, event: ev.Event) -> None:
        match event:
            case ev.Folded():
                self.seats[event.seat].folded = True
            case ev.CarriedIn():
                self.pot += event.amount
                self.dead += event.amount
            case ev.Checked():
                pass  # it moves no chips, and doesn't end the round
            case ev.Called():
                self._bet(self.seats[event.seat], event.amount, event.all_in)
            case ev.Raised():
                seat = self.seats[event.seat]
                self._bet(seat, event.to - seat.bet, event.all_in)
            case ev.Posted():
                self._post(event)
            case ev.Returned():
                seat = self.seats[event.seat]
                self._bet(seat, -event.amount, all_in=False)
                seat.bet = max(0, seat.bet)  # an ante that nobody could match was never a bet
            case _:
                if self.betting:
                    self.end_round()
                self._between_rounds(event)

    def end_round(self) -> None:
        """Gather the bets into the pot. No event marks this, so `apply` does it at the next one."""
        self.betting = False
        for seat in self.seats:
            seat.bet = 0

    def _between_rounds(self, event: ev.Event) -> None:
        seats = self.seats
        match event:
            case ev.Dealt():
                cards = cards_in(event)
                seats[event.seat]._take(cards, event.face_up)
                self.last_up = cards[-1] if event.face_up else self.last_up
            case ev.Opened():
                self.rounds += 1
                self.betting = True
            case ev.Turned():
                self.boards += [()] * (event.board + 1 - len(self.boards))
                self.boards[event.board] += event.cards
                self.last_up = event.cards[-1]
            case ev.Chose():
                seats[event.seat].received = 0
            case ev.Passed():
                seats[event.seat]._give_up(cards_in(event))
                seats[event.to].cards += cards_in(event)
                seats[event.to].received = event.count
            case ev.Discarded():
                seats[event.seat].received = 0
                seats[event.seat]._give_up(cards_in(event))
                seats[event.seat].discards += event.cards
            case ev.Exposed():
                seats[event.seat]._turn_up(seats[event.seat].up + event.cards)
                seats[event.seat].exposed += event.cards
            case ev.Reshuffled():
                for seat in seats:
                    seat.discards = ()
            case ev.WildsChanged():
                self.wild = event.ranks
            case ev.Declared():
                seats[event.seat].declared = event.word
            case ev.Dropped():
                seats[event.seat].folded, seats[event.seat].all_in = True, False
            case ev.Answered():
                pass  # a straddle is asked about while the blinds are still out
            case _:
                self.end_round()  # blinds that put players all in open no round
                self._showdown(event)

    def _showdown(self, event: ev.Event) -> None:
        seats = self.seats
        match event:
            case ev.Tabled():
                seats[event.seat]._turn_up(event.cards)
                seats[event.seat].tabled = True
            case ev.Showed():
                seats[event.seat]._turn_up(event.cards)
                seats[event.seat].shown = event
            case ev.Mucked():
                seats[event.seat].mucked = True
            case ev.Awarded():
                for winner, chips in zip(event.winners, event.payouts, strict=True):
                    seats[winner].stack += chips
                    seats[winner].won += chips
                self.pot -= event.amount
            case ev.RunAgain():
                self.earlier_boards += self.boards
                self.boards = [board[: event.kept] for board in self.boards]
                for seat in seats:
                    seat.shown = None
                for seat, count in zip(seats, event.held, strict=False):
                    seat._keep(count)
            case ev.Matched():
                seats[event.seat].stack -= event.amount
                seats[event.seat].matched += event.amount
                self.pot += event.amount
            case ev.CarriedOut():
                self.pot -= event.amount
                self.carried = event.amount
            case ev.PaidOutside():
                seats[event.seat].stack += event.amount
                seats[event.seat].outside += event.amount

    def _post(self, post: ev.Posted) -> None:
        seat = self.seats[post.seat]
        self._bet(seat, post.amount, post.all_in)
        if post.kind in DEAD_KINDS:
            seat.bet -= post.amount
        if post.kind in MAIN_POT_KINDS:
            seat.paid -= post.amount
            self.dead += post.amount

    def _bet(self, seat: SeatState, chips: int, all_in: bool) -> None:
        seat.stack -= chips
        seat.bet += chips
        seat.paid += chips
        seat.all_in = all_in
        self.pot += chips


def starting_stacks(view: View) -> list[int]:
    changes = State([0] * len(view.seats)).after(view.events).seats
    return [now.stack - change.stack for now, change in zip(view.seats, changes, strict=True)]


def cards_in(event: ev.Dealt | ev.Passed | ev.Discarded) -> Cards:
    return event.cards or (UNKNOWN,) * event.count


def _without(cards: Cards, taken: Cards) -> Cards:
    """A card that isn't there was one of the unknown ones, named as it leaves."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
        elif UNKNOWN in left:
            left.remove(UNKNOWN)
    return tuple(left)
