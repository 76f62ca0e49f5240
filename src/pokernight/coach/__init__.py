"""Help for a player, from their own view: advice, a decision's cost, and why they lost."""

from typing import TYPE_CHECKING

from pokernight.coach.loss import Loss, Matchup, Side, why_lost
from pokernight.lazy import loading_late as _loading_late

if TYPE_CHECKING:
    from pokernight.coach.advice import Advice, advise
    from pokernight.coach.cost import Cost, cost_of
    from pokernight.coach.outs import Outs
    from pokernight.coach.random_equity import Chance
else:
    __getattr__, __dir__ = _loading_late(
        __name__,
        {
            "advice": ("Advice", "advise"),
            "random_equity": ("Chance",),
            "cost": ("Cost", "cost_of"),
            "outs": ("Outs",),
        },
    )

__all__ = [
    "Advice",
    "Chance",
    "Cost",
    "Loss",
    "Matchup",
    "Outs",
    "Side",
    "advise",
    "cost_of",
    "why_lost",
]
