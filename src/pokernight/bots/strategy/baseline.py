"""How a sound player would mix their plays in a spot, knowing nothing of the rivals."""

from typing import TypeAlias

import numpy as np

from pokernight.bots.profile import Level, Style
from pokernight.bots.strategy.hand_reading import Reading
from pokernight.bots.strategy.opponent_model import Kind, Spot, soundly
from pokernight.bots.strategy.push_fold import equilibrium
from pokernight.bots.strategy.starting_hands import is_charted, kinds_of
from pokernight.engine.actions import Action, Call, Check, Fold, Legal, Raise
from pokernight.engine.view import View

#: How often each action is taken.
Policy: TypeAlias = dict[Action, float]

# Parts of the pot, and how often each is used.
_SIZES = {
    "open": {0.6: 0.8, 1.0: 0.2},
    "bet": {0.33: 0.25, 0.66: 0.45, 1.0: 0.25, 2.0: 0.04},
    "raise": {0.6: 0.3, 1.0: 0.7},
}
_ALL_IN = 0.01
_DEEPEST_SHOVE = 3  # pots
_LIMPING = 0.03
_SHORT_STACK = 12  # big blinds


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
    sizes = _sizes(view, legal, raising.kind, level, odd_rival)
    return mix | {Raise(total): raises * often for total, often in sizes.items()}


def _sizes(view: View, legal: Legal, kind: Kind, level: Level, odd_rival: bool) -> dict[int, float]:
    """The same for bluffs as for strong hands, in round numbers."""
    least, most = legal.min_raise_to, legal.max_raise_to
    if least is None or most is None:
        return {}
    me, to_call = view.seats[view.seat or 0], legal.to_call or 0
    rivals = (s for at, s in enumerate(view.seats) if at != view.seat and not s.folded)
    reach = max(rival.stack + rival.bet for rival in rivals)
    most, chip = max(least, min(most, reach)), max(1, (view.stakes.min_bet or 0) // 4)
    # A shove of many pots is never a bluff, so it is kept for rivals who don't notice such things.
    shoves = odd_rival or most - me.bet - to_call <= _DEEPEST_SHOVE * (view.pot + to_call)
    parts, sizes = _SIZES[kind], {most: _ALL_IN} if shoves else {}
    if not level.varies_its_bets:
        parts, sizes = {max(parts, key=parts.__getitem__): 1.0}, {}
    for part, often in parts.items():
        total = round((me.bet + to_call + part * (view.pot + to_call)) / chip) * chip
        if 2 * (total - me.bet) > min(me.stack, reach - me.bet):  # too little left to fold later
            total = most
        total = min(max(total, least), most)
        sizes[total] = sizes.get(total, 0) + often
    return {total: often / sum(sizes.values()) for total, often in sizes.items()}


def push_or_fold(view: View, legal: Legal, reading: Reading) -> Policy | None:
    """The equilibrium's play, when short and first in, or facing only the first in's shove."""
    seats, blinds, me, betting = view.seats, view.stakes.blinds, reading.picture.me, reading.round
    if not (is_charted(view.game) and betting.stage == "first" and blinds and legal.to_call):
        return None
    entered = [s for s in reading.picture.live if s != me and not betting.is_to_speak(s)]
    pusher = entered[0] if entered else me
    others = sorted(reading.picture.live.keys() - {pusher}, key=lambda s: (s - pusher) % len(seats))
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
    kind = kinds_of(np.array([reading.picture.mine], np.uint64))[0]
    often = float((calls[others.index(me)] if entered else pushes)[kind].clip(0.003, 0.997))
    mix: Policy = {Fold(): 1 - often, Call(): 0.0}
    return mix | {Raise(legal.max_raise_to) if legal.max_raise_to else Call(): often}
