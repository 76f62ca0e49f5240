"""How a bot chooses whether to fold, call or raise, and the size of its bet.

It starts from the mix of plays that a sound player would use. Always taking the best value against
a guess at the rival would bluff every time or never, so the expected values only tilt that mix.
They tilt it further the less sound the rival has proved to be.
"""

from math import exp, log
from typing import TypeAlias

import numpy as np

from pokernight.bots.profile import Level, Style
from pokernight.bots.strategy.expected_values import BetEvaluator
from pokernight.bots.strategy.hand_reading import HandReader
from pokernight.bots.strategy.opponent_model import Spot, SpotKind, soundly
from pokernight.bots.strategy.push_fold import equilibrium
from pokernight.bots.strategy.starting_hands import is_charted, kinds_of
from pokernight.engine import bet_sizes
from pokernight.engine.actions import Action, Call, Check, Fold, Legal, Raise
from pokernight.engine.bet_sizes import BetSizer
from pokernight.engine.view import View

_TILT = {"first": 0.3, "middle": 0.12, "last": 0.1}  # of the pot: see `_unit`
_EXPLOITING = 30  # how much further to tilt, for each unit of a rival's oddness
_HOPELESS = 0.15  # so far below the mark for folding, a first hand needs no sums
_CHEAP = 0.15  # a price at which any hand is worth the sums
_ODD = 0.05
_RAREST = 0.05  # beside the favourite play

#: How often each action is taken.
Policy: TypeAlias = dict[Action, float]

# How often each size is used, to open the pot, to bet in a later round, and to raise.
_SIZES = {
    "open": {bet_sizes.THREE_FIFTHS_POT: 0.8, bet_sizes.POT: 0.2},
    "bet": {
        bet_sizes.THIRD_POT: 0.25,
        bet_sizes.TWO_THIRDS_POT: 0.45,
        bet_sizes.POT: 0.25,
        bet_sizes.TWICE_POT: 0.04,
    },
    "raise": {bet_sizes.THREE_FIFTHS_POT: 0.3, bet_sizes.POT: 0.7},
}
_HOW_OFTEN_ALL_IN = 0.01
_DEEPEST_SHOVE = 3  # pots
_LIMPING = 0.03
_SHORT_STACK = 12  # big blinds


def policy(
    view: View, legal: Legal, reading: HandReader, level: Level, style: Style
) -> tuple[Policy, float]:
    """How often to take each action; and our equity, or a guess at it where no sums are needed."""
    ranges, first = reading.ranges, reading.round.stage == "first"
    strength = reading.strengths.of_cards(ranges.me, ranges.mine)
    oddness = max(reading.habits[seat].oddness(first) for seat in ranges.live)
    spots = reading.facing(ranges.me).spots()
    solved = push_or_fold(view, legal, reading)
    if solved and not oddness:
        return {max(solved, key=solved.__getitem__): 1.0}, 0.3 + 0.45 * strength  # as equities run
    usual = solved or usual_policy(view, legal, spots, strength, level, style, oddness > _ODD)
    hopeless = strength < spots[1].mark - _HOPELESS - 2 * oddness and usual[Fold()] > 0.8
    if first and hopeless and reading.round.price(ranges.me) > _CHEAP:
        return {Fold(): 1.0}, strength / len(ranges.live)

    misjudging = level.misjudging * ranges.dealer.rng.standard_normal() + style.optimism
    valuer, to_call = BetEvaluator(view, reading, level.deals, misjudging), legal.to_call or 0
    raises = [action for action in usual if isinstance(action, Raise)]
    stays, *raised = valuer.worth([view.seats[ranges.me].bet + to_call, *(r.to for r in raises)])
    worth: dict[Action, float] = dict(zip(raises, raised, strict=True))
    worth |= {Fold(): 0.0, staying(legal): stays + style.stubbornness * to_call}
    # First in at full price, the choice is to raise or fold, and this would only make it limp.
    bargain = stays > to_call and (spots[0].kind != "open" or view.price <= _CHEAP)
    if bargain or (to_call and valuer.is_never_behind()):  # no habit excuses folding
        usual = usual | {Fold(): 0.0, staying(legal): usual[staying(legal)] + usual[Fold()]}
    unit = _unit(view, to_call, reading.round.stage) / (1 + _EXPLOITING * oddness)
    return _tilted(usual, worth, unit), valuer.equity()


def _tilted(usual: Policy, worth: dict[Action, float], unit: float) -> Policy:
    scores = {play: log(often) + worth[play] / unit for play, often in usual.items() if often > 0}
    mix = {play: exp(score - max(scores.values())) for play, score in scores.items()}
    mix = {play: often for play, often in mix.items() if often > _RAREST}
    return {play: often / sum(mix.values()) for play, often in mix.items()}


