"""The commands that play a hand: a move, the dealer's choice, showing cards and skipping ahead."""

from copy import copy

from pokernight.cards import parse_cards, parse_rank
from pokernight.engine.actions import YES, parse_action, why_illegal
from pokernight.engine.events import Question, WouldHaveCome
from pokernight.engine.hand import Hand
from pokernight.errors import PokerError
from pokernight.room.session import dealing, seat_requests
from pokernight.room.session.commands import Command, Sender, sender_of
from pokernight.room.session.dealt_table import DealtTable
from pokernight.room.session.session import Session
from pokernight.room.session.state import Person
from pokernight.rules.game import Limit
from pokernight.table.next_hand import with_wilds
from pokernight.text.language import tr


class TurnCommand(Command):
    """`turn` names the decision that it answers."""

    turn: int

    def check(self, session: Session, sender: Sender) -> None:
        me = sender_of(session, sender)
        if not session.running:
            raise PokerError(
                tr("the table is paused") if session.state.paused else tr("no hand is in play")
            )
        if not any(self.turn == table.state.turn for table in session.tables.values()):
            raise PokerError(tr("that decision has passed"))
        table = session.table_of(me)
        if not (table and self.turn == table.state.turn and me in table.to_act()):
            raise PokerError(tr("it is not your turn"))
        self.try_out(table, me)

    def apply(self, session: Session, sender: Sender) -> None:
        me = sender_of(session, sender)
        me.bank_used += sender.overtime
        if me.away:
            seat_requests.set_away(session, me, False)
        table = session.table_of(me)
        assert table
        self.decide(session, table, me)

    def try_out(self, table: DealtTable, me: Person) -> None:
        """Make the decision on a copy of the hand or the table, which refuses it if need be."""
        raise NotImplementedError

    def decide(self, session: Session, table: DealtTable, me: Person) -> None:
        raise NotImplementedError


class Answer(TurnCommand):
    """An action's text, or the dealer's wild rank. A yes or a no may be for `always`."""

    text: str
    always: bool = False

    def try_out(self, table: DealtTable, me: Person) -> None:
        if not table.state.calling:
            hand, _, seat = table.place_of(me)
            action, legal = parse_action(self.text), hand.legal(seat)
            # Copying is slow, and is needed only to word a refusal.
            if not legal or why_illegal(action, legal, hand.stakes):
                hand.copy().act(seat, action)
        elif table.table.game_choices:
            raise PokerError(tr("name the game first"))
        else:
            with_wilds(table.table.game, len(table.table.playing), parse_rank(self.text))

    def decide(self, session: Session, table: DealtTable, me: Person) -> None:
        if table.state.calling:
            dealing.deal(session, table, parse_rank(self.text))
            return
        if self.always and table.question:
            me.standing[table.question] = parse_action(self.text) == YES
        dealing.act(session, table, me, self.text)


class AskAgain(Command):
    """Forget the answer that was for always."""

    question: Question

    def apply(self, session: Session, sender: Sender) -> None:
        sender_of(session, sender).standing.pop(self.question, None)


class CallGame(TurnCommand):
    game: str
    wild: str | None = None
    jokers: int | None = None
    limit: Limit | None = None

    def try_out(self, table: DealtTable, me: Person) -> None:
        copy(table.table).choose(self.game, wild=self.wild, jokers=self.jokers, limit=self.limit)

    def decide(self, session: Session, table: DealtTable, me: Person) -> None:
        dealing.call_game(
            session, table, self.game, wild=self.wild, jokers=self.jokers, limit=self.limit
        )


class Show(Command):
    """These `cards`, or else all."""

    hand: int
    cards: str = ""

    def check(self, session: Session, sender: Sender) -> None:
        hand, seat = _copy_for(session, sender, self.hand)
        hand.show(seat, self.cards)

    def apply(self, session: Session, sender: Sender) -> None:
        table = _table_with(session, self.hand)
        dealing.show(session, table, sender_of(session, sender), parse_cards(self.cards))


class RabbitHunt(Command):
    """Show everyone the cards that would have come. Two may ask at once, and both are content."""

    hand: int

    def check(self, session: Session, sender: Sender) -> None:
        if session.config.tournament:
            raise PokerError(tr("the cards that would have come aren't shown in a tournament"))
        hand, _ = _copy_for(session, sender, self.hand)
        if not any(isinstance(event, WouldHaveCome) for event in hand.events()):
            hand.rabbit_hunt()

    def apply(self, session: Session, sender: Sender) -> None:
        table, me = _table_with(session, self.hand), sender_of(session, sender)
        if may_rabbit_hunt(session, table, me):
            dealing.rabbit_hunt(session, table, me)


class Skip(Command):
    """`to_end` is for a tournament that every person is out of.

    A page trails the table, so the hand may have gone by already, which is all that was wanted.
    """

    hand: int
    to_end: bool = False

    def check(self, session: Session, sender: Sender) -> None:
        me, table = sender_of(session, sender), session.table_with(self.hand)
        if table and not (may_skip(session, table, me) or is_skipping(session, table)):
            raise PokerError(tr("you can skip only when no person has a decision left in the hand"))

    def apply(self, session: Session, sender: Sender) -> None:
        me, table = sender_of(session, sender), session.table_with(self.hand)
        if self.to_end and session.director:
            if any(may_skip(session, one, me) for one in session.tables.values()):
                session.state.skipping_to_end = True
        elif table and may_skip(session, table, me):
            table.state.skipping = True


def is_skipping(session: Session, table: DealtTable) -> bool:
    return table.state.skipping or session.state.skipping_to_end


def may_skip(session: Session, table: DealtTable, person: Person) -> bool:
    """Whether only bots have decisions left in the hand, so that it can be skipped."""
    if not (table.hand and session.running) or is_skipping(session, table):
        return False
    for other in table.to_act():  # as it mostly is, and this needs no view
        if not (other.bot or (other is person and table.question)):
            return False
    for id_, seat in table.people_in_hand().items():
        if id_ != person.id or not (table.hand.over or seat.all_in):
            return False
    return session.player(person) is not None or person.browser == session.state.host


def may_rabbit_hunt(session: Session, table: DealtTable, person: Person) -> bool:
    dealt_in = table.seat_in_hand(person) is not None and not session.config.tournament
    return dealt_in and table.hand is not None and table.hand.can_rabbit_hunt


def _copy_for(session: Session, sender: Sender, number: int) -> tuple[Hand, int]:
    """A copy of the hand with this number, to try a command on, and the sender's seat in it."""
    hand, _, seat = _table_with(session, number).place_of(sender_of(session, sender))
    return hand.copy(), seat


def _table_with(session: Session, hand: int) -> DealtTable:
    if table := session.table_with(hand):
        return table
    raise PokerError(tr("that hand has been cleared away"))
