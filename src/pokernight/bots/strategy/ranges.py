"""The range of hands that each player may hold, kept up to date as cards move."""

from collections import defaultdict
from copy import copy
from math import comb

import numpy as np

from pokernight.bots.strategy.holdings import FEW_ENOUGH_TO_LIST, Holdings
from pokernight.bots.strategy.rollout import Rollout
from pokernight.cards import JOKER, UNKNOWN, Cards, without
from pokernight.engine import events
from pokernight.engine.state import State
from pokernight.engine.view import View
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.masks import BITS, NUMBERS
from pokernight.rules.setup import Setup
from pokernight.rules.steps import Discard, Draw, Pass

_JOKERS = BITS[NUMBERS[JOKER] :]
JOKERS = sum(_JOKERS)
_FEW_LEFT, _GUESSES_IF_TIGHT = 0.4, 256  # the first is a part of the guesses
_MOVES_OF_CARDS = (
    *(events.Turned, events.Dealt, events.Exposed, events.Discarded),
    *(events.WildsChanged, events.Folded, events.Dropped),
)
GOING_OUT = (events.Folded, events.Dropped)


def mask_from(cards: Cards, within: int = -1) -> int:
    """The jokers look alike, so each gets a joker's bit that is `within`."""
    mask = 0
    for card in cards:
        if card is UNKNOWN:  # in a record, as a player who folded may have shown
            continue
        free = (bit for bit in _JOKERS if bit & within & ~mask)
        mask |= next(free, _JOKERS[0]) if card is JOKER else BITS[NUMBERS[card]]
    return mask


def has_hindsight(told: tuple[events.Event, ...], since: int) -> bool:
    """Whether the events from this number on show a card that a player had unseen before them."""
    before, after = LaterReveals(told[:since]).arrivals, LaterReveals(told).arrivals
    return any(cards != before[at] for at, cards in after.items() if at < since)


def _in_the_same_pass(event: events.Event, passes: list[events.Passed]) -> bool:
    """One pass follows straight on another when there is no betting between, as in an all-in."""
    seats = {passed.seat for passed in passes}
    return isinstance(event, events.Passed) and bool(seats) and event.seat not in seats


class LaterReveals:
    """A card that a player later turned up or passed to us is taken to have reached them as late
    as it could have: `arrivals` has such cards by the number of the event that brought them."""

    def __init__(self, told: tuple[events.Event, ...]) -> None:
        self.arrivals: dict[int, int] = defaultdict(int)
        self._due: list[tuple[int, int, int]] = []  # the event that shows it, the seat, the card
        room: dict[int, list[list[int]]] = defaultdict(list)  # each unseen arrival: event, places
        given: dict[int, int] = defaultdict(int)
        passing: list[tuple[int, events.Passed]] = []
        for at, event in enumerate(told):
            # Nobody passes on what arrives in that pass.
            if not _in_the_same_pass(event, [passed for _, passed in passing]):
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


