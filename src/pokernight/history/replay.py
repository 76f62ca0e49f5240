"""Playing a recorded hand through the engine."""

import os
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pokernight.cards import UNKNOWN, Card, Cards, cards_text, check_distinct
from pokernight.engine.actions import Action, Call, Fold, Raise
from pokernight.engine.events import Called, Posted, Raised
from pokernight.engine.hand import Hand
from pokernight.engine.pots import build_pots
from pokernight.errors import IllegalAction, PokerError, quoted
from pokernight.files import read_text
from pokernight.history import phh
from pokernight.history.record import Move, Record
from pokernight.rules.steps import Board
from pokernight.words import counted, listed

MOST_BYTES = 256_000_000

_BOTTOMLESS = 10**30  # stands in for a stack that the record doesn't know


class Unsettled(PokerError):
    """A record that is legal as far as it goes, but doesn't tell who won."""


class Replayed(Struct, frozen=True, kw_only=True):
    """The outcome of one recorded hand. Money is the record's own, and None where it is unknown.

    With an `error`, the rest is there only if the hand could be played to its end. A `note` says
    why a legal hand with unknown stacks has no result.
    """

    file: str
    name: str | None = None
    error: str | None = None
    note: str | None = None
    hand: Hand | None = None
    players: tuple[str, ...] = ()
    finishing_stacks: tuple[Decimal | None, ...] | None = None
    payoffs: tuple[Decimal, ...] | None = None


def replay_file(path: str | os.PathLike[str]) -> Iterator[Replayed]:
    """Replay each hand of a PHH file. A bad hand gives an `error`, and the rest go on."""
    if not isinstance(path, (str, os.PathLike)):
        raise PokerError(f"a file is given by its path, not {quoted(path)}")
    file = os.fspath(path)
    try:
        hands = list(phh.split_hands(read_text(Path(path), MOST_BYTES)))
        if not hands:
            raise PokerError("the file holds no hands")
    except PokerError as error:
        yield Replayed(file=file, error=str(error))
        return
    for name, fields in hands:
        try:
            yield _outcome(file, name, phh.read_hand(fields))
        except PokerError as error:
            yield Replayed(file=file, name=name, error=str(error))


def _outcome(file: str, name: str | None, record: Record) -> Replayed:
    about = Replayed(file=file, name=name, players=record.names)
    try:
        hand = replay(record)
    except Unsettled as why:
        # Without stacks an all-in can't be told from a bet, and only legality can be checked.
        if any(record.stacks):
            raise
        return replace(about, note=str(why), finishing_stacks=(None,) * len(record.stacks))
    stacks = tuple(
        None if known is None else stack * record.chip
        for known, stack in zip(record.stacks, hand.stacks, strict=True)
    )
    payoffs = tuple(payoff * record.chip for payoff in hand.payoffs)
    error = _disagreement(record, stacks)
    return replace(about, error=error, hand=hand, finishing_stacks=stacks, payoffs=payoffs)


def replay(record: Record) -> Hand:
    """The finished hand, or a `PokerError` that names the move at which the record goes wrong."""
    held, board = _cards(record)
    hand = Hand(
        record.game,
        [stack or _BOTTOMLESS for stack in record.stacks],
        record.stakes,
        deck=[*(card for cards in zip(*held, strict=True) for card in cards), *board],
        posts=record.posts,
        mucked=record.mucked,
    )
    streets = (step for step in record.game.steps if isinstance(step, Board))
    turned, folded = 0, set[int]()
    for move in record.moves:
        try:
            if move.kind == "board":
                turned += _check_street(record, hand, move, next(streets), turned)
            elif move.kind in ("show", "muck"):
                _check_showing(record, hand, move, folded)
            elif move.kind != "deal" and not _is_idle_check(hand, move, folded):
                _check_turn(record, hand, move, turned)
                hand.act(move.seat, _action(move))
                if move.kind == "fold":
                    folded.add(move.seat)
        except PokerError as error:
            raise PokerError(f"{move.where}: {_in_own_terms(record, error)}") from None
    if not hand.over:
        raise Unsettled(f"the record stops with {record.labels[hand.to_act[0]]} still to act")
    if turned < len(hand.board):
        raise Unsettled("the record stops before the board is complete")
    _check_winners_known(record, hand, held, folded)
    return hand


def _cards(record: Record) -> tuple[list[Cards], Cards]:
    """Each player's cards and the board, with what the showdown reveals filled in."""
    game = record.game
    held: list[list[Card]] = [[] for _ in record.stacks]
    board: list[Card] = []
    started = False
    for move in record.moves:
        cards, label = held[move.seat], record.labels[move.seat]
        try:
            if move.kind == "deal":
                cards += move.cards
                if started or len(cards) > game.hand_size:
                    raise PokerError(
                        f"{label} is dealt more than {counted(game.hand_size, 'card')}"
                    )
            elif not started:
                started = True
                _check_dealt(record, held)
            if move.kind == "board":
                board += move.cards
                if not move.cards:
                    raise PokerError("no cards are dealt")
                if len(board) > game.board_size:
                    raise PokerError(f"the board has {counted(game.board_size, 'card')} at most")
            elif move.kind == "show" and move.cards:
                _reveal(cards, move.cards, label)
            if move.cards:
                _check_cards([*board, *(card for cards in held for card in cards)])
        except PokerError as error:
            raise PokerError(f"{move.where}: {error}") from None
    _check_dealt(record, held)
    return [tuple(cards) for cards in held], (*board, *[UNKNOWN] * (game.board_size - len(board)))


