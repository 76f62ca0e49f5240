"""Getting a game's kernels ready on a thread, so that a bot need not keep people waiting."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from pokernight.rules.game import Game

_MOST_REMEMBERED = 500

_log = logging.getLogger(__name__)
_lock = threading.Lock()
_thread = ThreadPoolExecutor(1, "bots")
_ready: dict[Game, bool] = {}


def is_ready(game: Game) -> bool:
    """If it isn't, work on it begins."""
    with _lock:
        if game not in _ready:
            if len(_ready) >= _MOST_REMEMBERED:
                _ready.clear()
            _ready[game] = False
            _thread.submit(_prepare, game)
        return _ready[game]


@lru_cache(maxsize=_MOST_REMEMBERED)
def wait_for(game: Game) -> bool:
    from pokernight.bots.mind.mind import prepare

    prepare(game)
    return True


def _prepare(game: Game) -> None:
    try:
        _ready[game] = wait_for(game)
    except Exception:
        _log.exception("the bots can't compile %s, so will play it roughly", game)