class TableRanges:
    """`live` has each player's range, as anyone would guess it from the events that it is `told`.

    A bot leaves its own cards out of those, so that it plays its whole range and not one hand.
    `public` is the cards that haven't been shown, and `unseen` those of them that weren't seen in
    a pass either. The same events always give the same ranges.
    """

    def __init__(
        self, setup: Setup, told: tuple[events.Event, ...], guesses: int, boards: int = 1
    ) -> None:
        self.setup, self.guesses, self.wild = setup, guesses, setup.game.wild_ranks
        self.boards: list[list[int]] = [[] for _ in range(boards)]
        self.public = self.unseen = mask_from(setup.deck)
        self._clues = LaterReveals(told)
        cards, held = len(setup.deck), setup.game.hand_size
        #: Whether the board would rule out most guesses, which are then mended instead.
        self.is_tight = comb(cards - setup.game.board_size, held) < _FEW_LEFT * comb(cards, held)
        self.is_tight &= comb(cards, held) > FEW_ENOUGH_TO_LIST
        guesses = self.rollout(-1).affordable(guesses, _GUESSES_IF_TIGHT if self.is_tight else 128)
        out = {event.seat for event in told if isinstance(event, GOING_OUT)}
        self.live = {seat: Holdings(guesses) for seat in range(setup.players) if seat not in out}
        steps = enumerate(setup.game.steps)
        throws = tuple(at for at, step in steps if isinstance(step, (Pass, Discard, Draw)))
        self._throws = dict.fromkeys(range(setup.players), throws)
        self._arriving: list[tuple[int, events.Passed, int]] = []
        self._dealing: dict[int, tuple[int, int]] = {}  # for each seat: how many, and known cards
        self._dealt_at = 0

    def copy(self, told: tuple[events.Event, ...]) -> "TableRanges":
        """To go on with more events, none of which is hindsight."""
        twin = copy(self)
        twin.boards = self.boards[:]
        twin._throws, twin._clues = {**self._throws}, LaterReveals(told)
        twin.live = {seat: copy(held) for seat, held in self.live.items()}
        twin._arriving, twin._dealing = [], {}
        return twin

    @property
    def are_all_alike(self) -> bool:
        """Whether nothing has happened but a deal of hidden cards."""
        first = next(iter(self.live.values()))
        same = all(held.hidden is first.hidden for held in self.live.values())
        plain = all((held.weights == 1).all() for held in self.live.values())
        return same and plain and self.unseen == mask_from(self.setup.deck)

    def rollout(self, step: int, seed: int = 0) -> Rollout:
        """From after this step, as things stand."""
        dealer = MaskDealer(np.random.default_rng([step + 1, seed]))
        return Rollout(self.setup, step, self.boards[:], self.wild, self.unseen, dealer)

    def has_thrown(self, seat: int, step: int) -> bool:
        """At this step, which is a pass, a discard or a draw."""
        return step not in self._throws[seat]

    def follow(self, at: int, event: events.Event) -> None:
        if isinstance(event, events.Dealt) and not event.face_up:
            self._pass_on()
            count, known = self._dealing.get(event.seat, (0, 0))
            self._dealing[event.seat] = count + event.count, known | self._clues.arrivals[at]
            self._dealt_at = at
        elif isinstance(event, events.Passed):
            self._throw(at, event)
        elif isinstance(event, _MOVES_OF_CARDS):
            self.catch_up()
            self._follow(at, event)

    def catch_up(self) -> None:
        """Cards arrive once everybody has passed, or has been dealt theirs."""
        self._pass_on()
        dealing, self._dealing = self._dealing, {}
        for seat, (count, known) in dealing.items():
            self._arrive(self._dealt_at, seat, count, known)
        for held in self.live.values():
            held.merge()

    def _follow(self, at: int, event: events.Event) -> None:
        match event:
            case events.Turned():
                gone = mask_from(event.cards, within=self.public)
                for seat, each in self.live.items() if self.is_tight else ():
                    each.mend(gone, self.unseen & ~gone, self.rollout(-1, at + seat).dealer)
                turned = [self._turn_up((card,)) for card in event.cards]
                self.boards[event.board] = self.boards[event.board] + turned  # copies share it
            case events.Dealt():
                cards = self._turn_up(event.cards)
                if held := self.live.get(event.seat):
                    held.up |= cards
            case events.Exposed():
                cards, rollout = mask_from(event.cards, within=self.public), self.rollout(-1, at)
                if held := self.live.get(event.seat):
                    held.expose(cards, rollout.scoring, self.unseen, rollout.dealer)
                self._turn_up(event.cards)
            case events.Discarded():
                self._throw(at, event)
            case events.WildsChanged():
                self.wild = event.ranks
            case events.Folded() | events.Dropped():
                self.live.pop(event.seat, None)

    def _turn_up(self, cards: Cards) -> int:
        mask = mask_from(cards, within=self.public)
        self.public, self.unseen = self.public & ~mask, self.unseen & ~mask
        for held in self.live.values():
            held.rule_out(mask)
        return mask

    def _pass_on(self) -> None:
        arriving, self._arriving = self._arriving, []
        for _, passed, cards in arriving:
            self.unseen &= ~cards
            for seat, held in self.live.items():
                if cards and seat != passed.to:
                    held.rule_out(cards & ~JOKERS)
        for at, passed, cards in arriving:
            self._arrive(at, passed.to, passed.count, cards or self._clues.arrivals[at])

    def _arrive(self, at: int, seat: int, count: int, known: int) -> None:
        if held := self.live.get(seat):
            deck = self.unseen & ~self._clues.shown_after(at)
            rollout = self.rollout(-1, at + seat)
            held.deal(count, known, deck, rollout.dealer, isinstance(rollout.throw, Pass))

    def _throw(self, at: int, event: events.Passed | events.Discarded) -> None:
        if not _in_the_same_pass(event, [passed for _, passed, _ in self._arriving]):
            self.catch_up()
        step, *rest = self._throws[event.seat]
        self._throws[event.seat], rollout = tuple(rest), self.rollout(step - 1, event.seat)
        cards = mask_from(event.cards, within=self.public)
        if held := self.live.get(event.seat):
            if isinstance(rollout.throw, Draw):
                self._face_ranges(event.seat, step, rollout)
            stays = self._clues.shown_after(at, event.seat) & ~cards
            held.throw(event.count, cards, stays, rollout)
            if not (event.count or held.is_pat):
                held.stand_pat(rollout, self.unseen)
            held.is_pat = not event.count
        if isinstance(event, events.Passed):
            self._arriving.append((at, event, cards))

    def _face_ranges(self, seat: int, step: int, rollout: Rollout) -> None:
        """Whether a fair hand is kept or broken depends on what it must beat. So most of the rivals
        by which a draw is judged come from the others' ranges."""
        endings = rollout.to_beat(self.live[seat].size + self.live[seat].up.bit_count())
        shares, deals, each = endings.rivals[:, :, 1:].shape
        boards, decks, keys = endings.boards.repeat(each, axis=1), endings.decks.repeat(each), []
        for other in self.live.keys() - {seat}:
            held = self.live[other]
            theirs = self.rollout(step) if self.has_thrown(other, step) else rollout
            picks = held.pick(len(decks), theirs.dealer.rng)
            keys.append(held.played_out(picks, theirs, boards, decks)[1])
        if keys:
            ranged = np.max(keys, axis=0).reshape(shares, deals, each)
            rollout.face(endings._replace(rivals=np.dstack([endings.rivals[:, :, :1], ranged])))


