"""Reading a hand: each bet narrows what its player may hold, and teaches how they play."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np

from pokernight.bots.profile import Level
from pokernight.bots.strategy.betting_round import BettingRound, Facing
from pokernight.bots.strategy.hand_strength import Strengths
from pokernight.bots.strategy.opponent_model import SOUND, OpponentModel, Spot, evidence, graded
from pokernight.bots.strategy.ranges import TableRanges, is_hindsight, mask_from
from pokernight.engine import events
from pokernight.engine.view import View
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.masks import Weights

_Bet: TypeAlias = events.Folded | events.Checked | events.Called | events.Raised
_CHANGES_OF_CARDS = (events.Passed, events.Discarded, events.Exposed)


class _Evidence(NamedTuple):
    """What an action taught, to be corrected if its player's cards are shown."""

    spot: Spot
    taken: bool
    evidence: Weights
    strengths: Strengths


class ReadPosition(NamedTuple):
    """Which hand has been read, and how far."""

    table: tuple[object, ...]
    stacks: list[int]
    told: tuple[events.Event, ...]

    def is_in(self, view: View) -> bool:
        same_stacks = view.over or _stacks_of(view) == self.stacks
        same_start = view.events[: len(self.told)] == self.told
        return _table_of(view) == self.table and same_stacks and same_start


class HandReader:
    """Reads one hand up to a view. `learnt` is how many of its events were learnt from before."""

    def __init__(
        self,
        view: View,
        habits: Callable[[str], OpponentModel],
        level: Level,
        dealer: MaskDealer,
        learnt: int = 0,
    ) -> None:
        self.round = BettingRound(view)
        self.ranges = TableRanges(view, self.round, dealer, level.guesses)
        self.habits = [SOUND if at == view.seat else habits(n) for at, n in enumerate(view.names)]
        self.position = ReadPosition(_table_of(view), _stacks_of(view), ())
        self._level, self._learnt = level, learnt
        self._strengths: Strengths | None = None
        self._lessons: dict[int, list[_Evidence]] = {}
        for event in view.events[:learnt]:  # nothing more can be had from those who are out
            if isinstance(event, events.Folded) and event.seat != view.seat:
                del self.ranges.live[event.seat]

    def can_go_on_to(self, view: View) -> bool:
        unread = view.events[len(self.position.told) :]
        return self.position.is_in(view) and not any(map(is_hindsight, unread))

    def go_on_to(self, view: View) -> None:
        start = len(self.position.told)
        for at, event in enumerate(view.events[start:], start):
            if isinstance(event, events.Showed):
                self._correct(event)
            elif isinstance(event, _Bet):
                self._read(event, learning=at >= self._learnt)
            elif not isinstance(event, events.Tabled):
                self.ranges.follow(at, event)
            self.round.apply(event)
            if isinstance(event, events.Opened):
                self._strengths = None
            elif isinstance(event, _CHANGES_OF_CARDS) or (
                isinstance(event, events.Dealt) and not event.face_up
            ):
                self._lessons.pop(event.seat, None)
        self.ranges.catch_up()
        self.position = self.position._replace(told=view.events)

    @property
    def strengths(self) -> Strengths:
        if self._strengths is None:
            self._strengths = self.ranges.strengths(self.round.step, self.round.stage == "first")
        return self._strengths

    def mean_strength(self, seat: int, chances: Weights | float = 1.0) -> float:
        weights = self.ranges.live[seat].weights * chances
        return float(weights @ self.strengths.of[seat] / weights.sum())

    def facing(self, seat: int) -> Facing:
        """What a seat faces if it is its turn now."""
        betting, rivals = self.round, self._rivals_of(seat)
        against = tuple(self.mean_strength(rival) for rival in rivals if rival in betting.matched)
        blind, waiting = betting.level > 0 and not betting.raises, len(rivals) - len(against)
        return Facing(betting.stage, blind, betting.price(seat), against, waiting, betting.raises)

    def may_raise(self, seat: int, level: int, raises: int) -> bool:
        """Whether the seat could raise a bet of this much, after so many in the round."""
        reach = min(self.round.reach([seat]), self.round.reach(self._rivals_of(seat)))
        return reach > level and not self.round.is_capped(raises)

    def _rivals_of(self, seat: int) -> list[int]:
        return [other for other in self.ranges.live if other != seat]

    def _read(self, event: _Bet, learning: bool) -> None:
        seat, live, ours = event.seat, self.ranges.live, event.seat == self.ranges.me
        folds, raises = isinstance(event, events.Folded), isinstance(event, events.Raised)
        if self._level.reads and seat in live and len(live) > 1 and not (folds and ours):
            facing = self.facing(seat)
            raising, folding = facing.spots()
            if raises or self.may_raise(seat, self.round.level, self.round.raises):
                self._weigh(seat, raising, raises, learning)
            if facing.price and not raises:
                self._weigh(seat, folding, folds, learning)
            if isinstance(event, events.Raised):
                self._weigh_size(seat, event.to, learning)
        if folds and not ours:
            live.pop(seat, None)

    def _weigh(self, seat: int, spot: Spot, taken: bool, learning: bool) -> None:
        held, habits = self.ranges.live[seat], self.habits[seat]
        grades = self.strengths.graded[seat]
        if learning and habits is not SOUND:
            taught = self._level.learning * evidence(spot, taken, grades, held.weights)
            habits.learn(spot, taught)
            self._lessons.setdefault(seat, []).append(
                _Evidence(spot, taken, taught, self.strengths)
            )
        chances = self._how_often(seat, spot)
        held.weigh(((chances if taken else 1 - chances) ** self._level.reads).take(grades))

    def _how_often(self, seat: int, spot: Spot) -> Weights:
        """The chance that the seat takes this side now, at each grade of strength."""
        return self.habits[seat].by_grade(spot)

    def _weigh_size(self, seat: int, to: int, learning: bool) -> None:
        """A bet far above the player's usual is made with the top of the range, or as a bluff."""
        held, habits, betting = self.ranges.live[seat], self.habits[seat], self.round
        level, reach = betting.level, betting.reach(self._rivals_of(seat))
        part = max(1, min(to, reach) - level) / max(
            1, betting.pot + level - betting.seats[seat].bet
        )
        times = habits.bigger_than_usual(part, learning and habits is not SOUND)
        if times > 1.5 and part > 1:
            strengths, top = self.strengths.of[seat], min(times, part) ** -0.6
            order = strengths.argsort()
            cut = strengths[order][held.weights[order].cumsum()[:-1].searchsorted(1 - top)]
            held.weigh(np.where(strengths >= cut, 1, 0.35 * top**0.5))

    def _correct(self, shown: events.Showed) -> None:
        """With the cards known, learn again from the bets made since they last changed."""
        held, lessons = self.ranges.live.get(shown.seat), self._lessons.pop(shown.seat, [])
        if not held or (hidden := mask_from(shown.cards) & ~held.up).bit_count() != held.size:
            return
        for strengths, group in groupby(lessons, lambda lesson: lesson.strengths):
            grade = graded(np.array([strengths.of_cards(shown.seat, hidden)]))
            for spot, taken, guessed, _ in group:
                taught = self._level.learning * evidence(spot, taken, grade, np.ones(1))
                self.habits[shown.seat].learn(spot, taught - guessed)


def _table_of(view: View) -> tuple[object, ...]:
    return view.game, view.stakes, view.names, view.button, view.seat


def _stacks_of(view: View) -> list[int]:
    return [seat.stack + seat.paid for seat in view.seats]
