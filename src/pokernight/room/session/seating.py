"""Opening a table, seating its first players, and starting and ending the game."""

from pokernight.errors import PokerError
from pokernight.room.session import dealing, real_cards, seat_requests, seat_transfer
from pokernight.room.session.config import TableConfig
from pokernight.room.session.holdups import has_two_players
from pokernight.room.session.phrases import phrase
from pokernight.room.session.players import NAMELESS, arrive, spare_bot
from pokernight.room.session.session import Session
from pokernight.room.session.state import Person, RealCards, SessionState
from pokernight.table import Director, Seating
from pokernight.text.language import listed, tr


def open_session(config: TableConfig, browser: str, name: str) -> Session:
    """A new table, with its host and bots seated. One that is full of bots starts at once."""
    session = _empty_session(config, browser, config.clock, config.coach_allowed)
    if config.real_cards:
        if name != NAMELESS:  # or the host only keeps the record
            real_cards.enter(session, arrive(session, browser, name))
            real_cards.record_of(session).undo, session.new_notes, session.state.notes = [], [], 0
        return session
    host = arrive(session, browser, name)
    host.coached = config.coached
    session.roster.sit(host.name, config.stack)
    _seat_bots(session)
    session.state.started = config.bots == config.seats - 1
    return session


def open_again(old: Session, browser: str, online: set[int]) -> Session:
    """A table like `old`. Everyone keeps their name, and those who stayed to the end a seat."""
    if old.config.real_cards:
        return open_session(old.config, browser, NAMELESS)
    session = _empty_session(old.config, browser, old.state.clock, old.state.coach_allowed)
    session.state.speed = old.state.speed
    people = [person for person in old.state.people if person.browser]
    for before in people:
        person = arrive(session, before.browser, before.name)
        person.barred, person.coached = before.barred, before.coached
    for at, before in sorted(enumerate(people), key=lambda pair: not old.player(pair[1])):
        person, is_opener = session.state.people[at], before.browser == browser
        here = before.id in online or is_opener or not before.away  # a phone may only be asleep
        if (here and _stayed(old, before)) or (is_opener and len(people) == 1):
            person.expected = not is_opener
            seat_requests.ask_for_seat(session, person)
    seat_requests.grant(session)
    _seat_bots(session)
    session.state.started = len(people) == 1 and has_two_players(session)
    return session


def _empty_session(config: TableConfig, host: str, clock: int, coach_allowed: bool) -> Session:
    state = SessionState(host=host, clock=clock, coach_allowed=coach_allowed)
    if config.real_cards:
        state.real, state.started = RealCards(), not config.tournament
    if terms := config.terms:
        seating = Seating(config.table_size)
        state.director = Director(terms, seating=seating, real_cards=config.real_cards)
    return Session(config, state)


def _stayed(session: Session, person: Person) -> bool:
    """Whether they were in the game, or would have been if there had been room."""
    played = session.player(person) or person.wants_seat or person.lost_seat
    return bool(played) and not (person.leaving or person.barred)


def _seat_bots(session: Session) -> None:
    for _ in range(min(session.config.bots, session.config.seats - len(session.roster.players))):
        session.roster.sit(spare_bot(session).name, session.config.stack)
    session.follow_up()


def welcome(session: Session, person: Person) -> None:
    """They have opened the table, so their seat is neither given up nor moved."""
    person.expected = False
    seat_transfer.lapse(
        session,
        seat_transfer.for_seat(session, person),
        phrase("{name} is connected again", name=person.name),
    )


def start(session: Session) -> None:
    """A seat that was kept from the last table costs nothing unless its owner has come to it."""
    missing = [person for person, _ in session.seated() if person.expected]
    for person in missing:
        seat_requests.leave(
            session, person, phrase("leaving|, not having come to it before the start")
        )
        person.expected = False
    seat_requests.grant(session)
    if not has_two_players(session):
        names = listed(person.name for person in missing)
        if missing:
            raise PokerError(
                tr("a game needs two players: wait for {names} or add a bot", names=names)
            )
        raise PokerError(tr("a game needs two players: invite a friend or add a bot"))
    session.state.started = True


def end_session(session: Session, now: bool) -> None:
    """End the night after the hand in play or, calling that off, at once."""
    if session.state.real:
        real_cards.stop(session)
        return
    if session.in_play and now:
        dealing.call_off(session)
    elif session.in_play and not session.state.ending:
        session.announce(phrase("The host has called the last hand."))
    session.state.ending = True
    seat_requests.grant(session)
