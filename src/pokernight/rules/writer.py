"""A game as the data of a game file, whole, so that it reads back without any other file."""

from typing import Any

import msgspec

from pokernight.rules.game import Game


def game_data(game: Game) -> dict[str, Any]:
    """What `read_game` turns back into this game. A game's name is its file's, so is left out."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(game))
    del data["name"]
    options = data.pop("options")
    data["options"] = {
        option["name"]: {variant.pop("name"): variant for variant in option["variants"]}
        for option in options
    }
    return data | {option.name: option.chosen.name for option in game.options}
