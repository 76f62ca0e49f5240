"""Options that several commands share."""

from typing import Annotated, TypeAlias

import typer

import pokernight.games
from pokernight.errors import PokerError, quoted
from pokernight.rules.game import Game

GAME_HELP = "A name from `pokernight games`, or a .toml file."

GameArgument: TypeAlias = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
Json: TypeAlias = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Settings: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set a game's option, as in --set jokers=2."),
]


def game_with(name: str, settings: list[str] | None) -> Game:
    options = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise PokerError(f"--set takes KEY=VALUE, as in jokers=2, not {quoted(setting)}")
        options[key.strip().replace("-", "_")] = value.strip()
    return pokernight.games.game(name, **options)
