"""The standings of a season or of all time, as a page and a CSV file, and merging people."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from pokernight.errors import PokerError
from pokernight.files import as_cell
from pokernight.room.replay.chart import Chart, Series, line_chart
from pokernight.room.replay.standings import Standing, counts, links, nights_in, standings, units_of
from pokernight.room.storage.night_results import PastNight
from pokernight.room.storage.people import Alias
from pokernight.room.storage.seasons import Kind, Season
from pokernight.room.web.access import host_of, regular_of, room_of
from pokernight.room.web.forms import Form, read_form
from pokernight.room.web.render import csv_download, day, off_the_loop, page
from pokernight.room.web.seasons import NIGHTS, SCORINGS, season_with
from pokernight.text.language import message, read_number, tr
from pokernight.text.unit import PLAIN_CHIPS, USUAL_UNIT, Unit

_KINDS: dict[Kind, str] = {
    "all": message("nights|All"),
    "cash": message("Cash"),
    "tournaments": message("Tournaments"),
    "bots": message("Against bots"),
}
_POINTS = Unit(PLAIN_CHIPS, 2)  # hundredths, with no sign before them
_CHARTED = 8  # people


class _Standings(NamedTuple):
    """`unit` is that of the scores, and `money` of the nets, unless they mix currencies."""

    season: Season
    seasons: list[Season]
    own_only: bool
    every: list[PastNight]
    nights: list[PastNight]
    aliases: dict[int, Alias]
    standings: list[Standing]
    unit: Unit
    money: Unit | None
    units: list[Unit]


@off_the_loop
def table(request: Request) -> Response:
    found, visitor = _standings(request), regular_of(request)
    return page(
        request,
        "standings.html",
        kinds=_KINDS,
        which_nights=NIGHTS,
        scorings=SCORINGS,
        chart=_chart(found.nights, found.standings, visitor.browser, found.unit),
        everyone=room_of(request).store.people.known() if visitor.has_key else [],
        links=links(found.every, found.aliases) if visitor.has_key else [],
        **found._asdict(),
    )


@off_the_loop
def table_csv(request: Request) -> Response:
    """One row a person, and in a season, a column for each night's score."""
    found = _standings(request)
    worth, money = found.unit.worth, found.money
    nights = found.nights if found.season.id else []
    days = (date.fromtimestamp(night.began) for night in nights)
    rows = [["rank", "name", "nights", "wins", "total", "net", "currency", *days]]
    for person in found.standings:
        row = person.row
        net = (money.worth(person.net), money.currency) if money else ("", "")
        scores = (worth(row.scores[at]) if at in row.scores else "" for at in range(len(nights)))
        record = (len(row.scores), person.wins, worth(row.total))
        rows.append([row.rank, as_cell(person.name), *record, *net, *scores])
    return csv_download("standings.csv", rows)


async def merge(request: Request) -> Response:
    host_of(request)
    form = await read_form(request)
    room_of(request).store.people.merge(person_in(form, "one"), person_in(form, "into"))
    return RedirectResponse("/standings", 303)


async def separate(request: Request) -> Response:
    host_of(request)
    room_of(request).store.people.separate(person_in(await read_form(request), "alias"))
    return RedirectResponse("/standings", 303)


def person_in(form: Form, field: str) -> int:
    number = read_number(form.get(field, ""))
    if number is None or number.bit_length() > 63:  # the most that SQLite holds
        raise PokerError(tr("choose the people from the standings"))
    return number


def _standings(request: Request) -> _Standings:
    visitor, store = regular_of(request), room_of(request).store
    # Where anyone may open a table, having had a seat doesn't show that the host invited them.
    own_only = visitor.may_open_tables and not visitor.has_key
    seasons = [] if own_only else store.seasons.latest()
    season = _chosen(request, seasons)
    every = store.nights.latest(visitor.browser if own_only else None)[::-1]
    nights = [night for night in every if counts(night, season)]
    if season.kind == "bots" and not visitor.has_key:  # practice is nobody else's business
        nights = [night for night in nights if night.result_of(visitor.browser)]
    units = units_of(nights)
    money = units.get(request.query_params.get("in", "?")) or next(iter(units.values()), USUAL_UNIT)
    by_net = season.scoring == "net"
    # Points can be added whatever was played for, but then there is no one net to show.
    if one_currency := by_net or len(units) < 2:
        nights = nights_in(money, nights)
    aliases = store.people.aliases((r.alias, r.name) for night in every for r in night.results)
    return _Standings(
        season,
        seasons,
        own_only,
        every,
        nights,
        aliases,
        standings(nights, aliases, season),
        unit=money if by_net else _POINTS,
        money=money if one_currency else None,
        units=list(units.values()) if by_net else [],
    )


def _chosen(request: Request, seasons: Sequence[Season]) -> Season:
    """Unless the address says, the season that is being played, or else all time."""
    asked = request.query_params
    if "season" in asked:
        return season_with(asked["season"], seasons)
    all_time = Season(kind=next((one for one in _KINDS if one == asked.get("of")), "all"))
    current = (one for one in seasons if one.includes(date.today()) and "of" not in asked)
    return next(current, all_time)


def _chart(
    nights: Sequence[PastNight], ranked: Sequence[Standing], browser: str, unit: Unit
) -> Chart:
    """Of you and the leaders."""
    shown = sorted(ranked, key=lambda one: browser not in one.browsers)[:_CHARTED]
    return line_chart(
        [tr("chart|Start"), *(day(night.began) for night in nights)],
        [
            Series(person.name, person.row.running(len(nights)), browser in person.browsers)
            for person in sorted(shown, key=lambda one: one.row.rank)
        ],
        unit,
    )


ROUTES = [
    Route("/standings", table),
    Route("/standings.csv", table_csv),
    Route("/standings/merge", merge, methods=["POST"]),
    Route("/standings/separate", separate, methods=["POST"]),
]
