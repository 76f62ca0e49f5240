"""How the coach picks a play: as the expert bot would, but with no luck and no pure bluffs."""

from functools import cached_property

from msgspec.structs import replace

from pokernight.bots.profile import Style
from pokernight.bots.strategy import betting, card_choices
from pokernight.bots.strategy.betting import Policy, push_or_fold, staying, usual_policy
from pokernight.bots.strategy.expected_values import BetEvaluator
from pokernight.coach.chance import ChanceEstimate, paid_if_all_call
from pokernight.coach.hand_reading import LEVEL
from pokernight.engine import events
from pokernight.engine.actions import Action, Call, Choose, Declare, Fold, Legal, Raise
from pokernight.engine.bet_sizes import POT, BetSizer
from pokernight.engine.view import View
from pokernight.rules.steps import Bet

# The least chance to bet on, where an average hand has 1. A crowd is too hard to bluff.
_TO_BET, _TO_BET_INTO_A_CROWD = 0.7, 1.1
_A_CROWD = 3
# Later bets come to about this part of the pot, or at fixed limit to this part of a bet a round.
_LATER_PART_OF_POT, _LATER_PART_OF_BET = 0.25, 0.5
_FOR_EACH_BEHIND, _MOST_BEHIND = 0.05, 4  # the need rises by this part for each who may yet raise
# To open the pot, as a part of an even share: this, and a little for each player behind. It opens
# about 60% of hold'em hands from the small blind, 45% on the button and 20% with four behind.
_TO_OPEN, _TO_OPEN_FOR_EACH, _MOST_TO_OPEN = 0.8, 0.1, 1.4
_SURE = 3  # a power of the chance of winning both ways, since one slip loses all


