"""Deciding a bet: a balanced way to play the spot, leant toward what is worth most.

Always taking the best value against a guess at the rival would bluff every time or never. So the
values tilt a sound player's mix, and tilt it further the less sound the rival has proved to be.
"""

from math import exp, log

import numpy as np

from pokernight.bots.mind.habits import soundly
from pokernight.bots.mind.openings import is_charted, kinds_of
from pokernight.bots.mind.reading import Reading
from pokernight.bots.mind.shoving import equilibrium
from pokernight.bots.mind.values import Valuer
from pokernight.bots.temper import Level, Style
from pokernight.engine.actions import Action, Call, Check, Fold, Legal, Raise
from pokernight.engine.view import View

# Parts of the pot, and how often each is used.
_SIZES = {0.33: 0.25, 0.66: 0.45, 1.0: 0.25, 2.0: 0.04}
_OPENING_SIZES = {0.6: 0.8, 1.0: 0.2}
_RAISING_SIZES = {0.6: 0.3, 1.0: 0.7}
_ALL_IN = 0.01
_SHORT_STACK = 12  # big blinds
_TILT = {
    "first": 0.3,
    "middle": 0.12,
    "last": 0.1,
}  # the part of the pot that makes a play e times likelier
_HOPELESS = 0.15  # so far below the mark for folding, a first hand needs no sums
_LIMPING = 0.03
_RAREST = 0.05


def policy(
    view: View, legal: Legal, reading: Reading, level: Level, style: Style
) -> tuple[dict[Action, float], float]:
    """How often to take each action; and our equity as things stand."""
    seat, picture = view.seat or 0, reading.picture
    me, to_call = view.seats[seat], legal.to_call or 0
    stay: Action = Call() if to_call else Check()
    strength = reading.strengths.of_cards(seat, picture.mine)
    raising, folding = reading.facing(seat).spots()
    raises = soundly(raising, strength + style.aggression) if legal.max_raise_to else 0
    raises = min(0.98, raises + style.bluffing * (raising.kind != "open")) if raises else 0
    may_fold = bool(to_call) and not legal.bring_in
    folds = (1 - raises) * soundly(folding, strength + style.looseness) * may_fold
    sizes = _sizes(view, legal, raising.kind, level)
    usual: dict[Action, float] = {Fold(): folds, stay: 1 - raises - folds}
    if raising.mark == folding.mark and style.looseness <= style.aggression:  # first in: no limping
        usual[Fold()], usual[stay] = (
            (folds + usual[stay], usual[stay] * _LIMPING) if may_fold else (0, usual[stay])
        )
    usual |= {Raise(total): raises * part for total, part in sizes.items()}
    oddness = max(reading.habits[rival].oddness(reading.stage == "first") for rival in picture.live)
    if solved := _push_or_fold(view, legal, reading, stay):
        usual = solved
        if not oddness:
            return {max(usual, key=usual.__getitem__): 1.0}, strength
    if (
        reading.stage == "first"
        and strength < folding.mark - _HOPELESS - 2 * oddness
        and usual[Fold()] > 0.8
    ):
        return {Fold(): 1.0}, strength / len(picture.live)

    totals = [me.bet + to_call, *(action.to for action in usual if isinstance(action, Raise))]
    misjudging = level.misjudging * picture.dealer.rng.standard_normal() + style.optimism
    valuer = Valuer(view, reading, level.deals, misjudging)
    worth = dict(zip([stay, *map(Raise, totals[1:])], valuer.worth(totals), strict=True)) | {
        Fold(): 0.0
    }
    worth[stay] += style.stubbornness * to_call
    unit = _unit(view, legal, reading.stage) / (1 + 30 * oddness)
    scores = {
        action: log(part) + worth[action] / unit for action, part in usual.items() if part > 0
    }
    mix = {action: exp(score - max(scores.values())) for action, score in scores.items()}
    mix = {action: part for action, part in mix.items() if part > _RAREST}
    return {action: part / sum(mix.values()) for action, part in mix.items()}, valuer.equity()


