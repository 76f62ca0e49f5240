"""Following a record's cards from the deal to the showdown, so that they can be dealt again."""

from itertools import zip_longest

from pokernight.cards import UNKNOWN, Card, Cards, cards_text, check_distinct
from pokernight.engine.deck import Recorded
from pokernight.errors import PokerError
from pokernight.history.record import Move, Record
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Bet, Deal, Draw
from pokernight.words import counted

_BURNT = 6


class _Slot:
    """One dealt card, which may be unknown until it is discarded or shown."""

    def __init__(self, card: Card) -> None:
        self.card = card


class Trace:
    """Where each of a record's cards went, with what is revealed later filled in."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._setup = setup_for(record.game, len(record.stacks))
        self._hands: list[list[_Slot]] = [[] for _ in record.stacks]
        self._board: list[Card] = []
        self._order: list[_Slot] = []
        self._street: list[list[_Slot]] = [[] for _ in record.stacks]
        self._owed = [0] * len(record.stacks)  # cards that each has drawn, and not yet been dealt
        self._started = False
        self._folded: set[int] = set()
        steps = record.game.steps
        self._draws = any(isinstance(step, Draw) for step in steps)
        first_bet = next(at for at, step in enumerate(steps) if isinstance(step, Bet))
        self._first_deal = sum(step.count for step in steps[:first_bet] if isinstance(step, Deal))
        for move in record.moves:
            try:
                self._follow(move)
            except PokerError as error:
                raise PokerError(f"{move.where}: {error}") from None
        self._start()
        self._end_street()

    @property
    def held(self) -> list[Cards]:
        """Each player's cards at the end."""
        return [_cards(hand) for hand in self._hands]

    @property
    def deck(self) -> Recorded:
        # A stud deck that ends with the shared card is seen to have run short, as the real one did.
        ran_short = len(self._board) > self._record.game.board_size
        padding = () if ran_short else (UNKNOWN,) * len(self._setup.deck)
        return Recorded((*_cards(self._order), *padding))

    def _follow(self, move: Move) -> None:
        hand, label = self._hands[move.seat], self._record.labels[move.seat]
        if move.kind == "deal":
            self._deal(move, hand, label)
        else:
            self._start()
            if move.kind not in ("show", "muck"):
                self._end_street()
        if move.kind == "board":
            self._board += move.cards
            self._order += map(_Slot, move.cards)
            if not move.cards:
                raise PokerError("no cards are dealt")
            if len(self._board) > (most := self._setup.most_shared):
                raise PokerError(f"the board has {counted(most, 'card')} at most")
        elif move.kind == "draw":
            if not self._draws:
                raise PokerError(f"{self._record.game} has no draw")
            _reveal(hand, move.cards, f"{label} discards")
            for card in move.cards:
                slot = next((slot for slot in hand if slot.card is card), None)
                if slot is None:
                    raise PokerError(f"{label} discards an unknown card, but holds none")
                hand.remove(slot)
            self._owed[move.seat] = len(move.cards)
        elif move.kind == "fold":
            self._folded.add(move.seat)
        elif move.kind == "show":
            _reveal(hand, move.cards, f"{label} shows")
        if move.cards:
            self._check_cards()

    def _deal(self, move: Move, hand: list[_Slot], label: str) -> None:
        slots = [_Slot(card) for card in move.cards]
        hand += slots
        most = self._record.game.hand_size if self._started else self._first_deal
        if len(hand) > most:
            raise PokerError(f"{label} is dealt more than {counted(most, 'card')}")
        self._street[move.seat] += slots

    def _start(self) -> None:
        if self._started:
            return
        self._started = True
        for label, hand in zip(self._record.labels, self._hands, strict=True):
            if len(hand) != self._first_deal:
                dealt = counted(len(hand), "card")
                raise PokerError(f"{label} has been dealt {dealt}, not {self._first_deal}")
        self._end_street()

    def _end_street(self) -> None:
        """Cards go round the table one at a time, but a draw's come all together."""
        if not any(self._street):
            return
        drawn = any(self._owed)
        rows = self._street if drawn else zip_longest(*self._street)
        self._order += [slot for row in rows for slot in row if slot]
        self._owed = [
            owed and owed - len(s) for owed, s in zip(self._owed, self._street, strict=True)
        ]
        self._street = [[] for _ in self._street]

    def _check_cards(self) -> None:
        # Once the deck may have run out, burnt cards counted, folded hands can come round again.
        spent = len(self._order) + sum(map(len, self._street)) + _BURNT >= len(self._setup.deck)
        hands = (h for seat, h in enumerate(self._hands) if not (spent and seat in self._folded))
        cards = (*self._board, *(slot.card for hand in hands for slot in hand))
        self._setup.check_cards(cards)
        if any(not card.suit and card is not UNKNOWN for card in cards):
            raise PokerError("this deck has no jokers")


def _cards(slots: list[_Slot]) -> Cards:
    return tuple(slot.card for slot in slots)


def _reveal(hand: list[_Slot], shown: Cards, does: str) -> None:
    held = _cards(hand)
    fresh = [card for card in shown if card is not UNKNOWN and card not in held]
    check_distinct(shown)
    if len(shown) > len(held) or len(fresh) > held.count(UNKNOWN):
        raise PokerError(f"{does} {cards_text(shown)}, but holds {cards_text(held)}")
    for slot, card in zip((slot for slot in hand if slot.card is UNKNOWN), fresh, strict=False):
        slot.card = card
