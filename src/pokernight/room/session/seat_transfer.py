"""Moving a seat to another browser on the host's word.

Nothing proves who is asking, so the seat brings its chips and no hidden card. It moves only
between its hands, and each earlier hand stays with the browser that played it.
"""

import secrets
from collections.abc import Container, Iterable

from pokernight.errors import PokerError
from pokernight.room.session.card_access import change_holder
from pokernight.room.session.session import Night
from pokernight.room.session.state import Claim, Person

_MOST_CLAIMS = 10


def ask(night: Night, browser: str, person: Person, online: set[int]) -> None:
    if why := _why_not(night, browser, person, online):
        raise PokerError(why)
    withdraw(night, browser)
    claims = night.state.claims
    if len(waiting := _waiting(night)) >= _MOST_CLAIMS:
        waiting[0].refusal = "too many others have asked since"
    del claims[: -2 * _MOST_CLAIMS]
    unused = {f"{number:04}" for number in range(10_000)} - {claim.code for claim in claims}
    claims.append(Claim(secrets.choice(list(unused)), browser, person.id))


def withdraw(night: Night, browser: str) -> None:
    """Take back this browser's request, or forget that it was refused."""
    for claim in _waiting(night):
        if claim.browser == browser and claim.granted:
            night.announce(f"{night.state.people[claim.person].name}'s seat stays where it is.")
    night.state.claims = [claim for claim in night.state.claims if claim.browser != browser]


def answer(night: Night, code: str, allow: bool, online: set[int]) -> None:
    """Until the seat has moved, the host can still refuse."""
    claim = next((claim for claim in _waiting(night) if claim.code == code), None)
    if claim is None or (allow and claim.granted):
        raise PokerError("that request has already been answered")
    person = night.state.people[claim.person]
    if not allow:
        claim.refusal = "the host has refused"
        night.announce(
            f"The host refuses a request for {person.name}'s seat.",
            person,
            "The host refuses a request for your seat.",
        )
        return
    if why := _why_not(night, claim.browser, person, online):
        lapse(night, [claim], why)
        return
    for rival in for_seat(night, person):
        rival.refusal = "the host has given it to someone else"
    claim.granted, claim.refusal = True, ""
    if night.in_play and night.seat_in_hand(person) is not None:
        person.away = True  # or the table would wait for a browser that has gone
        night.announce(f"The host will move {person.name}'s seat to a new browser after this hand.")


def for_seat(night: Night, person: Person) -> list[Claim]:
    return [claim for claim in _waiting(night) if claim.person == person.id]


def lapse(night: Night, claims: Iterable[Claim], why: str) -> None:
    for claim in claims:
        claim.refusal = why
        night.announce(
            f"A request for {night.state.people[claim.person].name}'s seat lapses: {why}."
        )


def close(night: Night) -> None:
    """No refusal is kept, since a table that is over takes no command to dismiss one."""
    lapse(night, _waiting(night), "the night is over")
    night.state.claims = []


def move_seats(night: Night) -> None:
    """Carry out what the host has granted, for each seat whose cards have been cleared away."""
    for claim in _waiting(night):
        person = night.state.people[claim.person]
        if not claim.granted or night.seat_in_hand(person) is not None:
            continue
        if why := _why_not(night, claim.browser, person):
            lapse(night, [claim], why)
            continue
        night.state.claims.remove(claim)
        if onlooker := night.person_at(claim.browser):
            change_holder(onlooker, "", night.table.hands_played)
        if night.state.host == person.browser:
            night.state.host = claim.browser
        change_holder(person, claim.browser, night.table.hands_played)
        person.away = person.expected = False
        night.announce(
            f"The host has moved {person.name}'s seat to a new browser.",
            person,
            "The host has moved your seat to this browser.",
        )


def _waiting(night: Night) -> list[Claim]:
    return [claim for claim in night.state.claims if not claim.refusal]


def _why_not(night: Night, browser: str, person: Person, online: Container[int] = ()) -> str:
    if person.bot or person.barred or not night.player(person):
        return f"{person.name} has no seat to move"
    if person.id in online:
        return f"{person.name} is still connected"
    if (asker := night.person_at(browser)) and (night.player(asker) or asker.barred):
        return "only someone without a seat can ask for one back"
    return ""
