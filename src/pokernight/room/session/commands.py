"""The commands that anyone at a table can send. Each is checked, and then applied."""

from copy import copy
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from pokernight.cards import parse_rank
from pokernight.errors import PokerError
from pokernight.room import limits
from pokernight.room.session import (
    coaching,
    eligibility,
    players,
    seat_requests,
    seat_transfer,
    seating,
)
from pokernight.room.session.session import Session
from pokernight.room.session.state import Person
from pokernight.rules.game import Limit

PersonId: TypeAlias = Annotated[int, Meta(ge=0)]


class Sender(NamedTuple):
    """Who sent a command, and what only the live table knows: who is connected, and the time."""

    browser: str
    is_host: bool
    online: set[int]
    overtime: float = 0


class _Sent(Struct, kw_only=True):
    """`seen` is the table's count of `changes` as the sender knew it."""

    seen: int | None = None


class Command(_Sent, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    """`id` is the sender's own: it comes back with the answer, and a repeat is refused."""

    id: Annotated[str, Meta(min_length=1, max_length=40)]

    def check(self, session: Session, sender: Sender) -> None:
        """Raise a `PokerError` unless `apply` may go ahead. It must change nothing."""
        _me(session, sender)

    def apply(self, session: Session, sender: Sender) -> None:
        raise NotImplementedError


class Join(Command):
    name: str
    seat: bool

    def check(self, session: Session, sender: Sender) -> None:
        if session.person_at(sender.browser):
            raise PokerError("you have already joined")
        players.check_newcomer(session, self.name)
        if self.seat:
            refuse(eligibility.why_no_seat(session, None))

    def apply(self, session: Session, sender: Sender) -> None:
        person = players.arrive(session, sender.browser, self.name)
        if self.seat:
            seat_requests.ask_for_seat(session, person)


class ClaimSeat(Command, tag="claim"):
    person: PersonId

    def check(self, session: Session, sender: Sender) -> None:
        person = person_numbered(session, self.person)
        refuse(seat_transfer.why_not(session, sender.browser, person, sender.online))

    def apply(self, session: Session, sender: Sender) -> None:
        seat_transfer.ask(session, sender.browser, self.person)


class DropClaim(Command):
    def check(self, session: Session, sender: Sender) -> None:
        """Someone who has not joined may ask for a seat, and so may stop asking."""

    def apply(self, session: Session, sender: Sender) -> None:
        seat_transfer.withdraw(session, sender.browser)


class Rename(Command):
    name: str

    def check(self, session: Session, sender: Sender) -> None:
        players.free_name(session, self.name, _me(session, sender))

    def apply(self, session: Session, sender: Sender) -> None:
        players.rename(session, _me(session, sender), self.name)


class Chat(Command):
    text: str

    def check(self, session: Session, sender: Sender) -> None:
        if not 0 < len(players.as_typed(self.text)) <= limits.CHAT_CHARACTERS:
            raise PokerError(f"a chat line has 1 to {limits.CHAT_CHARACTERS} characters")
        _me(session, sender)

    def apply(self, session: Session, sender: Sender) -> None:
        session.chat(_me(session, sender), players.as_typed(self.text))


class Sit(Command):
    def check(self, session: Session, sender: Sender) -> None:
        refuse(eligibility.why_no_seat(session, _me(session, sender)))

    def apply(self, session: Session, sender: Sender) -> None:
        seat_requests.ask_for_seat(session, _me(session, sender))


class StopWaiting(Command):
    """Unlike `Leave`, it can't cost a seat that came a moment ago."""

    def apply(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        me.wants_seat = me.lost_seat = False


class SitOut(Command):
    """From the next hand, or with `out` false, back in."""

    out: bool

    def check(self, session: Session, sender: Sender) -> None:
        seated(session, _me(session, sender))

    def apply(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        if self.out:
            me.wants_rest = True
        else:
            me.wants_to_leave = False
            seat_requests.set_away(session, me, False)


class Leave(Command):
    def apply(self, session: Session, sender: Sender) -> None:
        seating.stand_up(session, _me(session, sender))


class Rebuy(Command):
    """Back to a starting stack, or no more than the `chips` that the page offered.

    It replaces a request that is still waiting, so asking twice buys no more.
    """

    chips: Annotated[int, Meta(ge=1)] = limits.CHIPS

    def check(self, session: Session, sender: Sender) -> None:
        refuse(eligibility.why_no_chips(session, _me(session, sender)))
        if session.config.tournament and self.chips < session.config.stack:
            raise PokerError("a rebuy is for a whole starting stack")

    def apply(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        me.wants_chips = min(self.chips, eligibility.chips_for_sale(session, me))


class CancelRebuy(Command):
    def check(self, session: Session, sender: Sender) -> None:
        if not _me(session, sender).wants_chips:
            raise PokerError("too late: your request for chips is no longer waiting")

    def apply(self, session: Session, sender: Sender) -> None:
        _me(session, sender).wants_chips = 0


class DeclineRebuy(Command):
    """So that neither the queue nor the end of the tournament has to wait."""

    def apply(self, session: Session, sender: Sender) -> None:
        _me(session, sender).rebuy_until = 0


class UseCoach(Command):
    on: bool

    def check(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        if self.on:
            refuse(coaching.why_no_coach(session, me))

    def apply(self, session: Session, sender: Sender) -> None:
        coaching.set_coached(session, _me(session, sender), self.on)


class TurnCommand(Command):
    """`turn` names the decision that it answers."""

    turn: int

    def check(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        if not session.running:
            raise PokerError(
                "the table is paused" if session.state.paused else "no hand is in play"
            )
        if self.turn != session.state.turn:
            raise PokerError("that decision has passed")
        if me not in session.to_act():
            raise PokerError("it is not your turn")
        self.try_out(session, me)

    def apply(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        me.bank_used += sender.overtime
        if me.away:
            seat_requests.set_away(session, me, False)
        self.decide(session, me)

    def try_out(self, session: Session, me: Person) -> None:
        """Make the decision on a copy of the hand or the table, which refuses it if need be."""
        raise NotImplementedError

    def decide(self, session: Session, me: Person) -> None:
        raise NotImplementedError


class Answer(TurnCommand):
    """An action's text, or the dealer's wild rank."""

    text: str

    def try_out(self, session: Session, me: Person) -> None:
        if not session.state.calling:
            hand, _, seat = session.place_of(me)
            hand.copy().act(seat, self.text)
        elif session.table.game_choices:
            raise PokerError("name the game first")
        else:
            copy(session.table).deal(wild=parse_rank(self.text))

    def decide(self, session: Session, me: Person) -> None:
        if session.state.calling:
            session.deal(parse_rank(self.text))
        else:
            session.act(me, self.text)


class CallGame(TurnCommand):
    game: str
    wild: str | None = None
    jokers: int | None = None
    limit: Limit | None = None

    def try_out(self, session: Session, me: Person) -> None:
        copy(session.table).choose(self.game, wild=self.wild, jokers=self.jokers, limit=self.limit)

    def decide(self, session: Session, me: Person) -> None:
        session.call_game(self.game, wild=self.wild, jokers=self.jokers, limit=self.limit)


class Show(Command):
    hand: int

    def check(self, session: Session, sender: Sender) -> None:
        if not _is_on_the_felt(session, self.hand):
            raise PokerError("that hand has been cleared away")
        hand, _, seat = session.place_of(_me(session, sender))
        hand.copy().show(seat)

    def apply(self, session: Session, sender: Sender) -> None:
        session.show(_me(session, sender))


class Skip(Command):
    """`to_end` is for a tournament that every person is out of.

    A page trails the table, so the hand may have gone by already, which is all that was wanted.
    """

    hand: int
    to_end: bool = False

    def check(self, session: Session, sender: Sender) -> None:
        allowed = may_skip(session, _me(session, sender)) or session.state.skipping
        if not allowed and _is_on_the_felt(session, self.hand):
            raise PokerError("you can skip only when no person has a decision left in the hand")

    def apply(self, session: Session, sender: Sender) -> None:
        to_end = self.to_end and session.config.tournament
        if may_skip(session, _me(session, sender)) and (
            to_end or _is_on_the_felt(session, self.hand)
        ):
            session.state.skipping = "to the end" if to_end else "the hand"


def may_skip(session: Session, person: Person) -> bool:
    """Whether only bots have decisions left in the hand, so that it can be skipped."""
    if not (session.hand and session.running) or session.state.skipping:
        return False
    if any(not other.bot and other is not person for other in session.to_act()):
        return False  # as it mostly is, and this needs no view
    for id_, seat in session.people_in_hand().items():
        if id_ != person.id or not (session.hand.over or seat.all_in):
            return False
    return session.player(person) is not None or person.browser == session.state.host


def refuse(why: str) -> None:
    if why:
        raise PokerError(why)


def _me(session: Session, sender: Sender) -> Person:
    me = session.person_at(sender.browser)
    if me is None:
        raise PokerError("join the table first")
    if me.barred:
        raise PokerError("the host has taken you off this table")
    return me


def person_numbered(session: Session, id_: int) -> Person:
    if id_ >= len(session.state.people):
        raise PokerError("there is no such person at this table")
    return session.state.people[id_]


def seated(session: Session, person: Person) -> Person:
    if not session.player(person):
        raise PokerError(f"{person.name} has no seat")
    return person


def _is_on_the_felt(session: Session, number: int) -> bool:
    return session.state.hand is not None and session.state.hand.number == number
