"""`pokernight games`."""

from pokernight.cli.options import Json
from pokernight.cli.screen import Screen, print_json
from pokernight.games import as_game, game_names
from pokernight.rules.reader import OPTIONS


def games(as_json: Json = False) -> None:
    """List the games."""
    found = [as_game(name) for name in game_names()]
    if as_json:
        print_json(
            [
                {
                    "name": game.name,
                    "title": game.title,
                    "summary": game.summary,
                    "min_players": 2,
                    "max_players": game.max_players,
                    "limit": game.limit,
                    "options": [*OPTIONS, *(option.name for option in game.options)],
                }
                for game in found
            ]
        )
        return
    screen = Screen()
    grid = screen.columns([[game.name, f"2-{game.max_players}", game.summary] for game in found])
    grid.columns[0].no_wrap = grid.columns[1].no_wrap = True
    grid.columns[0].style = "bold"
    screen.show(grid)
    screen.say()
    screen.say("`pokernight rules GAME` explains one, and `pokernight play GAME` deals it.", "dim")
