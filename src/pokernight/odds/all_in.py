"""The percentages of an all-in, card by card, from what a spectator has seen."""

from collections.abc import Iterator
from typing import NamedTuple

from pokernight.cards import UNKNOWN, Cards, without
from pokernight.engine import events
from pokernight.engine.state import SeatState, State
from pokernight.engine.view import View
from pokernight.odds.calculator import answer
from pokernight.odds.hands import board_places, in_dealing_order, places_in
from pokernight.odds.question import SoFar, ask
from pokernight.rules.setup import Setup, setup_for

_BUDGET = 1.5e7  # hold'em hands for each moment: ample for whole percentages


class EquityPoint(NamedTuple):
    """Each seat's equity in a pot that all of them are in, once so many events have happened."""

    events: int
    equity: dict[int, float]


def run_out(view: View) -> Iterator[EquityPoint]:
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
    state = State([0] * len(view.seats), view.game.wild_ranks).after(told[:start])
    last_is_shared = len(view.board) > view.game.board_size
    hands = {seat: _as_dealt(setup, state.seats[seat], last_is_shared) for seat in seats}
    dead = [card for at, seat in enumerate(state.seats) if at not in tabled for card in seat.up]
    board, so_far = state.board, _so_far(setup, state, seats[0], last_is_shared)

    def moment(count: int) -> EquityPoint:
        padded = board + (UNKNOWN,) * (len(view.board) - len(board))
        question = ask(setup, list(hands.values()), padded, dead, so_far)
        odds = answer(question, seed=0, threads=1, budget=_BUDGET)
        return EquityPoint(count, dict(zip(seats, odds.equity, strict=True)))

    yield moment(start)
    for at, event in enumerate(told[start : last_card + 1], start):
        if isinstance(event, events.Turned):
            board += event.cards
        elif isinstance(event, events.Dealt):
            hands[event.seat] += event.cards
        else:
            continue
        yield moment(at + 1)


def _as_dealt(setup: Setup, seat: SeatState, last_is_shared: bool) -> Cards:
    down = tuple(without(seat.up, seat.dealt_up + seat.exposed))
    return in_dealing_order(
        {"down": down, "up": seat.dealt_up, "exposed": seat.exposed}, setup, last_is_shared
    )


def _so_far(setup: Setup, state: State, seat: int, last_is_shared: bool) -> SoFar:
    up = [place for place in places_in(setup.game, last_is_shared) if place.face == "up"]
    shared = board_places(setup.game, last_is_shared)
    dealt = up[: len(state.seats[seat].dealt_up)] + shared[: len(state.board)]
    step = max((place.step for place in dealt), default=-1)
    return SoFar(step, state.wild, state.last_up.rank == setup.wild_after)
