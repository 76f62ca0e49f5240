"""What a table does by itself, when its pace says that the time has come."""

from pokernight.engine.actions import Action
from pokernight.room.session import seat_requests
from pokernight.room.session.session import Session
from pokernight.rules.game import Game


def move_on(session: Session) -> None:
    """Clear the felt, make the changes that were waiting for that, and deal."""
    if session.hand is None:
        for person in session.last_to_rebuy():  # whose time is up
            person.rebuy_until = 0
    session.clear()
    seat_requests.grant(session)
    if not session.state.over and not session.holdup():
        session.begin_hand()
        seat_requests.grant(session)  # the blinds alone may have ended the hand, and the night


def answer_for(id_: int, answer: Action | Game | int | None, session: Session) -> None:
    """A bot's answer, or the default for a person who gave none."""
    person = session.state.people[id_]
    if not (person.bot or person.away or person.leaving):
        person.bank_used = session.state.clock
        seat_requests.set_away(session, person, True, ", having run out of time")
    if session.state.calling and session.holdup():
        session.state.calling = ()
    elif isinstance(answer, Game):
        session.call_game(answer)
    elif answer is None or isinstance(answer, int):
        session.deal(answer)
    else:
        session.act(person, answer, by_default=not person.bot)
    seat_requests.grant(session)
