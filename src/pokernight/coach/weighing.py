"""Weighing a decision as the expert bot would, but with no luck in it and no pure bluffs.

Every sample has the same seed, so one view always gets one answer.
"""

from functools import cached_property

import numpy as np

from pokernight.bots.mind import betting, choosing
from pokernight.bots.mind.habits import Habits
from pokernight.bots.mind.reading import Reading
from pokernight.bots.mind.showdowns import deal_out, declaring, our_keys
from pokernight.bots.mind.usual import Policy, staying
from pokernight.bots.mind.values import Valuer
from pokernight.bots.temper import LEVELS, Style
from pokernight.cards import Cards, mask_of, without
from pokernight.coach.known import rivals_in
from pokernight.engine.actions import Action, Call, Choose, Declare, Fold, Legal, Raise
from pokernight.engine.view import View
from pokernight.odds.masks import CARDS, numbers_in
from pokernight.odds.trials import Dealer
from pokernight.rules.steps import Bet

# One hand is too little to learn a rival's habits from.
_LEVEL = LEVELS["expert"]._replace(deals=2048, learning=0)
# The least chance to bet on, where an average hand has 1. A crowd is too hard to bluff.
_TO_BET, _TO_BET_INTO_A_CROWD = 0.7, 1.1
_A_CROWD = 3
_SUREST = 0.001


def _read(view: View) -> Reading:
    reading = Reading(view, lambda name: Habits(), _LEVEL, Dealer(np.random.default_rng(0)))
    reading.go_on_to(view)
    return reading


class Betting:
    """`sound` is the plays that the expert would mix here."""

    def __init__(self, view: View, legal: Legal) -> None:
        self._view, self._legal, self._reading = view, legal, _read(view)
        self.sound, _ = betting.policy(view, legal, self._reading, _LEVEL, Style())
        rivals, me = [view.seats[at] for at in rivals_in(view)], view.seats[view.seat or 0]
        #: How many rivals with chips have yet to answer the bet, or to act at all.
        self.yet_to_act = sum(
            self._reading.round.is_to_speak(at) and not view.seats[at].all_in
            for at in rivals_in(view)
        )
        later = any(isinstance(step, Bet) for step in view.game.steps[view.step_number + 1 :])
        #: Whether there will be another round in which to win or lose chips.
        self.more_betting = later and me.stack > (legal.to_call or 0)
        self.more_betting &= any(rival.stack for rival in rivals)
        self.even_share = 1 / (1 + len(rivals))

    @cached_property
    def _valuer(self) -> Valuer:
        return Valuer(self._view, self._reading, _LEVEL.deals, 0)

    @cached_property
    def chance(self) -> float:
        """Against the hands that would have played as the rivals have: a guess, so never sure."""
        return min(max(self._valuer.equity(), _SUREST), 1 - _SUREST)

    @cached_property
    def best(self) -> Action:
        """The expert's commonest play, unless the figures plainly say otherwise."""
        view, legal, chance = self._view, self._legal, self.chance
        plays = self.sound
        least = _TO_BET_INTO_A_CROWD if len(rivals_in(view)) >= _A_CROWD else _TO_BET
        if chance < least * self.even_share:
            plays = {play: often for play, often in plays.items() if not isinstance(play, Raise)}
        if plays and isinstance(favourite := _commonest(plays), Raise):
            return self._no_more_than_the_pot(favourite)
        if not legal.to_call or legal.bring_in:
            return staying(legal)
        if plays and (self.more_betting or self.yet_to_act):
            return _commonest(plays)
        return Call() if chance >= view.price else Fold()

    def _no_more_than_the_pot(self, play: Raise) -> Raise:
        """Unless it puts somebody all in: a bet of more is a trick for experts."""
        view, legal = self._view, self._legal
        me, to_call = view.seats[view.seat or 0], legal.to_call or 0
        reach = max(view.seats[at].stack + view.seats[at].bet for at in rivals_in(view))
        if play.to >= min(reach, me.stack + me.bet):
            return play
        return Raise(max(legal.min_raise_to or 0, min(play.to, me.bet + view.pot + 2 * to_call)))

    def worth(self, *plays: Action) -> list[float]:
        """In chips from here on, where folding is worth nothing."""
        legal, to_call = self._legal, self._legal.to_call or 0
        raises = [play for play in plays if isinstance(play, Raise)]
        level = self._view.seats[self._view.seat or 0].bet + to_call
        stays, *raised = self._valuer.worth([level, *(play.to for play in raises)])
        worth: dict[Action, float] = dict(zip(raises, raised, strict=True))
        worth |= {Fold(): -to_call * legal.bring_in, staying(legal): stays}
        return [worth[play] for play in plays]

    @property
    def kept(self) -> Cards:
        """The cards that the seat would keep at the next pass, discard or draw."""
        view, picture = self._view, self._reading.picture
        up, hidden = picture.live[picture.me].up, np.array([picture.mine], np.uint64)
        kept = picture.outlook(view.step_number).keeping(hidden, up, picture.mine.bit_count())
        thrown = (CARDS[number] for number in numbers_in(picture.mine ^ int(kept[0])))
        return tuple(without(view.cards, thrown))


def _commonest(plays: Policy) -> Action:
    """The kind of play first, so that raising isn't outvoted for having several sizes."""

    def votes(play: Action) -> tuple[float, float]:
        return sum(n for other, n in plays.items() if type(other) is type(play)), plays[play]

    return max(plays, key=votes)


class Throwing:
    """A pass, a discard or a draw."""

    def __init__(self, view: View) -> None:
        self._view, self._picture = view, _read(view).picture
        self.best = Choose(choosing.throw_against_the_table(self._picture, view, _LEVEL.deals))

    def chances(self, *choices: Choose) -> list[float]:
        """The part of the pot that each wins, against hands that played as the rivals have."""
        view, picture = self._view, self._picture
        outlook, size = picture.outlook(view.step_number - 1), picture.mine.bit_count()
        ways = outlook.throws(np.array([picture.mine], np.uint64), size)[0]
        # By their cards and not their masks, in which the two jokers differ.
        by_cards = {mask_of(CARDS[n] for n in numbers_in(int(way))): int(way) for way in ways}
        kept = [picture.mine ^ by_cards[mask_of(choice.cards)] for choice in choices]
        endings = deal_out(picture, outlook, _LEVEL.deals).endings(picture.unseen)
        up, each = picture.live[picture.me].up, len(endings.decks)
        return [*map(float, outlook.equities(np.array(kept, np.uint64), up, size, endings, each))]


class Declaring:
    """`parts` is the part of the pot that each declaration takes, on average."""

    def __init__(self, view: View, words: tuple[str, ...]) -> None:
        picture = _read(view).picture
        liking = choosing.declarations(picture, view, _LEVEL.deals)
        self.best = Declare(words[liking.index(max(liking))])
        # The expert marks going both ways down for its risk, so that figure is counted afresh.
        outlook = picture.outlook(view.step_number)
        dealt = deal_out(picture, outlook, _LEVEL.deals)
        ours = our_keys(picture, outlook, dealt)
        theirs = declaring(picture, outlook, dealt, ours)[0].keys.max(axis=0)
        both = float(((ours >= theirs) & (ours > 0)).all(axis=0).mean())
        self.parts = dict(zip(words, (*liking[:2], both), strict=True))
