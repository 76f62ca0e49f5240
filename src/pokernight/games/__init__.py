"""The built-in games, one file each, and the loader for these and for anyone's own."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from pokernight.errors import PokerError, quoted, unknown
from pokernight.files import read_text
from pokernight.rules.game import Game
from pokernight.rules.reader import read_game, with_options

GameLike: TypeAlias = Game | str | os.PathLike[str]

DEFAULT_GAME = "holdem"
HEADLINE_GAME = "poker-night"
MOST_BYTES = 64_000

_FOLDER = Path(__file__).parent
_SUFFIX = ".toml"


def game(name: GameLike, /, **options: Any) -> Game:
    """A game by its name or from a `.toml` file, with options: `game("anaconda", jokers=2)`."""
    found = as_game(name)
    return with_options(found, options) if options else found


def game_names() -> list[str]:
    """The names of the built-in games."""
    return sorted(file.stem for file in _FOLDER.glob(f"*{_SUFFIX}"))


def as_game(name: GameLike) -> Game:
    if isinstance(name, Game):
        return name
    if isinstance(name, str) and not name.lower().endswith(_SUFFIX):
        return _built_in(name)
    if isinstance(name, (str, os.PathLike)):
        return _read(Path(name))
    raise PokerError(f"a game is given by its name or its file, not {quoted(name)}")


@cache
def _built_in(name: str) -> Game:
    spelling = "-".join(name.lower().replace("'", "").replace("_", " ").split())
    if spelling not in game_names():
        raise unknown("game", name, game_names())
    return _read(_FOLDER / f"{spelling}{_SUFFIX}")


def _read(path: Path) -> Game:
    try:
        data = tomllib.loads(read_text(path, MOST_BYTES))
        parent = _built_in(str(data.pop("extends"))) if "extends" in data else None
        return read_game(path.stem, data, parent)
    except tomllib.TOMLDecodeError as error:
        raise PokerError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise PokerError(f"{path}: its lists are nested too deeply") from None
    except ValueError as error:
        raise PokerError(f"{path}: {error}") from None
