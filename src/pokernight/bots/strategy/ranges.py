"""Where the cards are, as far as one seat can tell, event by event."""

from pokernight.bots.strategy.hand_strength import Strengths
from pokernight.bots.strategy.holdings import Holdings
from pokernight.bots.strategy.known_cards import Clues, mask_from
from pokernight.bots.strategy.rollout import Outlook
from pokernight.bots.strategy.starting_hands import is_charted
from pokernight.cards import Cards
from pokernight.engine import events
from pokernight.engine.view import View
from pokernight.odds.masks import deck_numbers, mask_of_numbers
from pokernight.odds.trials import Dealer
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Discard, Draw, Pass


class Picture:
    """`live` has what each player may hold. Ours is as the others would guess it."""

    def __init__(self, view: View, dealer: Dealer, guesses: int) -> None:
        game, self.me, self.dealer = view.game, view.my_seat, dealer
        self.setup = setup_for(game, len(view.seats))
        self._clues, self._wild = Clues(view.events), game.wild_ranks
        self.board: list[int] = []
        self.mine = 0  # our own hidden cards
        self.public = mask_of_numbers(deck_numbers(self.setup.lowest, game.jokers))  # not shown
        self.unseen = self.public
        self._outlooks: dict[int, Outlook] = {}
        guesses = self.outlook(-1).affordable(guesses, 64)
        self.live = {seat: Holdings(guesses) for seat in range(len(view.seats))}
        throws = [at for at, s in enumerate(game.steps) if isinstance(s, (Pass, Discard, Draw))]
        self._throws = {seat: iter(throws) for seat in self.live}
        self._arriving: list[tuple[int, events.Passed, int]] = []

    def outlook(self, step: int) -> Outlook:
        """From after this step, as things stood when it was first asked for."""
        if step not in self._outlooks:
            board, wild = self.board[:], self._wild
            self._outlooks[step] = Outlook(self.setup, step, board, wild, self.public, self.dealer)
        return self._outlooks[step]

    def strengths(self, step: int, first_round: bool) -> Strengths:
        charted = first_round and is_charted(self.setup.game)
        return Strengths(self.live, self.outlook(step), first_round=first_round, charted=charted)

    def follow(self, at: int, event: events.Event) -> None:
        if not isinstance(event, events.Passed):
            self.catch_up()
        seat = getattr(event, "seat", None)
        if isinstance(event, events.Turned):
            self.board += [self._turn_up((card,)) for card in event.cards]
        elif isinstance(event, events.WildsChanged):
            self._wild = event.ranks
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
                scoring, deck = self.outlook(-1).scoring, self._deck_for(event.seat)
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
        outlook = self.outlook(next(self._throws[event.seat]) - 1)
        passed = isinstance(event, events.Passed)
        if held := self.live.get(event.seat):
            stays = self._clues.shown_after(at, event.seat) & ~cards
            held.throw(event.count, cards if passed else 0, stays, outlook)
            if not event.count:
                held.stand_pat(outlook, self._deck_for(event.seat))
        if ours:
            self.mine &= ~cards
        if isinstance(event, events.Passed):
            self._arriving.append((at, event, cards))
