"""When things happen: the pauses between events, the bots' delays and the players' clocks.

Nothing here reads a clock. Times are seconds on any steady scale.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from pokernight.engine import events
from pokernight.room.session.dealt_table import DealtTable
from pokernight.room.session.hand_commands import is_skipping
from pokernight.room.session.holdups import holdup
from pokernight.room.session.session import TO_REBUY, Session
from pokernight.room.session.state import Person, Speed
from pokernight.rules.game import Game

SPEEDS: dict[Speed, float] = {"relaxed": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}
LOST_FOR = 60  # seconds for which a table with no clock waits for a dropped connection
TO_ANSWER = 8  # seconds for a yes or a no, whatever the table's clock
TO_AGREE = 120  # seconds for which play waits for the answers to a deal

_PAUSES: dict[type[events.Event], float] = {
    events.Posted: 0.08, events.Dealt: 0.13, events.Turned: 0.6, events.Folded: 0.25,
    events.Checked: 0.25, events.Called: 0.3, events.Raised: 0.3, events.Returned: 0.3,
    events.Passed: 0.22, events.Exposed: 0.2, events.Tabled: 0.7, events.Showed: 0.8,
    events.Mucked: 0.4, events.Awarded: 1.3, events.Discarded: 0.3, events.Declared: 0.5,
    events.WildsChanged: 0.8, events.Reshuffled: 0.6, events.RunAgain: 1.6,
    events.PaidOutside: 0.5, events.WouldHaveCome: 1.2, events.CarriedIn: 0.4, events.Dropped: 0.4,
    events.Matched: 0.7, events.CarriedOut: 1.3, events.ShowedOpeners: 1.3,
}  # fmt: skip
# From the last hand to be turned up, there are percentages to read as each card comes.
_RUN_OUT = _PAUSES | {events.Tabled: 1.6, events.Turned: 1.6, events.Dealt: 0.9}
# Nobody knows an unseen card, its owner included, so each is a moment of its own.
_TURNING = _PAUSES | {events.Exposed: 1.1, events.Dropped: 1.1}
_THINKING = (0.45, 1.25)
_AFTER_SHOWDOWN = 4.0
_TO_READ_A_POT = 2.5  # more, for each pot or half of one after the first
_AFTER_FOLD = 1.6
_TO_SHOW = 1.4  # more, in a cash game among people, to pick a card or ask what would have come
_LEAST_AFTER_HAND = 1.0  # at any speed, unless the only person is out of the hand
_READING = 6.0
_BEFORE_DEAL = 0.5
_BREAK_SAVED_EVERY = 15  # seconds, which is the most that a restart adds to a break
_A_MOMENT = 0.01


class NextTimer(NamedTuple):
    """At `when`, answer for `person` or, without one, move on to the next hand."""

    when: float
    person: Person | None = None


class Clock(NamedTuple):
    """A person's own time runs until `free_until`, and their time bank until `deadline`."""

    free_until: float
    deadline: float


def pauses_after(new: Sequence[events.Event], game: Game, tempo: float) -> list[float]:
    """The seconds for which a page pauses after each of these events, which came together."""
    run_out = max((at for at, e in enumerate(new) if _begins_run_out(e)), default=len(new))
    usual = _TURNING if game.turns_to_beat else _PAUSES
    return [
        tempo * (_RUN_OUT if at >= run_out else usual).get(type(event), 0)
        for at, event in enumerate(new)
    ]


def _begins_run_out(event: events.Event) -> bool:
    asked = isinstance(event, events.Answered) and event.question == "run twice"
    return asked or isinstance(event, events.Tabled)


def time_to_read(session: Session, table: DealtTable) -> float:
    """How long a new game's three lines stay up before the deal. Reading is never instant."""
    record = table.state.hand
    if not (record and record.new_game) or _is_unseen(session, table):
        return 0
    return max(_LEAST_AFTER_HAND, _READING * tempo(session, table))


