"""A night as a whole, for a television or for the phones round a real table. It has no cards."""

from contextlib import suppress
from itertools import count

from msgspec import Raw, Struct

from pokernight.errors import PokerError
from pokernight.room.session import real_cards
from pokernight.room.session.messages import ShownNote
from pokernight.room.session.session import Session
from pokernight.room.session.state import Person
from pokernight.rules.mix import table_stakes
from pokernight.rules.stakes import Stakes
from pokernight.table import Break, Director, Level
from pokernight.table.tournament.levels import Period, level_stakes
from pokernight.table.tournament.prizes import DealBy
from pokernight.table.tournament.terms import sells_entries
from pokernight.text.language import (
    capital,
    figure,
    message,
    money,
    sentence,
    signed,
    tr,
    tr_data,
    tr_plural,
)

_DEALS: tuple[DealBy, ...] = ("icm", "chips")
_MOST_IN_A_DEAL = 10


class StakesScene(Struct):
    """Such as `Blinds`, `100 / 200` and `Ante 25`."""

    name: str
    amounts: str
    ante: str


class ClockScene(Struct, kw_only=True):
    """`period` changes with each level and break. The last has neither `seconds` nor `hands` left.

    The next break begins `to_break` seconds after this period ends.
    """

    period: int
    name: str
    on_break: bool
    seconds: float | None
    hands: int | None
    ticking: bool
    next: str
    to_break: float | None
    entries: str


class EntrantScene(Struct, kw_only=True, omit_defaults=True):
    """`paid` is all that they have paid in. `result` is their net, once the night is over."""

    id: int
    name: str
    playing: bool
    paid: str
    place: int | None = None
    table: int = 0
    seat: int = 0
    count: str = ""
    result: str = ""
    may_rebuy: bool = False
    may_add_on: bool = False
    phone: bool = False


class RealScene(Struct, kw_only=True):
    """`verdict` says whether the stacks add up. `deals` have each player's share, by each way."""

    drawn: bool
    table_size: int
    bounty: bool
    entries_open: bool
    buy_in: str
    move_due: tuple[int, int] | None
    undo: tuple[int, str] | None
    verdict: str
    counted: bool
    adds_up: bool
    deals: dict[str, list[tuple[int, str]]]


class NightScene(Struct, kw_only=True):
    """`figures` are such as the players left and the average stack, each with its label.

    `sequel` is the table that Play again has opened.
    """

    title: str
    status: str
    trouble: str
    sequel: str
    changes: int
    tables: list[int]
    stakes: StakesScene
    clock: ClockScene | None
    figures: list[tuple[str, str]]
    prizes: list[str]
    players: list[EntrantScene]
    real: RealScene | None


class NightUpdate(Struct, kw_only=True, tag="night"):
    """With real cards it is the only message. Its `notes` then replace the page's, if `afresh`."""

    night: Raw
    ack: str = ""
    afresh: bool = False
    you: int | None = None
    host: bool = False
    claims: list[tuple[str, str]] = []
    notes: list[ShownNote] = []


def night_scene(session: Session, since: float, trouble: str = "") -> NightScene:
    """The clock has run for `since` seconds from the last change."""
    state, director = session.state, session.director
    prizes = director.prize_money if director else []
    return NightScene(
        title=tr_data("game", session.config.title),
        status=session.status,
        trouble=trouble,
        sequel=state.sequel,
        changes=state.changes,
        tables=sorted(session.tables),
        stakes=_stakes(session, _coming(director) if director else session.config.stakes),
        clock=_clock(session, director, since) if director else None,
        figures=_figures(session),
        prizes=[money(prize, session.config.ledger_unit) for prize in prizes if prize],
        players=_entrants(session),
        real=_real(session) if state.real else None,
    )


def _later(director: Director, index: int) -> Period:
    return director.terms.levels.period(index, director.terms.stakes)


def _coming(director: Director) -> Stakes:
    """In a break, those of the level that follows it."""
    periods = (_later(director, index) for index in count(director.clock.index))
    return next(period.stakes for period in periods if isinstance(period, Level))


def _stakes(session: Session, stakes: Stakes) -> StakesScene:
    stakes = (level_stakes if session.director else table_stakes)(session.config.plays, stakes)
    write = figure if session.director else money
    if not stakes.blinds:
        return StakesScene(tr("Ante"), write(stakes.ante), "")
    whose = (
        message("Big-blind ante {amount}") if stakes.big_blind_ante else message("Ante {amount}")
    )
    ante = stakes.big_blind_ante or stakes.ante
    blinds = " / ".join(map(write, stakes.blinds))
    return StakesScene(tr("Blinds"), blinds, tr(whose, amount=write(ante)) if ante else "")