def _unit(view: View, legal: Legal, stage: str) -> float:
    """The gain in chips that makes a play e times as likely."""
    stake = view.pot + (legal.to_call or 0)
    if view.stakes.limit == "fixed-limit":  # where the pot dwarfs a bet, little is ever gained
        stake = min(stake, view.stakes.big_bet or stake)
    if 2 * (legal.to_call or 0) > view.seats[view.seat or 0].stack:  # nothing is left to balance
        stake //= 4
    return _TILT[stage] * max(1, stake)


def _sizes(view: View, legal: Legal, kind: str, level: Level) -> dict[int, float]:
    """The same for bluffs as for strong hands, in round numbers."""
    least, most = legal.min_raise_to, legal.max_raise_to
    if least is None or most is None:
        return {}
    me, to_call = view.seats[view.seat or 0], legal.to_call or 0
    reach = max(
        s.stack + s.bet for at, s in enumerate(view.seats) if at != view.seat and not s.folded
    )
    most = max(least, min(most, reach))
    parts = {"open": _OPENING_SIZES, "raise": _RAISING_SIZES}.get(kind, _SIZES)
    parts = parts if level.varies_its_bets else {max(parts, key=parts.__getitem__): 1.0}
    chip, sizes = (
        max(1, (view.stakes.min_bet or 0) // 4),
        {most: _ALL_IN} if level.varies_its_bets else {},
    )
    for part, often in parts.items():
        total = round((me.bet + to_call + part * (view.pot + to_call)) / chip) * chip
        # Too little would be left to fold later.
        total = most if 2 * (total - me.bet) > min(me.stack, reach - me.bet) else total
        total = min(max(total, least), most)
        sizes[total] = sizes.get(total, 0) + often
    return {total: often / sum(sizes.values()) for total, often in sizes.items()}


def _push_or_fold(
    view: View, legal: Legal, reading: Reading, stay: Action
) -> dict[Action, float] | None:
    """The equilibrium's play, when short and first in, or facing only the first in's shove."""
    seats, blinds = view.seats, view.stakes.blinds
    if not (is_charted(view.game) and reading.stage == "first" and blinds and legal.to_call):
        return None
    live = sorted(reading.picture.live, key=lambda s: (s - reading.picture.me) % len(seats))
    entered = [seat for seat in live[1:] if not reading.is_to_speak(seat)]
    pusher = entered[0] if entered else live[0]
    others = sorted(set(live) - {pusher}, key=lambda seat: (seat - pusher) % len(seats))
    chips = {seat: (seats[seat].stack + seats[seat].bet) / blinds[-1] for seat in live}
    stack = min(chips[pusher], max(chips[seat] for seat in others))
    shoved = reading.raises == 1 and len(entered) == 1 and seats[pusher].bet >= stack * blinds[-1]
    if view.stakes.limit != "no-limit" or stack > _SHORT_STACK or not (shoved or not entered):
        return None
    posted = [seats[seat].bet / blinds[-1] for seat in others]
    dead = view.pot / blinds[-1] - sum(posted) - seats[pusher].bet / blinds[-1]
    own = 0.5 * (len(others) == 1) if entered else seats[pusher].bet / blinds[-1]
    pushes, calls = equilibrium(
        max(1.0, round(2 * stack) / 2),
        round(own, 1),
        tuple(round(p, 1) for p in posted),
        round(dead, 1),
    )
    kind = kinds_of(np.array([reading.picture.mine], np.uint64))[0]
    often = float((calls[others.index(live[0])] if entered else pushes)[kind].clip(0.003, 0.997))
    play = Raise(legal.max_raise_to) if legal.max_raise_to else stay
    return {Fold(): 1 - often, stay: 0.0} | {play: often}
