"""The range of hands that each player may hold, kept up to date as cards move."""

from collections import defaultdict

from pokernight.bots.strategy.hand_strength import Strengths
from pokernight.bots.strategy.holdings import Holdings
from pokernight.bots.strategy.rollout import Rollout
from pokernight.bots.strategy.starting_hands import is_charted
from pokernight.cards import JOKER, Cards
from pokernight.engine import events
from pokernight.engine.state import State
from pokernight.engine.view import View
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.masks import BITS, NUMBERS
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Discard, Draw, Pass

_JOKERS = BITS[NUMBERS[JOKER] :]


def mask_from(cards: Cards, within: int = -1) -> int:
    """The jokers look alike, so each gets a joker's bit that is `within`."""
    mask = 0
    for card in cards:
        free = (bit for bit in _JOKERS if bit & within & ~mask)
        mask |= next(free, _JOKERS[0]) if card is JOKER else BITS[NUMBERS[card]]
    return mask


def is_hindsight(event: events.Event) -> bool:
    """Whether it shows a card that a player has had for a while."""
    return isinstance(event, (events.Exposed, events.Passed)) and bool(event.cards)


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


class TableRanges:
    """`live` has each player's range. The bot's own is as the others would guess it."""

    def __init__(self, view: View, state: State, dealer: MaskDealer, guesses: int) -> None:
        game, self.me, self.dealer = view.game, view.my_seat, dealer
        self.setup = setup_for(game, len(view.seats))
        self._clues, self._state = LaterReveals(view.events), state
        self.board: list[int] = []
        self.mine = 0  # our own hidden cards
        self.public = mask_from(self.setup.deck)  # not shown
        self.unseen = self.public
        self._rollouts: dict[int, Rollout] = {}
        guesses = self.rollout(-1).affordable(guesses, 64)
        self.live = {seat: Holdings(guesses) for seat in range(len(view.seats))}
        throws = [at for at, s in enumerate(game.steps) if isinstance(s, (Pass, Discard, Draw))]
        self._throws = {seat: iter(throws) for seat in self.live}
        self._arriving: list[tuple[int, events.Passed, int]] = []

    def rollout(self, step: int) -> Rollout:
        """From after this step, as things stood when it was first asked for."""
        if step not in self._rollouts:
            board, wild = self.board[:], self._state.wild
            self._rollouts[step] = Rollout(self.setup, step, board, wild, self.public, self.dealer)
        return self._rollouts[step]

    def strengths(self, step: int, first_round: bool) -> Strengths:
        charted = first_round and is_charted(self.setup.game)
        return Strengths(self.live, self.rollout(step), first_round=first_round, charted=charted)

    def follow(self, at: int, event: events.Event) -> None:
        if not isinstance(event, events.Passed):
            self.catch_up()
        seat = getattr(event, "seat", None)
        if isinstance(event, events.Turned):
            self.board += [self._turn_up((card,)) for card in event.cards]
        elif isinstance(event, events.Dealt) and event.face_up:
            cards = self._turn_up(event.cards)
            if seat in self.live:
                self.live[event.seat].up |= cards
        elif isinstance(event, events.Exposed):
            cards = mask_from(
                event.cards, within=self.mine if seat == self.me else self.public & ~self.mine
            )
            self.mine &= ~cards
            if seat in self.live:
                scoring, deck = self.rollout(-1).scoring, self._deck_for(event.seat)
                self.live[event.seat].expose(cards, scoring, deck, self.dealer)
            self._rule_out(cards, public=True)
        elif isinstance(event, events.Dealt):
            self._arrive(
                at, event.seat, event.count, mask_from(event.cards, within=self.unseen), False
            )
        elif isinstance(event, (events.Passed, events.Discarded)):
            self._throw(at, event)

    def catch_up(self) -> None:
        """Passed cards arrive once everybody has passed."""
        arriving, self._arriving = self._arriving, []
        for at, passed, cards in arriving:
            self._arrive(at, passed.to, passed.count, cards, True)

    def _deck_for(self, seat: int) -> int:
        return self.public if seat == self.me else self.unseen

    def _turn_up(self, cards: Cards) -> int:
        mask = mask_from(cards, within=self.public & ~self.mine)
        self._rule_out(mask, public=True)
        return mask

    def _rule_out(self, cards: int, public: bool) -> None:
        self.unseen &= ~cards
        self.public &= ~cards if public else -1
        for seat, held in self.live.items():
            if public or seat != self.me:
                held.rule_out(cards)

    def _arrive(self, at: int, seat: int, count: int, cards: int, passed: bool) -> None:
        if seat == self.me:
            self.mine |= cards
            self._rule_out(cards, public=False)
        if held := self.live.get(seat):
            # The first cards come from the whole deck, which lets seats share one list of them.
            deck = self.public if not held.size and count <= 2 else self._deck_for(seat)
            known = cards if passed and cards else self._clues.arrivals[at]
            held.deal(count, known, deck & ~self._clues.shown_after(at), self.dealer)
            if seat != self.me:
                held.rule_out(self.mine & ~known)

    def _throw(self, at: int, event: events.Passed | events.Discarded) -> None:
        ours = event.seat == self.me
        cards = mask_from(event.cards, within=self.mine if ours else ~self.mine & self.public)
        rollout = self.rollout(next(self._throws[event.seat]) - 1)
        passed = isinstance(event, events.Passed)
        if held := self.live.get(event.seat):
            stays = self._clues.shown_after(at, event.seat) & ~cards
            held.throw(event.count, cards if passed else 0, stays, rollout)
            if not event.count:
                held.stand_pat(rollout, self._deck_for(event.seat))
        if ours:
            self.mine &= ~cards
        if isinstance(event, events.Passed):
            self._arriving.append((at, event, cards))
