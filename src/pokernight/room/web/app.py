"""The room's routes."""

import mimetypes
from sqlite3 import DatabaseError

from msgspec import DecodeError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from pokernight.errors import PokerError
from pokernight.room.room import NoSuchTable, Room
from pokernight.room.sign_in import SigningIn
from pokernight.room.storage.damaged_rows import Damaged
from pokernight.room.storage.database import CannotSave
from pokernight.room.web import (
    editor,
    hands,
    learn,
    ledger,
    lobby,
    odds,
    review,
    sign_in,
    standings,
    table_pages,
)
from pokernight.room.web.access import Guard
from pokernight.room.web.addresses import Reach
from pokernight.room.web.after_commit import AfterCommit
from pokernight.room.web.render import STATIC, page
from pokernight.room.web.socket import table_socket

ROUTES = [
    Route("/", lobby.lobby),
    Route("/new", lobby.new_table),
    Route("/new", lobby.open_table, methods=["POST"]),
    Route("/odds", odds.odds),
    Route("/rules/{name}", table_pages.game_rules),
    Route("/t/{id}", table_pages.table),
    Route("/t/{id}/rules", table_pages.table_rules),
    Route("/t/{id}/invite", table_pages.invite),
    Route("/t/{id}/ledger", ledger.ledger),
    Route("/t/{id}/ledger.csv", ledger.ledger_csv),
    Route("/t/{id}/again", lobby.play_again, methods=["POST"]),
    Route("/t/{id}/end", lobby.end_table, methods=["POST"]),
    *sign_in.ROUTES,
    *editor.ROUTES,
    *hands.ROUTES,
    *learn.ROUTES,
    *review.ROUTES,
    *standings.ROUTES,
    WebSocketRoute("/t/{id}/socket", table_socket),
    Mount("/static", StaticFiles(directory=STATIC)),
]
_STATUS: dict[type, int] = {NoSuchTable: 404, Damaged: 500, CannotSave: 507}


def make_app(room: Room, reach: Reach) -> Starlette:
    # Windows may call a script plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Starlette(
        routes=ROUTES,
        middleware=[
            Middleware(Guard, reach=reach, store=room.store),
            Middleware(AfterCommit, db=room.store.db),
        ],
        exception_handlers={
            PokerError: _refusal,
            HTTPException: _refusal,
            DatabaseError: _damage,
            DecodeError: _damage,
        },
    )
    app.state.room, app.state.reach = room, reach
    app.state.signing_in = SigningIn(room)
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        why = "there is nothing at this address" if error.detail == "Not Found" else error.detail
        return page(request, "refused.html", error.status_code, why=why)
    return page(request, "refused.html", _STATUS.get(type(error), 400), why=str(error))


async def _damage(request: Request, error: Exception) -> Response:
    why = f"part of the room's database can't be read ({error}): its host should restore a backup"
    return page(request, "refused.html", 500, why=why)
