"""Declaring in or out. Each player is in with the hands above a threshold, and at an equilibrium
the hand on it gains nothing either way. A pot that carries on is worth the same to all dealt in."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from pokernight.bots.stay_or_go import match_cap, match_cost
from pokernight.bots.strategy import playouts
from pokernight.bots.strategy.hand_reading import Effort, Reading, start_of, told_in
from pokernight.bots.strategy.hand_strength import strengths_of
from pokernight.bots.strategy.ranges import SeatRanges
from pokernight.engine import events
from pokernight.engine.pots import build_pots
from pokernight.engine.state import State, starting_stacks
from pokernight.engine.view import View
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.masks import Weights
from pokernight.odds.playout import parts_of_pot
from pokernight.rules.steps import IN, OUT
from pokernight.solver.one_round.buckets import Buckets

_FINE = Effort(guesses=4096, iterations=0)  # a threshold is no finer than the ranges
_ROUNDS, _STEP = 60, 0.8


class Prospects(NamedTuple):
    """If the seat stays in: how often it `wins` something, how often that is by being `alone`, and
    its `gain` in chips over going out. It breaks even if it wins as often as its `need`.

    `closeness` is 1 for a hand on the threshold, and 0 for one that is far from it.
    """

    wins: float
    alone: float
    gain: float
    need: float
    closeness: float


def prospects(
    view: View, reading: Reading, dealer: MaskDealer, deals: int, looseness: Sequence[float] = ()
) -> Prospects:
    """`looseness` is how many times as often as sound play each seat is taken to be in."""
    reading = reading if reading.moves else Reading(start_of(view, _FINE), ())
    table = reading.ranges_after(told_in(view))
    seats, strengths = playouts.live_seats(view), strengths_of(table, view.step_number)
    me, costs = seats.index(view.my_seat), np.array([match_cost(view, seat) for seat in seats])
    shares = _thresholds(strengths.buckets, seats, costs / max(1, view.pot), len(view.seats))
    shares *= [looseness[seat] for seat in seats] if looseness else 1
    masses = np.array([strengths.buckets.of[seat].masses for seat in seats])
    staying = _staying(masses, np.where(costs > 0, shares, 2))
    playout = playouts.guessed(view, SeatRanges(table, view, dealer), dealer, deals)
    inside = dealer.rng.random((len(seats), deals))
    for at, seat in enumerate(seats):
        inside[at] = (
            at == me or inside[at] < staying[at, strengths.place(seat, playout.down[at])[0]]
        )
    standings = playouts.played_out(view, playout) * inside[:, None].astype(np.int64)

    paid = [seat.paid for seat in view.seats]
    pots = build_pots(paid, view.pot - sum(paid), seats)
    won = playouts.winnings(standings, seats, pots, view.my_seat)
    beaten = inside * ~parts_of_pot(standings).any(axis=1)
    standings[me], inside[me] = 0, 0
    alone = ~inside.any(axis=0)
    otherwise = costs @ (inside * ~parts_of_pot(standings).any(axis=1)) + alone * view.pot
    gains = won - costs[me] * beaten[me] + (costs @ beaten - otherwise) / len(view.seats)

    wins, losing = beaten[me] == 0, costs[me] * (1 - 1 / len(view.seats))
    winning = gains[wins].mean() if wins.any() else view.pot * (1 - 1 / len(view.seats))
    need = losing / max(losing + winning, 1e-9)
    own = strengths.place(view.my_seat, playout.down[me, :1])[0][0]
    closeness = max(0, 1 - abs(_above(masses)[me, own] / shares[me] - 1))
    return Prospects(*map(float, (wins.mean(), alone.mean(), gains.mean(), need, closeness)))


def declarations(view: View) -> Iterator[tuple[int, bool, float]]:
    """For each seat that had a choice: whether it was in, and about how often sound play is."""
    state, cap = State(starting_stacks(view)), match_cap(view.game, view.stakes)
    for event in view.events if cap else ():
        if isinstance(event, events.Declared) and event.word in (IN, OUT):
            cost = min(state.pot, cap, state.seats[event.seat].stack)
            if cost:
                yield event.seat, event.word == IN, _usual(cost / state.pot, len(state.live))
        state.apply(event)


def _usual(cost: Any, players: int) -> Any:
    """The equilibrium where all have the same range and this cost, and no card is to come."""
    return 1 - (cost / (1 + cost)) ** (1 / (players - 1))


def _above(masses: Weights) -> Weights:
    """Buckets go from weak to strong."""
    return np.asarray(masses[:, ::-1].cumsum(axis=1)[:, ::-1] - masses)


def _staying(masses: Weights, shares: Weights) -> Weights:
    """By seat and bucket, how often it is in, if each seat is with this share of its hands."""
    return np.asarray(((shares[:, None] - _above(masses)) / np.maximum(masses, 1e-12)).clip(0, 1))


def _thresholds(buckets: Buckets, seats: list[int], costs: Weights, players: int) -> Weights:
    """The share of its hands that each is in with. `costs` is what each pays if beaten, in pots."""
    masses = np.array([buckets.of[seat].masses for seat in seats])
    above = _above(masses)
    rivals = [[at for at in range(len(seats)) if at != me] for me in range(len(seats))]
    parts = [
        np.array([buckets.parts[seat, seats[at]] for at in rivals[me]])
        for me, seat in enumerate(seats)
    ]
    others = (costs.sum() - costs) / (len(seats) - 1)
    shares, mean = _usual(costs, len(seats)), np.zeros(len(seats))
    for done in range(_ROUNDS):
        inside, margins = masses * _staying(masses, shares), (above >= shares[:, None]).sum(axis=1)
        for me, margin in enumerate(np.minimum(margins, (masses > 0).sum(axis=1) - 1)):
            out = 1 - inside[rivals[me]].sum(axis=1)
            wins = (out + (parts[me][:, margin] * inside[rivals[me]]).sum(axis=1)).prod()
            carried = (1 - wins) * costs[me] + (wins - out.prod()) * others[me] - out.prod()
            gain = wins - (1 - wins) * costs[me] + carried / players
            shares[me] = min(max(shares[me] + _STEP * gain / len(seats), 1e-6), 1)
        mean += shares * (2 * done >= _ROUNDS) * 2 / _ROUNDS
    return mean
