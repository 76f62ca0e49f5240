"""Reading the Poker Hand History format (PHH)."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Any

import rtoml

from pokernight.cards import parse_cards
from pokernight.engine.events import PostKind
from pokernight.engine.posts import Post
from pokernight.errors import PokerError, quoted
from pokernight.games import as_game
from pokernight.history.record import Move, Record
from pokernight.rules.game import Limit
from pokernight.rules.setup import setup_for
from pokernight.rules.stakes import Stakes
from pokernight.words import listed

Fields = dict[str, Any]

_VARIANTS: dict[str, tuple[str, Limit]] = {
    "NT": ("holdem", "no-limit"),
    "FT": ("holdem", "fixed-limit"),
    "NS": ("short-deck", "no-limit"),
    "PO": ("omaha", "pot-limit"),
    "FO/8": ("omaha-hilo", "fixed-limit"),
    "F7S": ("stud", "fixed-limit"),
    "F7S/8": ("stud-hilo", "fixed-limit"),
    "FR": ("razz", "fixed-limit"),
    "N2L1D": ("27-single-draw", "no-limit"),
    "F2L3D": ("27-triple-draw", "fixed-limit"),
    "FB": ("badugi", "fixed-limit"),
}
_REQUIRED = {"variant", "antes", "starting_stacks", "actions"}
_HEADER = re.compile(
    r"""^[ \t]*\[ *([\w-]+|"[^"\n]*"|'[^'\n]*') *\][ \t]*(?:#.*)?$""", re.MULTILINE
)
_NUMBER = re.compile(r"\d+\.?\d*|\.\d+")
_MOST_DECIMALS = 8
_MOST_MONEY = 10**15


def split_hands(text: str) -> Iterator[tuple[str | None, Fields | PokerError]]:
    """Each hand's name and fields, or the reason they can't be read."""
    try:
        yield from _hands_in(rtoml.loads(text))
    except ValueError:
        # One broken hand must not spoil the rest, so take the tables one at a time.
        headers = list(_HEADER.finditer(text))
        starts = [0, *(header.start() for header in headers), len(text)]
        names = [None, *(header[1].strip("\"'") for header in headers)]
        lines_before = 0
        for name, (start, end) in zip(names, pairwise(starts), strict=True):
            try:
                yield from _hands_in(rtoml.loads(text[start:end]))
            except ValueError as error:
                yield name, _not_toml(error, lines_before)
            lines_before += text.count("\n", start, end)


def _hands_in(data: Fields) -> list[tuple[str | None, Fields]]:
    """A document is a hand if it has a hand's fields; so is each table in it that has."""
    tables = [(name, table) for name, table in data.items() if isinstance(table, dict)]
    if _REQUIRED.isdisjoint(data):
        return list(tables)
    return [(None, data), *((name, table) for name, table in tables if "actions" in table)]


def _not_toml(error: ValueError, lines_before: int) -> PokerError:
    cause = re.sub(r"line (\d+)", lambda at: f"line {int(at[1]) + lines_before}", str(error))
    return PokerError(f"not valid TOML: {' '.join(cause.split())}")


def read_hand(data: Fields | PokerError) -> Record:
    """One of the hands from `split_hands`."""
    if isinstance(data, PokerError):
        raise data
    variant = _field(data, "variant")
    if not isinstance(variant, str) or variant not in _VARIANTS:
        raise PokerError(f"variant {quoted(variant)} is not one of PHH's: {listed(_VARIANTS)}")
    game, limit = as_game(_VARIANTS[variant][0]), _VARIANTS[variant][1]
    stacks = _amounts(data, "starting_stacks")
    players = setup_for(game, len(stacks)).players
    antes = _amounts(data, "antes", players)
    stud = game.forced == "bring-in"
    blinds = [] if stud else _amounts(data, "blinds_or_straddles", players)
    bring_in = _amount(_field(data, "bring_in"), "bring_in") if stud else Decimal(0)
    sizes = ("small_bet", "big_bet") if limit == "fixed-limit" else ("min_bet",)
    bets = [_amount(_field(data, key), key) for key in sizes]
    actions = _list(data, "actions")
    words = [_words(action) for action in actions]

    raises = [Decimal(w[2]) for w in words if len(w) == 3 and w[1] == "cbr" and _is_money(w[2])]
    chip = _chip([*stacks, *antes, *blinds, bring_in, *bets, *raises])

    def chips(amount: Decimal) -> int:
        return int(amount / chip)

    moves = (
        _move(f"action {number} ({quoted(action)})", parts, players, chip)
        for number, (action, parts) in enumerate(zip(actions, words, strict=True), start=1)
        if parts
    )
    labels = tuple(f"p{seat + 1}" for seat in range(players))
    names = _list(data, "players", players) if "players" in data else labels
    finishing = _amounts(data, "finishing_stacks", players) if "finishing_stacks" in data else []
    trimmed = data.get("ante_trimming_status", False) is True
    return Record(
        game=game,
        # The format has no word for a cap on raises, and card rooms differ.
        stakes=Stakes(
            min_bet=chips(bets[0]),
            big_bet=chips(bets[-1]),
            bring_in=chips(bring_in),
            limit=limit,
            max_raises=None,
        ),
        posts=_posts([chips(ante) for ante in antes], [chips(b) for b in blinds], trimmed),
        stacks=tuple(chips(stack) if stack.is_finite() else None for stack in stacks),
        moves=tuple(moves),
        chip=chip,
        labels=labels,
        names=tuple(str(name or label) for name, label in zip(names, labels, strict=True)),
        finishing_stacks=tuple(s if s.is_finite() else None for s in finishing),
    )