def _check_dealt(record: Record, held: list[list[Card]]) -> None:
    for label, cards in zip(record.labels, held, strict=True):
        if len(cards) != record.game.hand_size:
            dealt = counted(len(cards), "card")
            raise PokerError(f"{label} has been dealt {dealt}, not {record.game.hand_size}")


def _check_cards(cards: list[Card]) -> None:
    check_distinct(cards)
    if any(not card.suit and card is not UNKNOWN for card in cards):
        raise PokerError("this deck has no jokers")


def _reveal(held: list[Card], shown: Cards, label: str) -> None:
    fresh = [card for card in shown if card is not UNKNOWN and card not in held]
    check_distinct(shown)
    if len(shown) > len(held) or len(fresh) > held.count(UNKNOWN):
        raise PokerError(f"{label} shows {cards_text(shown)}, but holds {cards_text(held)}")
    for card in fresh:
        held[held.index(UNKNOWN)] = card


def _check_street(record: Record, hand: Hand, move: Move, street: Board, turned: int) -> int:
    if len(hand.board) == turned:
        why = f"{record.labels[hand.to_act[0]]} is still to act" if hand.to_act else "it is over"
        raise PokerError(f"the hand doesn't reach the {street.name} here: {why}")
    if len(move.cards) != street.count:
        raise PokerError(f"the {street.name} is {counted(street.count, 'card')}")
    return street.count


def _check_showing(record: Record, hand: Hand, move: Move, folded: set[int]) -> None:
    if hand.to_act and move.seat not in folded:
        raise PokerError(f"it is not the showdown: {record.labels[hand.to_act[0]]} is still to act")


def _is_idle_check(hand: Hand, move: Move, folded: set[int]) -> bool:
    """Some rooms have the last player with chips check, though nobody could answer a bet."""
    if move.kind != "call" or not hand.over or len(folded) + 1 == len(hand.stacks):
        return False
    all_in = {e.seat for e in hand.events() if isinstance(e, (Posted, Called, Raised)) and e.all_in}
    return set(range(len(hand.stacks))) - folded - all_in == {move.seat}


def _check_turn(record: Record, hand: Hand, move: Move, turned: int) -> None:
    if hand.over:
        raise PokerError("the betting is already over")
    if turned < len(hand.board):
        raise PokerError("the round is over, so the next shared cards should come first")
    if move.seat not in hand.to_act:
        raise PokerError(f"it is {record.labels[hand.to_act[0]]}'s turn")


def _action(move: Move) -> Action:
    return Raise(move.amount) if move.kind == "raise" else Fold() if move.kind == "fold" else Call()


def _in_own_terms(record: Record, error: PokerError) -> str:
    """The engine's refusal, with the record's name for the player and in its money."""
    if not isinstance(error, IllegalAction):
        return str(error)
    reason = error.reason_in(lambda chips: f"{chips * record.chip:,f}")
    return f"{record.labels[error.seat]} {reason}"


def _check_winners_known(record: Record, hand: Hand, held: list[Cards], folded: set[int]) -> None:
    """Refuse to guess: an unknown hand loses only by mucking, or staying down as another shows."""
    live = [seat for seat in range(len(held)) if seat not in folded]
    unknown = {seat for seat in live if UNKNOWN in held[seat] + hand.board}
    if not unknown:
        return
    shows = [move for move in record.moves if move.kind == "show"]
    shown = {move.seat for move in shows if UNKNOWN not in move.cards} - unknown
    stayed_down = {move.seat for move in shows if set(held[move.seat]) == {UNKNOWN}}
    for pot in build_pots([seat.paid for seat in hand.view().seats], 0, live):
        rivals = [seat for seat in pot.seats if seat not in record.mucked]
        doubtful = unknown - stayed_down if shown.intersection(rivals) else unknown
        if len(rivals) > 1 and doubtful.intersection(rivals):
            who = listed(record.labels[seat] for seat in rivals)
            raise Unsettled(f"the record doesn't show the cards that decide between {who}")


def _disagreement(record: Record, stacks: tuple[Decimal | None, ...]) -> str | None:
    for label, ours, theirs in zip(record.labels, stacks, record.finishing_stacks, strict=False):
        if ours is None or theirs is None or ours == theirs:
            continue
        # Some records split an odd chip, which a table can't.
        if not theirs % record.chip or abs(ours - theirs) >= record.chip:
            return f"the record has {label} finish with {theirs:,f}, but the play gives {ours:,f}"
    return None
