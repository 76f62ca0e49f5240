"""Bringing a record of an earlier version up to date, as it is read."""

import re

from msgspec.structs import replace

from pokernight.cards import UNKNOWN
from pokernight.engine import events as ev
from pokernight.engine.state import State
from pokernight.history.record import Record
from pokernight.ranking.score import Score, in_words, values_of
from pokernight.rules.setup import setup_for
from pokernight.text.awards import PotPart, Quoted

# Version 1 gave pots, hands and reasons only in English. Its wording is frozen here.
_POT = re.compile(r"(?:(.*) half of the )?(?:(\w+) )??(main |side )?pot")
_SIDE_POTS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def from_version_1(record: Record) -> Record:
    """The record with the facts behind its showdown. Its English and its result are untouched."""
    awards = [event for event in record.events if isinstance(event, ev.Awarded)]
    parts = {award.pot: _pot_part(award.pot) for award in awards}
    pots = 1 + max(part.number for part in parts.values())
    state, events = State([0] * len(record.names), record.game.wild_ranks), []
    scores: dict[int, dict[str, Score]] = {}
    has_showdown = any(isinstance(event, ev.Showed) for event in record.events)
    for event in record.events:
        if has_showdown:  # nothing else needs the state, and most hands have none
            state.apply(event)
        if isinstance(event, ev.Showed):
            scores[event.seat] = _scores(record, state, event)
            event = replace(event, values=values_of(scores[event.seat].values()))
        elif isinstance(event, ev.Awarded):
            part, shown = parts[event.pot], scores.get(event.winners[0], {})
            named = (share for share, score in shown.items() if str(score) == event.hand)
            share = part.share or next(named, "")
            event = replace(
                event,
                part=replace(part, pots=pots, share=share),
                value=shown[share].value if share in shown else None,
                reasons=(Quoted(event.reason, event.hand.rpartition(", ")[2] in event.reason),),
            )
        events.append(event)
    return replace(record, events=tuple(events))


def _pot_part(name: str) -> PotPart:
    found = _POT.fullmatch(name)
    share, nth, kind = found.groups() if found else (None, None, None)
    number = _SIDE_POTS.index(nth) + 1 if nth in _SIDE_POTS else int(kind == "side ")
    return PotPart(number, share=share or "", half=bool(share))


def _scores(record: Record, state: State, shown: ev.Showed) -> dict[str, Score]:
    """By share. Cards dealt to an all-in hand came face up, so the last few may count as down."""
    seat, scorers = state.seats[shown.seat], setup_for(record.game, len(record.names)).scorers
    for late in range(len(seat.dealt_up) + 1 if UNKNOWN not in seat.up + state.board else 0):
        down = seat.down + seat.dealt_up[len(seat.dealt_up) - late :]
        scores = {s.share.name: s.score(seat.up, down, state.board, state.wild) for s in scorers}
        if in_words(scores.values()) == shown.hand or late == len(seat.dealt_up):
            return scores
    return {}
