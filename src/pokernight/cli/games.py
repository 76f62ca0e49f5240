"""`pokernight games`."""

from pokernight.cli.options import Json
from pokernight.cli.output import Screen, print_json
from pokernight.games import as_game, game_names, mix, mix_names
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
    for game in found:
        screen.say(f"{game.name}: {game.title}, for 2 to {game.max_players}", "bold")
        screen.say(game.summary, indent=2)
    for name in mix_names():
        screen.say(f"{name}: {mix(name)}, a mix for `play`", "bold")
        screen.say(mix(name).summary, indent=2)
    screen.say()
    screen.say("`pokernight rules GAME` explains one, and `pokernight play GAME` deals it.", "dim")
