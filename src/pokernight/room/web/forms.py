"""The form for a new table: its usual values, and reading it back as a plan."""

from collections.abc import Mapping
from typing import TypeAlias
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect, Request

from pokernight import games
from pokernight.errors import PokerError, quoted, unknown
from pokernight.room import limits
from pokernight.room.night.state import Contest, Plan, copy_of
from pokernight.rules.game import Game
from pokernight.rules.reader import OPTIONS
from pokernight.rules.stakes import Stakes, stakes_for
from pokernight.table import Levels
from pokernight.table.table import USUAL_STACK, USUAL_UNIT
from pokernight.table.tournament import USUAL_BUY_IN, USUAL_HANDS_A_LEVEL
from pokernight.words import read_number

Form: TypeAlias = Mapping[str, str]

_SEATS_FOR_FRIENDS = 8


async def read_form(request: Request) -> dict[str, str]:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.FORM_BYTES:
                raise PokerError(f"a form holds {limits.FORM_BYTES:,} bytes at most")
    except ClientDisconnect:
        raise PokerError("the form was cut off") from None
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def built_in_game(name: str) -> Game:
    """By name only: a page must never be able to name a file on the host."""
    if name not in games.game_names():
        raise unknown("game", name, games.game_names())
    return games.game(name)


def usual_values(game: Game, alone: bool) -> dict[str, str]:
    """The table for one person and bots, or for friends."""
    stakes = stakes_for(game, None, USUAL_UNIT)
    small, big = stakes.blinds or (0, 0)
    values: dict[str, object] = {
        "name": "",
        "kind": "tournament",
        "stack": USUAL_STACK,
        "small_blind": small,
        "big_blind": big,
        "ante": stakes.ante,
        "limit": stakes.limit,
        "seats": game.usual_players if alone else min(game.max_players, _SEATS_FOR_FRIENDS),
        "bots": game.usual_players - 1 if alone else 0,
        "clock": 30,
        "level_length": USUAL_HANDS_A_LEVEL,
        "level_unit": "hands",
        "buy_in": USUAL_BUY_IN,
        "prizes": 100,
        "late_levels": 3,
        "rebuys": "no",
        **{key: getattr(game, key) for key in OPTIONS},
        **{option.name: option.chosen.name for option in game.options},
    }
    return {key: "none" if value is None else str(value) for key, value in values.items()}


def plan_from(game: Game, form: Form) -> Plan:
    """The plan that a full form describes, or a refusal that names the field."""
    keys = (*OPTIONS, *(option.name for option in game.options))
    game = games.game(game, **{key: form[key] for key in keys})
    seats = _number(form, "seats", "the number of seats", 2, game.max_players)
    stack = _number(form, "stack", "the starting stack", 1, limits.CHIPS)
    plan = Plan(
        rules=copy_of(game),
        stakes=_stakes(game, form, stack),
        stack=stack,
        seats=seats,
        bots=_number(form, "bots", f"with {seats} seats, the number of bots", 0, seats - 1),
        clock=_number(form, "clock", "the clock's seconds", 0, limits.CLOCK_SECONDS),
        contest=_contest(form) if _choice(form, "kind", "cash", "tournament") else None,
    )
    plan.empty_table()  # which refuses what the fields allow singly but not together
    return plan


def _stakes(game: Game, form: Form, stack: int) -> Stakes:
    small, big, ante = (
        _number(form, key, f"the {key.replace('_', ' ')}", 0, stack)
        for key in ("small_blind", "big_blind", "ante")
    )
    if small > big:
        raise PokerError(f"the small blind can't be more than the big blind, {big:,}")
    if not (big or ante):
        raise PokerError("a table needs blinds or an ante")
    blinds = tuple(blind for blind in (small, big) if blind)
    return stakes_for(game, Stakes(blinds=blinds, ante=ante, limit=form["limit"]))  # type: ignore[arg-type]


def _contest(form: Form) -> Contest:
    length = _number(form, "level_length", "a level's length", 1, 1_000)
    by_minutes = _choice(form, "level_unit", "hands", "minutes")
    words = form["prizes"].translate(str.maketrans("%/,;", "    ")).split()
    prizes = [read_number(word) for word in words]
    if not prizes or not all(prizes):
        raise PokerError(
            f"write the prizes as percentages, as in 70 30, not {quoted(form['prizes'])}"
        )
    return Contest(
        levels=Levels(minutes=length) if by_minutes else Levels(hands=length),
        buy_in=_number(form, "buy_in", "the buy-in", 0, limits.CHIPS),
        prizes=tuple(filter(None, prizes)),
        late_levels=_number(form, "late_levels", "the last level for late entry", 0, 100),
        rebuys=_choice(form, "rebuys", "no", "yes"),
    )


def _choice(form: Form, key: str, no: str, yes: str) -> bool:
    if form[key] not in (no, yes):
        raise unknown(key.replace("_", " "), form[key], (no, yes))
    return form[key] == yes


def _number(form: Form, key: str, what: str, least: int, most: int) -> int:
    typed = form[key].strip()
    number = read_number(typed or "0")
    if number is None or not least <= number <= most:
        span = f"a whole number from {least} to {most:,}"
        raise PokerError(f"{what} must be {span}, not {quoted(typed)}")
    return number
