"""The coach: advice on a decision, what a decision cost, and why a hand lost."""

from typing import TYPE_CHECKING

import lazy_loader as _lazy_loader

if TYPE_CHECKING:
    from pokernight.coach.advice import Advice, Chance, advise
    from pokernight.coach.cost import Cost, cost_of
    from pokernight.coach.loss import Loss, Matchup, Side, why_lost
    from pokernight.coach.outs import Outs
else:  # These load on first use, since NumPy is slow to import.
    __getattr__, __dir__, _ = _lazy_loader.attach(
        __name__,
        submod_attrs={
            "advice": ("Advice", "Chance", "advise"),
            "cost": ("Cost", "cost_of"),
            "loss": ("Loss", "Matchup", "Side", "why_lost"),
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
