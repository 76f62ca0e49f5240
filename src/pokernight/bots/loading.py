"""A bot by its name, or from someone's own file."""

from collections.abc import Callable

from pokernight.bots.house import LEVELS, HouseBot
from pokernight.bots.sparring import SPARRING
from pokernight.engine.actions import Action
from pokernight.engine.view import View
from pokernight.errors import unknown


def named(name: str, seed: int | None = None) -> Callable[[View], Action]:
    """A new bot: a level of the house's, or a sparring partner."""
    if name in LEVELS:
        return HouseBot(seed, level=name)
    if name in SPARRING:
        return SPARRING[name](seed)
    raise unknown("bot called", name, [*LEVELS, *SPARRING])
