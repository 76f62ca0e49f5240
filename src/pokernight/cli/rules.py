"""`pokernight rules`."""

from typing import Annotated

from pokernight.cli.options import GameArgument, Json, Settings, game_with, number_option
from pokernight.cli.screen import Screen, print_json
from pokernight.games import is_mix, mix
from pokernight.rules.brief import in_three_lines
from pokernight.rules.english import rules_in_english
from pokernight.rules.game import Game
from pokernight.rules.mix import Mix
from pokernight.rules.reader import OPTIONS


def rules(
    name: GameArgument,
    players: Annotated[
        int | None, number_option("Players dealt in, which sets a stripped deck.")
    ] = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Explain how a game is played."""
    if is_mix(name):
        _show_mix(mix(name), as_json)
        return
    game = game_with(name, settings)
    sections = rules_in_english(game, players)
    options = {key: getattr(game, key) for key in OPTIONS}
    options |= {option.name: option.chosen.name for option in game.options}
    if as_json:
        about = {"name": game.name, "title": game.title, "summary": game.summary}
        print_json({**about, "rules": sections, "options": options})
        return
    shown = (f"{key}={'none' if value in ('', None) else value}" for key, value in options.items())
    show_rules(Screen(), game, sections | {"Options, for --set": ["  ".join(shown)]})


def _show_mix(found: Mix, as_json: bool) -> None:
    sections = {game.title: in_three_lines(game, game.usual_players) for game in found.games}
    if as_json:
        print_json({"title": found.title, "summary": found.summary, "rules": sections})
    else:
        show_rules(Screen(), found, sections)


def show_rules(screen: Screen, game: Game | Mix, sections: dict[str, list[str]]) -> None:
    screen.say(game.title, "bold")
    if game.summary:
        screen.say(game.summary)
    for heading, lines in sections.items():
        screen.say()
        screen.say(heading, "bold")
        for line in lines:
            screen.say(line, indent=2)
