"""Past hands: listing, replaying, downloading and uploading them."""

from contextlib import suppress
from datetime import date
from functools import partial
from math import ceil

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from pokernight.errors import PokerError
from pokernight.games import game, game_names
from pokernight.history import Record
from pokernight.history.formats import FORMATS
from pokernight.history.formats.base import is_dealt_like
from pokernight.room import limits, workers
from pokernight.room.replay import downloads
from pokernight.room.replay.narration import Summary, summary_of
from pokernight.room.replay.records import PastHands, TableHands, UploadedHands
from pokernight.room.replay.replayer import replay_of
from pokernight.room.replay.uploads import read_upload
from pokernight.room.session.messages import Percentages
from pokernight.room.session.state import encode
from pokernight.room.storage.damaged_rows import Damaged, readable, reading
from pokernight.room.storage.hands import HandRow
from pokernight.room.web.access import is_regular, page_number, regular_of, room_of, visitor_of
from pokernight.room.web.forms import read_body
from pokernight.room.web.render import page
from pokernight.text.language import listed, one_line, read_number

_A_PAGE = 30
_LONGEST_FILE_NAME = 80


def hands_of(request: Request) -> PastHands:
    """The hands at the request's address, as its sender may see them."""
    room, params = room_of(request), request.path_params
    if "id" in params:
        session = room.table(params["id"]).session
        return TableHands(room.store, params["id"], session, visitor_of(request).browser)
    if upload := room.store.uploads.find(params["upload"]):
        return UploadedHands(room.store, upload)
    raise HTTPException(404, "that file has been deleted, or its link is mistyped")


async def listing(request: Request) -> Response:
    hands = hands_of(request)
    pages = max(1, ceil(hands.count / _A_PAGE))
    number, by_pot = min(page_number(request), pages), request.query_params.get("by") == "pot"
    skip = (number - 1) * _A_PAGE
    if by_pot:
        rows = hands.rows.biggest(skip, _A_PAGE)
    elif hands.upload:
        rows = hands.rows.between(skip + 1, skip + _A_PAGE)
    else:
        rows = hands.rows.between(hands.count - skip - _A_PAGE + 1, hands.count - skip)[::-1]

    def read(row: HandRow) -> tuple[Record, Summary]:
        record = hands.record(row)
        return record, summary_of(row.number, record)

    shown = readable("hand", rows, read)
    return page(
        request,
        "hands.html",
        hands=hands,
        home=_home(request),
        upload=hands.upload,
        summaries=[summary for _, summary in shown],
        offers=await downloads.offers(record for record, _ in shown),
        by_pot=by_pot,
        page=number,
        pages=pages,
        regular=is_regular(request),
    )


async def replayer(request: Request) -> Response:
    hands = hands_of(request)
    number, record = numbered_hand(hands, request.path_params["number"])
    with reading(f"hand {number:,}"):
        replay = replay_of(record, hands.bots)
    return page(
        request,
        "replay.html",
        hands=hands,
        home=_home(request),
        number=number,
        record=record,
        replay=replay,
        data=encode(replay).decode(),
        offers=await downloads.offers([record]),
        back=_way_back(request, hands, number),
    )


async def percentages(request: Request) -> Response:
    """An all-in's, which the replayer asks for once it is on screen."""
    hands = hands_of(request)
    record = numbered_hand(hands, request.path_params["number"])[1]
    found = Percentages(1, [])
    # Each new game compiles kernels, and a file could bring any number of games.
    if not hands.upload or any(is_dealt_like(record.game, game(name)) for name in game_names()):
        with suppress(PokerError):  # a busy room or unknown cards: the hand replays without them
            found = await workers.percentages(1, record.replay().view(), workers.for_pages)
    return Response(encode(found), media_type="application/json")


