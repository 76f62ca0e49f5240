"""`solve`, which checks its arguments and makes a spot and a tree of them."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from pokernight.cards import UNKNOWN, Cards, CardsLike, without
from pokernight.engine.bet_sizes import ALL_IN, HALF_POT, POT, BetSize
from pokernight.engine.view import View
from pokernight.errors import PokerError, several, whole
from pokernight.evaluate import usual_setup
from pokernight.games import DEFAULT_GAME, GameLike, as_game
from pokernight.rules.stakes import Stakes, stakes_for
from pokernight.solver.betting_tree import BetMenu, SizesLike, sizes_of
from pokernight.solver.cfr import Effort, ProgressCallback, within
from pokernight.solver.holdings import RangeLike
from pokernight.solver.solution import Solution, solved
from pokernight.solver.spot_setup import at_a_round, from_the_deal, in_view
from pokernight.solver.tree_config import (
    FEWEST_SAMPLES,
    MOST_RUNOUTS,
    MOST_SAMPLES,
    Outline,
    configured,
)

USUAL_TARGET = 0.005
USUAL_BETS: tuple[BetSize, ...] = (HALF_POT, POT)
USUAL_RAISES: tuple[BetSize, ...] = (ALL_IN,)


@runtime_checkable
class HasView(Protocol):
    """Such as a `Decision` of a record."""

    @property
    def view(self) -> View: ...


def solve(
    spot: View | HasView | Iterable[RangeLike] | None = None,
    ranges: Iterable[RangeLike] | None = None,
    *,
    board: CardsLike = "",
    pot: int | None = None,
    stack: int | None = None,
    game: GameLike = DEFAULT_GAME,
    bets: SizesLike = USUAL_BETS,
    raises: SizesLike = USUAL_RAISES,
    target: float = USUAL_TARGET,
    threads: int | None = None,
    up: Iterable[CardsLike] | None = None,
    dead: CardsLike = "",
    players: int | None = None,
    stakes: Stakes | None = None,
    round: int | None = None,
    button: int | None = None,
    samples: int | None = None,
    runouts: int | None = None,
    seed: int = 0,
    iterations: int | None = None,
    memory: int | None = None,
    progress: ProgressCallback | None = None,
) -> Solution:
    """Solve a spot of two players: `solve(["QQ+,AK", "22+"], board="Ks7h2d", pot=200, stack=900)`.

    The first range acts first, and `stack` is what each has behind. With no pot, the hand is solved
    from the deal. Given a `View` or a record's `Decision`, and then the ranges, it starts there.

    A size in `bets` or `raises` is a part of the pot (for a raise, of the pot after calling) or
    `"all-in"`. It stops when the exploitability is under `target` of the pot, after `iterations`,
    or at Ctrl-C. `progress` is told the memory needed before the start, and then each iteration.
    """
    view = spot.view if isinstance(spot, HasView) else spot
    held: tuple[Cards, Cards] = (), ()
    if isinstance(view, View):
        others = pot, stack, up, players, stakes, round, button
        other_game = game != DEFAULT_GAME and as_game(game) != view.game
        if board or dead or other_game or any(given is not None for given in others):
            raise PokerError("a view has its own cards and chips: give only the ranges and sizes")
        start = in_view(view)
        if view.seat in start.seats and UNKNOWN not in view.cards:
            own = tuple(without(view.cards, view.me.up))
            held = (own, ()) if view.seat == start.seats[0] else ((), own)
    elif callable(view):
        raise PokerError("give a view of the hand, such as hand.view()")
    else:
        if view is not None and ranges is not None:
            raise PokerError("give the two ranges in one list, such as ['QQ+,AKs', '22+']")
        ranges = ranges if view is None else view
        from_deal = pot is None
        setup = usual_setup(game, 2 if from_deal and players is None else players)
        if pot is not None:
            start = at_a_round(
                setup,
                stakes_for(setup.game, stakes),
                pot,
                stack,
                board=board,
                up=up,
                dead=dead,
                number=round,
                button=button,
            )
        elif board or any(given is not None for given in (up, round, button)):
            raise PokerError("give the pot and the stack of the spot, as in pot=200, stack=1000")
        else:
            start = from_the_deal(setup, stakes_for(setup.game, stakes), stack, dead)
    both = several(("random",) * 2 if ranges is None else ranges, "ranges", "['QQ+,AKs', '22+']")
    if len(both) != 2:
        raise PokerError(f"the solver is for two players, so it takes two ranges, not {len(both)}")
    effort = Effort.checked(target, iterations, threads, memory, progress)
    menu = BetMenu(sizes_of(bets, "bets"), sizes_of(raises, "raises"))
    samples = None if samples is None else within(samples, "samples", FEWEST_SAMPLES, MOST_SAMPLES)
    runouts = None if runouts is None else within(runouts, "runouts", 1, MOST_RUNOUTS)
    config = configured(Outline(start, menu), both, samples, runouts, whole(seed, "a seed"), held)
    return solved(config, effort)
