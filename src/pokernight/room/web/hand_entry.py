"""Entering a hand from a live game by tapping.

The address holds the form and every answer so far, and the room keeps nothing until the hand is
saved. So Back and Undo are the same, and a phone that drops the page loses nothing.
"""

import time
from functools import partial
from urllib.parse import urlencode

from msgspec.structs import replace
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from pokernight import games
from pokernight.cards import RANK_LETTERS, TEN
from pokernight.errors import IllegalAction, PokerError, amount
from pokernight.history.hand_entry import MUCK, HandEntry
from pokernight.history.header import Header
from pokernight.room import limits, workers
from pokernight.room.replay.entry_prompts import log_of, prompt_for
from pokernight.room.replay.uploads import keep_hand
from pokernight.room.web import hand_entry_form as setup
from pokernight.room.web.access import catalog_of, regular_of, room_of
from pokernight.room.web.forms import CURRENCIES, read_form
from pokernight.room.web.render import page
from pokernight.rules.game import Game
from pokernight.rules.stakes import stakes_for
from pokernight.rules.summary import wilds_in_words
from pokernight.table.next_hand import wild_choices
from pokernight.text.hands import rank_plural
from pokernight.text.language import capital, counting_in, money, tr, unit_name
from pokernight.text.unit import Unit

_ANSWER, _AMOUNT, _BEGUN = "a", "to", "begun"  # among the address's fields


async def enter(request: Request) -> Response:
    regular_of(request)
    query = request.query_params
    game = _game(request, query)
    if _BEGUN not in query:
        return _form(request, game)
    try:
        header = setup.header_from(query, game)
    except PokerError as refusal:
        return _form(request, game, str(refusal))
    entry, answers, error = await workers.for_pages.run(partial(_entered, header, query))
    fields = [
        (key, value)
        for key, value in query.items()
        if value and key not in (_ANSWER, _AMOUNT, _BEGUN)
    ]
    so_far = [*fields, (_BEGUN, "1"), *((_ANSWER, answer) for answer in answers)]
    unit = header.unit
    with counting_in(unit):
        prompt, log = prompt_for(entry), log_of(entry)
    return page(
        request,
        "hand_entry.html",
        400 if error else 200,
        game=header.game,
        wilds=wilds_in_words(header.game),
        ask=entry.ask,
        you=header.hero,
        whole_deck=game.cards(len(header.names)),
        prompt=prompt,
        log=log,
        fields=so_far,
        undo=f"/enter?{urlencode(so_far[:-1])}",
        error=error,
        typed=query.get(_AMOUNT, "") if error else "",
        unit=unit,
        MUCK=MUCK,
    )


async def save(request: Request) -> Response:
    visitor, form = regular_of(request), await read_form(request)
    header = setup.header_from(form, _game(request, form))
    entry, _, error = await workers.for_pages.run(partial(_entered, header, form))
    if error:
        raise PokerError(error)
    record = replace(await workers.for_pages.run(entry.record), time=header.time)
    store = room_of(request).store
    await store.db.free()
    address = keep_hand(store, visitor.browser, record)
    if form.get("then") == "review":
        address = f"/review?source={address.split('/')[2]}"
    return RedirectResponse(address, 303)


def _game(request: Request, form: QueryParams) -> Game:
    name, known = form.get("game", games.DEFAULT_GAME), catalog_of(request).games()
    if name not in known:
        raise PokerError(tr("there is no such game here: pick one at /enter"))
    return known[name]


def _entered(header: Header, form: QueryParams) -> tuple[HandEntry, list[str], str]:
    """The hand after the answers that it takes, those answers, and why it refuses the next."""
    given, unit = form.getlist(_ANSWER), header.unit
    if len(given) > limits.ENTERED_ANSWERS:
        most = limits.ENTERED_ANSWERS
        raise PokerError(tr("a hand is entered in {most} steps at most", most=most))
    entry, taken = HandEntry(header), list[str]()
    try:
        with counting_in(unit):
            for answer in given:
                entry.tell(answer)
                taken.append(answer)
            if _AMOUNT in form:
                chips = amount(form[_AMOUNT], tr("the amount"), unit, 1, limits.CHIPS)
                entry.tell(f"raise {chips}")
                taken.append(f"raise {chips}")
    except IllegalAction as error:
        why = error.refusal.text(partial(money, unit=unit))
        return entry, taken, f"{header.names[error.seat]}: {why}"
    except PokerError as refusal:
        return entry, taken, str(refusal)
    return entry, taken, ""


def _form(request: Request, game: Game, error: str = "") -> Response:
    form, usual = dict(request.query_params), stakes_for(game, None)
    players = setup.players_in(form, game)
    form.setdefault("wild", RANK_LETTERS[TEN])
    # A limit that was only the last game's usual one doesn't carry over to another game.
    if form.get("for") != form.get("game") or "limit" not in form:
        form["limit"] = usual.limit or game.limit
    return page(
        request,
        "hand_entry_form.html",
        400 if error else 200,
        form=form | {"players": str(players), "time": str(int(time.time()))},
        games=catalog_of(request).games(),
        name=form.get("game", games.DEFAULT_GAME),
        game=game,
        wild_choices={
            RANK_LETTERS[rank]: capital(rank_plural(rank)) for rank in wild_choices(game, players)
        },
        has_blinds=bool(usual.blinds),
        labels=setup.seat_labels(game, players),
        currencies={code: unit_name(Unit(code)) for code in CURRENCIES},
        limit_names=setup.LIMITS,
        error=error,
    )


ROUTES = [Route("/enter", enter), Route("/enter", save, methods=["POST"])]
