"""Deciding a bet: a balanced way to play the spot, leant toward what is worth most.

Always taking the best value against a guess at the rival would bluff every time or never. So the
values tilt a sound player's mix, and tilt it further the less sound the rival has proved to be.
"""

from math import exp, log

from pokernight.bots.profile import Level, Style
from pokernight.bots.strategy.baseline import Policy, push_or_fold, staying, usual_policy
from pokernight.bots.strategy.expected_values import Valuer
from pokernight.bots.strategy.hand_reading import Reading
from pokernight.engine.actions import Action, Fold, Legal, Raise
from pokernight.engine.view import View

_TILT = {"first": 0.3, "middle": 0.12, "last": 0.1}  # of the pot: see `_unit`
_EXPLOITING = 30  # how much further to tilt, for each unit of a rival's oddness
_HOPELESS = 0.15  # so far below the mark for folding, a first hand needs no sums
_CHEAP = 0.15  # a price at which any hand is worth the sums
_ODD = 0.05
_RAREST = 0.05  # beside the favourite play


def policy(
    view: View, legal: Legal, reading: Reading, level: Level, style: Style
) -> tuple[Policy, float]:
    """How often to take each action; and our equity, or a guess at it where no sums are needed."""
    picture, first = reading.picture, reading.round.stage == "first"
    strength = reading.strengths.of_cards(picture.me, picture.mine)
    oddness = max(reading.habits[seat].oddness(first) for seat in picture.live)
    spots = reading.facing(picture.me).spots()
    solved = push_or_fold(view, legal, reading)
    if solved and not oddness:
        return {max(solved, key=solved.__getitem__): 1.0}, 0.3 + 0.45 * strength  # as equities run
    usual = solved or usual_policy(view, legal, spots, strength, level, style, oddness > _ODD)
    hopeless = strength < spots[1].mark - _HOPELESS - 2 * oddness and usual[Fold()] > 0.8
    if first and hopeless and reading.round.price(picture.me) > _CHEAP:
        return {Fold(): 1.0}, strength / len(picture.live)

    misjudging = level.misjudging * picture.dealer.rng.standard_normal() + style.optimism
    valuer, to_call = Valuer(view, reading, level.deals, misjudging), legal.to_call or 0
    raises = [action for action in usual if isinstance(action, Raise)]
    stays, *raised = valuer.worth([view.seats[picture.me].bet + to_call, *(r.to for r in raises)])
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
