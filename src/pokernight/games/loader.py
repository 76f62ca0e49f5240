"""Reading a game's file: a built-in one, or anyone's own."""

import tomllib
from pathlib import Path

from pokernight.errors import PokerError, unknown
from pokernight.files import read_text
from pokernight.rules.game import Game
from pokernight.rules.reader import read_game

MOST_BYTES = 64_000

_FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.toml"))


def built_in(name: str) -> Game:
    spelling = "-".join(name.lower().replace("'", "").replace("_", " ").split())
    if spelling not in names():
        raise unknown("game", name, names())
    return from_file(str(_FOLDER / f"{spelling}.toml"))


def from_file(file: str) -> Game:
    path = Path(file)
    try:
        data = tomllib.loads(read_text(path, MOST_BYTES))
        parent = built_in(str(data.pop("extends"))) if "extends" in data else None
        return read_game(path.stem, data, parent)
    except tomllib.TOMLDecodeError as error:
        raise PokerError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise PokerError(f"{path}: its lists are nested too deeply") from None
    except ValueError as error:
        raise PokerError(f"{path}: {error}") from None
