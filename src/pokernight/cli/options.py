"""Options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeAlias

import typer

import pokernight.games
from pokernight.errors import PokerError, StrippedOut, quoted
from pokernight.rules.game import Game
from pokernight.words import read_number

GAME_HELP = "A name from `pokernight games`, or a .toml file."

GameArgument: TypeAlias = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
GameOption: TypeAlias = Annotated[str, typer.Option("--game", metavar="GAME", help=GAME_HELP)]
LimitOption: TypeAlias = Annotated[
    str | None, typer.Option("--limit", metavar="LIMIT", help="no-limit, pot-limit or fixed-limit.")
]
Json: TypeAlias = Annotated[bool, typer.Option("--json", help="Print JSON.")]
RecordTo: TypeAlias = Annotated[
    str | None, typer.Option("--record", metavar="FILE", help="Add each hand to this file.")
]
Settings: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set a game's option, as in --set jokers=2."),
]


def number_option(help: str) -> Any:
    """An option that takes a whole number, written as `10000`, `10,000` or `$10,000`."""
    return typer.Option(metavar="N", help=help, parser=whole_number, show_default=False)


def whole_number(text: str | int) -> int:
    number = read_number(str(text).removeprefix("-"))
    if number is None:
        raise typer.BadParameter(f"it must be a whole number, not {quoted(text)}")
    return -number if str(text).startswith("-") else number


DealtIn: TypeAlias = Annotated[
    int | None,
    number_option(
        "Players dealt in, which sets a stripped deck: one a hand, or five for a lone hand."
    ),
]


@contextmanager
def hint_at_players(players: int | None) -> Iterator[None]:
    """A card may be out of the deck only because of how many players were assumed."""
    try:
        yield
    except StrippedOut as error:
        raise PokerError(f"{error}{'; --players says how many' * (players is None)}") from None


def game_with(name: str | Game, settings: list[str] | None) -> Game:
    options = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise PokerError(f"--set takes KEY=VALUE, as in jokers=2, not {quoted(setting)}")
        if key == "limit":
            raise PokerError("the limit is the table's, not the game's: use play's --limit")
        options[key.strip().replace("-", "_")] = value.strip()
    return pokernight.games.game(name, **options)
