"""A hand from a live game, entered one answer at a time by somebody who played in it.

The engine deals unknown cards and runs on to the next decision. Whenever it has dealt one that
the player saw, that card is asked for, and the hand is dealt again with it.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from pokernight.cards import UNKNOWN, Card, Cards, parse_cards
from pokernight.engine import events as ev
from pokernight.engine.actions import Action, Choose, Legal, parse_action
from pokernight.engine.hand import Hand
from pokernight.engine.recorded_dealer import Recorded
from pokernight.errors import PokerError
from pokernight.history.header import Header, deal
from pokernight.history.record import Record
from pokernight.history.script import may_have_reshuffled
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Draw, Expose, Pass
from pokernight.text.language import tr, tr_plural

MUCK = "muck"  # the answer for a hand that wasn't shown


class Ask(NamedTuple):
    """What must be told next, about a `seat` or the board.

    The answer is the cards that were dealt `down`, `up` or to the `board`; an unseen card that the
    seat had to `turn`; those that it did `choose` or `show`, or showed as `openers`; how many a
    rival did `draw`; or for `act`, an action that `legal` allows. A rival may `MUCK` and not show.

    Cards are as many as one of `counts`, and come from `cards`. `name` is that of a board's cards.
    """

    kind: Literal["down", "up", "board", "turn", "choose", "draw", "act", "show", "openers"]
    seat: int = 0
    counts: range = range(0)
    cards: Cards = ()
    legal: Legal = Legal()
    name: str = ""


class HandEntry:
    """`header.hero` is whoever enters it. `ask` is None once the hand is complete."""

    hand: Hand

    def __init__(self, header: Header) -> None:
        assert header.hero is not None
        self.header, self._hero = header, header.hero
        self._setup = setup_for(header.game, len(header.names))
        self._dealt: list[list[Card]] = [[] for _ in header.names]
        self._shown: list[Cards] = [()] * len(header.names)
        self._turned = self._shown[:]
        self._shared: Cards = ()
        self._openers: Cards = ()
        self._mucked: list[int] = []
        self._actions: list[tuple[int, Action]] = []
        self._deal_again()
        self.ask = self._next_ask()

    @property
    def events(self) -> list[ev.Event]:
        """As the player saw them, as far as nothing that is still to be told can change them."""
        told = []
        for event in self.hand.all_events():
            showdown = isinstance(event, (ev.Tabled, ev.Showed, ev.Mucked, ev.Awarded))
            if self._is_untold(event) or (showdown and self.ask and self.ask.kind == "show"):
                break
            told.append(event.seen_by(self._hero))
        return told

    def tell(self, answer: str) -> None:
        """Answer `ask`. An answer that it doesn't allow is a `PokerError`, and changes nothing."""
        if not (ask := self.ask):
            raise PokerError(tr("the hand is over"))
        if ask.kind == "act":
            self._act(ask.seat, parse_action(answer))
        elif ask.kind == "draw":
            count = next((count for count in ask.counts if str(count) == answer), None)
            if count is None:
                raise PokerError(tr("that many cards can't be replaced"))
            self._act(ask.seat, Choose((UNKNOWN,) * count))
        elif ask.kind == "choose":
            self._act(ask.seat, Choose(_checked(ask, answer)))
        elif ask.kind == "show" and answer == MUCK and ask.seat != self._hero:
            self._mucked.append(ask.seat)
            self._deal_again()
        else:
            self._learn(ask, _checked(ask, answer))
            self._deal_again()
        self.ask = self._next_ask()

    def record(self, **labels: Any) -> Record:
        if self.ask:
            raise PokerError(tr("the hand isn't finished yet"))
        whole = Record.of(self.hand, **labels).seen_by(self._hero)
        record = replace(whole, chip=self.header.chip, currency=self.header.currency)
        record.replay()  # or it could be stored, and then not be reviewed
        return record

    def _learn(self, ask: Ask, cards: Cards) -> None:
        seat = ask.seat
        if ask.kind == "board":
            self._shared += cards
        elif ask.kind == "turn":
            self._turned[seat] += cards
        elif ask.kind == "openers":
            self._openers = cards
        elif ask.kind == "show":
            self._shown[seat] = (*(c for c in self._held(seat) if c is not UNKNOWN), *cards)
            # An all-in is dealt face up, so the latest of them must be known from the deal.
            for at, card in zip(self._places_for_shown(seat), cards, strict=False):
                self._put(seat, at, card)
        else:
            first = next(at for at, event in self._deals(seat) if self._is_untold(event))
            for at, card in enumerate(cards, first):
                self._put(seat, at, card)

    def _put(self, seat: int, at: int, card: Card) -> None:
        dealt = self._dealt[seat]
        dealt += [UNKNOWN] * (at + 1 - len(dealt))
        dealt[at] = card

    def _deals(self, seat: int) -> Iterator[tuple[int, ev.Dealt]]:
        """Each with how many cards the seat had been dealt before it."""
        before = 0
        for event in self.hand.all_events():
            if isinstance(event, ev.Dealt) and event.seat == seat:
                yield before, event
                before += event.count

    def _places_for_shown(self, seat: int) -> list[int]:
        """Those of its unknown cards that came after its last choice and bet, the latest first."""
        places, before = list[int](), 0
        for event in self.hand.all_events():
            if isinstance(event, (ev.Opened, ev.Chose, ev.Discarded, ev.Exposed)):
                places = []
            elif isinstance(event, ev.Dealt) and event.seat == seat:
                unknown = (at for at, c in enumerate(event.cards, before) if c is UNKNOWN)
                places += [] if event.unseen else unknown
                before += event.count
        return places[::-1]

    def _act(self, seat: int, action: Action) -> None:
        hand = self.hand.copy()  # a recorded hand notes chosen cards even if it then refuses them
        hand.act(seat, action)
        self.hand = hand
        self._actions.append((seat, action))

    def _deal_again(self) -> None:
        """The engine can't turn over an unknown card, so `_stand_ins` wait to be replaced."""
        dealt = [tuple(cards) for cards in self._dealt]
        self._stand_ins: Cards = ()
        if self.header.game.turns_to_beat:
            known = {*self._shared}.union(*dealt, *self._turned, *self._shown)
            self._stand_ins = tuple(card for card in self._setup.deck if card not in known)
        turned = [cards + self._stand_ins for cards in self._turned]
        cards = Recorded(dealt, self._shared, self._shown[:], turned=turned, openers=self._openers)
        self.hand = deal(self.header, cards, self._mucked)
        for seat, action in self._actions:
            self.hand.act(seat, action)

    def _next_ask(self) -> Ask | None:
        while True:
            if ask := self._untold_cards():
                return ask
            if self.hand.over:
                return self._untold_at_the_end()
            # Of several who choose at once, the player is first: they chose before they saw more.
            seat = self._hero if self._hero in self.hand.to_act else self.hand.to_act[0]
            legal = self.hand.legal(seat) or Legal()
            if legal.choose is None:
                return Ask("act", seat, legal=legal)
            if ask := self._choice(seat, legal.choose, legal):
                return ask
            self._act(seat, Choose((UNKNOWN,) * legal.choose[0]))

    def _untold_cards(self) -> Ask | None:
        for event in self.hand.all_events():
            if isinstance(event, ev.Turned) and self._is_untold(event):
                return Ask("board", 0, _just(len(event.cards)), self._unseen(), name=event.name)
            if isinstance(event, ev.Dealt) and self._is_untold(event):
                own = event.seat == self._hero and not event.face_up
                return Ask("down" if own else "up", event.seat, _just(event.count), self._unseen())
            if isinstance(event, ev.Exposed) and self._is_untold(event):
                return Ask("turn", event.seat, _just(1), self._unseen())
        return None

    def _is_untold(self, event: ev.Event) -> bool:
        seen = event.seen_by(self._hero)
        if isinstance(seen, ev.Exposed):
            return seen.cards[0] in self._stand_ins
        return isinstance(seen, (ev.Dealt, ev.Turned, ev.ShowedOpeners)) and UNKNOWN in seen.cards

    def _choice(self, seat: int, counts: range, legal: Legal) -> Ask | None:
        """Nothing is asked of a choice that the player couldn't see."""
        view, held = self.hand.view(), legal.choose_from or ()
        if seat == self._hero:
            return Ask("choose", seat, counts, held, legal)
        if isinstance(view.step, Draw):
            return Ask("draw", seat, counts, legal=legal)
        live = [at for at, one in enumerate(view.seats) if not one.folded]
        to_hero = isinstance(view.step, Pass) and view.step.neighbour(seat, live) == self._hero
        if not (to_hero or isinstance(view.step, Expose)):
            return None
        known = tuple(card for card in held if card is not UNKNOWN)
        return Ask("choose", seat, counts, known + self._unseen() * (UNKNOWN in held), legal)

    def _untold_at_the_end(self) -> Ask | None:
        for event in self.hand.all_events():
            if isinstance(event, ev.Mucked) and event.seat not in self._mucked:
                hidden = self._held(event.seat).count(UNKNOWN)
                return Ask("show", event.seat, _just(hidden), self._unseen())
            if isinstance(event, ev.ShowedOpeners) and self._is_untold(event):
                return Ask("openers", event.seat, range(2, 6), self._unseen())
        return None

    def _held(self, seat: int) -> Cards:
        view = self.hand.view(seat)
        return view.cards + (UNKNOWN,) * view.unseen

    def _unseen(self) -> Cards:
        """The cards that aren't known to be anywhere else."""
        hand, seats = self.hand, range(len(self.header.names))
        held = [card for seat in seats for card in self._held(seat)]
        if may_have_reshuffled(self._setup, sum(hand.dealt) + len(hand.view().shared)):
            live = (seat for seat in seats if not hand.view().seats[seat].folded)
            held = [card for seat in live for card in self._held(seat)]
        else:
            held += [c for e in hand.all_events() if isinstance(e, ev.Discarded) for c in e.cards]
        left = list(self._setup.deck)
        for card in (*held, *hand.view().shared):
            if card in left and card not in self._stand_ins:
                left.remove(card)
        return tuple(left)


def _just(count: int) -> range:
    return range(count, count + 1)


def _checked(ask: Ask, answer: str) -> Cards:
    cards = parse_cards(answer)
    if len(cards) not in ask.counts:
        most = ask.counts[-1]
        if len(ask.counts) > 1:
            raise PokerError(
                tr("pick from {least} to {most} cards", least=ask.counts[0], most=most)
            )
        raise PokerError(tr_plural("pick {count} card", "pick {count} cards", most))
    for card in cards:
        if cards.count(card) > ask.cards.count(card):
            raise PokerError(tr("{card} can't be there: it is somewhere else", card=card.pretty))
    return cards
