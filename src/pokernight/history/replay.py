"""Playing a recorded hand through the engine."""

import os
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pokernight.cards import UNKNOWN, Cards
from pokernight.engine.actions import Action, Call, Choose, Fold, Raise
from pokernight.engine.events import Called, Dealt, Posted, Raised
from pokernight.engine.hand import Hand
from pokernight.engine.pots import build_pots
from pokernight.errors import IllegalAction, PokerError, quoted
from pokernight.files import read_text
from pokernight.history import phh
from pokernight.history.record import Move, Record
from pokernight.history.tracing import Trace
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
    trace = Trace(record)
    hand = Hand(
        record.game,
        [stack or _BOTTOMLESS for stack in record.stacks],
        record.stakes,
        deck=trace.deck,
        posts=record.posts,
        mucked=record.mucked,
    )
    streets = (step for step in record.game.steps if isinstance(step, Board))
    turned, folded, dealt = 0, set[int](), [0] * len(record.stacks)
    for move in record.moves:
        try:
            if move.kind == "deal":
                dealt[move.seat] += len(move.cards)
                _check_deal(record, hand, move.seat, dealt)
            elif move.kind == "board":
                street = next(streets, Board(1, "shared card"))
                turned += _check_street(record, hand, move, street, turned)
            elif move.kind in ("show", "muck"):
                _check_showing(record, hand, move, folded)
            elif not _is_idle_check(hand, move, folded):
                _check_turn(record, hand, move, turned, dealt)
                hand.act(move.seat, _action(move, hand))
                if move.kind == "fold":
                    folded.add(move.seat)
        except PokerError as error:
            raise PokerError(f"{move.where}: {_in_own_terms(record, error)}") from None
    if not hand.over:
        raise Unsettled(f"the record stops with {record.labels[hand.to_act[0]]} still to act")
    if turned < len(hand.board):
        raise Unsettled("the record stops before the board is complete")
    if dealt != _dealt_by(hand):
        raise Unsettled("the record stops before the last cards are dealt")
    _check_winners_known(record, hand, trace.held, folded)
    return hand


def _dealt_by(hand: Hand) -> list[int]:
    """How many cards the engine has given each seat."""
    counts = [0] * len(hand.stacks)
    for event in hand.events():
        if isinstance(event, Dealt):
            counts[event.seat] += event.count
    return counts


def _check_deal(record: Record, hand: Hand, seat: int, dealt: list[int]) -> None:
    if not record.game.board_size and dealt[seat] > _dealt_by(hand)[seat]:
        why = f": {record.labels[hand.to_act[0]]} is still to act" if hand.to_act else ""
        raise PokerError(f"no card is due to {record.labels[seat]} here{why}")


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


def _check_turn(record: Record, hand: Hand, move: Move, turned: int, dealt: list[int]) -> None:
    if hand.over:
        raise PokerError("the betting is already over")
    if turned < len(hand.board):
        raise PokerError("the round is over, so the next shared cards should come first")
    if not record.game.board_size and move.kind != "draw" and dealt != _dealt_by(hand):
        raise PokerError("the round is over, so the next cards should come first")
    legal = hand.legal(move.seat)
    if legal is None:
        raise PokerError(f"it is {record.labels[hand.to_act[0]]}'s turn")
    if move.kind != "raise" and legal.bring_in != (move.kind == "bring in"):
        raise PokerError("the bring-in is due" if legal.bring_in else "no bring-in is due")


def _action(move: Move, hand: Hand) -> Action:
    if move.kind == "draw":
        return Choose(move.cards)
    if move.kind != "raise":
        return Fold() if move.kind == "fold" else Call()
    legal = hand.legal(move.seat)
    if legal and legal.min_raise_to and move.amount < legal.min_raise_to:
        # A raise may be written as all that anyone could call. A full one comes to the same.
        others = (s for at, s in enumerate(hand.view().seats) if at != move.seat and not s.folded)
        if move.amount >= max(seat.stack + seat.bet for seat in others):
            return Raise(legal.min_raise_to)
    return Raise(move.amount)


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
