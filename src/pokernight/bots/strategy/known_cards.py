"""The cards in a seat's events, as masks, and what they show about earlier moments."""

from collections import defaultdict

from pokernight.cards import JOKER, Cards
from pokernight.engine import events
from pokernight.odds.masks import BITS, NUMBERS

_JOKERS = BITS[NUMBERS[JOKER] :]


def mask_from(cards: Cards, avoid: int = 0, within: int = -1) -> int:
    """The jokers look alike, so each gets a joker's bit that is `within` and not to `avoid`."""
    mask = 0
    for card in cards:
        free = (bit for bit in _JOKERS if bit & within & ~(avoid | mask))
        mask |= next(free, _JOKERS[0]) if card is JOKER else BITS[NUMBERS[card]]
    return mask


def is_hindsight(event: events.Event) -> bool:
    """Whether it shows a card that a player has had for a while."""
    return isinstance(event, (events.Exposed, events.Passed)) and bool(event.cards)


class Clues:
    """A card that a player later turned up or passed to us is taken to have reached them as late
    as it could have: `arrivals` has such cards by the number of the event that brought them."""

    def __init__(self, told: tuple[events.Event, ...]) -> None:
        self.arrivals: dict[int, int] = defaultdict(int)
        self._due: list[tuple[int, int, int]] = []  # the event that shows it, the seat, the card
        room: dict[int, list[list[int]]] = defaultdict(list)  # each unseen arrival: event, places
        given: dict[int, int] = defaultdict(int)
        passing: list[tuple[int, events.Passed]] = []
        for at, event in enumerate(told):
            if not isinstance(event, events.Passed):  # nobody passes on what arrives in that pass
                for when, passed in passing:
                    given[passed.to] |= mask_from(passed.cards)
                    room[passed.to].append([when, passed.count - len(passed.cards)])
                passing = []
            if isinstance(event, events.Dealt) and not event.face_up:
                room[event.seat].append([at, event.count])
            elif isinstance(event, (events.Exposed, events.Passed)):
                passing += [(at, event)] if isinstance(event, events.Passed) else []
                mask = mask_from(event.cards)
                self._due.append((at, event.seat, mask))
                for card in (bit for bit in BITS if bit & mask & ~given[event.seat]):
                    if arrival := next((a for a in reversed(room[event.seat]) if a[1]), None):
                        self.arrivals[arrival[0]] |= card
                        arrival[1] -= 1
                given[event.seat] &= ~mask

    def shown_after(self, at: int, seat: int | None = None) -> int:
        """The cards that later events show to have been with this seat, or with any."""
        mask = 0
        for when, owner, cards in self._due:
            mask |= cards if when > at and seat in (owner, None) else 0
        return mask
