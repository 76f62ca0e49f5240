"""A table's pages: the felt, and the rules, invitation and ledger that open over it."""

import csv
import io

import segno
from starlette.requests import Request
from starlette.responses import Response

from pokernight.errors import PokerError
from pokernight.room.night.night import Night
from pokernight.room.room import Room
from pokernight.room.web.forms import built_in_game
from pokernight.room.web.reach import Reach
from pokernight.room.web.render import page
from pokernight.rules.chart import chart
from pokernight.rules.english import rules_in_english
from pokernight.rules.game import Game
from pokernight.rules.setup import setup_for
from pokernight.rules.stakes import Stakes
from pokernight.table import payments


async def table(request: Request) -> Response:
    return page(
        request, "table.html", id=request.path_params["id"], game=_night(request).table.game
    )


async def game_rules(request: Request) -> Response:
    game = built_in_game(request.path_params["name"])
    return _rules(request, game, game.usual_players, None)


async def table_rules(request: Request) -> Response:
    night = _night(request)
    if hand := night.hand:
        return _rules(request, hand.game, len(hand.stacks), hand.stakes)
    table = night.table
    try:
        return _rules(request, table.game, len(table.playing), table.stakes)
    except PokerError:  # too few to deal to, or for the deck to hold the wild rank
        return _rules(request, table.game, table.seats, table.stakes)


async def invite(request: Request) -> Response:
    _night(request)
    reach: Reach = request.app.state.reach
    path = f"/t/{request.path_params['id']}"
    links = [url + path for url in reach.invite_urls()]
    code = segno.make(links[0], error="m").svg_inline(omitsize=True, border=2) if links else ""
    own = f"http://{request.headers['host']}{path}"
    return page(request, "invite.html", links=links, code=code, own=own, reach=reach)


async def ledger(request: Request) -> Response:
    night = _night(request)
    return page(
        request,
        "ledger.html",
        id=request.path_params["id"],
        night=night,
        bots={person.name for person in night.state.people if person.bot},
        accounts=night.table.accounts,
        payments=payments(night.table.ledger),
    )


async def ledger_csv(request: Request) -> Response:
    """One row a player, so that the columns add up in a spreadsheet."""
    table = _night(request).table
    owed = payments(table.ledger)
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["name", "place", "paid_in", "taken_out", "net", "pays"])
    for account in table.accounts:
        pays = "; ".join(f"{p.amount} to {p.payee}" for p in owed if p.payer == account.name)
        name = _as_text(account.name)
        rows.writerow([name, account.place, account.paid, account.worth, account.net, pays])
    download = {"Content-Disposition": f'attachment; filename="{table.game.name}-ledger.csv"'}
    # The byte-order mark tells Excel that the names are UTF-8.
    return Response(text.getvalue().encode("utf-8-sig"), headers=download, media_type="text/csv")


def _as_text(name: str) -> str:
    """A spreadsheet would run a name such as `=1+1` as a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name


def _rules(request: Request, game: Game, players: int, stakes: Stakes | None) -> Response:
    setup = setup_for(game, players)
    return page(
        request,
        "rules.html",
        game=game,
        sections=rules_in_english(game, players, stakes),
        chart=chart(setup),
        is_wild=setup.rankings[0].is_wild,
    )


def _night(request: Request) -> Night:
    room: Room = request.app.state.room
    return room.table(request.path_params["id"]).night
