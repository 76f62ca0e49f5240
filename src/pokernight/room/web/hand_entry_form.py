"""The form that begins a hand from a live game: the game, the stakes and the players."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import get_args

from pokernight.engine.hand import Hand
from pokernight.errors import PokerError, amount
from pokernight.history.header import Header, check
from pokernight.room import limits
from pokernight.room.web.forms import CURRENCIES
from pokernight.rules.game import Game, Limit
from pokernight.rules.stakes import Stakes, stakes_for
from pokernight.table.next_hand import wild_choices, with_wilds
from pokernight.table.players import LONGEST_NAME
from pokernight.text.language import message, one_line, read_number, tr
from pokernight.text.unit import Unit

LIMITS: tuple[Limit, ...] = get_args(Limit)

_USUAL_DEPTH = 100  # big blinds
_LATE_SEATS = ("HJ", "CO", "BTN")
_STAKES = {
    "small_blind": message("the small blind"),
    "big_blind": message("the big blind"),
    "straddle": message("the straddle"),
    "ante": message("the ante"),
    "min_bet": message("the least bet"),
}


def players_in(form: Mapping[str, str], game: Game) -> int:
    """The nearest that the game allows, since the number may have been chosen for another game."""
    return min(max(read_number(form.get("players", "")) or 6, 2), game.max_players)


def seat_labels(game: Game, players: int) -> list[str]:
    """Clockwise, ending with the button. They are names in the record, so they have no words."""
    if not stakes_for(game, None).blinds:
        return [f"P{number}" for number in range(1, players + 1)]
    if players == 2:
        return ["BB", "BTN"]
    early = [f"UTG+{at}".removesuffix("+0") for at in range(players - 2 - len(_LATE_SEATS))]
    return ["SB", "BB", *early, *_LATE_SEATS[-(players - 2) :]]


def header_from(form: Mapping[str, str], game: Game) -> Header:
    players, hero = players_in(form, game), read_number(form.get("you", ""))
    if hero is None or hero >= players:
        raise PokerError(tr("say which seat was yours"))
    game = with_wilds(game, players, form.get("wild") if wild_choices(game, players) else None)
    typed = [form.get(f"stack{seat}", "").strip() for seat in range(players)]
    currency = form.get("currency", "") if form.get("currency") in CURRENCIES else ""
    unit = Unit.to_hold(currency, [*typed, *(form.get(key, "") for key in (*_STAKES, "stack"))])
    stakes, names = _stakes(form, game, unit), _names(form, game, players)
    usual = _USUAL_DEPTH * (stakes.min_bet or 1)
    if text := form.get("stack", "").strip():
        usual = amount(text, tr("the usual stack"), unit, 1, limits.CHIPS)
    stacks = [
        amount(text, tr("the stack of {name}", name=name), unit, 1, limits.CHIPS) if text else usual
        for name, text in zip(names, typed, strict=True)
    ]
    hand = Hand(game, stacks, stakes)  # which checks them, and says who posts what
    header = Header(
        game=game,
        stakes=hand.stakes,
        names=names,
        stacks=tuple(stacks),
        button=hand.button,
        posts=hand.posts,
        chip=unit.chip,
        currency=currency,
        time=_time(form),
        hero=hero,
    )
    check(header)
    return header


def _stakes(form: Mapping[str, str], game: Game, unit: Unit) -> Stakes:
    small, big, straddle, ante, least = (
        amount(form.get(key, "").strip() or "0", tr(what), unit, 0, limits.CHIPS)
        for key, what in _STAKES.items()
    )
    if not (big or (ante and not small)):
        blinds = stakes_for(game, None).blinds
        raise PokerError(tr("give the big blind") if blinds else tr("give the ante"))
    given = Stakes(
        blinds=tuple(filter(None, (small, big))),
        straddles=(straddle,) if straddle else (),
        ante=ante,
        min_bet=least or None,
        limit=next((limit for limit in LIMITS if limit == form.get("limit")), None),
    )
    return stakes_for(game, given)


def _names(form: Mapping[str, str], game: Game, players: int) -> tuple[str, ...]:
    labels = enumerate(seat_labels(game, players))
    names = [one_line(form.get(f"name{at}", ""))[:LONGEST_NAME] or label for at, label in labels]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise PokerError(tr("two players are called {name}", name=twice))
    return tuple(names)


def _time(form: Mapping[str, str]) -> datetime:
    """When the form was opened, so that a hand that is saved twice is the same hand."""
    now = datetime.now(UTC).replace(microsecond=0)
    opened = read_number(form.get("time", "")) or 0
    return datetime.fromtimestamp(opened, UTC) if 0 < opened <= now.timestamp() else now
