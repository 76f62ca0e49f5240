"""One bot's thinking: its reading of the hand in play, and what it knows of each player."""

import numpy as np

from pokernight.bots.profile import Level, Style
from pokernight.bots.strategy import betting, card_choices, push_fold
from pokernight.bots.strategy.hand_reading import Bookmark, Reading
from pokernight.bots.strategy.opponent_model import Habits
from pokernight.bots.strategy.raw_equity import Glance
from pokernight.bots.strategy.starting_hands import is_charted
from pokernight.engine.actions import Action, Choose, Declare, Legal
from pokernight.engine.view import View
from pokernight.odds.trials import Dealer, Scoring
from pokernight.rules.game import Game
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Expose

_PLAYERS_REMEMBERED = 200
_DEALS_AT_A_GLANCE = 1024


class Mind:
    def __init__(self, seed: int, level: Level, style: Style) -> None:
        self._dealer = Dealer(np.random.default_rng(seed))
        self._level, self._style = level, style.plus(level.leaks)
        self._habits: dict[str, Habits] = {}
        self._reading: Reading | None = None
        self._bookmark: Bookmark | None = None
        self.equity = 0.5

    def policy(self, view: View, legal: Legal) -> dict[Action, float]:
        level = self._level
        if legal.to_call is not None:
            mix, self.equity = betting.policy(view, legal, self._read(view), level, self._style)
            return mix
        if legal.declare:
            worth = card_choices.declarations(self._read(view).picture, view, level.deals)
            return {Declare(legal.declare[worth.index(max(worth))]): 1.0}
        if isinstance(view.step, Expose) and legal.choose_from:
            ahead = self.glance(view) > 1 / sum(not seat.folded for seat in view.seats)
            whim = self._dealer.rng.random()
            cards = card_choices.expose(view, legal.choose_from, view.step.count, ahead, whim)
        elif level.chooses_by_reading:
            cards = card_choices.throw_against_the_table(
                self._read(view).picture, view, level.deals
            )
        else:
            cards = Glance(view, self._dealer).throw(level.deals // 4)
        return {Choose(cards): 1.0}

    def glance(self, view: View) -> float:
        """Its equity against random hidden cards."""
        return Glance(view, self._dealer).equity(_DEALS_AT_A_GLANCE)

    def hand_over(self, view: View) -> None:
        if self._level.learning:
            self._read(view)  # and the bookmark is kept, so that nothing is learnt from twice

    def __getstate__(self) -> dict[str, object]:
        """A copy keeps the habits, and reads the hand afresh: a reading holds machine code."""
        return vars(self) | {"_reading": None}

    def _read(self, view: View) -> Reading:
        reading = self._reading
        if reading is None or not reading.can_go_on_to(view):
            mark = self._bookmark
            learnt = len(mark.told) if mark and mark.is_in(view) else 0
            reading = Reading(view, self._habits_of, self._level, self._dealer, learnt)
        self._reading = None  # so that a reading cut short is never built on
        reading.go_on_to(view)
        self._reading, self._bookmark = reading, reading.bookmark
        return reading

    def _habits_of(self, name: str) -> Habits:
        self._habits[name] = self._habits.pop(name) if name in self._habits else Habits()
        if len(self._habits) > _PLAYERS_REMEMBERED:
            del self._habits[next(iter(self._habits))]
        return self._habits[name]


def prepare(game: Game) -> None:
    """Compile and work out all that play in this game will need."""
    Scoring(setup_for(game, game.max_players), ())
    Dealer(np.random.default_rng(0)).deal(np.ones(16, np.uint64), 1)
    if is_charted(game):
        push_fold.equilibrium(10.0)
