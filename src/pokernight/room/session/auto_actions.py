"""What a table does by itself, when its pace says that the time has come."""

from pokernight.engine.actions import Action
from pokernight.room.session import seat_requests
from pokernight.room.session.session import Night
from pokernight.rules.game import Game


def move_on(night: Night) -> None:
    """Clear the felt, make the changes that were waiting for that, and deal."""
    if night.hand is None:
        for person in night.last_to_rebuy():  # whose time is up
            person.rebuy_until = 0
    night.clear()
    seat_requests.grant(night)
    if not night.state.over and not night.holdup():
        night.begin_hand()
        seat_requests.grant(night)  # the blinds alone may have ended the hand, and the night


def answer_for(id_: int, answer: Action | Game | int | None, night: Night) -> None:
    """A bot's answer, or the default for a person who gave none."""
    person = night.state.people[id_]
    if not (person.bot or person.away or person.leaving):
        person.bank_used = night.state.clock
        seat_requests.set_away(night, person, True, ", having run out of time")
    if night.state.calling and night.holdup():
        night.state.calling = ()
    elif isinstance(answer, Game):
        night.call_game(answer)
    elif answer is None or isinstance(answer, int):
        night.deal(answer)
    else:
        night.act(person, answer, by_default=not person.bot)
    seat_requests.grant(night)