async def download(request: Request) -> Response:
    hands, query = hands_of(request), request.query_params
    kind = downloads.kind_called(query.get("format", "json"))
    first, last, name = 1, hands.count, "hands"
    if "hand" in query:
        first = last = numbered_hand(hands, query["hand"])[0]
        name = f"hand-{first}"
    with suppress(Damaged):
        if isinstance(hands, TableHands) and (opening := hands.numbered(first)) and opening.time:
            name = f"{date.fromtimestamp(opening.time.timestamp())}-{hands.code}-{name}"
    pieces = await downloads.Download(hands, kind, first, last).begin()
    headers = {"Content-Disposition": f'attachment; filename="pokernight-{name}{kind.suffix}"'}
    return StreamingResponse(pieces, headers=headers, media_type=kind.media_type)


async def uploads(request: Request) -> Response:
    visitor, kept = regular_of(request), room_of(request).store.uploads
    sent = kept.sent_by(visitor.browser)
    others = kept.sent_by_others(visitor.browser) if visitor.has_key else []
    formats = listed((format_.title for format_ in FORMATS), "or")
    return page(request, "uploads.html", uploads=sent, others=others, formats=formats)


async def upload(request: Request) -> Response:
    """The body is the file itself."""
    visitor, room = regular_of(request), room_of(request)
    if (read_number(request.headers.get("content-length", "")) or 0) > limits.UPLOAD_BYTES:
        raise HTTPException(413, f"the file is over the limit of {limits.UPLOAD_BYTES:,} bytes")
    room.store.uploads.check_room_for(visitor.browser)
    read = await read_upload(partial(read_body, request, limits.UPLOAD_BYTES))
    name = one_line(request.query_params.get("name", ""))[:_LONGEST_FILE_NAME] or "Uploaded hands"
    id_ = room.store.uploads.add(visitor.browser, name, read.hands, read.refused, read.refusals)
    only_one = len(read.hands) == 1 and not read.refused
    return RedirectResponse(f"/uploads/{id_}/hands{'/1' * only_one}", 303)


async def delete_upload(request: Request) -> Response:
    visitor, kept = visitor_of(request), room_of(request).store.uploads
    given = request.path_params["upload"]
    by_handle = (one for one in kept.sent_by_others(visitor.browser) if one.handle == given)
    if upload := kept.find(given) or next(by_handle, None):
        if not visitor.has_key and visitor.browser != upload.browser:
            raise HTTPException(403, "only whoever uploaded a file, or the host, can delete it")
        kept.delete(upload.id)
    return RedirectResponse("/uploads", 303)


def _home(request: Request) -> str:
    """The address that `/hands` is under."""
    params = request.path_params
    return f"/t/{params['id']}" if "id" in params else f"/uploads/{params['upload']}"


def _way_back(request: Request, hands: PastHands, number: int) -> tuple[str, str]:
    """The address and name of the page that led to this hand."""
    came_from = None if hands.upload else request.query_params.get("from")
    if came_from == "review":
        return f"{_home(request)}/review#decisions", "Your review"
    if came_from == "record":
        return "/record", "Your record"
    listed_before = number - 1 if hands.upload else hands.count - number
    return f"{_home(request)}/hands?page={1 + listed_before // _A_PAGE}", "All hands"


def numbered_hand(hands: PastHands, text: str) -> tuple[int, Record]:
    number = read_number(text) or 0
    if record := hands.numbered(number):
        return number, record
    if not number:
        raise PokerError("a hand goes by its number, from 1")
    known = f"the last is hand {hands.count:,}" if hands.count else "none has been finished yet"
    raise HTTPException(404, f"there is no finished hand {number:,} here: {known}")


ROUTES = [
    Route("/uploads", uploads),
    Route("/uploads", upload, methods=["POST"]),
    Route("/uploads/{upload}/delete", delete_upload, methods=["POST"]),
    *(
        Route(f"{home}/hands{path}", endpoint)
        for home in ("/t/{id}", "/uploads/{upload}")
        for path, endpoint in (
            ("", listing),
            ("/download", download),
            ("/{number}", replayer),
            ("/{number}/percentages", percentages),
        )
    ),
]
