"""The lobby, and opening tables."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from pokernight import games
from pokernight.errors import PokerError
from pokernight.room import limits
from pokernight.room.night.night import Night
from pokernight.room.night.seating import end_night, open_again, open_night
from pokernight.room.night.state import State
from pokernight.room.room import Room
from pokernight.room.web.forms import Form, built_in_game, plan_from, read_form, usual_values
from pokernight.room.web.guard import Visitor, visitor_of
from pokernight.room.web.render import page
from pokernight.rules.game import Game

_NAMELESS = "Host"
_FINISHED_SHOWN = 8


async def lobby(request: Request) -> Response:
    visitor, room = visitor_of(request), _room(request)
    if "key" in request.query_params:
        if not visitor.has_key:
            raise HTTPException(403, "that is not this room's key: use the link that it printed")
        return RedirectResponse("/", 303)  # the key is in a cookie now, and out of the address bar
    if not visitor.may_open_tables:
        return page(request, "private.html")
    unfinished, finished = (
        [table for table in room.store.tables(over, most) if _belongs(visitor, table.state)]
        for over, most in ((False, limits.OPEN_TABLES), (True, _FINISHED_SHOWN))
    )
    return page(
        request,
        "lobby.html",
        headliners=[games.game(name) for name in games.HEADLINE_GAMES],
        others=[game for game in _all_games() if game.name not in games.HEADLINE_GAMES],
        unfinished=unfinished,
        finished=finished,
    )


async def new_table(request: Request) -> Response:
    _opener(request)
    game = built_in_game(request.query_params.get("game", games.HEADLINE_GAME))
    return _form_page(request, game, usual_values(game, alone=False) | dict(request.query_params))


async def open_table(request: Request) -> Response:
    """A form with only a game in it is one click to play: the usual table, against bots."""
    visitor, form = _opener(request), await read_form(request)
    game = built_in_game(form.get("game", games.HEADLINE_GAME))
    values = usual_values(game, alone=True) | form
    try:
        name = values["name"].strip() or _NAMELESS
        id_ = _room(request).open_table(open_night(plan_from(game, values), visitor.browser, name))
    except PokerError as error:
        return _form_page(request, game, values, str(error))
    return RedirectResponse(f"/t/{id_}", 303)


async def play_again(request: Request) -> Response:
    """End a table and open its like. Friends still at the old one are shown the way."""
    visitor, room = _opener(request), _room(request)
    table = room.table(request.path_params["id"])
    old = table.night
    _check_host(visitor, old)
    if not old.state.sequel:
        sequel = room.open_table(open_again(old, visitor.browser, table.online()))

        def hand_over(night: Night) -> None:
            _end(night)
            night.state.sequel = sequel

        table.change(hand_over)
    return RedirectResponse(f"/t/{table.night.state.sequel}", 303)


async def end_table(request: Request) -> Response:
    table = _room(request).table(request.path_params["id"])
    _check_host(visitor_of(request), table.night)
    table.change(_end)
    return RedirectResponse("/", 303)


def _end(night: Night) -> None:
    if not night.state.over:
        end_night(night, now=True)


def _form_page(request: Request, game: Game, values: Form, error: str = "") -> Response:
    status = 400 if error else 200
    return page(
        request, "new.html", status, game=game, games=_all_games(), form=values, error=error
    )


def _all_games() -> list[Game]:
    others = [name for name in games.game_names() if name not in games.HEADLINE_GAMES]
    return [games.game(name) for name in (*games.HEADLINE_GAMES, *others)]


def _room(request: Request) -> Room:
    room: Room = request.app.state.room
    return room


def _opener(request: Request) -> Visitor:
    visitor = visitor_of(request)
    if not visitor.may_open_tables:
        raise HTTPException(403, "only the host opens tables: use the link that the room printed")
    return visitor


def _check_host(visitor: Visitor, night: Night) -> None:
    if not visitor.has_key and visitor.browser != night.state.host:
        raise HTTPException(403, "only the host can do that")


def _belongs(visitor: Visitor, state: State) -> bool:
    return visitor.has_key or any(person.browser == visitor.browser for person in state.people)
