"""One bot's strategy: it reads the hand, remembers its opponents, and picks a play."""

from random import Random

import numpy as np

from pokernight.bots import stay_or_go
from pokernight.bots.profile import Level, Style
from pokernight.bots.strategy import betting, card_choices, in_or_out, playouts
from pokernight.bots.strategy.hand_reading import Effort, Reading, read, start_of, told_in
from pokernight.bots.strategy.no_peek import NoPeek
from pokernight.bots.strategy.opponent_model import OpponentModel
from pokernight.bots.strategy.ranges import SeatRanges, hidden_cards, mask_from
from pokernight.bots.strategy.raw_equity import RawEquity
from pokernight.cards import UNKNOWN
from pokernight.engine import events
from pokernight.engine.actions import Action, Choose, Declare, Legal
from pokernight.engine.state import State
from pokernight.engine.view import View
from pokernight.odds.all_in import expected_payoffs
from pokernight.odds.array_scoring import MaskDealer, Scoring
from pokernight.odds.kernels.compiler import compiled
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import Masks, Weights
from pokernight.odds.playout import parts_of_pot
from pokernight.rules.game import Game
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Bet, Expose
from pokernight.solver.kernels import comparisons, one_round
from pokernight.solver.one_round.tree import decision_at

_PLAYERS_REMEMBERED = 200
_DEALS, _DEALS_IN_OR_OUT = 1024, 8192
_NEW_CARDS = (events.Passed, events.Discarded, events.Exposed, events.Dealt)