def _chip(amounts: list[Decimal]) -> Decimal:
    """One, or a cent, or less if the amounts need it."""
    fractions = [amount for amount in amounts if amount.is_finite() and amount % 1]
    if not fractions:
        return Decimal(1)
    decimals = max(-int(amount.normalize().as_tuple().exponent) for amount in fractions)
    if decimals > _MOST_DECIMALS:
        raise PokerError(f"an amount has more than {_MOST_DECIMALS} decimal places")
    return Decimal(10) ** -max(2, decimals)


def _posts(antes: list[int], blinds: list[int], trimmed: bool) -> tuple[Post, ...]:
    seats = list(range(len(antes)))
    if len(seats) == 2 and blinds:  # heads-up, both lists are written with the button first
        seats.reverse()
    live = [at for at, blind in enumerate(blinds) if blind > 0]
    big_blind = live[:2][-1] if live else None
    only_big_blind = [at for at, ante in enumerate(antes) if ante] == [big_blind]
    kind: PostKind = "ante" if trimmed else "dead money"
    posts = [Post(seats[at], kind, a) for at, a in enumerate(antes) if a and not only_big_blind]
    for at in live:
        assert big_blind is not None
        kind = "small blind" if at < big_blind else "big blind" if at == big_blind else "straddle"
        posts.append(Post(seats[at], kind, blinds[at]))
        if only_big_blind and at == big_blind:
            posts.append(Post(seats[at], "big-blind ante", antes[at]))
    return (*posts, *(Post(seats[at], "post", -b) for at, b in enumerate(blinds) if b < 0))


def _move(where: str, words: list[str], players: int, chip: Decimal) -> Move:
    def seat(word: str) -> int:
        if not re.fullmatch(r"p\d{1,2}", word) or not 1 <= int(word[1:]) <= players:
            raise PokerError(f"there is no player {quoted(word)}: they are p1 to p{players}")
        return int(word[1:]) - 1

    try:
        match words:
            case ["d", "dh", player, *cards] if cards:
                return Move(where, "deal", seat(player), parse_cards(cards))
            case ["d", "db", *cards] if cards:
                return Move(where, "board", cards=parse_cards(cards))
            case [player, "f"]:
                return Move(where, "fold", seat(player))
            case [player, "cc"]:
                return Move(where, "call", seat(player))
            case [player, "pb"]:
                return Move(where, "bring in", seat(player))
            case [player, "sd", *cards]:
                return Move(where, "draw", seat(player), parse_cards(cards))
            case [player, "cbr", amount]:
                if not _is_money(amount):
                    raise PokerError(f"{quoted(amount)} is not an amount, such as 250 or 2.50")
                return Move(where, "raise", seat(player), amount=int(Decimal(amount) / chip))
            case [player, "sm"]:
                return Move(where, "muck", seat(player))
            case [player, "sm", *cards]:
                return Move(
                    where, "show", seat(player), () if cards == ["-"] else parse_cards(cards)
                )
        raise PokerError("this is not an action: they are dh, db, pb, f, cc, cbr, sd and sm")
    except PokerError as error:
        raise PokerError(f"{where}: {error}") from None


def _words(action: object) -> list[str]:
    if not isinstance(action, str):
        raise PokerError(f"an action must be text, not {quoted(action)}")
    return action.partition("#")[0].split()


def _is_money(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word)) and Decimal(word) < _MOST_MONEY


def _field(data: Fields, key: str) -> Any:
    if key not in data:
        raise PokerError(f"the field `{key}` is missing")
    return data[key]


def _list(data: Fields, key: str, players: int | None = None) -> list[Any]:
    values = _field(data, key)
    if not isinstance(values, list):
        raise PokerError(f"`{key}` must be a list, not {quoted(values)}")
    if players is not None and len(values) != players:
        raise PokerError(f"`{key}` has {len(values)} entries for {players} players")
    return values


def _amounts(data: Fields, key: str, players: int | None = None) -> list[Decimal]:
    return [_amount(value, key) for value in _list(data, key, players)]


def _amount(value: Any, key: str) -> Decimal:
    if type(value) not in (int, float):
        raise PokerError(f"`{key}` must hold numbers, not {quoted(value)}")
    may_be_zero = key in ("antes", "finishing_stacks")
    # A negative blind is a new player's post, and an infinite stack an unknown one.
    signed = key == "blinds_or_straddles" or value > 0 or (value == 0 and may_be_zero)
    if not signed or not (abs(value) < _MOST_MONEY or (value == math.inf and "stacks" in key)):
        raise PokerError(f"`{key}` can't hold {value}")
    return Decimal(repr(value))
