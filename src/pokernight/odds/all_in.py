"""The percentages of an all-in, card by card, from what a spectator has seen."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pokernight.cards import UNKNOWN, Cards, without
from pokernight.engine import events
from pokernight.engine.view import View
from pokernight.odds.calculator import answer
from pokernight.odds.hands import board_places, in_dealing_order, places_in
from pokernight.odds.question import SoFar, ask
from pokernight.rules.setup import Setup, setup_for

_BUDGET = 1.5e7  # hold'em hands for each moment: ample for whole percentages


class Moment(NamedTuple):
    """Each seat's equity in a pot that all of them are in, once so many events have happened."""

    events: int
    equity: dict[int, float]


def run_out(view: View) -> Iterator[Moment]:
    """From when the hands are turned up with cards to come, if they were, to the last card.

    There are none once players have declared, since the kernels let the cards speak.
    """
    told, setup = view.events, setup_for(view.game, len(view.seats))
    last_card = max(
        (at for at, e in enumerate(told) if isinstance(e, (events.Dealt, events.Turned))), default=0
    )
    tabled = {e.seat: e.cards for e in told[:last_card] if isinstance(e, events.Tabled)}
    if len(tabled) < 2 or any(isinstance(event, events.Declared) for event in told):
        return
    start = 1 + max(at for at, e in enumerate(told[:last_card]) if isinstance(e, events.Tabled))
    seats = sorted(tabled, key=lambda seat: (seat - view.button - 1) % len(view.seats))
    seen = _Seen(setup, told[:start])
    last_is_shared = len(view.board) > view.game.board_size
    hands = {seat: seen.hand(seat, tabled[seat], last_is_shared) for seat in seats}
    dead = [card for seat in seen.up.keys() - tabled for card in seen.up[seat] + seen.exposed[seat]]
    board, so_far = seen.board, seen.so_far(seats[0], last_is_shared)

    def moment(count: int) -> Moment:
        padded = board + (UNKNOWN,) * (len(view.board) - len(board))
        question = ask(setup, list(hands.values()), padded, dead, so_far)
        odds = answer(question, seed=0, threads=1, budget=_BUDGET)
        return Moment(count, dict(zip(seats, odds.equity, strict=True)))

    yield moment(start)
    for at, event in enumerate(told[start : last_card + 1], start):
        if isinstance(event, events.Turned):
            board += event.cards
        elif isinstance(event, events.Dealt):
            hands[event.seat] += event.cards
        else:
            continue
        yield moment(at + 1)


class _Seen:
    """The cards that were face up before the hands were."""

    def __init__(self, setup: Setup, told: tuple[events.Event, ...]) -> None:
        self._setup = setup
        self.up: dict[int, Cards] = defaultdict(tuple)
        self.exposed: dict[int, Cards] = defaultdict(tuple)
        self.board: Cards = ()
        self._wild, self._latest = setup.game.wild_ranks, UNKNOWN
        for event in told:
            if isinstance(event, events.Dealt):
                self.up[event.seat] += event.cards if event.face_up else ()
                self._latest = event.cards[-1] if event.face_up else self._latest
            elif isinstance(event, events.Turned):
                self.board, self._latest = self.board + event.cards, event.cards[-1]
            elif isinstance(event, events.Exposed):
                self.exposed[event.seat] += event.cards
            elif isinstance(event, events.WildsChanged):
                self._wild = event.ranks

    def hand(self, seat: int, cards: Cards, last_is_shared: bool) -> Cards:
        up, exposed = self.up[seat], self.exposed[seat]
        down = tuple(without(cards, up + exposed))
        return in_dealing_order(
            {"down": down, "up": up, "exposed": exposed}, self._setup, last_is_shared
        )

    def so_far(self, seat: int, last_is_shared: bool) -> SoFar:
        game = self._setup.game
        up = [place for place in places_in(game, last_is_shared) if place.face == "up"]
        dealt = up[: len(self.up[seat])] + board_places(game, last_is_shared)[: len(self.board)]
        step = max((place.step for place in dealt), default=-1)
        return SoFar(step, self._wild, self._latest.rank == self._setup.wild_after)