class Strategy:
    """It learns only as a hand ends, so asking what it would do changes nothing."""

    def __init__(self, seed: int, level: Level, style: Style) -> None:
        self._seed, self._dealer = seed, MaskDealer(np.random.default_rng(seed))
        self._level, self._style = level, level.playing(style)
        self._effort = Effort(level.guesses, level.iterations)
        self.opponents: dict[str, OpponentModel] = {}
        self._reading: Reading | None = None
        self._learnt: tuple[events.Event, ...] = ()
        self.equity = 0.5

    def policy(self, view: View, legal: Legal) -> dict[Action, float]:
        if stay_or_go.asks_to_stay(view):
            return {stay_or_go.answer(view, self._stays(view, legal)): 1.0}
        if legal.to_call is not None and view.game.turns_to_beat:
            return self._without_peeking(view, legal)
        if legal.to_call is not None:
            found = self.policies(view, np.array([hidden_cards(view)], np.uint64))
            self.equity = float(found.equities[0])
            pairs = zip(found.actions, found.often[:, 0].tolist(), strict=True)
            return {action: often for action, often in pairs if often}
        if legal.declare:
            worth = card_choices.declarations(self._ranges(view), view, _DEALS)
            return {Declare(legal.declare[worth.index(max(worth))]): 1.0}
        if isinstance(view.step, Expose):
            ways = card_choices.exposures(self._ranges(view), view)
            return {way: found.often for way, found in ways.items()}
        if self._level.chooses_by_reading:
            return {Choose(card_choices.throws(self._ranges(view), view, _DEALS)[0][0]): 1.0}
        return {Choose(RawEquity(view, self._dealer).throw(_DEALS // 8)): 1.0}

    def policies(self, view: View, hidden: Masks) -> betting.Policies:
        """How it would bet in this view with each of these holdings."""
        turn = self._read(view).turn
        return betting.policies(turn, view, hidden, self._style, self._whims(view, hidden))

    def raw_equity(self, view: View) -> float:
        """Its equity against random hidden cards."""
        if view.game.has_unseen_cards:
            return self._chance(view, self._ranges(view, reads=False))
        return RawEquity(view, self._dealer).equity(_DEALS)

    def hand_over(self, view: View) -> None:
        if not self._level.leaning or view.events == self._learnt or view.game.turns_to_beat:
            return
        self._learnt, me = view.events, view.my_seat
        reading, state = self._read(view, while_in=True), State.of(view)
        rivals = {at: self._model(name) for at, name in enumerate(view.names) if at != me}
        shown = {} if view.game.has_unseen_cards else _shown_cards(view, state)
        for turn, move in reading.moves:
            seat, strengths = turn.betting.waiting[0], turn.round.strengths
            if seat == me or not turn.is_read(move) or len(turn.node.moves) < 2:
                continue
            held, (hidden, rounds) = turn.range_of(seat), shown.get(seat, (0, 0))
            if len(turn.round.terms.later) < rounds:
                bucket = strengths.place(seat, np.array([hidden], np.uint64))[0]
                held = 1.0 * (np.arange(len(held)) == bucket)
            if turn.round.terms.pair and not turn.line.raises:
                continue  # a check may be no choice, and so tells nothing of habits
            (size,) = decision_at(turn.betting, turn.line, [move]).sizes
            rivals[seat].learn(
                turn.node.decision,
                turn.round.terms,
                size,
                strengths.raw[seat],
                held,
                turn.strategy.free,
            )
        for seat, stayed, usual in in_or_out.declarations(view):
            if seat != me:
                rivals[seat].learn_staying(stayed, usual)
        # An all-in counts at its equity, since the cards that follow it are only luck.
        even = any(reading.start.leanings) and expected_payoffs(view)
        chips = even or [seat.won + seat.outside - seat.paid - seat.matched for seat in state.seats]
        nets = [net / (view.stakes.min_bet or 1) for net in chips]
        moved = max(1.0, sum(map(abs, nets)) / 2)
        for seat, model in rivals.items():
            model.settle(nets[me] * abs(nets[seat]) / moved * (nets[me] * nets[seat] < 0))
            model.lean(self._level.leaning)

    def recall(self, name: str, data: bytes) -> None:
        if self._level.leaning and (model := OpponentModel.from_bytes(data)):
            self._model(name)
            self.opponents[name] = model
            model.lean(self._level.leaning)

    def __getstate__(self) -> dict[str, object]:
        """A copy keeps the habits, and reads the hand afresh: a reading holds machine code."""
        return vars(self) | {"_reading": None}

    def _read(self, view: View, while_in: bool = False) -> Reading:
        """With `while_in`, it stops at the end of the round in which the seat folded."""
        models = map(self.opponents.get, view.names)
        leanings = [model.leaning if model else None for model in models]
        leanings[view.my_seat] = None
        start = start_of(view, self._effort, tuple(leanings))
        for reading in read(start, told_in(view), view.my_seat, self._reading):
            if while_in and not reading.is_betting and events.Folded(view.my_seat) in reading.told:
                break
        self._reading = reading
        return reading

    def _stays(self, view: View, legal: Legal) -> bool:
        """Whether to be in, or to pay for a card. Style and error move only the close decisions."""
        risk, closeness = stay_or_go.at_risk(view), 1.0
        if stay_or_go.asks_in_or_out(view):
            known, leaning = map(self.opponents.get, view.names), self._level.leaning
            loose = [1 + leaning * (model.looseness - 1) if model else 1 for model in known]
            found = in_or_out.prospects(
                view, self._read(view), self._dealer, _DEALS_IN_OR_OUT, loose
            )
            # All poor hands gain about the same, so their gain doesn't say which are close.
            self.equity, gain, closeness = found.wins, found.gain, found.closeness
        elif view.game.turns_to_beat:
            seen = NoPeek(view, self._ranges(view), 2 * _DEALS)
            self.equity, gain = seen.chance, seen.value_of_paying(legal.price or 0)
        else:
            self.equity = self._chance(view, self._ranges(view))
            gain = (self.equity - stay_or_go.break_even(view)) * (view.pot + risk)
        whim = self._whims(view, np.array([hidden_cards(view)], np.uint64))[0]
        return bool(gain + (whim - self._style.folding) * risk * closeness >= 0)

    def _without_peeking(self, view: View, legal: Legal) -> dict[Action, float]:
        seen = NoPeek(view, self._ranges(view), 2 * _DEALS)
        options, self.equity = seen.options(legal), seen.chance
        best, moves = seen.best(options), [*options]
        if not any(self._style):
            return {best: 1.0}
        often, values = np.array([[move == best for move in moves], [*options.values()]])[..., None]
        mix = betting.styled(often, values, moves, self._style, view)[:, 0]
        mix *= mix >= betting.RAREST
        return {
            move: part for move, part in zip(moves, (mix / mix.sum()).tolist(), strict=True) if part
        }

    def _chance(self, view: View, ranges: SeatRanges) -> float:
        standings = playouts.played_out(view, playouts.guessed(view, ranges, self._dealer, _DEALS))
        parts = parts_of_pot(standings)[playouts.live_seats(view).index(view.my_seat)]
        return float(parts.sum(axis=0).mean())

    def _ranges(self, view: View, reads: bool = True) -> SeatRanges:
        """Unless its level chooses by reading, the betting is left out."""
        reads &= self._level.chooses_by_reading
        reading = self._read(view) if reads else Reading(start_of(view, self._effort), ())
        return SeatRanges(reading.ranges_after(told_in(view)), view, self._dealer)

    def _whims(self, view: View, hidden: Masks) -> Weights:
        """It misjudges a holding by the same amount all through a round."""
        error, seed = self._level.misjudging, f"{self._seed} {view.step_number} {view.board}"
        if not error:
            return np.zeros(1)
        return np.array([Random(f"{seed} {cards}").gauss(0, error) for cards in hidden.tolist()])

    def _model(self, name: str) -> OpponentModel:
        known = name in self.opponents
        self.opponents[name] = self.opponents.pop(name) if known else OpponentModel()
        if len(self.opponents) > _PLAYERS_REMEMBERED:
            del self.opponents[next(iter(self.opponents))]
        return self.opponents[name]


def _shown_cards(view: View, state: State) -> dict[int, tuple[int, int]]:
    """For each hand that was shown: its hidden cards, and the rounds left when it got them."""
    left, rounds = {}, sum(isinstance(step, Bet) for step in view.game.steps)
    rounds -= view.stakes.bomb_pot
    for event in view.events:
        rounds -= isinstance(event, events.Opened)
        if isinstance(event, _NEW_CARDS) and not getattr(event, "face_up", False):
            left[event.seat] = rounds
    return {
        at: (mask_from(seat.down), left.get(at, 0))
        for at, seat in enumerate(state.seats)
        if not seat.hidden and seat.down_is_known and UNKNOWN not in seat.cards
    }


def prepare(game: Game) -> None:
    """Compile all that play in this game will need."""
    Scoring(setup_for(game, game.max_players), ())
    MaskDealer(np.random.default_rng(0)).deal(np.ones(LANES, np.uint64), 1)
    for kernel in (comparisons.against_a_field, comparisons.bucket_by_bucket):
        compiled(kernel, len(game.showdown))
    for crowd in (False, True):
        compiled(one_round.iterate, crowd)
