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
_STREETS = {ev.Passed: "Pass", ev.Exposed: "Roll", ev.Declared: "Declare"}


class Street(NamedTuple):
    name: str
    moment: int


def stops(events: Sequence[ev.Event]) -> list[int]:
    """Where a step ends: after each action, and after cards or chips that move together."""
    order = list(dict.fromkeys(event.seat for event in events if isinstance(event, ev.Dealt)))
    ends, before, first_deal = list[int](), None, True
    for at, event in enumerate(events):
        first_deal &= not isinstance(event, (ev.Opened, ev.Tabled))
        if isinstance(event, _SILENT):
            continue
        if isinstance(before, ev.Dealt) and isinstance(event, ev.Dealt):
            # All in at stud, one street follows another with no betting between.
            together = first_deal or order.index(before.seat) < order.index(event.seat)
        else:
            together = before is not None and _goes_with(before, event)
        if not together:
            ends.append(at)
        before = event
    return [0, *ends[1:], len(events)]


def streets(events: Sequence[ev.Event]) -> list[Street]:
    """Each deal, exchange of cards and showdown, at the end of its first step."""
    found: list[Street] = []
    live: set[int] = set()
    drew: set[int] = set()
    cards, last = 0, ""
    for start, end in pairwise(stops(events)):
        step = events[start:end]
        lead = next((e for e in step if not isinstance(e, (ev.Chose, *_SILENT))), step[0])
        name, dealt = _street(lead, last), _dealt(step)
        if isinstance(lead, ev.Dealt) and live <= set(dealt):  # not one player's extra card
            live, cards = set(dealt), cards + min(dealt.values())
            name = f"{cards}{_SUFFIXES.get(cards, 'th')} street" if found else "Deal"
        elif isinstance(lead, ev.Folded):
            live.discard(lead.seat)
        # Players draw and show in turn, and it is one street until someone's turn comes again.
        drawer = lead.seat if isinstance(lead, ev.Discarded) and lead.drawing else None
        same = name == last and (name == "Showdown" or (drawer is not None and drawer not in drew))
        if name and not same:
            found.append(Street(name, end))
            last, drew = name, set()
        if drawer is not None:
            drew.add(drawer)
    return _numbered(found)


def _goes_with(before: ev.Event, event: ev.Event) -> bool:
    if isinstance(before, ev.Chose):
        return isinstance(event, (*_AT_ONCE, ev.Discarded)) and not isinstance(event, ev.Dealt)
    if isinstance(before, ev.Discarded) and before.drawing:
        return isinstance(event, ev.Dealt) and event.seat == before.seat and before.count > 0
    if isinstance(event, ev.Discarded):
        return isinstance(before, ev.Discarded) and not event.drawing
    return isinstance(event, _AT_ONCE) and type(before) is type(event)


def _dealt(step: Sequence[ev.Event]) -> Counter[int]:
    return Counter(e.seat for e in step if isinstance(e, ev.Dealt) for _ in range(e.count))


def _street(event: ev.Event, last: str) -> str:
    match event:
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
