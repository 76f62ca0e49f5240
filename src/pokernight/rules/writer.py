"""A game as the data of a game file, whole, so that it reads back without any other file."""

import json
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from pokernight.rules.game import Game, Share
from pokernight.rules.steps import Bet, Step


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


def step_data(step: Step) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(step)
    return data


def game_toml(game: Game) -> str:
    """A game's file as a person would write it: only what is unusual, options as chosen."""
    usual = game_data(Game(name="", title="", usual_steps=()))
    data = game_data(replace(game, usual_steps=(), options=()))
    lines = [
        f"{key} = {_toml(value)}"
        for key, value in data.items()
        if value != usual[key] and key != "showdown"
    ]
    if game.showdown != (Share(),):
        shares = (
            _unusual(share, Share(ranking=share.ranking), "ranking") for share in game.showdown
        )
        lines.append(f"showdown = [{', '.join(shares)}]")
    rows = [""]
    for step in game.steps:
        kind = fields(step)[0]
        rows[-1] += f" {_unusual(step, type(step)(getattr(step, kind.name)), kind.encode_name)},"
        rows += [""] * isinstance(step, Bet)  # a line runs to the end of a betting round
    return "\n".join([*lines, "steps = [", *(f" {row}" for row in rows if row), "]", ""])


def _unusual(value: object, usual: object, always: str) -> str:
    ours, theirs = msgspec.to_builtins(value), msgspec.to_builtins(usual)
    pairs = (
        f"{key} = {_toml(ours[key])}" for key in ours if key == always or ours[key] != theirs[key]
    )
    return f"{{ {', '.join(pairs)} }}"


def _toml(value: object) -> str:
    """For printable text, numbers, truth and lists of those, JSON is TOML."""
    return json.dumps(value, ensure_ascii=False)
