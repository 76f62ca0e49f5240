"""The form for a new table: its usual values, and reading it back as a plan."""

from collections.abc import Mapping
from typing import TypeAlias

from starlette.datastructures import QueryParams
from starlette.requests import ClientDisconnect, Request

from pokernight import games
from pokernight.bots.temper import LEVELS
from pokernight.errors import PokerError, quoted, unknown
from pokernight.room import limits
from pokernight.room.night.state import GameCopy, MixCopy, Plan, TournamentPlan, copy_of
from pokernight.rules.game import Game
from pokernight.rules.mix import Mix, table_stakes
from pokernight.rules.reader import OPTIONS
from pokernight.rules.stakes import Stakes
from pokernight.table import Levels
from pokernight.table.table import USUAL_STACK
from pokernight.table.tournament import USUAL_BUY_IN, USUAL_HANDS_A_LEVEL
from pokernight.words import read_number

Form: TypeAlias = Mapping[str, str]

_SEATS_FOR_FRIENDS = 8


async def read_body(request: Request, most_bytes: int) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise PokerError(f"the room takes {most_bytes:,} bytes at most here")
    except ClientDisconnect:
        raise PokerError("the form was cut off") from None
    return body


async def read_form(request: Request) -> QueryParams:
    return QueryParams((await read_body(request, limits.FORM_BYTES)).decode(errors="replace"))


def usual_values(game: Game | Mix, alone: bool) -> dict[str, str]:
    """The table for one person and bots, or for friends."""
    stakes = table_stakes(game)
    own: dict[str, object]
    if isinstance(game, Mix):
        limits_ = {one.limit for one in game.games}
        own = {
            "allow": " ".join(one.name for one in game.games),
            "order": "dealer" if game.dealer_chooses else "rotation",
            "every": game.every,
            "limit": limits_.pop() if len(limits_) == 1 else "own",
        }
    else:
        own = {key: getattr(game, key) for key in OPTIONS}
        own |= {option.name: option.chosen.name for option in game.options}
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
        "bot_level": "normal",
        "clock": 30,
        "coach_allowed": "no",
        "coached": "no",
        "level_length": USUAL_HANDS_A_LEVEL,
        "level_unit": "hands",
        "buy_in": USUAL_BUY_IN,
        "prizes": 100,
        "late_levels": 3,
        "rebuys": "no",
        **own,
    }
    return {key: "none" if value is None else str(value) for key, value in values.items()}


def plan_from(game: Game | Mix, form: Form, shelf: Mapping[str, Game]) -> Plan:
    """The plan that a full form describes, or a refusal that names the field."""
    rules: GameCopy | MixCopy
    if isinstance(game, Mix):
        game = _mix(game, form, shelf)
        copies = tuple(map(copy_of, game.games))
        rules = MixCopy(
            title=game.title, games=copies, dealer_chooses=game.dealer_chooses, every=game.every
        )
    else:
        keys = (*OPTIONS, *(option.name for option in game.options))
        game = games.game(game, **{key: form[key] for key in keys})
        rules = copy_of(game)
    seats = _number(form, "seats", "the number of seats", 2, game.max_players)
    stack = _number(form, "stack", "the starting stack", 1, limits.CHIPS)
    if form["bot_level"] not in LEVELS:
        raise unknown("level of bot", form["bot_level"], LEVELS)
    plan = Plan(
        rules=rules,
        stakes=_stakes(form, stack),
        stack=stack,
        seats=seats,
        bots=_number(form, "bots", f"with {seats} seats, the number of bots", 0, seats - 1),
        clock=_number(form, "clock", "the clock's seconds", 0, limits.CLOCK_SECONDS),
        tournament=_tournament(form) if _choice(form, "kind", "cash", "tournament") else None,
        bot_level=form["bot_level"],
        coach_allowed=_choice(form, "coach_allowed", "no", "yes"),
        coached=_choice(form, "coached", "no", "yes"),
    )
    plan.empty_table()  # which refuses what the fields allow singly but not together
    return plan


def _mix(usual: Mix, form: Form, shelf: Mapping[str, Game]) -> Mix:
    """The usual games keep their order, and any others follow."""
    allowed, before = form["allow"].split(), [game.name for game in usual.games]
    names = [name for name in dict.fromkeys([*before, *shelf]) if name in allowed]
    if not names:
        raise PokerError("tick at least one game")
    chooses = _choice(form, "order", "rotation", "dealer")
    same = (names, chooses) == (before, usual.dealer_chooses)
    return games.mix(
        [shelf[name] for name in names],
        dealer_chooses=chooses,
        every="orbit" if _choice(form, "every", "hand", "orbit") else "hand",
        title=usual.title if same else None,
    )


def _stakes(form: Form, stack: int) -> Stakes:
    small, big, ante = (
        _number(form, key, f"the {key.replace('_', ' ')}", 0, stack)
        for key in ("small_blind", "big_blind", "ante")
    )
    if small > big:
        raise PokerError(f"the small blind can't be more than the big blind, {big:,}")
    if not (big or ante):
        raise PokerError("a table needs blinds or an ante")
    blinds = tuple(blind for blind in (small, big) if blind)
    limit = None if form["limit"] == "own" else form["limit"]
    return Stakes(blinds=blinds, ante=ante, limit=limit)  # type: ignore[arg-type]


def _tournament(form: Form) -> TournamentPlan:
    length = _number(form, "level_length", "a level's length", 1, 1_000)
    by_minutes = _choice(form, "level_unit", "hands", "minutes")
    words = form["prizes"].translate(str.maketrans("%/,;", "    ")).split()
    prizes = [read_number(word) for word in words]
    if not prizes or not all(prizes):
        raise PokerError(
            f"write the prizes as percentages, as in 70 30, not {quoted(form['prizes'])}"
        )
    return TournamentPlan(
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
