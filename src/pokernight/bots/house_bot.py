"""The built-in bot, which plays any game, and the default action for an absent player."""

from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from pokernight.bots import stay_or_go, tastes, warm_up
from pokernight.bots.profile import LEVELS, STYLES
from pokernight.bots.rough_play import rough
from pokernight.cards import UNKNOWN
from pokernight.engine.actions import NO, YES, Action, Call, Check, Choose, Fold
from pokernight.engine.deck import seeded
from pokernight.engine.view import View
from pokernight.errors import PokerError, unknown, whole
from pokernight.rules.game import Game

if TYPE_CHECKING:
    from pokernight.bots.strategy.betting import Policies
    from pokernight.bots.strategy.player import Strategy
    from pokernight.odds.masks import Masks

_STYLES_BY_NAME = {
    "Ada": "tight", "Bruno": "aggressive", "Cleo": "hard to bluff", "Dario": "wild",
    **dict.fromkeys(("Edie", "Finn", "Gia", "Hugo", "Iris", "Jude"), "balanced"),
}  # fmt: skip


class HouseBot:
    """It solves each betting round for its whole range, and leans against players' habits.

    Unless it `waits` for a game's kernels to compile, it plays roughly until they have.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        level: str = "normal",
        style: str = "balanced",
        waits: bool = True,
    ) -> None:
        for kind, name, known in (("level", level, LEVELS), ("style", style, STYLES)):
            if not isinstance(name, str) or name not in known:
                raise unknown(f"{kind} called", name, known)
        self._rng = Random() if seed is None else seeded(seed)
        self.level, self.style, self._waits = level, style, waits
        #: Its share of the pot, as it saw it at its latest bet, call, check or fold.
        self.confidence = 0.5

    def __call__(self, view: View) -> Action:
        mix = self.policy(view)
        return self._rng.choices([*mix], [*mix.values()])[0]

    def policy(self, view: View) -> dict[Action, float]:
        """The actions that it would take here, and how often."""
        _check(view)
        if view.legal is None:
            raise PokerError("this view's seat has no decision to make")
        if view.question and view.question != "pay":
            return self._answers(view)
        if not self._can_think(view.game):
            return {rough(view, view.legal, self._rng): 1.0}
        mix = self._strategy.policy(view, view.legal)
        self.confidence = self._strategy.equity
        return mix

    def _answers(self, view: View) -> dict[Action, float]:
        """A second run costs nothing, except that a bounty must then be won in both."""
        straddle = view.question == "straddle"
        yes = tastes.straddles(self.style) if straddle else float(not view.bounty)
        return {answer: often for answer, often in ((NO, 1.0 - yes), (YES, yes)) if often}

    def _policies(self, view: View, hidden: "Masks") -> "Policies":
        """How it would bet here with each of these hidden cards. The attackers need it."""
        self._can_think(view.game)
        return self._strategy.policies(view, hidden)

    def hand_over(self, view: View) -> None:
        """Learn from the rest of a finished hand, and from any cards that were shown."""
        _check(view)
        if self._can_think(view.game):
            self._strategy.hand_over(view)

    def memory(self, name: str) -> bytes | None:
        """What it has learnt of the player of this name, for `recall`; None if nothing."""
        known = self._strategy.opponents.get(name)
        return bytes(known) if known else None

    def recall(self, name: str, data: bytes) -> None:
        """Take a `memory` as what it knows of this player. Data that it can't read is ignored."""
        self._strategy.recall(name, data)

    def forget(self, name: str) -> None:
        """Drop all that it has learnt of the player of this name."""
        self._strategy.opponents.pop(name, None)

    def equity(self, view: View) -> float:
        """Its average part of the pot, if the live rivals' hidden cards were random."""
        _check(view)
        return self._strategy.raw_equity(view)

    def name_game(self, choices: tuple[Game, ...]) -> Game:
        """The dealer's choice. It plays them all about as well, so it picks by its taste."""
        return tastes.pick_game(self.style, choices, self._rng)

    def name_wild(self, choices: tuple[int, ...]) -> int | None:
        """The dealer's wild rank. No card has been seen, so this too is a matter of taste."""
        return tastes.pick_wild(self.style, choices, self._rng) if choices else None

    def _can_think(self, game: Game) -> bool:
        return warm_up.wait_for(game) if self._waits else warm_up.is_ready(game)

    @cached_property
    def _strategy(self) -> "Strategy":
        from pokernight.bots.strategy.player import Strategy

        return Strategy(self._rng.getrandbits(64), LEVELS[self.level], STYLES[self.style])


def house_bots(
    count: int, seed: int | None = None, *, level: str = "normal", waits: bool = True
) -> dict[str, HouseBot]:
    """Up to ten bots by name. The first four have styles of their own."""
    if whole(count, "the number of bots") > len(_STYLES_BY_NAME):
        raise PokerError(f"the house has {len(_STYLES_BY_NAME)} bots, not {count}")
    # From text, so that the bots' luck is unrelated to that of a deck with the same seed.
    seeds = Random(None if seed is None else f"bots {whole(seed, 'a seed')}")
    return {
        name: HouseBot(seeds.getrandbits(64), level=level, style=style, waits=waits)
        for name, style in list(_STYLES_BY_NAME.items())[:count]
    }


def _check(view: View) -> None:
    if not isinstance(view, View) or view.seat is None or UNKNOWN in view.cards + view.shared:
        raise PokerError("a bot needs a seat's view, with its cards known: hand.view(seat)")


def stand_in(view: View, *, waits: bool = True) -> Action:
    """Check, fold or say no. A choice that costs no chips is made as well as a bot can make it."""
    if view.legal and view.legal.question:
        return NO
    if view.legal and stay_or_go.asks_in_or_out(view):
        return stay_or_go.answer(view, stays=not stay_or_go.at_risk(view))
    if view.legal and view.legal.price:  # for each card of a draw
        return Choose()
    if view.legal is None or view.legal.to_call is None:
        return HouseBot(0, waits=waits)(view)  # seeded, so that a seeded run repeats
    if view.legal.bring_in:  # it is owed anyway
        return Call()
    return Fold() if view.legal.to_call else Check()
