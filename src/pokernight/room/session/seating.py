"""Opening a table, starting and ending it, and who sits at it."""

from pokernight.errors import PokerError
from pokernight.room.session import eligibility, seat_requests, seat_transfer
from pokernight.room.session.players import arrive, spare_bot
from pokernight.room.session.session import Night
from pokernight.room.session.state import Person, Plan, State
from pokernight.table import saved_state
from pokernight.words import listed


def open_night(plan: Plan, browser: str, name: str) -> Night:
    """A new table, with its host and bots seated. One that is full of bots starts at once."""
    state = State(host=browser, table=saved_state.save(plan.empty_table()), clock=plan.clock)
    night = Night(plan, state)
    host = arrive(night, browser, name)
    state.coach_allowed, host.coached = plan.coach_allowed, plan.coached
    night.table.sit(host.name, plan.stack)
    _seat_bots(night)
    state.started = plan.bots == plan.seats - 1
    return night


def open_again(old: Night, browser: str, online: set[int]) -> Night:
    """A table like `old`. Everyone keeps their name, and those who stayed to the end a seat."""
    plan, table = old.plan, saved_state.save(old.plan.empty_table())
    night = Night(
        plan, State(host=browser, table=table, clock=old.state.clock, speed=old.state.speed)
    )
    night.state.coach_allowed = old.state.coach_allowed
    people = [person for person in old.state.people if person.browser]
    for before in people:
        person = arrive(night, before.browser, before.name)
        person.barred, person.coached = before.barred, before.coached
    for at, before in sorted(enumerate(people), key=lambda pair: not old.player(pair[1])):
        person, is_opener = night.state.people[at], before.browser == browser
        here = before.id in online or is_opener
        if (here and _stayed(old, before)) or (is_opener and len(people) == 1):
            person.expected = not is_opener
            seat_requests.ask_for_seat(night, person)
    seat_requests.grant(night)
    _seat_bots(night)
    night.state.started = len(people) == 1 and not night.table.over
    return night


def _stayed(night: Night, person: Person) -> bool:
    """Whether they were in the game, or would have been if there had been room."""
    played = night.player(person) or person.wants_seat or person.lost_seat
    return bool(played) and not (person.leaving or person.barred)


def _seat_bots(night: Night) -> None:
    for _ in range(min(night.plan.bots, night.plan.seats - len(night.table.players))):
        night.table.sit(spare_bot(night).name, night.plan.stack)


def welcome(night: Night, person: Person) -> None:
    """They have opened the table, so their seat is neither given up nor moved."""
    person.expected = False
    seat_transfer.lapse(
        night, seat_transfer.for_seat(night, person), f"{person.name} is connected again"
    )


def start(night: Night) -> None:
    """A seat that was kept from the last table costs nothing unless its owner has come to it."""
    missing = {seat: person for seat, person in night.seated().items() if person.expected}
    for seat, person in missing.items():
        seat_requests.leave(night, person, seat, ", not having come to it before the start")
        person.expected = False
    seat_requests.grant(night)
    if night.table.over:
        names = listed(person.name for person in missing.values())
        advice = f"wait for {names}" if missing else "invite a friend"
        raise PokerError(f"a game needs two players: {advice} or add a bot")
    night.state.started = True


def add_bot(night: Night) -> None:
    if why := eligibility.why_no_bot(night):
        raise PokerError(why)
    bot = spare_bot(night)
    night.table.sit(bot.name, night.plan.stack)
    night.tell_of(bot, "sit", "down.")


def stand_up(night: Night, person: Person) -> None:
    """Leave as soon as may be, checking or folding until then."""
    person.wants_seat = person.lost_seat = False
    person.wants_to_leave = night.player(person) is not None


def remove(night: Night, person: Person) -> None:
    if not (person.barred or person.being_removed):
        night.announce(f"The host removes {person.name}.", person, "The host removes you.")
    person.wants_seat, person.barred = False, not person.bot
    person.being_removed = night.player(person) is not None


def let_back(night: Night, person: Person) -> None:
    """Someone whose seat has yet to be freed keeps it."""
    if person.barred or person.being_removed:
        night.announce(f"The host lets {person.name} back.", person, "The host lets you back.")
    person.barred = person.being_removed = False


def end_night(night: Night, now: bool) -> None:
    """End the night after the hand in play or, calling that off, at once."""
    if night.in_play and now:
        night.call_off()
    elif night.in_play and not night.state.ending:
        night.announce("The host has called the last hand.")
    night.state.ending = True
    seat_requests.grant(night)
