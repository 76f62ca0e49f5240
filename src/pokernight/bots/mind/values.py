"""What each way of betting is worth, in chips, against the rivals' holdings and habits.

Each is played out to the end of the round. The rounds after it are an estimate: with chips behind,
a hand that is ahead wins more than its share and one that is behind less, and acting last helps.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.bots.mind.habits import SOUND
from pokernight.bots.mind.marks import Facing
from pokernight.bots.mind.reading import Reading
from pokernight.bots.mind.showdowns import deal_out, part_of_pot
from pokernight.engine.view import View
from pokernight.odds.masks import Weights
from pokernight.rules.steps import Bet

_Flags: TypeAlias = NDArray[np.bool_]

_SPREAD = 0.8  # how much later rounds widen the gap between good and bad hands
_LAST_TO_ACT = 0.2
_PAID_OFF = 0.55  # the part of a later bet that a sure winner gains
_RERAISE = 0.9  # of the pot
_DOUBT = 0.015  # of the chips risked beyond the pot, since the rivals are only guessed at


class Values(NamedTuple):
    """`worth` is for each total that was asked about, where folding is worth nothing."""

    equity: float
    worth: list[float]
    oddness: float  # of the rival who is least like a sound player


class Valuer:
    def __init__(self, view: View, reading: Reading, deals: int, misjudging: float) -> None:
        self._view, self._reading, picture = view, reading, reading.picture
        self._seat = view.seat or 0
        self._me, strengths = view.seats[self._seat], reading.strengths
        outlook = picture.outlook(view.step_number)
        dealt = deal_out(picture, outlook, deals, strengths.kept)
        count, up, size = len(dealt.decks), picture.live[self._seat].up, picture.mine.bit_count()
        kept = outlook.keeping(np.array([picture.mine], np.uint64), up, size).repeat(count)
        self._ours = outlook.finish(kept, up, size, dealt.boards, dealt.decks)
        self._rivals, self._theirs = dealt.rivals, dealt.keys
        self._strengths = [strengths.of[s][p] for s, p in zip(dealt.rivals, dealt.picks, strict=True)]
        # The same whims for every size of bet, so that luck favours none.
        self._whims = picture.dealer.rng.random((len(dealt.rivals), count))
        self._misjudging, self._oddness = misjudging, 0.0
        order = sorted([self._seat, *dealt.rivals], key=lambda s: (s - view.button - 1) % len(view.seats))
        self._behind = set(order[order.index(self._seat) + 1 :])
        later = [s for s in view.game.steps[view.step_number + 1 :] if isinstance(s, Bet)]
        fixed = bool(later) and later[0].opener == "dealer-left"
        self._position = _LAST_TO_ACT * (1 - 2 * len(self._behind) / len(dealt.rivals)) * fixed
        self._later = later

    def values(self, totals: list[int]) -> Values:
        """`totals` are for the round: the first calls or checks, and the others raise."""
        equity = float(part_of_pot(self._ours, self._theirs.max(axis=0)).mean())
        worth = [self._worth(total, raising=at > 0) for at, total in enumerate(totals)]
        return Values(equity, worth, self._oddness)

    def _worth(self, total: int, raising: bool) -> float:
        view, me, seats = self._view, self._me, self._view.seats
        staying, reraising = self._replies(total, raising)
        ours = part_of_pot(self._ours[:, None], (self._theirs * staying[:, None]).max(axis=0)[:, None])[0]
        contested, raised = staying.any(axis=0), reraising.any(axis=0)
        cost = total - me.bet
        worth = float((~contested).mean()) * self._pot(total, staying[:, :1] & False)[0] - cost
        worth += self._played_on(total, ours, staying, contested & ~raised)
        if raised.any():
            level = max(total, *(seat.bet for seat in seats))
            size = view.stakes.big_bet if self._step_is_big else view.stakes.min_bet
            rise = size if view.stakes.limit == "fixed-limit" else _RERAISE * (view.pot + 2 * cost)
            reach = max(seats[rival].stack + seats[rival].bet for rival in self._rivals)
            again = int(min(level + (rise or 0), me.stack + me.bet, reach))
            extra = max(0, again - total) * float(raised.mean())
            worth += max(0.0, self._played_on(max(again, total), ours, staying, raised) - extra)
        luck = 2 * cost * (0.25 * float(contested.mean()) / len(ours)) ** 0.5
        return worth - (luck + _DOUBT * max(0, cost - view.pot)) * raising

    def _replies(self, total: int, raising: bool) -> tuple[_Flags, _Flags]:
        """For each rival and deal: whether they stay in, and whether they bet or raise."""
        view, reading, seats = self._view, self._reading, self._view.seats
        staying, reraising = np.ones(self._whims.shape, bool), np.zeros(self._whims.shape, bool)
        level = max(total, *(seat.bet for seat in seats))
        if raising:
            spot = reading.facing(self._seat).spots()[0]
            look = reading.mean_strength(self._seat, SOUND.chances(spot, reading.strengths.of[self._seat]))
        for at, rival in enumerate(self._rivals):
            seat = seats[rival]
            if not seat.stack or not (raising or reading.is_to_speak(rival)):
                continue
            to_call = min(level - seat.bet, seat.stack)
            pot = view.pot + min(total, seat.bet + to_call) - self._me.bet + to_call
            facing = reading.facing(rival)._replace(price=to_call / max(1, pot))
            if raising:
                facing = Facing(facing.stage, False, facing.price, (look,), (len(self._rivals) - 1) // 2)
            raises, folds = facing.spots()
            habits, strengths, whim = reading.habits[rival], self._strengths[at], self._whims[at]
            may = reading.may_raise(rival, level, reading.raises + raising)
            raise_chance = habits.chances(raises, strengths) * may
            reraising[at] = whim < raise_chance
            self._oddness = max(self._oddness, habits.oddness(raises))
            if to_call:
                staying[at] = 1 - whim > (1 - raise_chance) * habits.chances(folds, strengths)
                self._oddness = max(self._oddness, habits.oddness(folds))
        return staying, reraising

    def _pot(self, total: int, staying: _Flags) -> Weights:
        """What we play for, once those who stay have matched our total."""
        seats, stake = self._view.seats, self._me.paid + total - self._me.bet
        pot = self._view.pot + total - self._me.bet - sum(max(0, s.paid - stake) for s in seats)
        calls = [max(0, min(total - seats[r].bet, seats[r].stack)) for r in self._rivals]
        return np.asarray(pot + np.array(calls, float) @ staying)

    def _played_on(self, total: int, ours: Weights, staying: _Flags, deals: _Flags) -> float:
        """What these deals add to the average, if the round ends at this total."""
        if not (count := int(deals.sum())):
            return 0.0
        view, pots = self._view, self._pot(total, staying[:, deals])
        pot = float(pots.mean())
        equity = float(pots @ ours[deals]) / (pot * count) if pot else 0.0
        equity += self._misjudging * 4 * equity * (1 - equity)
        reach = max(view.seats[rival].stack + view.seats[rival].bet for rival in self._rivals)
        behind = max(0, min(reach, self._me.stack + self._me.bet) - total)
        bets = 0.7 * pot * len(self._later)
        if view.stakes.limit == "fixed-limit":
            bets = sum((view.stakes.big_bet if s.size == "big" else view.stakes.min_bet) or 0 for s in self._later)
        bets = min(bets, behind)
        rivals = float(staying[:, deals].sum()) / count
        lead = 2 * equity ** (1 / rivals) - 1
        swing = min(1.0, bets / max(pot, 1)) * equity * (1 - equity) * (_SPREAD * lead + self._position)
        worth = pot * (equity + swing) + bets * _PAID_OFF * max(0.0, lead) ** 2
        return worth * count / len(deals)

    @property
    def _step_is_big(self) -> bool:
        step = self._view.step
        return isinstance(step, Bet) and step.size == "big"
