"""What a bot's samples are drawn from, and how many it can afford."""

from collections.abc import Sequence

from pokernight.cards import UNKNOWN, without
from pokernight.engine.events import Discarded, Reshuffled
from pokernight.engine.view import View
from pokernight.rules.scorer import Scorer
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Pass

_PLAIN_HANDS_A_TRIAL = 120  # what one trial may cost, before the sample is cut to fit
_FEWEST_TRIALS = 6


def unseen(view: View) -> list[int]:
    """The bits of the cards whose place this seat doesn't know."""
    others = [c for at, seat in enumerate(view.seats) if at != view.seat for c in seat.up]
    seen = [card for card in (*view.cards, *view.board, *others) if card is not UNKNOWN]
    if not any(isinstance(event, Reshuffled) for event in view.events):
        seen += [card for e in view.events if isinstance(e, Discarded) for card in e.cards]
    return [card.bit for card in without(setup_for(view.game, len(view.seats)).deck, seen)]


def extra_cards(view: View, since: int = 0) -> int:
    """What the passes from step `since` on are worth, as extra cards to pick a hand from.

    It is less than the number passed, because what arrives is somebody's trash.
    """
    extra = sum(step.count // 2 for step in view.game.steps[since:] if isinstance(step, Pass))
    return min(extra, 2)


def affordable(trials: int, scorers: Sequence[Scorer], hands: float) -> int:
    """So many trials, or fewer where each scores many `hands` or the game's are slow to score."""
    cost = hands * sum(scorer.effort for scorer in scorers)
    return max(min(trials, _FEWEST_TRIALS), min(trials, int(trials * _PLAIN_HANDS_A_TRIAL / cost)))
