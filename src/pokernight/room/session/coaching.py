"""Who may use the coach: anyone who has only bots to play, or everyone if the host allows it."""

from pokernight.room.session.session import Session
from pokernight.room.session.state import Person


def why_no_coach(session: Session, person: Person | None) -> str:
    """Why this person can't turn the coach on; nothing if they can."""
    if person is None or not session.player(person):
        return "the coach is for those with a seat"
    if session.people_seated() > 1 and not session.state.coach_allowed:
        return "with other people at the table, the host must allow the coach"
    return ""


def set_coached(session: Session, person: Person, on: bool) -> None:
    if person.coached != on:
        person.coached = on
        session.tell_of(person, "turn", f"the coach {'on' if on else 'off'}.")


def enforce(session: Session) -> None:
    """Take the coach from anyone who may no longer have it, as when a friend sits down."""
    for person in session.state.people:
        if person.coached and (why := why_no_coach(session, person)):
            person.coached = False
            if session.player(person):
                news = f"coach is off: {why}."
                session.announce(f"{person.name}'s {news}", person, f"Your {news}")
