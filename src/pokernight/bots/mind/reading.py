"""Reading a hand: each bet narrows what its player may hold, and teaches how they play."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pokernight.bots.mind.clues import is_hindsight, mask_from
from pokernight.bots.mind.habits import SOUND, Habits, Spot, evidence, graded
from pokernight.bots.mind.marks import Facing
from pokernight.bots.mind.picture import Picture
from pokernight.bots.mind.strength import Strengths
from pokernight.bots.temper import Level
from pokernight.engine import events
from pokernight.engine.view import View
from pokernight.odds.masks import Weights
from pokernight.odds.trials import Dealer
from pokernight.rules.steps import Bet

_DEAD_MONEY = ("ante", "big-blind ante", "dead money")
_ACTIONS = (events.Folded, events.Checked, events.Called, events.Raised)


class _Lesson(NamedTuple):
    """What an action taught, to be corrected if its player's cards are shown."""

    spot: Spot
    taken: bool
    evidence: Weights
    strengths: Strengths


class Reading:
    """Of one hand, up to a view. `learnt` is how many of its events were learnt from before."""

    def __init__(
        self,
        view: View,
        habits: Callable[[str], Habits],
        level: Level,
        dealer: Dealer,
        learnt: int = 0,
    ) -> None:
        self.picture = Picture(view, dealer, level.guesses)
        self.habits = [SOUND if at == view.seat else habits(n) for at, n in enumerate(view.names)]
        self.told: tuple[events.Event, ...] = ()
        self._level, self._learnt = level, learnt
        self._rounds = [at for at, step in enumerate(view.game.steps) if isinstance(step, Bet)]
        self._round = -1
        self._cap = view.stakes.max_raises if view.stakes.limit == "fixed-limit" else None
        self._stacks = [seat.stack + seat.paid for seat in view.seats]
        self._pot, self._raises, self._bets = 0, 0, [0] * len(view.seats)
        self._in_by_choice: set[int] = set()
        self._checked: set[int] = set()
        self._forced = False  # whether the round began with a blind
        self._strengths: Strengths | None = None
        self._lessons: dict[int, list[_Lesson]] = {}
        for event in view.events[:learnt]:  # nothing more can be had from those who are out
            if isinstance(event, events.Folded) and event.seat != view.seat:
                del self.picture.live[event.seat]

    def can_go_on_to(self, view: View) -> bool:
        return self.is_of(view) and not any(map(is_hindsight, view.events[len(self.told) :]))

    def is_of(self, view: View) -> bool:
        return view.seat == self.picture.me and view.events[: len(self.told)] == self.told

    def go_on_to(self, view: View) -> None:
        for at, event in enumerate(view.events[len(self.told) :], len(self.told)):
            if isinstance(event, events.Showed):
                self._correct(event)
            elif isinstance(event, _ACTIONS):
                self._read(event, learning=at >= self._learnt)
            elif not isinstance(event, events.Tabled):
                self.picture.follow(at, event)
            self._count(event)
        self.picture.catch_up()
        self.told = view.events

    @property
    def strengths(self) -> Strengths:
        if self._strengths is None:
            self._strengths = self.picture.strengths(self._rounds[self._round], not self._round)
        return self._strengths

    @property
    def stage(self) -> str:
        return "first" if not self._round else "last" if self.rounds_left == 0 else "middle"

    @property
    def rounds_left(self) -> int:
        return len(self._rounds) - 1 - self._round

    @property
    def raises(self) -> int:
        """Bets and raises made by choice in this round."""
        return self._raises

    def mean_strength(self, seat: int, chances: Weights | float = 1.0) -> float:
        weights = self.picture.live[seat].weights * chances
        return float(weights @ self.strengths.of[seat] / weights.sum())

    def facing(self, seat: int) -> Facing:
        """What a seat faces if it is its turn now."""
        bets, rivals = self._bets, [other for other in self.picture.live if other != seat]
        to_call = min(max(bets) - bets[seat], max(1, self._stacks[seat]))
        pot = self._pot + to_call - sum(max(0, bet - bets[seat] - to_call) for bet in bets)
        against = tuple(
            self.mean_strength(other) for other in rivals if other in self._in_by_choice
        )
        blind = any(bets) and not self._raises
        return Facing(
            self.stage,
            blind,
            to_call / max(1, pot),
            against,
            len(rivals) - len(against),
            self._raises,
        )

    def is_to_speak(self, seat: int) -> bool:
        """Whether the seat has yet to answer the latest bet, or to act at all."""
        return seat not in self._in_by_choice and seat not in self._checked

    def may_raise(self, seat: int, level: int, raises: int) -> bool:
        """Whether the seat could raise a bet of this much, after so many in the round."""
        capped = self._cap is not None and raises + self._forced > self._cap
        reach = [
            self._stacks[other] + self._bets[other] for other in self.picture.live if other != seat
        ]
        return not capped and min(self._stacks[seat] + self._bets[seat], max(reach)) > level

    def _read(
        self,
        event: "events.Folded | events.Checked | events.Called | events.Raised",
        learning: bool,
    ) -> None:
        seat, live = event.seat, self.picture.live
        folds = isinstance(event, events.Folded)
        if (
            seat in live
            and len(live) > 1
            and self._level.reads
            and not (folds and seat == self.picture.me)
        ):
            facing, raises = self.facing(seat), isinstance(event, events.Raised)
            raising, folding = facing.spots()
            if raises or self.may_raise(seat, max(self._bets), self._raises):
                self._weigh(seat, raising, raises, learning)
            if facing.price and not raises:
                self._weigh(seat, folding, folds, learning)
            if isinstance(event, events.Raised):
                self._weigh_size(seat, event.to, learning)
        if folds and seat != self.picture.me:
            live.pop(seat, None)
        elif folds:
            self._in_by_choice.discard(seat)

    def _weigh(self, seat: int, spot: Spot, taken: bool, learning: bool) -> None:
        held, grades, habits = (
            self.picture.live[seat],
            self.strengths.graded[seat],
            self.habits[seat],
        )
        if learning and habits is not SOUND:
            taught = self._level.learning * evidence(spot, taken, grades, held.weights)
            habits.learn(spot, taught)
            self._lessons.setdefault(seat, []).append(_Lesson(spot, taken, taught, self.strengths))
        chances = habits.by_grade(spot)
        held.weigh(((chances if taken else 1 - chances) ** self._level.reads).take(grades))

    def _weigh_size(self, seat: int, to: int, learning: bool) -> None:
        """A bet far above the player's usual is made with the top of the range, or as a bluff."""
        held, habits, level = self.picture.live[seat], self.habits[seat], max(self._bets)
        reach = max(self._stacks[s] + self._bets[s] for s in self.picture.live if s != seat)
        part = max(1, min(to, reach) - level) / max(1, self._pot + level - self._bets[seat])
        times = habits.bigger_than_usual(part, learning and habits is not SOUND)
        if times > 1.5 and part > 1:
            strengths, top = self.strengths.of[seat], min(times, part) ** -0.6
            order = strengths.argsort()
            cut = strengths[order][held.weights[order].cumsum()[:-1].searchsorted(1 - top)]
            held.weigh(np.where(strengths >= cut, 1, 0.35 * top**0.5))

    def _correct(self, shown: events.Showed) -> None:
        """With the cards known, learn again from the bets made since they last changed."""
        held = self.picture.live.get(shown.seat)
        hidden = mask_from(shown.cards) & ~held.up if held else 0
        known: dict[int, float] = {}
        for lesson in (
            self._lessons.pop(shown.seat, []) if held and hidden.bit_count() == held.size else []
        ):
            if id(lesson.strengths) not in known:
                known[id(lesson.strengths)] = lesson.strengths.of_cards(shown.seat, hidden)
            strength = graded(np.array([known[id(lesson.strengths)]]))
            taught = self._level.learning * evidence(
                lesson.spot, lesson.taken, strength, np.ones(1)
            )
            self.habits[shown.seat].learn(lesson.spot, taught - lesson.evidence)

    def _count(self, event: events.Event) -> None:
        if isinstance(event, events.Opened):
            self._bets = self._bets if self._round < 0 else [0] * len(self._bets)
            self._round, self._raises, self._strengths = self._round + 1, 0, None
            self._in_by_choice, self._checked, self._forced = set(), set(), any(self._bets)
        elif isinstance(event, events.Posted):
            self._pay(event.seat, event.amount, event.kind not in _DEAD_MONEY)
        elif isinstance(event, events.Called):
            self._pay(event.seat, event.amount)
            self._in_by_choice.add(event.seat)
        elif isinstance(event, events.Raised):
            self._pay(event.seat, event.to - self._bets[event.seat])
            self._in_by_choice, self._checked, self._raises = {event.seat}, set(), self._raises + 1
        elif isinstance(event, events.Checked):
            self._checked.add(event.seat)
        elif isinstance(event, events.Returned):
            self._pay(event.seat, -event.amount)
        elif isinstance(event, (events.Passed, events.Discarded, events.Exposed)) or (
            isinstance(event, events.Dealt) and not event.face_up
        ):
            self._lessons.pop(event.seat, None)

    def _pay(self, seat: int, chips: int, live: bool = True) -> None:
        self._pot += chips
        self._stacks[seat] -= chips
        self._bets[seat] += chips * live
