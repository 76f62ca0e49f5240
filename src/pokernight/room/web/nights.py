"""The room's past nights, and the host's say in how each of them counts."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from pokernight.room.storage.night_results import PastNight
from pokernight.room.storage.people import called, lineage
from pokernight.room.web.access import host_of, page_number, regular_of, room_of
from pokernight.room.web.forms import read_form
from pokernight.room.web.render import off_the_loop, page
from pokernight.room.web.standings import person_in
from pokernight.text.language import tr

_NIGHTS_A_PAGE = 20


@off_the_loop
def nights(request: Request) -> Response:
    """Only a visitor's own, unless they have the key, since each links to its table."""
    visitor, store, number = regular_of(request), room_of(request).store, page_number(request)
    found = store.nights.latest(visitor.owner, _NIGHTS_A_PAGE + 1, (number - 1) * _NIGHTS_A_PAGE)
    return page(
        request,
        "nights.html",
        nights=found[:_NIGHTS_A_PAGE],
        page=number,
        more=len(found) > _NIGHTS_A_PAGE,
    )


@off_the_loop
def night(request: Request) -> Response:
    found, people = _night(request), room_of(request).store.people
    aliases, known = people.aliases(), {one.id: one for one in people.known()}
    typed = [
        (result, known.get(lineage(aliases, result.alias or 0)[-1].id))
        for result in found.people
        if not result.holders
    ]
    absent = people.known(apart_from=found.table_id)
    namesakes = {result.person: called(result.name, absent) for result, _ in typed}
    return page(request, "night.html", night=found, typed=typed, absent=absent, namesakes=namesakes)


async def change(request: Request) -> Response:
    """Each form says what should be so, and so can be sent twice."""
    id_, form = _night(request).table_id, await read_form(request)
    results = room_of(request).store.nights
    if "counts" in form:
        results.leave_out(id_, form["counts"] == "no")
    else:
        known = None if form.get("is") == "new" else person_in(form, "is")
        results.identify(id_, person_in(form, "person"), known)
    return RedirectResponse(f"/nights/{id_}", 303)


def _night(request: Request) -> PastNight:
    host_of(request)
    if found := room_of(request).store.nights.at(request.path_params["id"]):
        return found
    raise HTTPException(404, tr("no night with results is at this address"))


ROUTES = [
    Route("/nights", nights),
    Route("/nights/{id}", night),
    Route("/nights/{id}", change, methods=["POST"]),
]
