"""A hand as another program wrote it, and working out each player's cards from it."""

from decimal import Decimal
from itertools import accumulate, pairwise
from typing import Literal, TypeAlias

from msgspec import Struct

from pokernight.cards import JOKER, UNKNOWN, Card, Cards, cards_text, check_distinct
from pokernight.engine.recorded_dealer import Recorded
from pokernight.errors import PokerError, quoted
from pokernight.history.header import Header
from pokernight.rules.setup import Setup, setup_for
from pokernight.rules.stakes import Stakes
from pokernight.rules.steps import Board, Draw
from pokernight.text.language import card_count, message, spelt, tr, tr_plural

MoveKind: TypeAlias = Literal[
    "deal", "board", "fold", "call", "raise", "bring in", "draw", "show", "muck", "nothing"
]

_BURNT = 6  # cards that a live deal may have used besides

_AT_ACTION = message("action {number} ({text}): {why}")
_NOT_HELD = {
    "show": message("{name} shows {cards}, but holds {held}"),
    "muck": message("{name} mucks {cards}, but holds {held}"),
    "draw": message("{name} discards {cards}, but holds {held}"),
}


class Move(Struct, frozen=True, gc=False):
    """One line of the action. `text` is the record's own words, and `line` their place if known.

    Every seat is dealt its cards, known or not. A `call` may be a check, a `raise` is to `amount`,
    and a `draw` has the discards, with a `deal` after it for their replacements.
    """

    text: str
    kind: MoveKind
    seat: int = 0
    cards: Cards = ()
    amount: int = 0
    line: int = 0


class Script(Header, frozen=True, kw_only=True):
    """`labels` is what the moves call each seat. The moves deal only the first board, and
    `other_boards` has the whole of each of the rest: a second board, and then those of later runs.

    What the record says of the result must agree with the play: each seat's `winnings` from the
    pots after the house's `rake`, and the `finishing_stacks`, which are in the record's money.
    A hand that breaks the usual rules is tried by each of `house_rules` in turn.
    """

    moves: tuple[Move, ...]
    labels: tuple[str, ...]
    other_boards: tuple[Cards, ...] = ()
    winnings: tuple[int, ...] = ()
    rake: int = 0
    finishing_stacks: tuple[Decimal | None, ...] = ()
    house_rules: tuple[Stakes, ...] = ()
    folds_out_of_turn: bool = False
    may_stop_early: bool = False


class BadMove(PokerError):
    """A move that can't be played. `why` is the message without the move's place in the file."""

    why = ""


def at_move(index: int, move: Move, why: object) -> BadMove:
    words = message("line {line} ({text}): {why}") if move.line else _AT_ACTION
    error = BadMove(tr(words, line=move.line, number=index + 1, text=quoted(move.text), why=why))
    error.why = str(why)
    return error


def not_held(kind: MoveKind, name: str, cards: Cards, held: Cards) -> PokerError:
    return PokerError(
        tr(_NOT_HELD[kind], name=name, cards=cards_text(cards), held=cards_text(held))
    )


def may_have_reshuffled(setup: Setup, used: int) -> bool:
    """Whether discards and folded hands may have come round again, after so many cards."""
    game = setup.game
    can_run_out = game.extra_cards > 0 or any(isinstance(step, Draw) for step in game.steps)
    return can_run_out and used + _BURNT >= len(setup.deck)


def check_dealt(setup: Setup, cards: Cards) -> None:
    """Refuse cards that this game's deck couldn't have dealt at once."""
    setup.check_cards(cards)
    if cards.count(JOKER) > setup.game.jokers:
        raise PokerError(
            tr_plural("this deck has {count} joker", "this deck has {count} jokers", jokers)
            if (jokers := setup.game.jokers)
            else tr("this deck has no jokers")
        )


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
    if not script.other_boards:
        return Recorded(dealt, cards.board, held)
    shared, runs, kept = _in_dealing_order(script, [cards.board, *script.other_boards])
    check_dealt(setup_for(script.game, len(dealt)), sum(held, shared))
    return Recorded(dealt, shared, held, runs, kept)


