"""Following a script's cards from the deal to the showdown, so that they can be dealt again."""

from pokernight.cards import JOKER, UNKNOWN, Card, Cards, cards_text, check_distinct
from pokernight.engine.recorded_dealer import Recorded
from pokernight.errors import PokerError
from pokernight.history.script import Move, Script, at_move
from pokernight.rules.setup import Setup, setup_for
from pokernight.rules.steps import Draw
from pokernight.words import counted

_BURNT = 6


def check_dealt(setup: Setup, cards: Cards) -> None:
    """Refuse cards that this game's deck couldn't have dealt at once."""
    setup.check_cards(cards)
    if cards.count(JOKER) > setup.game.jokers:
        raise PokerError(f"this deck has {counted(setup.game.jokers, 'joker')}")


def trace(script: Script) -> Recorded:
    """Each seat's cards, with those that are revealed later filled in."""
    cards = _Cards(script)
    for index, move in enumerate(script.moves):
        try:
            if move.kind == "deal":
                cards.deal(move)
            elif move.cards or not cards.started or move.kind in ("fold", "draw", "board"):
                cards.follow(move)
        except PokerError as error:
            raise at_move(index, move, error) from None
    if not cards.started:
        cards.start()
    dealt = list(map(tuple, cards.dealt))
    held = [cards.held(seat) for seat in range(len(dealt))] if cards.thrown else dealt
    return Recorded(dealt, cards.board, held)


class _Cards:
    def __init__(self, script: Script) -> None:
        self._labels = script.labels
        self._setup = setup_for(script.game, len(script.stacks))
        self._folded: list[int] = []
        self._seen = self._setup.outside_deck  # a mask of what would need a closer look
        self.dealt: list[list[Card]] = [[] for _ in script.stacks]
        self.thrown: set[tuple[int, int]] = set()  # as a seat, and a place in what it was dealt
        self.board: Cards = ()
        self.started = False

    def held(self, seat: int) -> Cards:
        return tuple(self.dealt[seat][at] for at in self._places(seat))

    def deal(self, move: Move) -> None:
        dealt = self.dealt[move.seat]
        dealt += move.cards
        most = self._setup.game.hand_size if self.started else self._setup.first_deal
        if len(dealt) > most and len(self._places(move.seat)) > most:
            label = self._labels[move.seat]
            raise PokerError(f"{label} is dealt more than {counted(most, 'card')}")
        self._see(move.cards)

    def start(self) -> None:
        self.started = True
        due = self._setup.first_deal
        for label, cards in zip(self._labels, self.dealt, strict=True):
            if len(cards) != due:
                raise PokerError(f"{label} has been dealt {counted(len(cards), 'card')}, not {due}")

    def follow(self, move: Move) -> None:
        if not self.started and move.kind != "nothing":
            self.start()
        if move.kind == "fold":
            self._folded.append(move.seat)
        elif move.kind == "board":
            self.board += move.cards
            if not move.cards:
                raise PokerError("no cards are dealt")
            if len(self.board) > (most := self._setup.most_shared):
                raise PokerError(f"the board has {counted(most, 'card')} at most")
            self._see(move.cards)
        elif move.kind == "draw":
            self._discard(move.seat, move.cards)
        elif move.kind in ("show", "muck"):
            self._reveal(move.seat, move.cards, f"{move.kind}s")

    def _places(self, seat: int) -> list[int]:
        return [at for at in range(len(self.dealt[seat])) if (seat, at) not in self.thrown]

    def _discard(self, seat: int, cards: Cards) -> None:
        if not any(isinstance(step, Draw) for step in self._setup.game.steps):
            raise PokerError(f"{self._setup.game} has no draw")
        self._reveal(seat, cards, "discards")
        for card in cards:
            at = next((at for at in self._places(seat) if self.dealt[seat][at] is card), None)
            if at is None:
                raise PokerError(f"{self._labels[seat]} discards an unknown card, but holds none")
            self.thrown.add((seat, at))

    def _reveal(self, seat: int, shown: Cards, does: str) -> None:
        held = self.held(seat)
        fresh = tuple(card for card in shown if card is not UNKNOWN and card not in held)
        if len(set(shown)) < len(shown):
            check_distinct(shown)
        if len(shown) > len(held) or len(fresh) > held.count(UNKNOWN):
            label = self._labels[seat]
            raise PokerError(f"{label} {does} {cards_text(shown)}, but holds {cards_text(held)}")
        if fresh:
            blanks = [at for at in self._places(seat) if self.dealt[seat][at] is UNKNOWN]
            for at, card in zip(blanks, fresh, strict=False):
                self.dealt[seat][at] = card
            self._see(fresh)

    def _see(self, cards: Cards) -> None:
        for card in cards:
            if card.bit & self._seen and card is not UNKNOWN:
                self._check()
            self._seen |= card.bit

    def _check(self) -> None:
        # Once the deck may have run out, burnt cards counted, folded hands can come round again.
        used = len(self.board) + sum(map(len, self.dealt)) + _BURNT
        gone = self._folded if used >= len(self._setup.deck) else []
        hands = (self.held(seat) for seat in range(len(self.dealt)) if seat not in gone)
        check_dealt(self._setup, sum(hands, self.board))
