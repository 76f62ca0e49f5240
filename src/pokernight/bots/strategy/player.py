"""One bot's strategy: it reads the hand, remembers its opponents, and picks a play."""

import numpy as np

from pokernight.bots.profile import Level, Style
from pokernight.bots.strategy import betting, card_choices, push_fold
from pokernight.bots.strategy.hand_reading import HandReader, ReadPosition
from pokernight.bots.strategy.opponent_model import OpponentModel
from pokernight.bots.strategy.ranges import mask_from
from pokernight.bots.strategy.rollout import Rollout
from pokernight.bots.strategy.starting_hands import is_charted
from pokernight.cards import Cards, without
from pokernight.engine.actions import Action, Choose, Declare, Legal
from pokernight.engine.view import View
from pokernight.odds.array_scoring import MaskDealer, Scoring
from pokernight.rules.game import Game
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Expose

_PLAYERS_REMEMBERED = 200
_RAW_EQUITY_DEALS = 1024


class Strategy:
    def __init__(self, seed: int, level: Level, style: Style) -> None:
        self._dealer = MaskDealer(np.random.default_rng(seed))
        self._level, self._style = level, style.plus(level.leaks)
        self.opponents: dict[str, OpponentModel] = {}
        self._reading: HandReader | None = None
        self._position: ReadPosition | None = None
        self.equity = 0.5

    def policy(self, view: View, legal: Legal) -> dict[Action, float]:
        level = self._level
        if legal.to_call is not None:
            mix, self.equity = betting.policy(view, legal, self._read(view), level, self._style)
            return mix
        if legal.declare:
            worth = card_choices.declarations(self._read(view).ranges, view, level.deals)
            return {Declare(legal.declare[worth.index(max(worth))]): 1.0}
        if isinstance(view.step, Expose) and legal.choose_from:
            ahead = self.raw_equity(view) > 1 / sum(not seat.folded for seat in view.seats)
            whim = self._dealer.rng.random()
            cards = card_choices.expose(view, legal.choose_from, view.step.count, ahead, whim)
        elif level.chooses_by_reading:
            cards = card_choices.throw_against_the_table(self._read(view).ranges, view, level.deals)
        else:
            cards = RawEquity(view, self._dealer).throw(level.deals // 4)
        return {Choose(cards): 1.0}

    def raw_equity(self, view: View) -> float:
        """Its equity against random hidden cards."""
        return RawEquity(view, self._dealer).equity(_RAW_EQUITY_DEALS)

    def hand_over(self, view: View) -> None:
        if self._level.learning:
            self._read(view)  # and the bookmark is kept, so that nothing is learnt from twice

    def __getstate__(self) -> dict[str, object]:
        """A copy keeps the habits, and reads the hand afresh: a reading holds machine code."""
        return vars(self) | {"_reading": None}

    def _read(self, view: View) -> HandReader:
        reading = self._reading
        if reading is None or not reading.can_go_on_to(view):
            mark = self._position
            learnt = len(mark.told) if mark and mark.is_in(view) else 0
            reading = HandReader(view, self._habits_of, self._level, self._dealer, learnt)
        self._reading = None  # so that a reading cut short is never built on
        reading.go_on_to(view)
        self._reading, self._position = reading, reading.position
        return reading

    def _habits_of(self, name: str) -> OpponentModel:
        self.opponents[name] = (
            self.opponents.pop(name) if name in self.opponents else OpponentModel()
        )
        if len(self.opponents) > _PLAYERS_REMEMBERED:
            del self.opponents[next(iter(self.opponents))]
        return self.opponents[name]


def prepare(game: Game) -> None:
    """Compile and work out all that play in this game will need."""
    Scoring(setup_for(game, game.max_players), ())
    MaskDealer(np.random.default_rng(0)).deal(np.ones(16, np.uint64), 1)
    if is_charted(game):
        push_fold.equilibrium(10.0)


class RawEquity:
    """A hand's equity against random cards, ignoring all that the rivals have done."""

    def __init__(self, view: View, dealer: MaskDealer) -> None:
        self._view, self._dealer = view, dealer
        self._setup = setup_for(view.game, len(view.seats))
        self._deck = mask_from(self._setup.deck)
        self._board = [self._take((card,)) for card in view.board]
        self._up = [self._take(seat.up) for seat in view.seats]
        self._hidden = self._take(tuple(without(view.cards, view.me.up)))
        self._rivals = [at for at, s in enumerate(view.seats) if at != view.seat and not s.folded]

    def equity(self, deals: int) -> float:
        """Against the live rivals holding random hidden cards, with no more passes or draws."""
        view, rollout = self._view, self._rollout(self._view.step_number).as_it_stands()
        deals = rollout.affordable(deals, 256)
        boards, decks = rollout.boards(np.full(deals, self._deck, np.uint64))
        hidden = np.full(deals, self._hidden, np.uint64)
        keys = [
            rollout.finish(hidden, self._up[view.my_seat], self._hidden.bit_count(), boards, decks)
        ]
        for rival in self._rivals:
            size = view.seats[rival].hidden
            cards = self._dealer.deal(decks, size)[-1]
            keys.append(rollout.finish(cards, self._up[rival], size, boards, decks))
            decks = np.where(
                np.bitwise_count(decks) > 2 * size + rollout.growth, decks ^ cards, decks
            )
        best = np.max(keys, axis=0)
        parts = (keys[0] == best) / (keys == best).sum(axis=0)
        return float(((parts * (best > 0)).sum(axis=0) / (best > 0).sum(axis=0)).mean())

    def throw(self, deals: int) -> Cards:
        view, rollout = self._view, self._rollout(self._view.step_number - 1)
        endings = rollout.against_anyone(self._deck, len(view.cards), rollout.affordable(deals))
        return card_choices.throw(
            rollout, self._hidden, self._up[view.my_seat], endings, len(self._rivals)
        )

    def _rollout(self, step: int) -> Rollout:
        return Rollout(self._setup, step, self._board, self._view.wild, self._deck, self._dealer)

    def _take(self, cards: Cards) -> int:
        mask = mask_from(cards, within=self._deck)
        self._deck &= ~mask
        return mask
