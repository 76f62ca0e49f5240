"""A night that somebody has open, with all its tables. It takes commands and keeps time.

`change` never awaits, so nobody can see a change half made. The table plays on while a change goes
to the disk, and each connection holds back its messages until that is done.

The night itself runs in English, whoever's request set it going, so no timer or task takes on a
person's language. Only a page's update is worded, in that page's.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from pokernight.room.bot_runner import BotRunner, Thought
from pokernight.room.broadcaster import Broadcaster, Outcome
from pokernight.room.connection import Connection
from pokernight.room.session import clock as level_clock
from pokernight.room.session import dispatch
from pokernight.room.session.commands import AskRanges, Command, Sender
from pokernight.room.session.config import TableConfig
from pokernight.room.session.dealt_table import DealtTable
from pokernight.room.session.dispatch import answer_for, move_on
from pokernight.room.session.messages import Said
from pokernight.room.session.phrases import Phrase
from pokernight.room.session.real_commands import CheckIn
from pokernight.room.session.session import Session
from pokernight.room.session.state import Person
from pokernight.room.session.tournament_commands import Watch
from pokernight.room.storage.database import CannotSave, Write, why_not_saved
from pokernight.room.storage.snapshots import Snapshot
from pokernight.room.store import Change, Store
from pokernight.room.table_runner import TableRunner
from pokernight.text.language import ENGLISH, counting_in, message, sentence, speaking, tr

_TIMER_SLACK = 0.05  # seconds by which a timer may ring early
_NOTHING = Outcome()

_log = logging.getLogger(__name__)


class LiveTable:
    """It keeps itself in `live` for as long as it has a page open, or a change to save."""

    def __init__(
        self,
        id_: str,
        config: TableConfig,
        saved: Snapshot,
        store: Store,
        own_bots: Mapping[str, str],
        live: dict[str, "LiveTable"],
    ) -> None:
        self.id = id_
        self.session = saved.session(config)
        self._broadcaster = Broadcaster(id_, store)
        self.connections = self._broadcaster.pages
        self._store = store
        self._live = live
        self._on_disk = saved._replace(config=config)
        self._unsaved: deque[Change] = deque()
        self._runners: dict[int, TableRunner] = {}
        self._bots = BotRunner(self.session, own_bots, store.memories, self._announce)
        self._changed_at = time.monotonic()
        self._next_level: asyncio.TimerHandle | None = None

    def catch_up(self) -> None:
        """With real cards, levels may have ended while nobody had the night open."""
        if level_clock.next_change(self.session, time.time()) == 0:
            self.change(lambda session: None)

    def attach(self, connection: Connection) -> None:
        self.catch_up()
        before = self._presence()
        self.connections.append(connection)
        connection.last_write = self._last_write()
        self._stay_or_go()
        self._publish(self.connections if self._presence() != before else [connection])

    def detach(self, connection: Connection) -> None:
        before = self._presence()
        self.connections.remove(connection)
        if not self.connections:
            self._bots.save_memories()
        self._stay_or_go()
        self._publish(self.connections if self._presence() != before else [])

    async def make_bots_forget(self, browser: str) -> None:
        await self._bots.forget(browser)

    def online(self) -> set[int]:
        return self._broadcaster.online(self.session)

    def obey(self, connection: Connection, command: Command) -> None:
        """A command that is refused changes nothing, so the table needs no reloading."""
        self.catch_up()
        me = self.session.person_at(connection.browser)
        table = self.session.table_of(me)
        clock = me and table and self._runner(table).scheduler.clock(self.session, table, me)
        overtime = max(0, time.monotonic() - clock.free_until) if clock else 0
        sender = Sender(
            connection.browser, connection.is_host(self.session), self.online(), overtime
        )
        if isinstance(command, CheckIn):
            spoken_for = self._store.nights.spoken_for(self.id, sender.browser)
            sender = sender._replace(spoken_for=spoken_for)
        self.session.see_online(sender.online)
        if isinstance(command, Watch):
            command.check(self.session, sender)
            connection.wants = command.table
            self._publish([connection], Outcome(acks={connection: command.id}))
            return
        with counting_in(self.session.config.unit):
            dispatch.check(self.session, sender, command)
        if me and table and isinstance(command, AskRanges):
            self._runner(table).coach.want_ranges(me.id)
        self.change(partial(dispatch.apply, sender, command), {connection: command.id})

    @speaking(ENGLISH)
    def change(
        self,
        how: Callable[[Session], None],
        acks: Mapping[Connection, str] = {},
        tells: Mapping[int, Sequence[Said]] = {},
    ) -> None:
        """Apply a change, queue its write, and post the updates, with any bots' `tells` by table.

        A failure here is a fault in the room, and the table is loaded again as it was before.
        """
        session, now = self.session, time.monotonic()
        session.see_online(self.online())
        last = self._unsaved[-1].snapshot if self._unsaved else self._on_disk
        for table in session.tables.values():
            self._runner(table)  # which must know the table as it was
        try:
            if session.counts_time:
                session.state.seconds_played += now - self._changed_at
            with counting_in(session.config.unit):
                level_clock.run(session, time.time())
                how(session)
            change = self._store.save(self.id, session, last, self._last_write(), self._on_written)
        except Exception:
            self._load(last)
            raise
        self._unsaved.append(change)
        self._changed_at = now
        self._stay_or_go()
        for connection in self.connections:
            connection.last_write = change.write
        if not session.state.paused:
            self._broadcaster.trouble = None
        notes, ended = session.new_notes, session.finished
        session.new_notes, session.finished = [], None
        moved = change.snapshot.moves[-1].table if change.snapshot.moves else None
        asides = {
            number: sorted(
                [*tells.get(number, ()), *self._bots.follow(session, table)],
                key=lambda said: said.aside.after,
            )
            for number, table in session.tables.items()
            if moved in (None, number)
        }
        self._publish(self.connections, Outcome(notes, acks, asides, moved))
        for number in asides:
            table, pages = session.tables[number], partial(self._broadcaster.showing, number)
            self._runner(table).count_percentages(session, table, ended, pages)

    def _runner(self, table: DealtTable) -> TableRunner:
        if table.number not in self._runners:
            self._runners[table.number] = TableRunner(self.session, table)
        return self._runners[table.number]

    def _last_write(self) -> Write | None:
        return self._unsaved[-1].write if self._unsaved else None

    def _on_written(self, write: Write) -> None:
        for connection in self.connections:
            connection.wake()
        if not self._unsaved or self._unsaved[0].write is not write:
            return  # it came after one that failed
        if write.error:
            self._go_back(write.error)
        else:
            self._on_disk = self._unsaved.popleft().snapshot
        self._stay_or_go()

    def _go_back(self, error: Exception) -> None:
        """Return to what is on the disk, which is all that anyone has been told."""
        self._unsaved.clear()
        self._load(self._on_disk)
        # Whatever is being worked out may come from cards that have not been dealt after all.
        while self._runners:
            self._runners.popitem()[1].stop()
        for connection in self.connections:
            connection.forget()
        if not isinstance(error, CannotSave):
            _log.error("table %s can't be saved", self.id, exc_info=error)
        told = message("{why} Nothing is lost, and the host can resume once that is put right.")
        self._halt(lambda: tr(told, why=sentence(why_not_saved(error))))

    def _load(self, saved: Snapshot) -> None:
        self.session = saved.session(saved.config or self.session.config)
        if self._broadcaster.trouble:
            self.session.state.paused = not self.session.state.over

    def _stay_or_go(self) -> None:
        if self.connections or self._unsaved:
            self._live[self.id] = self
        else:
            self._live.pop(self.id, None)
            self._bots.close()

    def _announce(self, news: Phrase) -> None:
        # Once everyone has gone, the store may belong to a newer copy of this table.
        if self.connections:
            with self._unattended():
                self.change(lambda session: session.announce(news))

    def _halt(self, trouble: Callable[[], str]) -> None:
        """Pause without saving, since saving may be what failed."""
        self._broadcaster.trouble = trouble
        with counting_in(self.session.config.unit):  # or a real table's clock would jump back
            level_clock.run(self.session, time.time())
        self.session.state.paused = not self.session.state.over
        self._publish(self.connections)

    def _presence(self) -> tuple[set[int], set[int]]:
        return self.online(), self._broadcaster.learning(self.session)

    @speaking(ENGLISH)
    def _publish(self, pages: list[Connection], outcome: Outcome = _NOTHING) -> None:
        """If all that has happened is a move at one table, only its pages are told."""
        session, broadcaster, moved = self.session, self._broadcaster, outcome.moved
        online, now = self.online(), time.monotonic()
        session.see_online(online)
        for number in self._runners.keys() - session.tables.keys():
            self._runners.pop(number).stop()
        with counting_in(session.config.unit):  # which the coach's tasks inherit
            switched, since = broadcaster.follow(session, moved is not None), now - self._changed_at
            told = {page for page in pages if moved in (None, page.shows)}
            told.update(switched, outcome.acks)
            for number, table in session.tables.items():
                runner, showing = self._runner(table), broadcaster.showing(number)
                owed = [page for page in showing if page in told]
                if moved in (None, number) or owed or switched:
                    runner.scheduler.follow(session, table, online, now)
                    timers = runner.timers(session, table, now)
                    broadcaster.tell_table(session, table, owed, switched, outcome, timers, since)
                    runner.coach.follow(session, table, showing)
                    self._set_timer(table)
            if moved is None:
                broadcaster.tell_night(session, pages, outcome, since)
                self._set_level_timer()

    def _set_level_timer(self) -> None:
        if self._next_level:
            self._next_level.cancel()
        wait = level_clock.next_change(self.session, time.time())
        if self.connections and wait is not None:
            self._next_level = asyncio.get_running_loop().call_later(wait, self._on_next_level)

    def _on_next_level(self) -> None:
        with self._unattended():
            self.change(lambda session: None)

    def _set_timer(self, table: DealtTable) -> None:
        """A night that nobody has open stands still, so that nobody is blinded off unseen."""
        runner = self._runner(table)
        if runner.timer:
            runner.timer.cancel()
        waits = runner.thinking or not self.connections
        if due := None if waits else runner.scheduler.due(self.session, table):
            wait, loop = max(0, due.when - time.monotonic()), asyncio.get_running_loop()
            runner.timer = loop.call_later(wait, self._on_time, table.number, due.person)

    def _on_time(self, number: int, person: Person | None) -> None:
        session = self.session
        with self._unattended():
            table = session.tables[number]
            if person is None:
                self.change(partial(move_on, number))
            elif table.question and not person.bot:
                self.change(partial(answer_for, person.id, None))
            elif table.hand is None and not person.bot:
                # An absent dealer plays the next game on the list, and names tens.
                call = table.table.game if table.table.game_choices else None
                self.change(partial(answer_for, person.id, call))
            else:
                thought = self._bots.answer(session, table, person)
                thinking = self._think(number, person, thought, table.state.turn)
                self._runner(table).thinking = asyncio.create_task(thinking)

    async def _think(
        self, number: int, person: Person, thought: Awaitable[Thought], turn: int
    ) -> None:
        runner = self._runners[number]
        with self._unattended():
            try:
                answer, tells = await thought
            finally:
                runner.thinking = None
            # Meanwhile the table may have been paused, or the person may have come back.
            table = self.session.tables[number]
            due = runner.scheduler.due(self.session, table) if self.connections else None
            who = due.person if due and due.when <= time.monotonic() + _TIMER_SLACK else None
            if who and who.id == person.id and table.state.turn == turn:
                self.change(partial(answer_for, person.id, answer), tells={number: tells})
            else:
                self._set_timer(table)

    @contextmanager
    def _unattended(self) -> Iterator[None]:
        """If something that no person asked for fails, pause the table and tell everyone."""
        try:
            yield
        except Exception:
            _log.exception("table %s can't go on", self.id)
            self._halt(
                lambda: tr("The room hit a fault, shown where it was started. Nothing is lost.")
            )
