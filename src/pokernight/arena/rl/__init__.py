"""Any game as a PettingZoo environment, for reinforcement learning. It needs the `rl` extra."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from pokernight.arena.sessions import USUAL_STACK
from pokernight.errors import PokerError
from pokernight.games import DEFAULT_GAME, GameLike
from pokernight.rules.game import Limit

if TYPE_CHECKING:
    from pokernight.arena.rl.environment import PokerEnv

__all__ = ["env"]


def env(
    game: GameLike = DEFAULT_GAME,
    players: int = 2,
    *,
    stack: int = USUAL_STACK,
    limit: Limit | None = None,
    render_mode: str | None = None,
) -> "PokerEnv":
    """An AEC environment whose episode is one hand. `stack` and the rewards are in big blinds."""
    if not (find_spec("pettingzoo") and find_spec("gymnasium")):
        raise PokerError("the environment needs PettingZoo: install pokernight with its `rl` extra")
    from pokernight.arena.rl.environment import PokerEnv

    return PokerEnv(game, players, stack, limit, render_mode)
