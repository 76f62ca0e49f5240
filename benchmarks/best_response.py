"""Local best response (Lisy and Bowling, 2017): an attacker that knows its victim's policy.

    python -m benchmarks.best_response expert --game holdem

It keeps the victim's range, and takes the action that is worth most if the hand is then checked
down. What it wins is a lower bound on what a true best response would.

Where the range is exact, the count less luck is averaged over every holding and every action that
the victim might have had, as in AIVAT (Burch and others, 2018). That is unbiased only if `policies`
is how the victim really plays, so the arena's count is printed too, as a check.
"""

from functools import cache, partial

import numpy as np

import pokernight as pn
from benchmarks import attack
from benchmarks.victim_range import VictimRange, blanked, can_follow, pass_chooser
from pokernight.bots import Bot, named
from pokernight.engine.bet_sizes import ALL_IN, BetSize
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.masks import Weights
from pokernight.rules.steps import Bet, Pass

SIZES: list[BetSize] = [0.2, 0.75, 2.5, ALL_IN]  # odd ones, to try a victim off its own menu
DEALS = 16_384  # for the equities against a whole range
DEALS_WITH_PASSES = 512  # each of which has both players choose their cards
MOST_EACH = 256  # deals for one holding, which is plenty where a range is small


class BestResponse:
    """One session's player. Before the betting round `from_round`, it only checks or calls."""

    def __init__(
        self, victim: Bot, seed: int, sizes: list[BetSize] = SIZES, from_round: int = 1
    ) -> None:
        self.victim, self.sizes, self.from_round = victim, sizes, from_round
        self.dealer, self.chooser = MaskDealer(np.random.default_rng(seed)), named("caller", seed)
        self.pass_chooser = cache(partial(pass_chooser, dealer=self.dealer))

    def __call__(self, hand: pn.Hand, seat: int) -> float | None:
        rival = VictimRange(self.victim, self.dealer, self.pass_chooser(hand.game))
        step, won, counts = -1, 0.0, attack.is_plain(hand.game)
        while not hand.over:
            view = hand.view(hand.to_act[0])
            if view.legal.to_call is None:
                hand.act(view.seat, (self.chooser if view.seat == seat else self.victim)(view))
                continue
            if view.step_number != step:
                step, own = view.step_number, hand.view(seat)
                rival.see_cards(own)
                counts, thinks = counts and rival.exact, attack.round_number(own) >= self.from_round
                equity = self.equities(own, rival) if thinks else None
                # From other deals, or the count would share the errors that swayed the choice.
                counted = self.equities(own, rival) if counts else None
            if view.seat == seat:
                action = self.best(hand, view, rival, equity) if thinks else pn.Call()
                won += rival.weights @ attack.gain(view, action, counted) if counts else 0
            else:
                action, view = attack.as_action(self.victim(view)), blanked(view)
                for other, chance in zip(*rival.policy(view), strict=True) if counts else ():
                    won -= rival.weights * chance @ attack.gain(view, other, 1 - counted)
                rival.see_bet(view, action)
            hand.act(view.seat, action)
        return float(won) if counts else None

    def equities(self, view: pn.View, rival: VictimRange) -> Weights:
        later = view.game.steps[view.step_number :]
        deals = DEALS_WITH_PASSES if any(isinstance(step, Pass) for step in later) else DEALS
        each = min(max(1, deals // len(rival.secrets)), MOST_EACH) if later[1:] else 1
        return attack.equities(view, rival.holdings, each, self.dealer, changes=True)

    def best(self, hand: pn.Hand, view: pn.View, rival: VictimRange, equity: Weights) -> pn.Action:
        """The hand serves only to say what the victim would be asked after a raise."""
        edge, (call, *raises) = 2 * equity - 1, attack.menu(view, self.sizes)
        values = {call: rival.weights @ edge * attack.stake(view)}
        if view.legal.to_call:
            values[pn.Fold()] = -attack.forfeit(view)
        for action in raises:
            after = hand.copy()
            after.act(view.seat, action)
            asked = blanked(after.view(1 - view.my_seat))
            values[action] = raise_value(asked, rival, edge, attack.stake(view, action))
        return max(values, key=values.__getitem__)


def raise_value(asked: pn.View, rival: VictimRange, edge: Weights, stake: int) -> float:
    """The chips won in the whole hand by a raise to this stake.

    The paper takes a re-raise for a call. Here it is answered, by a call or a fold, as is better.
    """
    value = 0.0
    for answer, chance in zip(*rival.policy(asked), strict=True):
        weights = rival.weights * chance
        if isinstance(answer, pn.Fold):
            value += weights.sum() * attack.forfeit(asked)
        elif isinstance(answer, pn.Raise):
            value += max(weights @ edge * attack.stake(asked, answer), -weights.sum() * stake)
        else:
            value += weights @ edge * stake
    return value


def bet_size(text: str) -> BetSize:
    return ALL_IN if text == ALL_IN else float(text)


def main() -> None:
    parser = attack.parser(__doc__, hands=4000)
    parser.add_argument(
        "--sizes", type=bet_size, nargs="+", default=SIZES, help="parts of the pot, or all-in"
    )
    parser.add_argument(
        "--from-round",
        type=int,
        help="only check or call before this betting round; by default, the last but one",
    )
    given = parser.parse_args()
    if not can_follow(given.game):
        parser.error(f"the victim's range can't be followed in {given.game}")
    rounds = sum(isinstance(step, Bet) for step in given.game.steps)
    attacker = partial(BestResponse, sizes=given.sizes, from_round=given.from_round or rounds - 1)
    victim = partial(named, given.victim)
    print(attack.measure(attacker, victim, given.game, given.hands, given.seed))


if __name__ == "__main__":
    main()
