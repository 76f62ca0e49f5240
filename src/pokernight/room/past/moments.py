"""Dividing a hand into steps and streets. A moment is the count of events told so far."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pokernight.engine import events as ev
from pokernight.words import capital

_AT_ONCE = (ev.Posted, ev.Dealt, ev.Chose, ev.Passed, ev.Exposed, ev.Declared, ev.Tabled)
_SILENT = (ev.Opened, ev.WildsChanged, ev.Reshuffled)  # told with whatever came before
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}
_STREETS = {ev.Passed: "Pass", ev.Exposed: "Roll", ev.Declared: "Declare", ev.RunAgain: "Run again"}


class Street(NamedTuple):
    name: str
    moment: int


def stops(events: Sequence[ev.Event]) -> list[int]:
    """Where a step ends: after each action, and after cards or chips that move together."""
    ends, group, betting_began = [], list[ev.Event](), False
    for at, event in enumerate(events):
        betting_began |= isinstance(event, ev.Opened)
        if isinstance(event, _SILENT):
            continue
        if not group or not _goes_with(group, event, betting_began):
            ends.append(at)
            group = []
        group.append(event)
    return [0, *ends[1:], len(events)]


def streets(events: Sequence[ev.Event]) -> list[Street]:
    """Each deal, exchange of cards and showdown, at the end of its first step."""
    found: list[Street] = []
    held: Counter[int] = Counter()
    last, bet = "", False
    for start, end in pairwise(stops(events)):
        step = events[start:end]
        for event in step:
            if isinstance(event, (ev.Dealt, ev.Discarded)):
                held[event.seat] += event.count if isinstance(event, ev.Dealt) else -event.count
        lead = next((e for e in step if not isinstance(e, (ev.Chose, *_SILENT))), step[0])
        name = _street(lead, held, last)
        # Players draw and show in turn, but it is one street until there is betting again.
        if name and (name != last or bet or isinstance(lead, (ev.Turned, ev.Passed))):
            found.append(Street(name, end))
            last, bet = name, False
        bet |= isinstance(lead, (ev.Checked, ev.Called, ev.Raised))
    return _numbered(found)


def _goes_with(group: list[ev.Event], event: ev.Event, betting_began: bool) -> bool:
    before = group[-1]
    if isinstance(before, ev.Chose):
        return isinstance(event, (*_AT_ONCE, ev.Discarded)) and not isinstance(event, ev.Dealt)
    if isinstance(before, ev.Discarded) and before.drawing:
        return isinstance(event, ev.Dealt) and event.seat == before.seat and before.count > 0
    if isinstance(event, ev.Discarded):
        return isinstance(before, ev.Discarded) and not event.drawing
    if isinstance(event, ev.Dealt) and isinstance(before, ev.Dealt) and betting_began:
        # All in at stud, one street follows another with no betting between.
        return all(isinstance(other, ev.Dealt) and other.seat != event.seat for other in group)
    return isinstance(event, _AT_ONCE) and type(before) is type(event)


def _street(event: ev.Event, held: Counter[int], last: str) -> str:
    match event:
        case ev.Dealt() if not last:
            return "Deal"
        case ev.Dealt(seat):
            return f"{held[seat]}{_SUFFIXES.get(held[seat], 'th')} street"
        case ev.Turned(name):
            return capital(name)
        case ev.Discarded(drawing=drawing):
            return "Draw" if drawing else "Discard"
        case ev.Showed() | ev.Mucked():
            return "Showdown"
        case ev.Awarded() if last != "Showdown":
            return "Result"
    return _STREETS.get(type(event), "")


def _numbered(found: list[Street]) -> list[Street]:
    """`Draw 1`, `Draw 2`."""
    total, seen = Counter(street.name for street in found), Counter[str]()
    numbered = []
    for name, moment in found:
        seen[name] += 1
        numbered.append(Street(f"{name} {seen[name]}" if total[name] > 1 else name, moment))
    return numbered