class Scheduler:
    """One table's. Tell it of every change with `follow`, and it says what is due next."""

    def __init__(self, session: Session, table: DealtTable, now: float) -> None:
        self._quiet_at = self._asked_at = now
        self._question, self._running = _question(session, table), session.running
        self._hand = table.state.hand.number if table.state.hand else 0
        self._told = len(table.hand.events()) if table.hand else 0
        self._counted, self._counted_at = session.state.seconds_played, now
        self._lost_at: dict[int, float] = {}

    def follow(self, session: Session, table: DealtTable, online: set[int], now: float) -> None:
        state = session.state
        number = table.state.hand.number if table.state.hand else 0
        told = table.hand.events() if table.hand else ()
        since = self._told if number == self._hand else 0
        if number != self._hand or len(told) > since:
            self._quiet_at = max(now, self._quiet_at)
            if hand := table.hand:
                self._quiet_at += sum(pauses_after(told[since:], hand.game, tempo(session, table)))
        if state.seconds_played != self._counted or session.running != self._running:
            self._counted, self._counted_at = state.seconds_played, now
        if session.running != self._running or not tempo(session, table):
            self._quiet_at, self._asked_at = now, min(now, self._asked_at)
        if number != self._hand:
            self._quiet_at += time_to_read(session, table)
        question = _question(session, table)
        if question != self._question or session.running != self._running:
            self._asked_at = max(now, self._quiet_at)
        self._question, self._running = question, session.running
        self._hand, self._told = number, len(told)
        self._lost_at = {
            person.id: self._lost_at.get(person.id, now)
            for person in state.people
            if not person.bot and person.id not in online
        }

    def due(self, session: Session, table: DealtTable) -> NextTimer | None:
        if not session.running:
            return None
        if asked := table.to_act():
            answers = [
                NextTimer(at, p)
                for p in asked
                if (at := self._answer_at(session, table, p)) is not None
            ]
            return min(answers, key=lambda due: due.when, default=None)
        if table.hand:
            wait = _time_for_the_result(session, table.hand.events()) * tempo(session, table)
            if (session.people_seated() != 1 or table.people_in_hand()) and not _is_unseen(
                session, table
            ):
                wait = max(wait, _LEAST_AFTER_HAND)
            return NextTimer(self._quiet_at + wait)
        if session.last_to_rebuy():
            return NextTimer(self._asked_at + TO_REBUY)
        if session.state.offer:
            return NextTimer(self._asked_at + TO_AGREE)
        if (left := session.break_left) is not None and holdup(session, table):
            left *= not session.state.skipping_to_end
            return NextTimer(self._counted_at + min(left + _A_MOMENT, _BREAK_SAVED_EVERY))
        return (
            None
            if holdup(session, table)
            else NextTimer(self._quiet_at + _BEFORE_DEAL * tempo(session, table))
        )

    def clock(self, session: Session, table: DealtTable, person: Person) -> Clock | None:
        """The clock of a person who is being asked something, if they have one."""
        if person.bot or not session.running or session.people_seated() < 2:
            return None
        if table.question:
            return Clock(self._asked_at + TO_ANSWER, self._asked_at + TO_ANSWER)
        if length := session.state.clock:
            free_until = self._asked_at + length
            return Clock(free_until, free_until + max(0, length - person.bank_used))
        if person.id in self._lost_at:
            deadline = max(self._asked_at, self._lost_at[person.id]) + LOST_FOR
            return Clock(deadline, deadline)
        return None

    def _answer_at(self, session: Session, table: DealtTable, person: Person) -> float | None:
        if table.question and (person.bot or table.standing_answer(person) is not None):
            return self._asked_at
        if person.bot:
            # By the decision's number and not its cards, so that a pause gives nothing away.
            thinking = Random(table.state.turn * 100 + person.id).uniform(*_THINKING)
            return self._asked_at + thinking * tempo(session, table)
        if person.away or person.leaving:
            return self._asked_at
        clock = self.clock(session, table, person)
        return clock.deadline if clock else None


def _time_for_the_result(session: Session, told: tuple[events.Event, ...]) -> float:
    if not any(isinstance(event, events.Showed) for event in told):
        among_people = session.people_seated() > 1 and not session.config.tournament
        return _AFTER_FOLD + _TO_SHOW * among_people
    pots = sum(isinstance(event, events.Awarded) for event in told)
    return _AFTER_SHOWDOWN + _TO_READ_A_POT * (pots - 1)


def _question(session: Session, table: DealtTable) -> tuple[object, ...]:
    """When this changes the clock starts afresh: it may only now have come into force."""
    offer = session.state.offer
    shown = offer.number if offer and offer.amounts else None
    return table.state.turn, session.state.clock, session.people_seated() < 2, shown


def tempo(session: Session, table: DealtTable) -> float:
    """What every pause is multiplied by. At 0, events are shown all at once."""
    return 0 if _is_unseen(session, table) else SPEEDS[session.state.speed]


def _is_unseen(session: Session, table: DealtTable) -> bool:
    """Whether it is being skipped, or is one of several and has only bots and no audience."""
    if is_skipping(session, table):
        return True
    return len(session.tables) > 1 and not (table.number in session.watched or table.has_people())
