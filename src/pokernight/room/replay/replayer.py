"""What the replayer is given: a record's events, and what the felt can't work out from them."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from pokernight.cards import pretty
from pokernight.engine import events as ev
from pokernight.engine.view import View
from pokernight.errors import PokerError
from pokernight.history import Record
from pokernight.room.replay.hole_cards import Held
from pokernight.room.replay.narration import Telling
from pokernight.room.replay.streets import Street, stops, streets
from pokernight.room.session import demo_table
from pokernight.room.session.messages import Deal, TableScene, YouScene
from pokernight.room.session.presenter import hand_scene


class Moment(Struct):
    """The parts of a `HandScene` that no event tells."""

    to_act: tuple[int, ...]
    side_pots: list[int]
    holding: str
    own_wild: list[str]
    about: str


class Replay(Struct, kw_only=True):
    """`moments` has one for each count of events told, from none to all.

    In `deal`, a stack that isn't known is 0. A chip has so many `decimals` of the money's `sign`.
    """

    table: TableScene
    you: YouScene
    deal: Deal
    told: list[tuple[ev.Event, str]]
    moments: list[Moment]
    stops: list[int]
    streets: list[Street]
    outside: tuple[int, ...]
    sign: str
    decimals: int


def replay_of(record: Record, bots: Collection[str] = ()) -> Replay:
    telling, stacks = Telling(record), [stack or 0 for stack in record.stacks]
    table = demo_table.table_scene(record.game.title, record.stakes, telling.names, stacks, bots)
    return Replay(
        table=replace(table, stakes=telling.stakes),
        you=demo_table.you_scene(telling.you),
        deal=demo_table.deal_scene(record.game, stacks, record.button, telling.you),
        told=list(zip(record.events, telling.lines(), strict=True)),
        moments=list(_moments(record, telling.you)),
        stops=stops(record.events),
        streets=streets(record.events),
        outside=record.outside,
        sign=telling.sign,
        decimals=telling.decimals,
    )


def _moments(record: Record, you: int | None) -> Iterator[Moment]:
    """The result is the record's own: the engine only adds who is to act, and for which pots."""
    decisions: dict[int, View] = {}
    with suppress(PokerError):  # as when the rules have been corrected since
        decisions = {one.after: one.view for one in record.decisions()}
    held, side_pots = Held(record, you), list[int]()
    for at, event in enumerate((None, *record.events)):
        if event:
            held.follow(event)
        if view := decisions.get(at):
            side_pots = hand_scene(view).side_pots
        elif isinstance(event, (ev.Tabled, ev.Showed, ev.Awarded)):
            side_pots = []  # the last call may have changed them
        about = [demo_table.about(record.game, len(record.names), held.wild)]
        about += [f"Run {run}: {pretty(board)}" for run, board in enumerate(held.runs, 1)]
        yield Moment(
            to_act=view.to_act if view else (),
            side_pots=side_pots,
            holding=held.in_words,
            own_wild=demo_table.letters(held.own_wild),
            about="\n".join(filter(None, about)),
        )