def _in_dealing_order(script: Script, boards: list[Cards]) -> tuple[Cards, int, int]:
    """The shared cards, how many runs there are, and how many cards of a board they all have."""
    size, at_once = len(boards[0]), script.stakes.boards
    for board in boards:
        if len(board) != size:
            why = message("one board has {cards}, and another {other}")
            raise PokerError(tr(why, cards=card_count(size), other=spelt(len(board))))
    if len(boards) % at_once:
        raise PokerError(tr("only one of the two boards is run again"))
    counts = (step.count for step in script.game.steps if isinstance(step, Board))
    streets = [*pairwise(accumulate(counts, initial=0))]
    first, *later = (boards[at : at + at_once] for at in range(0, len(boards), at_once))
    kept = max(
        (to for _, to in streets if all(_up_to(to, run) == _up_to(to, first) for run in later)),
        default=0,
    )
    shared = (
        board[start:end]
        for run in (first, *later)
        for start, end in streets
        for board in run
        if run is first or start >= kept
    )
    return sum(shared, ()), 1 + len(later), kept


def _up_to(count: int, boards: list[Cards]) -> list[Cards]:
    return [board[:count] for board in boards]


class _Cards:
    def __init__(self, script: Script) -> None:
        self._labels = script.labels
        self._setup = setup_for(script.game, len(script.stacks))
        self._folded: list[int] = []
        self._seen = self._setup.outside_deck  # a mask of what would need a closer look
        self.dealt: list[list[Card]] = [[] for _ in script.stacks]
        #: For a seat and a place in what it was dealt, how many it had been dealt by then.
        self.thrown: dict[tuple[int, int], int] = {}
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
            raise PokerError(
                tr("{name} is dealt more than {cards}", name=label, cards=card_count(most))
            )
        self._see(move.cards)

    def start(self) -> None:
        self.started = True
        due = self._setup.first_deal
        for label, cards in zip(self._labels, self.dealt, strict=True):
            if len(cards) != due:
                why = message("{name} has been dealt {cards}, not {due}")
                raise PokerError(tr(why, name=label, cards=card_count(len(cards)), due=due))

    def follow(self, move: Move) -> None:
        if not self.started and move.kind != "nothing":
            self.start()
        if move.kind == "fold":
            self._folded.append(move.seat)
        elif move.kind == "board":
            self.board += move.cards
            if not move.cards:
                raise PokerError(tr("no cards are dealt"))
            if len(self.board) > (most := self._setup.most_shared):
                raise PokerError(tr("the board has {cards} at most", cards=card_count(most)))
            self._see(move.cards)
        elif move.kind == "draw":
            self._discard(move.seat, move.cards)
        elif move.kind in ("show", "muck"):
            self._reveal(move.seat, move.cards, move.kind)

    def _places(self, seat: int) -> list[int]:
        return [at for at in range(len(self.dealt[seat])) if (seat, at) not in self.thrown]

    def _discard(self, seat: int, cards: Cards) -> None:
        if not any(isinstance(step, Draw) for step in self._setup.game.steps):
            raise PokerError(tr("{game} has no draw", game=self._setup.game))
        self._reveal(seat, cards, "draw")
        for card in cards:
            at = next((at for at in self._places(seat) if self.dealt[seat][at] is card), None)
            if at is None:
                raise PokerError(
                    tr("{name} discards an unknown card, but holds none", name=self._labels[seat])
                )
            self.thrown[seat, at] = len(self.dealt[seat])

    def _reveal(self, seat: int, shown: Cards, kind: MoveKind) -> None:
        held = self.held(seat)
        fresh = tuple(card for card in shown if card is not UNKNOWN and card not in held)
        if len(set(shown)) < len(shown):
            check_distinct(shown)
        if len(shown) > len(held) or len(fresh) > held.count(UNKNOWN):
            raise not_held(kind, self._labels[seat], shown, held)
        # A card that the seat threw away can only have come back in a later draw.
        dealt = self.dealt[seat]
        since = {dealt[at]: count for (who, at), count in self.thrown.items() if who == seat}
        for card in sorted(fresh, key=lambda card: -since.get(card, 0)):
            blanks = (at for at in self._places(seat) if dealt[at] is UNKNOWN)
            place = next((at for at in blanks if at >= since.get(card, 0)), None)
            if place is None:
                raise not_held(kind, self._labels[seat], shown, held)
            dealt[place] = card
        self._see(fresh)

    def _see(self, cards: Cards) -> None:
        for card in cards:
            if card.bit & self._seen and card is not UNKNOWN:
                self._check()
            self._seen |= card.bit

    def _check(self) -> None:
        used = len(self.board) + sum(map(len, self.dealt))
        gone = self._folded if may_have_reshuffled(self._setup, used) else []
        hands = (self.held(seat) for seat in range(len(self.dealt)) if seat not in gone)
        check_dealt(self._setup, sum(hands, self.board))
