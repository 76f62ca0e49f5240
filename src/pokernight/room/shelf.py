"""The games that a room can deal: the built-in ones, and the host's own.

A page names them only by these keys, so it can never name a file on the host.
"""

from functools import lru_cache

from pokernight import games
from pokernight.errors import PokerError, unknown
from pokernight.games.loader import from_text
from pokernight.room import limits
from pokernight.room.store import Store
from pokernight.rules.game import Game
from pokernight.rules.mix import Mix
from pokernight.rules.writer import game_toml

_HOUSE = "house-"
_read = lru_cache(maxsize=2 * limits.HOUSE_GAMES)(from_text)


class Shelf:
    def __init__(self, store: Store) -> None:
        self._store = store

    def house_games(self) -> dict[str, Game]:
        files = {f"{_HOUSE}{id_}": file for id_, file in self._store.house_games().items()}
        return {name: _read(name, file) for name, file in files.items()}

    def games(self) -> dict[str, Game]:
        """The headliners, the host's own, and then the rest by title."""
        listed = games.as_listed(map(games.game, games.game_names()))
        headliners = {name: games.game(name) for name in games.HEADLINE_GAMES}
        return headliners | self.house_games() | {game.name: game for game in listed}

    def mixes(self) -> dict[str, Mix]:
        return {name: games.mix(name) for name in games.mix_names()}

    def game(self, name: str) -> Game:
        known = self.games()
        if name not in known:
            raise unknown("game", name, known)
        return known[name]

    def game_or_mix(self, name: str) -> Game | Mix:
        return games.mix(name) if name in games.mix_names() else self.game(name)

    def save(self, game: Game, over: str = "") -> str:
        """Keep a house game, in place of the one called `over` if any, and return its name."""
        known = self.house_games()
        if over not in known and len(known) >= limits.HOUSE_GAMES:
            raise PokerError(f"a room keeps {limits.HOUSE_GAMES} house games: delete one first")
        id_ = int(over.removeprefix(_HOUSE)) if over in known else None
        return f"{_HOUSE}{self._store.save_house_game(id_, game_toml(game))}"

    def delete(self, name: str) -> None:
        """Tables that play it have their own copy, and go on."""
        if name in self.house_games():
            self._store.delete_house_game(int(name.removeprefix(_HOUSE)))
