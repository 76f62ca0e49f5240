"""The bots in a contest, each as a way to make a fresh one in any process."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import TypeAlias

from msgspec import Struct

from pokernight.bots import Bot
from pokernight.bots.loader import BotFile, as_bot, failure, in_a_file, named
from pokernight.errors import PokerError, quoted

BotLike: TypeAlias = str | Bot | type


class Entrant(Struct, frozen=True):
    """`make` takes a seed. `own` is for somebody's own bot, as opposed to one of the house's."""

    label: str
    make: Callable[[int], Bot]
    own: bool


def entrant(bot: BotLike) -> Entrant:
    if isinstance(bot, str):
        own = in_a_file(bot)
        found = Entrant(bot, BotFile.read(bot).load if own else partial(named, bot), own)
    elif callable(bot):
        label = getattr(bot, "__name__", type(bot).__name__)
        found = Entrant(label, partial(_copy, bot, label), own=True)
    else:
        raise PokerError(f"a bot is a name, a function or a class, not {quoted(bot)}")
    found.make(0)  # so that a mistake is refused before any worker starts
    return found


def _copy(bot: object, label: str, seed: int) -> Bot:
    try:
        twin = deepcopy(bot)
    except Exception as error:
        raise PokerError(
            f"each session needs a copy of {label}, which failed with {failure(error)}: "
            "give its class instead"
        ) from error
    return as_bot(twin, label, seed)
