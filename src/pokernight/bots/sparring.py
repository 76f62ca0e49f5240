"""Simple players to measure others against."""

from collections.abc import Callable

from pokernight.bots.house import HouseBot
from pokernight.engine.actions import Action, Call
from pokernight.engine.view import View


def _caller(seed: int | None) -> Callable[[View], Action]:
    chooser = HouseBot(seed)
    return lambda view: Call() if view.legal and view.legal.to_call is not None else chooser(view)


#: Each makes a bot from a seed.
SPARRING: dict[str, Callable[[int | None], Callable[[View], Action]]] = {"caller": _caller}
