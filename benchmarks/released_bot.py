"""A built-in bot of another release, as a command for the arena.

Run it with the Python in which that release is installed:

    pokernight arena expert "cmd:old/bin/python benchmarks/released_bot.py expert"
"""

import json
import os
import sys
from typing import Any

import msgspec
from msgspec.structs import fields

import pokernight as pn
from pokernight.bots import named
from pokernight.rules.reader import read_game


def converted(data: Any, kind: Any) -> Any:
    def plain(kind: type, value: Any) -> object:
        return range(value[0], value[-1] + 1) if kind is range else pn.Card(value)

    return msgspec.convert(data, kind, dec_hook=plain)


def view_of(data: dict[str, Any]) -> pn.View:
    """Fields that the release doesn't know are left out."""
    known = {field.encode_name for field in fields(pn.Game)}
    rules = data["game"]["rules"]
    rules = {key: rules[key] for key in rules if key in known or key in rules["options"]}
    events = tuple(converted(e, getattr(pn.events, e["type"])) for e in data["events"])
    made = {"game": read_game(data["game"]["name"], rules), "events": events}
    rest = {f.name: converted(data[f.name], f.type) for f in fields(pn.View) if f.name not in made}
    return pn.View(**made, **rest)


if __name__ == "__main__":
    bot = named(sys.argv[1], int(os.environ["POKERNIGHT_SEED"]))
    for told in map(json.loads, sys.stdin):
        if told["type"] == "act":
            print(json.dumps({"action": str(bot(view_of(told["view"])))}), flush=True)
        elif hasattr(bot, "hand_over"):
            bot.hand_over(view_of(told["view"]))