class BetDecision:
    """The seat plays on against a bet exactly when its `chance` is at least its `need`."""

    def __init__(self, view: View, legal: Legal) -> None:
        self._view, self._legal, self.read = view, legal, ChanceEstimate(view)
        rivals, round_ = view.rivals, self.read.reading.round
        #: The rivals with chips who have yet to answer the bet, or to act at all.
        self.behind = [at for at in rivals if round_.is_to_speak(at) and view.seats[at].stack]
        matched = paid_if_all_call(view)[view.my_seat] - view.me.paid
        #: What folding would save: no bring-in, and none of a call that nobody can match.
        self.to_call = 0 if legal.bring_in else max(0, min(legal.to_call or 0, matched))
        self.price = self.to_call / self.read.pot
        self.even_share = 1 / (1 + len(rivals))
        self._opens = bool(view.stakes.blinds and self.to_call and legal.max_raise_to)
        self._opens &= round_.stage == "first" and len(self.behind) == len(rivals)

    @property
    def chance(self) -> float:
        return self.read.chance

    @cached_property
    def later_bets(self) -> float:
        """About what the rounds after this one will cost each player who stays in."""
        view, stakes = self._view, self._view.stakes
        rounds = [step for step in view.game.steps[view.step_number + 1 :] if isinstance(step, Bet)]
        likely = _LATER_PART_OF_POT * self.read.pot * bool(rounds)
        if stakes.limit == "fixed-limit":
            bets = (stakes.big_bet if step.size == "big" else stakes.min_bet for step in rounds)
            likely = _LATER_PART_OF_BET * sum(filter(None, bets))
        me, round_ = view.my_seat, self.read.reading.round
        reach = min(round_.reach([me]), round_.reach(view.rivals))
        return max(0, min(likely, reach - view.seats[me].bet - self.to_call))

    @cached_property
    def need(self) -> float:
        """The price, with an allowance for the bets and the players that are still to come."""
        if not self.to_call:
            return 0.0
        behind, later = len(self.behind), self.later_bets
        if self._opens:
            to_open = min(_TO_OPEN + _TO_OPEN_FOR_EACH * behind, _MOST_TO_OPEN)
            return max(self.price, to_open * self.even_share)
        need = max(self.price, (self.to_call + later) / (self.read.pot + later / self.even_share))
        need *= 1 + _FOR_EACH_BEHIND * min(behind, _MOST_BEHIND)
        if self.chance >= need and 0 < behind < len(self._view.rivals):
            # Those behind will fold their poor hands, so the call must also pay without them.
            alone = BetDecision(_without(self._view, self.behind), self._legal)
            need = max(need, self.chance * (alone.need / alone.chance))
        return min(need, 1)

    @cached_property
    def best(self) -> Action:
        """The figures say whether to play on, and the expert's commonest play says how."""
        if self.chance < self.need:
            return Fold()
        least = _TO_BET_INTO_A_CROWD if len(self._view.rivals) >= _A_CROWD else _TO_BET
        unwanted = (Fold, Raise) if self.chance < least * self.even_share else Fold
        mix = self._opening() if self._opens else self._mix
        plays = {play: often for play, often in mix.items() if not isinstance(play, unwanted)}
        if plays and isinstance(favourite := _commonest(plays), Raise):
            return self._no_more_than_the_pot(favourite)
        return staying(self._legal)

    @property
    def sound(self) -> list[Action]:
        """The plays that the expert would mix here, less a call or a fold against the figures."""
        wrong = Call() if self.best == Fold() else Fold()
        return [play for play in self._mix if play != wrong]

    def worth(self, *plays: Action) -> list[float]:
        """In chips from here on, where folding is worth nothing."""
        view, legal, to_call = self._view, self._legal, self._legal.to_call or 0
        raises = [play for play in plays if isinstance(play, Raise)]
        totals = [view.me.bet + to_call, *(play.to for play in raises)]
        values = BetEvaluator(view, self.read.reading, LEVEL.deals, 0).worth(totals)
        if self.to_call:
            # The figures price a call, and the bots' values add what a good hand can win later.
            shift = self.to_call * (self.chance / self.need - 1) - values[0]
            wins_later = self.later_bets and self.best != Fold()
            values = [value + (max(shift, 0) if wins_later else shift) for value in values]
        worth = dict(zip((staying(legal), *raises), values, strict=True))
        return [worth.get(play, -to_call * legal.bring_in) for play in plays]

    @cached_property
    def _mix(self) -> Policy:
        return betting.policy(self._view, self._legal, self.read.reading, LEVEL, Style())[0]

    def _opening(self) -> Policy:
        """First in, a hand worth playing is raised as the best would be."""
        view, legal, reading = self._view, self._legal, self.read.reading
        spots = reading.facing(view.my_seat).spots()
        solved = push_or_fold(view, legal, reading)
        return solved or usual_policy(view, legal, spots, 1, LEVEL, Style(), odd_rival=False)

    def _no_more_than_the_pot(self, play: Raise) -> Raise:
        """Unless it puts somebody all in: a bet of more is a trick for experts."""
        sizer = BetSizer.of(self._view)
        rivals = (self._view.seats[at] for at in self._view.rivals)
        if not sizer or play.to >= min(sizer.all_in, max(s.stack + s.bet for s in rivals)):
            return play
        return Raise(min(play.to, sizer.total(POT)))


def _without(view: View, seats: list[int]) -> View:
    """As it would be if these seats had folded."""
    return replace(
        view,
        seats=tuple(replace(s, folded=s.folded or at in seats) for at, s in enumerate(view.seats)),
        events=(*view.events, *map(events.Folded, seats)),
    )


def _commonest(plays: Policy) -> Action:
    """The kind of play first, so that raising isn't outvoted for having several sizes."""

    def votes(play: Action) -> tuple[float, float]:
        return sum(n for other, n in plays.items() if type(other) is type(play)), plays[play]

    return max(plays, key=votes)


class DiscardDecision:
    """A pass, a discard or a draw."""

    def __init__(self, view: View) -> None:
        self.read = ChanceEstimate(view)
        ranges = self.read.reading.ranges
        self.best = Choose(card_choices.throw_against_the_table(ranges, view, LEVEL.deals))


class DeclareDecision:
    """`parts` is the part of the pot that each declaration takes, on average."""

    def __init__(self, view: View, words: tuple[str, ...]) -> None:
        self.read = ChanceEstimate(view)
        first, second, both = parts = self.read.declarations()
        self.parts = dict(zip(words, parts, strict=True))
        liking = [both**_SURE, first, second]
        self.best = Declare(words[liking.index(max(liking)) - 1])
