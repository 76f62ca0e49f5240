"""What a decision cost, judged on what its player knew then."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct

from pokernight.bots import stay_or_go, warm_up
from pokernight.coach import questions
from pokernight.coach.card_decisions import DeclareDecision, DiscardDecision
from pokernight.coach.decisions import CLOSE, BetDecision, weigh_bet
from pokernight.coach.faults import Fault, Mistake, Why
from pokernight.coach.known_cards import decision_in
from pokernight.coach.move_names import in_words
from pokernight.coach.stay_or_go import StayDecision
from pokernight.engine.actions import (
    Action,
    Call,
    Choose,
    Declare,
    Fold,
    Legal,
    Raise,
    parse_action,
    why_illegal,
)
from pokernight.engine.view import View
from pokernight.errors import PokerError
from pokernight.rules.steps import Expose
from pokernight.solver.betting_tree import Move, check_or_call
from pokernight.text.language import tr

_CLOSE_CHOICE = 0.05  # of the pot: for a choice of cards, whose chances come from small samples


class Cost(Struct, frozen=True):
    """`chips` is the average loss against `better`, which is what the coach would have suggested.

    A reasonable play costs 0, and is its own `better`. `played` and `instead` are the two in words.
    """

    chips: int
    better: Action
    played: str
    instead: str
    reason: str


class Weighing(NamedTuple):
    """The coach's own move, and what was wrong with the one that was made, if anything.

    `traps` are the mistakes that could have been made here, whether or not one was. A hand
    that is `ahead` has more than an even share of the pot.
    """

    best: Action
    fault: Fault | None
    traps: tuple[Mistake, ...]
    ahead: bool = False


def cost_of(view: View, action: Action | str) -> Cost:
    """What it cost to take this action, in the view that its player had just before."""
    action = _checked(view, action)
    played = in_words(view, action)
    if view.question not in (None, "pay"):  # what a straddle costs depends on all the play to come
        return Cost(0, action, played, played, questions.answer_to(view).reason)
    best, fault, *_ = weigh_move(view, action)
    if not (fault and round(fault.chips)):
        return Cost(0, action, played, played, tr("That was a reasonable play."))
    return Cost(round(fault.chips), best, played, in_words(view, best), fault.reason)


def weigh_move(view: View, action: Action) -> Weighing:
    """The facts of `cost_of`, for any decision but a straddle or a second run."""
    legal = decision_in(view)
    action = _checked(view, action)
    warm_up.wait_for(view.game)
    if stay_or_go.asks_to_stay(view):
        return _of_staying(view, action)
    if isinstance(action, Declare):
        return _of_a_declaration(view, legal, action)
    if not isinstance(action, Choose):
        return _of_a_bet(view, legal, action)
    if isinstance(view.step, Expose):  # what showing a card gives away can't be put in chips
        return Weighing(action, None, ())
    return _of_a_throw(view, action)


def _of_a_bet(view: View, legal: Legal, action: Move) -> Weighing:
    weighed = weigh_bet(view, legal, limp_matters=action != Fold())
    best, pot = weighed.best, min(view.pot + (legal.to_call or 0), weighed.read.pot)
    close = CLOSE * (pot + weighed.options[best].value)

    def loss(move: Move) -> float:
        lost = 0.0 if move == best or weighed.is_sound(move) else weighed.loss(move)
        return lost * (lost > close)

    usual = weighed.usual_raise
    traps = [_mistake(move, best, usual) for move in (Fold(), check_or_call(legal)) if loss(move)]
    # Each size would need a solution of its own, so any raise that may be wrong counts as a trap.
    if usual and isinstance(action, Raise):
        traps += ["small", "large"]
    elif legal.min_raise_to and not usual:
        traps.append("raise")
    fault = None
    if lost := loss(action):
        mistake = _mistake(action, best, usual)
        fault = Fault(mistake, lost, _why(weighed, action), weighed.chance, weighed.need)
    return Weighing(best, fault, tuple(traps), weighed.is_ahead)


def _mistake(move: Move, best: Action, usual: Raise | None) -> Mistake:
    if isinstance(move, Raise):
        return "raise" if not usual else "small" if move.to < usual.to else "large"
    return "fold" if move == Fold() else "passive" if isinstance(best, Raise) else "call"


def _why(weighed: BetDecision, action: Action) -> Why:
    ahead = weighed.chance > weighed.even_share
    match action, weighed.best:
        case Fold(), _:
            return "should play" if weighed.to_call else "free fold"
        case Call() | Raise(), Fold():
            return "prizes" if weighed.prizes_count else "should fold"
        case Raise(to), Raise(better) if to < better:
            return "small value" if ahead else "small bluff"
        case Raise(), Raise():
            return "large"
        case Raise(), _:
            return "thin value" if ahead else "poor bluff"
    return "missed value" if ahead else "missed bluff"


def _of_a_throw(view: View, action: Choose) -> Weighing:
    """Only the pot as it stands is counted, so the true cost is if anything greater."""
    weighed, fault = DiscardDecision(view), None
    if Counter(action.cards) != Counter(weighed.best.cards):
        best, taken = (weighed.chance_after(one.cards) for one in (weighed.best, action))
        lost = weighed.value_of(weighed.best.cards) - weighed.value_of(action.cards)
        if lost > _CLOSE_CHOICE * weighed.read.at_stake:
            fault = Fault("cards", lost, "cards" if taken < best else "dear cards", taken, best)
    return Weighing(weighed.best, fault, ("cards",))


def _of_staying(view: View, action: Action) -> Weighing:
    weighed, fault = StayDecision(view), None
    if weighed.is_close:
        return Weighing(weighed.best, None, ())
    trap: Mistake = "out" if weighed.gain > 0 else "in"
    if action != weighed.best:
        why: Why = "should fold" if trap == "in" else "should play" if weighed.risk else "free fold"
        fault = Fault(trap, abs(weighed.gain), why, weighed.chance, weighed.need)
    return Weighing(weighed.best, fault, (trap,))


def _of_a_declaration(view: View, legal: Legal, action: Declare) -> Weighing:
    weighed, fault = DeclareDecision(view, legal.declare or ()), None
    best, taken = weighed.parts[weighed.best.word], weighed.parts[action.word]
    if best - taken > _CLOSE_CHOICE:
        lost = (best - taken) * weighed.read.at_stake
        fault = Fault(
            "declaration", lost, "declaration", taken, best, (action.word, weighed.best.word)
        )
    return Weighing(weighed.best, fault, ("declaration",))


def _checked(view: View, answer: Action | str) -> Action:
    """The action, with a call of nothing as the check that it is."""
    legal = decision_in(view)
    action = parse_action(answer) if isinstance(answer, str) else answer
    if why_illegal(action, legal, view.stakes):
        raise PokerError(f"{action!s:.40} is not a move that this view allows: see its `legal`")
    return check_or_call(legal) if isinstance(action, Call) else action
