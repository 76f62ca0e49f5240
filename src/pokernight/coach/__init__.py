"""Help for a player, worked out from their own view: advice, a decision's cost, and why they lost.

Advice and costs load on first use, since they need NumPy and the compiler.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pokernight.coach.loss import Loss, why_lost

if TYPE_CHECKING:
    from pokernight.coach.advice import Advice, advise
    from pokernight.coach.cost import Cost, cost_of
else:

    def __getattr__(name: str) -> object:
        module = {"Advice": "advice", "advise": "advice", "Cost": "cost", "cost_of": "cost"}
        if name not in module:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{module[name]}"), name)


__all__ = ["Advice", "Cost", "Loss", "advise", "cost_of", "why_lost"]
