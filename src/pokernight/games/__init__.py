"""The built-in games, one file each, and anyone's own.

The loader and its TOML parser are imported on first use, to keep `import pokernight` quick.
"""

import os
from functools import cache
from typing import Any, TypeAlias

from pokernight.errors import PokerError, quoted
from pokernight.rules.game import Game

GameLike: TypeAlias = Game | str | os.PathLike[str]

DEFAULT_GAME = "holdem"
HEADLINE_GAME = "poker-night"
HEADLINE_GAMES = (HEADLINE_GAME, "anaconda", "telesina")


def game(name: GameLike, /, **options: Any) -> Game:
    """A game by its name or from a `.toml` file, with options: `game("anaconda", jokers=2)`."""
    from pokernight.rules.reader import with_options

    found = as_game(name)
    return with_options(found, options) if options else found


def game_names() -> list[str]:
    """The names of the built-in games."""
    from pokernight.games import loader

    return loader.names()


def as_game(name: GameLike) -> Game:
    if isinstance(name, Game):
        return name
    if isinstance(name, str) and not name.lower().endswith(".toml"):
        return _built_in(name)
    if not isinstance(name, (str, os.PathLike)):
        raise PokerError(f"a game is given by its name or its file, not {quoted(name)}")
    from pokernight.games import loader

    return loader.from_file(os.fspath(name))


@cache
def _built_in(name: str) -> Game:
    from pokernight.games import loader

    return loader.built_in(name)