def _unit(view: View, to_call: int, stage: str) -> float:
    """The gain in chips that makes a play e times as likely."""
    stake = view.pot + to_call
    if view.stakes.limit == "fixed-limit":  # where the pot dwarfs a bet, little is ever gained
        stake = min(stake, view.stakes.big_bet or stake)
    if 2 * to_call > view.me.stack:  # nothing is left to balance
        stake //= 4
    return _TILT[stage] * max(1, stake)


def staying(legal: Legal) -> Action:
    return Call() if legal.to_call else Check()


def usual_policy(
    view: View,
    legal: Legal,
    spots: tuple[Spot, Spot],
    strength: float,
    level: Level,
    style: Style,
    odd_rival: bool,
) -> Policy:
    raising, folding = spots
    raises = 0.0
    if legal.max_raise_to:
        bluffs = style.bluffing * (raising.kind != "open")
        raises = min(0.98, soundly(raising, strength + style.aggression) + bluffs)
    may_fold = bool(legal.to_call) and not legal.bring_in
    folds = (1 - raises) * soundly(folding, strength + style.looseness) * may_fold
    stays = 1 - raises - folds
    if may_fold and raising.mark == folding.mark and style.looseness <= style.aggression:
        folds, stays = folds + stays, stays * _LIMPING  # first in, it is raise or fold
    mix: Policy = {Fold(): folds, staying(legal): stays}
    sizes = _bet_totals(view, raising.kind, level, odd_rival)
    return mix | {Raise(total): raises * often for total, often in sizes.items()}


def _bet_totals(view: View, kind: SpotKind, level: Level, odd_rival: bool) -> dict[int, float]:
    """How often a bet goes to each total. Bluffs and strong hands use the same round numbers."""
    if not (sizer := BetSizer.of(view)):
        return {}
    reach = max(view.seats[at].stack + view.seats[at].bet for at in view.rivals)
    sizer = sizer._replace(most=sizer.nearest_legal(reach))  # nobody could call more
    bet, chip = view.me.bet, max(1, (view.stakes.min_bet or 0) // 4)
    # A shove of many pots is never a bluff, so it is kept for rivals who don't notice such things.
    shoves = odd_rival or sizer.most <= sizer.exact(_DEEPEST_SHOVE)
    sizes, totals = _SIZES[kind], {sizer.most: _HOW_OFTEN_ALL_IN} if shoves else {}
    if not level.varies_its_bets:
        sizes, totals = {max(sizes, key=sizes.__getitem__): 1.0}, {}
    for size, often in sizes.items():
        total = round(sizer.exact(size) / chip) * chip
        committed = 2 * (total - bet) > min(sizer.all_in, reach) - bet  # too little left to fold
        total = sizer.most if committed else sizer.nearest_legal(total)
        totals[total] = totals.get(total, 0) + often
    return {total: often / sum(totals.values()) for total, often in totals.items()}


def push_or_fold(view: View, legal: Legal, reading: HandReader) -> Policy | None:
    """The equilibrium's play, when short and first in, or facing only the first in's shove."""
    seats, blinds, me, betting = view.seats, view.stakes.blinds, reading.ranges.me, reading.round
    if not (is_charted(view.game) and betting.stage == "first" and blinds and legal.to_call):
        return None
    entered = [s for s in reading.ranges.live if s != me and not betting.is_to_speak(s)]
    pusher = entered[0] if entered else me
    others = sorted(reading.ranges.live.keys() - {pusher}, key=lambda s: (s - pusher) % len(seats))
    chips = [(seat.stack + seat.bet) / blinds[-1] for seat in seats]
    bets = [seat.bet / blinds[-1] for seat in seats]
    stack = min(chips[pusher], max(chips[seat] for seat in others))
    shoved = betting.raises == len(entered) == 1 and bets[pusher] >= stack
    if view.stakes.limit != "no-limit" or stack > _SHORT_STACK or (entered and not shoved):
        return None
    if chips[me] < 0.7 * stack:  # a shorter caller has a better price than the solver knows
        return None
    dead = view.pot / blinds[-1] - sum(bets[seat] for seat in others) - bets[pusher]
    pushes, calls = equilibrium(
        max(1.0, round(2 * stack) / 2),
        round(0.5 * (len(others) == 1) if entered else bets[me], 1),
        tuple(round(bets[seat], 1) for seat in others),
        round(dead, 1),
    )
    kind = kinds_of(np.array([reading.ranges.mine], np.uint64))[0]
    often = float((calls[others.index(me)] if entered else pushes)[kind].clip(0.003, 0.997))
    mix: Policy = {Fold(): 1 - often, Call(): 0.0}
    return mix | {Raise(legal.max_raise_to) if legal.max_raise_to else Call(): often}
