"""Whose hidden cards a browser may see: those of the hands in which it held the seat."""

import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pokernight.room.night.state import Person, StoredHand


class Tenure(NamedTuple):
    """A browser was this person from the hand numbered `first` to the `last`."""

    person: int
    first: int
    last: int


def tenures(people: Iterable[Person], browser: str) -> list[Tenure]:
    found = []
    for person in people:
        first = 1
        for former in person.former:
            if former.browser == browser:
                found.append(Tenure(person.id, first, former.hands))
            first = former.hands + 1
        if browser and person.browser == browser:
            found.append(Tenure(person.id, first, sys.maxsize))
    return found


def own_seat(hand: StoredHand, own: Sequence[Tenure]) -> int | None:
    for person, first, last in own:
        if first <= hand.number <= last and person in hand.people:
            return hand.people.index(person)
    return None
