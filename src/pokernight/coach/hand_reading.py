"""Reading a hand by how often the expert bots really bet, raise and fold with each strength.

A bot reads warily, since its rivals may be anyone. The coach's chance has to come true, so it uses
curves that `benchmarks/expert_bets.py` fits to the experts' play in every game.
"""

from math import log

import numpy as np

from pokernight.bots.profile import LEVELS
from pokernight.bots.strategy.betting_round import BettingRound
from pokernight.bots.strategy.hand_reading import HandReader, _Bet
from pokernight.bots.strategy.opponent_model import FOLDS, LOG_ODDS, OpponentModel, Spot, log_odds
from pokernight.engine import events
from pokernight.engine.view import View
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.masks import Weights
from pokernight.rules.steps import Bet

# One hand is too little to learn a rival's habits from.
LEVEL = LEVELS["expert"]._replace(deals=2048, guesses=1024, learning=0)
_USUAL_BET = 0.66  # of the pot, where the limit doesn't fix it
_RAREST = 0.002

#: By the action and whether it is in the first round: a weight for each of `terms`.
_CURVES = {
    ("bet", False): np.array([0.07, 0.81, 0.08, -1.58, -1.07, 0.09]),
    ("bet", True): np.array([1.75, 0.77, 0.12, -2.72, -0.61, -0.14]),
    ("fold", False): np.array([2.3, -2.36, -0.3, 2.84, 1.94, 0.25]),
    ("fold", True): np.array([3.52, -2.71, -0.3, 2.2, 2.29, -0.38]),
    ("open", True): np.array([-0.98, 3.79, 0.11, -3.24, -2.03, 2.13]),
    ("raise", False): np.array([-0.7, 1.21, 0.2, -1.87, -1.47, 0.2]),
    ("raise", True): np.array([-3.16, 2.49, 0.14, -1.97, -3.27, 1.04]),
}


class ExpertReader(HandReader):
    def __init__(self, view: View, dealer: MaskDealer) -> None:
        super().__init__(view, lambda name: OpponentModel(), LEVEL, dealer)
        self._view = view
        self.go_on_to(view)

    def _read(self, event: _Bet, learning: bool) -> None:
        # A player who walks away while cards are being chosen has answered no bet.
        if isinstance(event, events.Folded) and not self.round.betting:
            del self.ranges.live[event.seat]
        else:
            super()._read(event, learning)

    def _how_often(self, seat: int, spot: Spot) -> Weights:
        odds = _CURVES[curve_for(spot)] @ terms(self._view, self.round, seat, spot, LOG_ODDS)
        return np.asarray(np.clip(1 / (1 + np.exp(-odds)), _RAREST, 1 - _RAREST))


def curve_for(spot: Spot) -> tuple[str, bool]:
    return "fold" if spot.kind in FOLDS else spot.kind, spot.first_round


def terms(view: View, betting: BettingRound, seat: int, spot: Spot, strength: Weights) -> Weights:
    """What the log odds of an action go by: the log odds of the hand's strength and of the spot's
    mark, and how dear the call or the bet is, since a cheap one says little."""
    step, stakes, cost = view.game.steps[betting.step], view.stakes, _USUAL_BET
    if spot.kind in FOLDS:
        cost = betting.price(seat)
    elif stakes.limit == "fixed-limit" and isinstance(step, Bet):
        bet = (stakes.big_bet if step.size == "big" else stakes.min_bet) or 1
        cost = bet / max(bet, betting.pot)
    one = np.ones_like(strength)
    mark, dear = one * log_odds(spot.mark), one * log(cost)
    return np.array([one, strength, strength**2, mark, dear, strength * dear])