class SeatRanges:
    """The ranges as one seat knows them, with its own cards counted."""

    def __init__(self, table: TableRanges, view: View, dealer: MaskDealer) -> None:
        self.setup, self.me, self.dealer = table.setup, view.my_seat, dealer
        self.boards, self.public, self._wild = table.boards, table.public, table.wild
        self.live = {seat: copy(held) for seat, held in table.live.items()}
        self.mine = hidden_cards(view)
        drawing = self.live if isinstance(view.step, Draw) else ()
        #: The seats that have had their turn, during a draw.
        self.drawn = {seat for seat in drawing if table.has_thrown(seat, view.step_number)}
        known = self.mine | mask_from(State.of(view).seats[self.me].discards)
        self.unseen, self.seen_in_passes = table.unseen & ~known, table.public & ~table.unseen
        for seat in self.live.keys() - {self.me}:
            self.live[seat].rule_out(known & ~JOKERS)

    def rollout(self, step: int) -> Rollout:
        return Rollout(self.setup, step, self.boards, self._wild, self.unseen, self.dealer)


def hidden_cards(view: View) -> int:
    """The seat's cards that aren't face up."""
    shown = mask_from((*view.shared, *(card for seat in view.seats for card in seat.up)))
    return mask_from(tuple(without(view.cards, view.me.up)), within=~shown)
