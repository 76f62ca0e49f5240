"""What anyone at a table may ask for, and what it does. Like `messages`, it is internal."""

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

    def run(self, session: Session, sender: Sender) -> None:
        raise NotImplementedError


class Join(Command):
    name: str
    seat: bool

    def run(self, session: Session, sender: Sender) -> None:
        if session.person_at(sender.browser):
            raise PokerError("you have already joined")
        person = players.arrive(session, sender.browser, self.name)
        if self.seat:
            _refuse(eligibility.why_no_seat(session, person))
            seat_requests.ask_for_seat(session, person)


class Claim(Command):
    person: PersonId

    def run(self, session: Session, sender: Sender) -> None:
        seat_transfer.ask(
            session, sender.browser, person_numbered(session, self.person), sender.online
        )


class DropClaim(Command):
    def run(self, session: Session, sender: Sender) -> None:
        seat_transfer.withdraw(session, sender.browser)


class Rename(Command):
    name: str

    def run(self, session: Session, sender: Sender) -> None:
        players.rename(session, _me(session, sender), self.name)


class Chat(Command):
    text: str

    def run(self, session: Session, sender: Sender) -> None:
        text = players.as_typed(self.text)
        if not 0 < len(text) <= limits.CHAT_CHARACTERS:
            raise PokerError(f"a chat line has 1 to {limits.CHAT_CHARACTERS} characters")
        session.chat(_me(session, sender), text)


class Sit(Command):
    def run(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        _refuse(eligibility.why_no_seat(session, me))
        seat_requests.ask_for_seat(session, me)


class StopWaiting(Command):
    """Unlike `Leave`, it can't cost a seat that came a moment ago."""

    def run(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        me.wants_seat = me.lost_seat = False


class SitOut(Command):
    """From the next hand, or with `out` false, back in."""

    out: bool

    def run(self, session: Session, sender: Sender) -> None:
        me = seated(session, _me(session, sender))
        if self.out:
            me.wants_rest = True
        else:
            me.wants_to_leave = False
            seat_requests.set_away(session, me, False)


class Leave(Command):
    def run(self, session: Session, sender: Sender) -> None:
        seating.stand_up(session, _me(session, sender))


class Rebuy(Command):
    """Back to a starting stack, or no more than the `chips` that the page offered.

    It replaces a request that is still waiting, so asking twice buys no more.
    """

    chips: Annotated[int, Meta(ge=1)] = limits.CHIPS

    def run(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        _refuse(eligibility.why_no_chips(session, me))
        if session.config.tournament and self.chips < session.config.stack:
            raise PokerError("a rebuy is for a whole starting stack")
        me.wants_chips = min(self.chips, eligibility.chips_for_sale(session, me))


class CancelRebuy(Command):
    def run(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        if not me.wants_chips:
            raise PokerError("too late: your request for chips is no longer waiting")
        me.wants_chips = 0


class DeclineRebuy(Command):
    """So that neither the queue nor the end of the tournament has to wait."""

    def run(self, session: Session, sender: Sender) -> None:
        _me(session, sender).rebuy_until = 0


class UseCoach(Command):
    on: bool

    def run(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        if self.on:
            _refuse(coaching.why_no_coach(session, me))
        coaching.set_coached(session, me, self.on)


class Decision(Command):
    """`turn` names the decision that it answers."""

    turn: int

    def run(self, session: Session, sender: Sender) -> None:
        me = _me(session, sender)
        if not session.running:
            raise PokerError(
                "the table is paused" if session.state.paused else "no hand is in play"
            )
        if self.turn != session.state.turn:
            raise PokerError("that decision has passed")
        if me not in session.to_act():
            raise PokerError("it is not your turn")
        me.bank_used += sender.overtime
        if me.away:
            seat_requests.set_away(session, me, False)
        self.decide(session, me)

    def decide(self, session: Session, me: Person) -> None:
        raise NotImplementedError


class Answer(Decision):
    """An action's text, or the dealer's wild rank."""

    text: str

    def decide(self, session: Session, me: Person) -> None:
        if not session.state.calling:
            session.act(me, self.text)
        elif session.table.game_choices:
            raise PokerError("name the game first")
        else:
            session.deal(parse_rank(self.text))


class CallGame(Decision):
    game: str
    wild: str | None = None
    jokers: int | None = None
    limit: Limit | None = None

    def decide(self, session: Session, me: Person) -> None:
        session.call_game(self.game, wild=self.wild, jokers=self.jokers, limit=self.limit)


class Show(Command):
    hand: int

    def run(self, session: Session, sender: Sender) -> None:
        if not _is_on_the_felt(session, self.hand):
            raise PokerError("that hand has been cleared away")
        session.show(_me(session, sender))


class Skip(Command):
    """`to_end` is for a tournament that every person is out of.

    A page trails the table, so the hand may have gone by already, which is all that was wanted.
    """

    hand: int
    to_end: bool = False

    def run(self, session: Session, sender: Sender) -> None:
        to_end, on_felt = (
            self.to_end and session.config.tournament,
            _is_on_the_felt(session, self.hand),
        )
        if may_skip(session, _me(session, sender)) and (to_end or on_felt):
            session.state.skipping = "to the end" if to_end else "the hand"
        elif on_felt and not session.state.skipping:
            raise PokerError("you can skip only when no person has a decision left in the hand")


def may_skip(session: Session, person: Person) -> bool:
    """Whether the rest of the hand is the bots' affair."""
    if not (session.hand and session.running) or session.state.skipping:
        return False
    if any(not other.bot and other is not person for other in session.to_act()):
        return False  # as it mostly is, and this needs no view
    for id_, seat in session.people_in_hand().items():
        if id_ != person.id or not (session.hand.over or seat.all_in):
            return False
    return session.player(person) is not None or person.browser == session.state.host


def _refuse(why: str) -> None:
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