def _clock(session: Session, director: Director, since: float) -> ClockScene:
    left, late = director.time_left, director.terms.late_levels
    sold = message("Entries and rebuys until the end of level {level}")
    if director.terms.rebuys == 0:
        sold = message("Entries until the end of level {level}")
    is_open = late and sells_entries(director.terms, director.level)
    return ClockScene(
        period=director.clock.index,
        name=tr("Break") if director.on_break else tr("Level {level}", level=director.level),
        on_break=director.on_break,
        seconds=session.seconds_left(since),
        hands=None if left is None or director.period.minutes else int(left),
        ticking=session.running if session.state.real else session.counts_time,
        next="" if director.on_break else _next(session, director),
        to_break=None if director.on_break else _to_break(director),
        entries=tr(sold, level=late) if is_open else "",
    )


def _next(session: Session, director: Director) -> str:
    period = director.next_period
    if isinstance(period, Level):
        stakes = _stakes(session, period.stakes)
        return stakes.amounts + f", {stakes.ante.lower()}" * bool(stakes.ante)
    if not period:
        return ""
    return tr_plural(
        "a break of {count} minute", "a break of {count} minutes", round(period.minutes)
    )


def _to_break(director: Director) -> float | None:
    minutes = 0.0
    for period in director.terms.levels.schedule[director.clock.index + 1 :]:
        if isinstance(period, Break):
            return minutes * 60 if minutes else None  # or it is what comes next anyway
        if not period.minutes:
            break
        minutes += period.minutes
    return None


def _figures(session: Session) -> list[tuple[str, str]]:
    director, roster = session.director, session.roster
    if session.state.over:  # the results say the rest
        unit = session.config.ledger_unit
        return [(tr("Prize pool"), money(director.pool, unit))] if director else []
    if not director:
        chips = sum(player.stack for player in roster.players)
        chips += sum(pot.chips for pot in roster.pots.values())
        return [(tr("Players"), str(len(roster.players))), (tr("On the table"), money(chips))]
    left = len(director.remaining)
    return [
        (tr("Players"), tr("{left} of {entered}", left=left, entered=len(director.players))),
        (tr("Average stack"), figure(director.chips // left if left else director.terms.stack)),
        (tr("Prize pool"), money(director.pool, session.config.ledger_unit)),
    ]


def _entrants(session: Session) -> list[EntrantScene]:
    state, unit = session.state, session.config.ledger_unit
    if not (state.real or state.over):  # the felt shows them
        return []
    named = {person.name: person for person in state.people}
    found = []
    for account in session.roster.accounts:
        entrant = _entrant(session, named[account.name], money(account.paid_in, unit))
        if state.over:
            entrant.place = account.place
            entrant.result = signed(account.net, lambda chips: money(chips, unit))
        found.append(entrant)
    return found


def _entrant(session: Session, person: Person, paid: str) -> EntrantScene:
    director, real = session.director, session.state.real
    scene = EntrantScene(id=person.id, name=person.name, playing=True, paid=paid)
    scene.phone = bool(real) and real_cards.has_guest_phone(session, person)
    if real and person.id in real.counts:
        scene.count = figure(real.counts[person.id])
    if director:
        player = director.player(person.name)
        scene.playing, scene.place = bool(player.stack), player.place
        scene.table, scene.seat = session.roster.chair(person.name) or (0, 0)
        scene.may_rebuy = director.may_rebuy(person.name)
        sold = director.entries_open and director.terms.add_on_chips
        scene.may_add_on = bool(sold and player.stack and not player.add_on)
    return scene


def _real(session: Session) -> RealScene:
    director, steps = session.director, real_cards.record_of(session).undo
    seating, stacks = director and director.seating, real_cards.to_count(session).values()
    missing = sum(stack is None for stack in stacks)
    off = "" if missing else real_cards.discrepancy(session)
    to_go = capital(tr_plural("{count} stack to go.", "{count} stacks to go.", missing))
    verdict = to_go if missing else tr("The stacks add up.")
    return RealScene(
        drawn=bool(director and director.started),
        table_size=seating.seats if seating else 0,
        bounty=bool(director and director.terms.bounty),
        entries_open=not session.state.over and (not director or director.entries_open),
        buy_in=figure(session.config.stack),
        move_due=seating.move_due if seating and not session.state.over else None,
        undo=(steps[-1].number, str(steps[-1].what)) if steps else None,
        verdict=sentence(str(off)) if off else verdict,
        counted=bool(stacks) and not missing,
        adds_up=not (missing or off),
        deals=_deals(session) if not missing and len(stacks) <= _MOST_IN_A_DEAL else {},
    )


def _deals(session: Session) -> dict[str, list[tuple[int, str]]]:
    unit, deals = session.config.ledger_unit, dict[str, list[tuple[int, str]]]()
    with suppress(PokerError):  # as there are none in a cash game, or before the draw
        director = real_cards.with_counts(session)
        for by in _DEALS:
            shares = director.propose_deal(by).items()
            deals[by] = [(session.person_called(n).id, figure(share, unit)) for n, share in shares]
    return deals
