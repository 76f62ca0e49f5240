"""The pages that are open at a night, and telling them what has changed.

What they are sent alike is made once for each language that one of them is in.
"""

import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pokernight.history.record import Record
from pokernight.room.connection import Connection, Shown
from pokernight.room.session import clock, presenter
from pokernight.room.session.dealt_table import DealtTable
from pokernight.room.session.messages import PersonScene, Said, Timer
from pokernight.room.session.night_scene import night_scene
from pokernight.room.session.session import Session
from pokernight.room.session.state import Note, encode
from pokernight.room.storage import damaged_rows
from pokernight.room.store import Store
from pokernight.text.language import speaking, tr

_EARLIER_HANDS = 3
_EARLIER_NOTES = 60
_PEOPLE_IN_A_SCENE = 12  # with more, a page is sent only those who change


class Outcome(NamedTuple):
    """Of a change. `acks` has the id of the command that made it, for the page that sent that.

    `asides` are the bots', by table. If all that happened is one move, it `moved` that table.
    """

    notes: Sequence[Note] = ()
    acks: Mapping[Connection, str] = {}
    asides: Mapping[int, Sequence[Said]] = {}
    moved: int | None = None


class Broadcaster:
    """`trouble` words whatever has paused the night, if something has."""

    def __init__(self, id_: str, store: Store) -> None:
        self.pages: list[Connection] = []
        self.trouble: Callable[[], str] | None = None
        self._id, self._store = id_, store
        self._scenes: dict[tuple[int, str], bytes] = {}
        self._people: dict[str, tuple[list[PersonScene], list[bytes]]] = {}
        self._rise: str | None = None

    def showing(self, table: int) -> list[Connection]:
        return [page for page in self.pages if page.shows == table]

    def online(self, session: Session) -> set[int]:
        return _people_at(session, self.pages)

    def learning(self, session: Session) -> set[int]:
        """Those who are connected only from the lessons."""
        at_tables = (page for page in self.pages if not page.at_lesson)
        return self.online(session) - _people_at(session, at_tables)

    def follow(self, session: Session, only_moved: bool) -> list[Connection]:
        """To be called before any telling. Gives the pages that have changed tables."""
        rise = presenter.next_rise(session)  # which is all in a scene that a move can change
        if not only_moved or rise != self._rise:
            self._scenes, self._people, self._rise = {}, {}, rise
        may_switch = (page for page in self.pages if page.wants or not only_moved)
        switched = [page for page in may_switch if page.choose_table(session)]
        session.watched = {page.shows for page in self.pages}
        return switched

    def tell_table(
        self,
        session: Session,
        table: DealtTable,
        pages: Sequence[Connection],
        switched: Sequence[Connection],
        outcome: Outcome,
        timers: list[Timer],
        since_change: float,
    ) -> None:
        if (break_left := session.break_left) and session.running:
            break_left = round(max(0, break_left - since_change), 1)
        asides, only_moved = outcome.asides.get(table.number, ()), outcome.moved is not None
        for language, readers in _by_language(pages).items():
            with speaking(language):
                shown = Shown(*self._scene(session, table, language), timers, break_left, {})
                for page in readers:
                    ack = outcome.acks.get(page, "")
                    if page.must_start_afresh(session):
                        notes, hands = self._earlier(session, table)
                        page.update(session, table, shown, notes, ack, earlier=hands)
                    elif page in switched:
                        page.update(session, table, shown, outcome.notes, ack)
                    else:
                        page.update(session, table, shown, outcome.notes, ack, asides, only_moved)

    def tell_night(
        self, session: Session, pages: Sequence[Connection], outcome: Outcome, since_change: float
    ) -> None:
        """For televisions, and with real cards, for every page."""
        real = session.state.real
        since = since_change * session.counts_time + clock.unread(session, time.time())
        whole_night = (page for page in pages if real or page.is_television)
        for language, readers in _by_language(whole_night).items():
            with speaking(language):
                scene = encode(night_scene(session, since, self._trouble_in_words()))
                for page in readers:
                    afresh = real and page.must_start_afresh(session)
                    notes = self._earlier(session, None)[0] if afresh else outcome.notes
                    page.update_night(session, scene, notes, outcome.acks.get(page, ""))

    def _trouble_in_words(self) -> str:
        return self.trouble() if self.trouble else ""

    def _scene(
        self, session: Session, table: DealtTable, language: str
    ) -> tuple[bytes, list[bytes]]:
        """And the people, if they are too many to be in it."""
        if language not in self._people:
            people = presenter.people_scenes(session, self.online(session), self.learning(session))
            many = len(people) > _PEOPLE_IN_A_SCENE
            self._people[language] = ([], [*map(encode, people)]) if many else (people, [])
        (people, apart), key = self._people[language], (table.number, language)
        if key not in self._scenes:
            scene = presenter.table_scene(session, table, people, self._trouble_in_words())
            self._scenes[key] = encode(scene)
        return self._scenes[key], apart

    def _earlier(
        self, session: Session, table: DealtTable | None
    ) -> tuple[list[Note], list[Record]]:
        """What a page that starts afresh is shown of the past."""
        state, notes, hands = session.state, [], []
        count = state.notes - len(session.new_notes)
        with damaged_rows.noticing():
            try:
                notes = self._store.last_notes(self._id, _EARLIER_NOTES, count)
                hands = self._store.last_hands(self._id, _EARLIER_HANDS * len(state.tables))
            except sqlite3.Error as error:  # the table can be shown without them
                notes.append(
                    Note(count, tr("Earlier chat and hands can't be read: {error}.", error=error))
                )
            if notice := damaged_rows.notice():
                notes.append(Note(count, notice))
        if table and len(state.tables) > 1:
            hands = [hand for hand in hands if hand.table == str(table.number)]
        on_felt = table.state.hand.recorded if table and table.state.hand else 0
        return notes, [hand for hand in hands[-_EARLIER_HANDS:] if int(hand.number) != on_felt]


def _people_at(session: Session, pages: Iterable[Connection]) -> set[int]:
    browsers = {page.browser for page in pages} - {""}
    return {person.id for person in session.state.people if person.browser in browsers}


def _by_language(pages: Iterable[Connection]) -> dict[str, list[Connection]]:
    readers: dict[str, list[Connection]] = {}
    for page in pages:
        readers.setdefault(page.language, []).append(page)
    return readers
