"""A table's ledger, as a page, a CSV file and a text for a chat, and ticking its payments."""

import time
from functools import partial
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from pokernight.errors import PokerError
from pokernight.files import as_cell
from pokernight.room.session import settling
from pokernight.room.session.eligibility import is_unplayed
from pokernight.room.session.phrases import phrase
from pokernight.room.session.seat_requests import if_ended_now
from pokernight.room.session.session import Session
from pokernight.room.web.access import is_regular, room_of, table_of, visitor_of
from pokernight.room.web.forms import read_form
from pokernight.room.web.render import csv_download, day, page
from pokernight.table import Account, Commentator
from pokernight.text.language import (
    counting_in,
    listed,
    money,
    ordinal,
    read_number,
    signed,
    tr,
    tr_data,
    tr_plural,
)


class _Extras(NamedTuple):
    """What a tournament's player has bought beyond their entry, and has in bounties."""

    rebuys: int
    add_on: bool
    bounties: int


class _Ledger(NamedTuple):
    """As if the night ended now. `unplayed` are those with an entry that is not counted yet."""

    session: Session
    accounts: list[Account]
    bots: set[str]
    payments: list[settling.Debt]
    prizes: list[int]
    unplayed: list[str]
    extras: dict[str, _Extras]


async def ledger(request: Request, error: str = "") -> Response:
    found = _ledger(request)
    unit = found.session.config.ledger_unit
    nets = [account.net for account in found.accounts if account.name not in found.bots]
    return page(
        request,
        "ledger.html",
        400 if error else 200,
        error=error,
        id=request.path_params["id"],
        won=sum(net for net in nets if net > 0),
        lost=-sum(net for net in nets if net < 0),
        unit=unit,
        chat=_for_a_chat(found, room_of(request).store.nights.began(request.path_params["id"])),
        prize_list=listed(
            tr("{amount} for {nth}", amount=money(prize, unit), nth=ordinal(place))
            for place, prize in enumerate(found.prizes, 1)
        ),
        regular=is_regular(request),
        carried=_carried(found.session),
        **found._asdict(),
    )


def _carried(session: Session) -> str:
    """The pots that are being carried, which the ledger counts as shared out."""
    if not (shares := session.roster.pot_shares):
        return ""
    with counting_in(session.config.unit):
        told = {
            "amount": money(sum(shares.values())),
            "shares": Commentator({}, None).shares(shares.items()),
        }
    return tr("A carried pot of {amount} is counted as if it were shared now: {shares}.", **told)


async def tick(request: Request) -> Response:
    """A form and not a command, since people settle up long after they have closed the table."""
    form, visitor = await read_form(request), visitor_of(request)
    table = table_of(request)
    session = table.session
    key = tuple(read_number(form.get(field, "")) for field in ("payer", "payee", "amount"))
    paid = form.get("paid") == "yes"
    try:
        debt = settling.debt_to_tick(session, key, paid, visitor.browser, visitor.hosts(session))
    except PokerError as error:
        return await ledger(request, str(error))
    me = session.person_at(visitor.browser)
    table.change(partial(settling.tick, debt, paid, me.name if me else phrase("The host")))
    return RedirectResponse(f"/t/{table.id}/ledger", 303)


async def ledger_csv(request: Request) -> Response:
    """One row a player, so that the columns add up in a spreadsheet."""
    found = _ledger(request)
    worth = found.session.config.ledger_unit.worth
    rows: list[list[object]] = [["name", "place", "paid_in", "taken_out", "net", "pays"]]
    for account in found.accounts:
        owed = (payment for payment in found.payments if payment.payer.name == account.name)
        pays = "; ".join(f"{worth(p.amount)} to {p.payee.name}{' (paid)' * p.paid}" for p in owed)
        amounts = map(worth, (account.paid_in, account.taken_out, account.net))
        rows.append([as_cell(account.name), account.place, *amounts, pays])
    return csv_download("ledger.csv", rows)


def _for_a_chat(found: _Ledger, began: float | None) -> str:
    session = found.session
    hands = tr_plural("{count} hand", "{count} hands", session.state.hands_played)
    played = tr("with real cards") if session.state.real else hands
    played = played if session.state.over else tr("{played} so far", played=played)
    with counting_in(session.config.ledger_unit):
        nets = [
            f"{tr('{name} (bot)', name=a.name) if a.name in found.bots else a.name} {signed(a.net)}"
            for a in found.accounts
        ]
        owed = [_payment_text(payment) for payment in found.payments]
    heading = f"{tr_data('game', session.config.title)}, {day(began or time.time())}, {played}"
    return "\n".join([heading, *nets, "", *owed]).strip()


def _payment_text(debt: settling.Debt) -> str:
    said = {"payer": debt.payer.name, "payee": debt.payee.name, "amount": money(debt.amount)}
    if debt.paid:
        return tr("{payer} pays {payee} {amount} (paid)", **said)
    return tr("{payer} pays {payee} {amount}", **said)


def _ledger(request: Request) -> _Ledger:
    session = table_of(request).session
    ended, people = if_ended_now(session), session.state.people
    bots = {person.name for person in people if person.bot}
    return _Ledger(
        session,
        ended.roster.accounts,
        bots,
        settling.debts(ended),
        ended.director.prize_money if ended.director else [],
        [person.name for person in people if is_unplayed(session, person)],
        {
            p.name: _Extras(p.entries - 1, bool(p.add_on), director.bounties_of(p))
            for p in director.players
        }
        if (director := ended.director)
        else {},
    )


ROUTES = [
    Route("/t/{id}/ledger", ledger),
    Route("/t/{id}/ledger", tick, methods=["POST"]),
    Route("/t/{id}/ledger.csv", ledger_csv),
]
