"""A table that somebody has open: it takes commands and keeps time, and commits before it tells.

`change` never awaits, so the event loop is the table's queue: no one can see a change half made.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from pokernight.engine.events import Tabled
from pokernight.engine.view import View
from pokernight.room import sums
from pokernight.room.adviser import Adviser
from pokernight.room.archive.database import CannotSave
from pokernight.room.company import Company, Thought
from pokernight.room.night import scene
from pokernight.room.night.chores import answer_for, move_on
from pokernight.room.night.commands import Asker, Command
from pokernight.room.night.messages import Aside, Timer
from pokernight.room.night.night import Night
from pokernight.room.night.orders import obey
from pokernight.room.night.pace import LOST_FOR, Pace, is_paced
from pokernight.room.night.state import Note, Person, Plan, State, StoredHand, decode, encode
from pokernight.room.store import Store
from pokernight.room.viewer import Viewer
from pokernight.words import capital

_EARLIER_HANDS = 3
_EARLIER_NOTES = 60
_TIMER_SLACK = 0.05  # seconds by which a timer may ring early

_log = logging.getLogger(__name__)


class LiveTable:
    def __init__(
        self, id_: str, plan: Plan, saved: bytes, store: Store, own_bots: Mapping[str, str]
    ) -> None:
        self.id = id_
        self.night = Night(plan, decode(saved, State))
        self.viewers: list[Viewer] = []
        self._store = store
        self._saved = saved
        self._trouble = ""
        self._pace = Pace(self.night, time.monotonic())
        self._company = Company(self.night, own_bots, self._announce)
        self._adviser = Adviser()
        self._changed_at = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._counting: asyncio.Task[None] | None = None

    def attach(self, viewer: Viewer) -> None:
        before = self.online(), self._learning()
        self.viewers.append(viewer)
        self._publish(self.viewers if (self.online(), self._learning()) != before else [viewer])

    def detach(self, viewer: Viewer) -> None:
        before = self.online(), self._learning()
        self.viewers.remove(viewer)
        self._publish(self.viewers if (self.online(), self._learning()) != before else [])

    def obey(self, viewer: Viewer, command: Command) -> None:
        me = self.night.person_at(viewer.browser)
        clock = self._pace.clock(self.night, me) if me else None
        overtime = max(0, time.monotonic() - clock.free_until) if clock else 0
        asker = Asker(viewer.browser, viewer.is_host(self.night), self.online(), overtime)
        self.change(lambda night: obey(night, asker, command), (viewer, command.id))

    def change(
        self,
        how: Callable[[Night], None],
        ack: tuple[Viewer, str] | None = None,
        tells: Sequence[Aside] = (),
    ) -> None:
        """Apply, commit, then tell. If anything goes wrong, go back to the last commit."""
        night, now = self.night, time.monotonic()
        try:
            if night.running and night.hand:
                night.state.seconds_played += now - self._changed_at
            how(night)
            saved = self._store.save(self.id, night)
        except Exception as error:
            self.night = Night(night.plan, decode(self._saved, State))
            if isinstance(error, CannotSave):
                self._halt(f"{capital(str(error))}. Nothing is lost: free some space, then resume.")
            elif self._trouble:
                self.night.state.paused = not self.night.state.over
            raise
        self._saved, self._changed_at = saved, now
        if not night.state.paused:
            self._trouble = ""
        notes, ended = night.new_notes, night.finished
        night.new_notes, night.finished = [], None
        asides = sorted([*tells, *self._company.follow(night)], key=lambda aside: aside.after)
        self._publish(self.viewers, notes, ack, asides)
        if night.hand and is_paced(night):
            sums.for_tables.prepare(night.hand.game)
            if ended and any(isinstance(event, Tabled) for event in ended.events):
                telling = self._tell_percentages(ended.number, night.hand.view())
                self._counting = asyncio.create_task(telling)

    async def _tell_percentages(self, hand: int, view: View) -> None:
        """The table never waits for these: if they come late, or not at all, play goes on."""
        try:
            percentages = await sums.percentages(hand, view)
        except sums.Busy:
            return
        except Exception:
            _log.exception("table %s has no percentages for hand %s", self.id, hand)
            return
        for viewer in self.viewers:
            viewer.post(percentages)

    def _announce(self, news: str) -> None:
        # Once everyone has gone, the store may belong to a newer copy of this table.
        if self.viewers:
            with self._unattended():
                self.change(lambda night: night.announce(news))

    def _halt(self, trouble: str) -> None:
        """Pause without saving, since saving may be what failed."""
        self._trouble = trouble
        self.night.state.paused = not self.night.state.over
        self._publish(self.viewers)

    def online(self) -> set[int]:
        return self._people_at(self.viewers)

    def _learning(self) -> set[int]:
        """Those who are connected only from the lessons."""
        return self.online() - self._people_at([v for v in self.viewers if not v.at_lesson])

    def _people_at(self, viewers: list[Viewer]) -> set[int]:
        browsers = {viewer.browser for viewer in viewers if viewer.browser}
        return {person.id for person in self.night.state.people if person.browser in browsers}

    def _publish(
        self,
        viewers: list[Viewer],
        notes: Sequence[Note] = (),
        ack: tuple[Viewer, str] | None = None,
        asides: Sequence[Aside] = (),
    ) -> None:
        night, online, now = self.night, self.online(), time.monotonic()
        self._pace.follow(night, online, now)
        table = encode(scene.table_scene(night, online, self._trouble, self._learning()))
        timers = self._timers(now)
        for viewer in viewers:
            done = ack[1] if ack and ack[0] is viewer else ""
            if viewer.must_start_afresh(night):
                past = self._store.last_notes(self.id, _EARLIER_NOTES)
                viewer.update(night, table, timers, past, ack=done, earlier=self._earlier())
            else:
                viewer.update(night, table, timers, notes, ack=done, asides=asides)
        self._adviser.follow(night, self.viewers)
        self._set_timer()

    def _earlier(self) -> list[StoredHand]:
        on_felt = self.night.state.hand
        hands = self._store.last_hands(self.id, _EARLIER_HANDS)
        return [hand for hand in hands if not on_felt or hand.number != on_felt.number]

    def _timers(self, now: float) -> list[Timer]:
        clocks = ((person, self._pace.clock(self.night, person)) for person in self.night.to_act())
        length = self.night.state.clock or LOST_FOR
        return [
            Timer(person.id, round(c.free_until - now, 1), round(c.deadline - now, 1), length)
            for person, c in clocks
            if c
        ]

    def _set_timer(self) -> None:
        """A table that nobody has open stands still, so that nobody is blinded off unseen."""
        if self._timer:
            self._timer.cancel()
        due = self._pace.due(self.night) if self.viewers and not self._thinking else None
        if due:
            wait = max(0, due.when - time.monotonic())
            self._timer = asyncio.get_running_loop().call_later(wait, self._on_time, due.person)

    def _on_time(self, person: Person | None) -> None:
        night = self.night
        with self._unattended():
            if person is None:
                self.change(move_on)
            elif night.hand is None and not person.bot:
                # An absent dealer plays the next game on the list, and names tens.
                call = night.table.game if night.table.game_choices else None
                self.change(partial(answer_for, person.id, call))
            else:
                thought = self._company.answer(night, person)
                self._thinking = asyncio.create_task(self._think(person, thought, night.state.turn))

    async def _think(self, person: Person, thought: Awaitable[Thought], turn: int) -> None:
        with self._unattended():
            try:
                answer, tells = await thought
            finally:
                self._thinking = None
            # Meanwhile the table may have been paused, or the person may have come back.
            due = self._pace.due(self.night) if self.viewers else None
            who = due.person if due and due.when <= time.monotonic() + _TIMER_SLACK else None
            if who and who.id == person.id and self.night.state.turn == turn:
                self.change(partial(answer_for, person.id, answer), tells=tells)
            else:
                self._set_timer()

    @contextmanager
    def _unattended(self) -> Iterator[None]:
        """With no sender to refuse, a failure stops the table and tells everyone."""
        try:
            yield
        except CannotSave:
            pass  # `change` has done so
        except Exception:
            _log.exception("table %s can't go on", self.id)
            self._halt("The room hit a fault, shown where it was started. Nothing is lost.")
