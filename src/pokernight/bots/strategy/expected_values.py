"""What each way of betting is worth, in chips, against the rivals' holdings and habits.

Each is played out to the end of the round. The rounds after it are an estimate: with chips behind,
a hand that is ahead wins more than its share and one that is behind less, and acting last helps.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.bots.strategy.betting_round import Facing
from pokernight.bots.strategy.hand_reading import HandReader
from pokernight.bots.strategy.opponent_model import SOUND
from pokernight.bots.strategy.showdowns import deal_out, declaring, our_keys, part_of_pot
from pokernight.engine.view import View
from pokernight.odds.masks import Weights
from pokernight.rules.steps import Bet, Declaration

_Flags: TypeAlias = NDArray[np.bool_]  # by total, rival and deal

_SPREAD = 0.8  # how much later rounds widen the gap between good and bad hands
_DRIVEN_OFF = 0.35
_LAST_TO_ACT = 0.2
_LATER_BET = 0.7  # of the pot
_PAID_OFF = 0.55  # the part of a later bet that a sure winner gains
_RERAISE = 0.9  # of the pot
_DOUBT, _RERAISE_DOUBT, _OVERBET_DOUBT = 0.04, 0.07, 0.03  # of the chips


class BetEvaluator:
    def __init__(self, view: View, reading: HandReader, deals: int, misjudging: float) -> None:
        self._view, self._reading, ranges = view, reading, reading.ranges
        self._seat, self._misjudging = ranges.me, misjudging
        self._me, rollout = view.seats[ranges.me], ranges.rollout(view.step_number)
        self._dealt = dealt = deal_out(ranges, rollout, deals, reading.strengths.kept)
        self._ours = our_keys(ranges, rollout, dealt)
        if any(isinstance(step, Declaration) for step in view.game.steps):
            self._dealt, ways = declaring(ranges, rollout, dealt, self._ours)
            best = self._dealt.keys.max(axis=0)
            self._ours = max(ways, key=lambda way: part_of_pot(way, best).mean())
        self._rivals = [view.seats[rival] for rival in dealt.rivals]
        self._reach = max(rival.stack + rival.bet for rival in self._rivals)
        self._reach = min(self._reach, self._me.stack + self._me.bet)
        self._later = [s for s in view.game.steps[view.step_number + 1 :] if isinstance(s, Bet)]
        turn = {s: (s - view.button - 1) % len(view.seats) for s in (ranges.me, *dealt.rivals)}
        behind = sum(place > turn[ranges.me] for place in turn.values()) / len(dealt.rivals)
        in_turn = bool(self._later) and self._later[0].opener == "dealer-left"
        self._position = _LAST_TO_ACT * (1 - 2 * behind) * in_turn

    def equity(self) -> float:
        return float(part_of_pot(self._ours, self._dealt.keys.max(axis=0)).mean())

    def is_never_behind(self) -> bool:
        """As with the nuts, or a board that plays for everyone."""
        return bool(part_of_pot(self._ours, self._dealt.keys.max(axis=0)).min() >= 0.5)

    def worth(self, totals: list[int]) -> list[float]:
        """Where folding is worth nothing. The first total calls or checks, and the others raise."""
        staying, reraising = self._replies(totals)
        best = (self._dealt.keys.swapaxes(0, 1)[:, None] * staying).max(axis=2)
        ours, callers = part_of_pot(self._ours[:, None], best), staying.sum(axis=1)
        raised = np.asarray(reraising.any(axis=1))
        called = (callers > 0) & ~raised
        agains = [self._reraise(total) for total in totals]
        ends = [
            self._ends(levels, staying, deals, ours, callers)
            for levels, deals in ((totals, called), (agains, raised))
        ]
        worth = []
        for at, (total, again, calls, raises) in enumerate(zip(totals, agains, *ends, strict=True)):
            cost, contested = total - self._me.bet, calls[0] + raises[0]
            value = (1 - contested) * self._pot(total) - cost + self._played_on(total, *calls)
            value += max(0.0, self._played_on(again, *raises) - (again - total) * raises[0])
            luck = cost * (contested / staying.shape[2]) ** 0.5
            worth.append(value - (luck + self._doubt(total - totals[0])) * (at > 0))
        return worth

    def _doubt(self, rise: int) -> float:
        """The rivals are only guessed at, and a raise is called most when the guess is wrong."""
        reraise = _RERAISE_DOUBT * min(self._reading.round.raises, 2) * rise
        return _DOUBT * rise + reraise + _OVERBET_DOUBT * max(0, rise - 1.5 * self._view.pot)

    def _replies(self, totals: list[int]) -> tuple[_Flags, _Flags]:
        """Whether each rival stays in, and whether they bet or raise."""
        view, reading, dealt = self._view, self._reading, self._dealt
        shape = len(totals), len(dealt.rivals), len(dealt.decks)
        staying, reraising = np.ones(shape, bool), np.zeros(shape, bool)
        # The same whims for every size of bet, so that luck favours none.
        whims = reading.ranges.dealer.rng.random(shape[1:])
        spot = reading.facing(self._seat).spots()[0]
        ours = SOUND.by_grade(spot).take(reading.strengths.graded[self._seat])
        look, others = (reading.mean_strength(self._seat, ours),), (len(dealt.rivals) - 1) // 2
        for at, (rival, seat) in enumerate(zip(dealt.rivals, self._rivals, strict=True)):
            habits, grades = reading.habits[rival], reading.strengths.graded[rival][dealt.picks[at]]
            for way, total in enumerate(totals if seat.stack else ()):
                if not (way or reading.round.is_to_speak(rival)):
                    continue
                level = max(total, *(other.bet for other in self._rivals))
                to_call = min(level - seat.bet, seat.stack)
                price = to_call / (
                    view.pot + min(total, seat.bet + to_call) - self._me.bet + to_call or 1
                )
                facing = Facing(
                    reading.round.stage, False, price, look, others, reading.round.raises + 1
                )
                raises, folds = (
                    facing if way else reading.facing(rival)._replace(price=price)
                ).spots()
                may_raise = reading.may_raise(rival, level, reading.round.raises + bool(way))
                raising = habits.by_grade(raises) * may_raise
                reraising[way, at] = whims[at] < raising.take(grades)
                if to_call:
                    stays = 1 - (1 - raising) * habits.by_grade(folds)
                    staying[way, at] = whims[at] < stays.take(grades)
        return staying, reraising

    def _ends(
        self,
        totals: list[int],
        staying: _Flags,
        deals: _Flags,
        ours: Weights,
        callers: NDArray[np.intp],
    ) -> list[list[float]]:
        """For each total, of these deals: how common they are, and their sums of pots, of our
        parts of those, and of rivals, each divided by the number of all deals."""
        calls = [[max(0, min(total - r.bet, r.stack)) for r in self._rivals] for total in totals]
        pots = np.einsum("tr,trd->td", np.array(calls, float), staying)
        pots += np.array([self._pot(total) for total in totals], float)[:, None]
        figures = np.array([np.ones_like(pots), pots, pots * ours, callers])
        found: list[list[float]] = np.einsum("ftd,td->tf", figures, deals / deals.shape[1]).tolist()
        return found

    def _played_on(self, total: int, often: float, pots: float, won: float, rivals: float) -> float:
        """What some deals add to the average, if the round ends at this total."""
        if not pots:
            return 0.0
        pot, equity = pots / often, min(1.0, won / pots)
        equity += max(-0.25, min(self._misjudging, 0.25)) * 4 * equity * (1 - equity)
        bets = min(
            sum(self._bet(step, _LATER_BET * pot) for step in self._later), self._reach - total
        )
        lead, bets = 2 * equity ** (often / rivals) - 1, max(0, bets)
        swing = min(1.0, bets / pot) * equity * (1 - equity) * (_SPREAD * lead + self._position)
        # A hand that is behind seldom gets to see all of its cards.
        swing -= (
            min(1.0, bets / pot) * _DRIVEN_OFF * equity * (1 - equity) ** 2 * (len(self._later) > 2)
        )
        return float(often * (pot * (equity + swing) + bets * _PAID_OFF * max(0.0, lead) ** 2))

    def _pot(self, total: int) -> int:
        """What we play for with this total in, before anybody else puts in more."""
        cost = total - self._me.bet
        beyond = sum(max(0, seat.paid - self._me.paid - cost) for seat in self._view.seats)
        return self._view.pot + cost - beyond

    def _reraise(self, total: int) -> int:
        step, pot = self._view.step, self._view.pot + 2 * (total - self._me.bet)
        assert isinstance(step, Bet)
        return max(total, min(total + int(self._bet(step, _RERAISE * pot)), self._reach))

    def _bet(self, step: Bet, unlimited: float) -> float:
        stakes = self._view.stakes
        fixed = stakes.big_bet if step.size == "big" else stakes.min_bet
        return fixed or 0 if stakes.limit == "fixed-limit" else unlimited
