"""A live table's coach: advice for those who use it, worked out while the table goes on."""

import asyncio
import logging
from collections.abc import Sequence

from pokernight.engine.view import View
from pokernight.room import workers
from pokernight.room.connection import Connection
from pokernight.room.session.messages import Coaching
from pokernight.room.session.session import Session

_log = logging.getLogger(__name__)


class CoachRunner:
    """Each person's decision is worked out once, for however many of their pages are open."""

    def __init__(self) -> None:
        self._turn = -1
        self._work: dict[int, asyncio.Task[Coaching]] = {}
        self._owed: dict[Connection, int] = {}  # the person whose advice each page is waiting for
        self._told: dict[Connection, int] = {}

    def follow(self, session: Session, connections: Sequence[Connection]) -> None:
        """To be called after every change, with all of the table's pages."""
        hand, turn = session.hand, session.state.turn
        if turn != self._turn:
            for task in self._work.values():
                task.cancel()
            self._turn, self._work, self._told = turn, {}, {}
        self._owed = {}
        for connection in connections:
            me = session.person_at(connection.browser)
            if not (me and me.coached and hand):
                continue
            workers.for_coaches.prepare(hand.game)
            seat = session.seat_in_hand(me)
            if seat in hand.to_act and self._told.get(connection) != me.id:
                self._owed[connection] = me.id
                if me.id not in self._work:
                    self._work[me.id] = asyncio.create_task(_advice(turn, hand.view(seat)))
                    self._work[me.id].add_done_callback(lambda _: self._deliver())
        self._deliver()

    def _deliver(self) -> None:
        """By what is owed now, since the turn may have passed or the coach been turned off."""
        for connection, person in list(self._owed.items()):
            if self._work[person].done() and not self._work[person].cancelled():
                connection.post(self._work[person].result())
                self._told[connection] = self._owed.pop(connection)


async def _advice(turn: int, view: View) -> Coaching:
    try:
        return await workers.coaching(turn, view)
    except workers.Busy:
        return Coaching(turn=turn, reason="The coach is busy at other tables just now.")
    except Exception:
        _log.exception("the coach has no advice in %s", view.game)
        return Coaching(
            turn=turn, reason="The coach hit a fault, shown where the room was started."
        )
