"""Recognising one hand in a second download, another player's log or another format."""

from datetime import UTC
from hashlib import blake2b

from pokernight.cards import UNKNOWN
from pokernight.engine import events as ev
from pokernight.history.formats.pokerstars.wording import hand_number, names_of
from pokernight.history.record import Record

# For each player, in the order of their names, a hash of their down cards, or 0 if one is unknown.
DownCards = tuple[int, ...]


class SeenHands:
    """It keeps a digest of each hand, and never the hand."""

    def __init__(self) -> None:
        self._hands: dict[bytes, tuple[DownCards, ...]] = {}

    def is_new(self, record: Record) -> bool:
        """Note a hand, and say whether this is the first copy of it."""
        # A program that evens up the stacks often deals two hands that only a label tells apart.
        if not record.number and not record.time:
            return True
        names = names_of(record)
        key, cards = _digest(record, names), _down_cards(record, names)
        placed = bool(record.time or record.table or record.ids)
        others = self._hands.get(key, ())
        if any(_agree(cards, other, placed) for other in others):
            return False
        self._hands[key] = (*others, cards)
        return True


def _digest(record: Record, names: list[str]) -> bytes:
    """Of what everyone saw, and every format keeps: the names and number are those for trackers."""
    time = record.time and record.time.replace(microsecond=0)
    if time and time.tzinfo:
        time = time.astimezone(UTC)
    seats = sorted(
        (name, float(record.money(stack or 0)), float(record.money(payoff)))
        for name, stack, payoff in zip(names, record.stacks, record.payoffs, strict=True)
    )
    board = [str(card) for e in record.events if isinstance(e, ev.Turned) for card in e.cards]
    facts = hand_number(record), str(time), seats, board
    return blake2b(ascii(facts).encode(), digest_size=16).digest()


def _down_cards(record: Record, names: list[str]) -> DownCards:
    """Those that were dealt first."""
    deals = (e for e in reversed(record.events) if isinstance(e, ev.Dealt) and not e.face_up)
    held = {names[e.seat]: frozenset(e.cards or [UNKNOWN]) for e in deals}
    return tuple(0 if UNKNOWN in cards else hash(cards) for _, cards in sorted(held.items()))


def _agree(ours: DownCards, theirs: DownCards, placed: bool) -> bool:
    """Numbers start again at each sitting, so a number alone needs the same cards too."""
    known = [one == other for one, other in zip(ours, theirs, strict=False) if one and other]
    return all(known) and (placed or bool(known))
