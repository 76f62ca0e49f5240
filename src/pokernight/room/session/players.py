"""Who is at a table: names and bots."""

import unicodedata

from pokernight.bots.custom import house_names
from pokernight.errors import PokerError, quoted
from pokernight.room import limits
from pokernight.room.session.session import Session
from pokernight.room.session.state import Person
from pokernight.table.players import LONGEST_NAME

NAMELESS = "Host"  # whoever opens a table without giving a name

_JOINERS = "\u200c\u200d"  # invisible, but emoji and Persian need them


def as_typed(text: str) -> str:
    """Typed text without line breaks, or the invisible marks that could disguise it."""
    words = unicodedata.normalize("NFC", text).split()
    return "".join(c for c in " ".join(words) if c.isprintable() or c in _JOINERS).strip()


def checked_name(typed: str) -> str:
    name = " ".join("".join(c for c in as_typed(typed) if c.isprintable()).split())
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise PokerError("type a name first")
    if len(name) > LONGEST_NAME:
        raise PokerError(f"a name has {LONGEST_NAME} characters at most, not {len(name)}")
    if as_compared(name) == "you":
        raise PokerError("the table calls everyone 'You', so choose another name")
    return name


def arrive(session: Session, browser: str, name: str) -> Person:
    people = session.state.people
    if sum(not person.bot for person in people) >= limits.PEOPLE_AT_A_TABLE:
        raise PokerError(f"a table takes {limits.PEOPLE_AT_A_TABLE} people in a night")
    people.append(Person(len(people), _free_name(session, name), browser))
    return people[-1]


def rename(session: Session, person: Person, typed: str) -> None:
    old, new = person.name, _free_name(session, typed, person)
    if new != old:
        session.table.rename(old, new)
        person.name = new
        session.announce(f"{old} is now called {new}.", person, f"You are now called {new}.")


def spare_bot(session: Session) -> Person:
    """A bot that isn't playing, and whose name no person has taken."""
    people = session.state.people
    entered = session.table.ledger if session.config.tournament else {}
    replaced = {person.took_over for person in people}  # whose entries may yet be given back
    for name in (*session.config.own_bots, *house_names()):
        known = next((p for p in people if as_compared(p.name) == as_compared(name)), None)
        if known is None:
            people.append(Person(len(people), name, bot=True))
            return people[-1]
        if known.bot and not (session.player(known) or name in entered or known.id in replaced):
            return known
    raise PokerError("the house has no more bots")


def _free_name(session: Session, typed: str, owner: Person | None = None) -> str:
    name = checked_name(typed)
    for other in session.state.people:
        if other is not owner and as_compared(other.name) == as_compared(name):
            who = "a bot" if other.bot else "somebody"
            or_else = "" if other.bot or owner else ", or sign in if that is you"
            raise PokerError(
                f"{who} here is already called {quoted(other.name)}: add an initial{or_else}"
            )
    return name


def as_compared(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
