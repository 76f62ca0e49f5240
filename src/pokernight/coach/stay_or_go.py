"""Advice on staying in a hand without a bet: saying in or out, and paying for a card."""

from pokernight.bots import stay_or_go
from pokernight.bots.strategy import in_or_out
from pokernight.bots.strategy.no_peek import NoPeek
from pokernight.coach import reasons
from pokernight.coach.chance import DEALS, ChanceEstimate, seeded_dealer, unsure
from pokernight.coach.decisions import CLOSE, Weighed
from pokernight.engine.actions import Action
from pokernight.engine.view import View
from pokernight.text.language import message, money, tr


class StayDecision:
    """Staying risks `risk` chips, and wins `gain` more than going out does, on average.

    It pays exactly when the seat's `chance` is at least its `need`.
    """

    def __init__(self, view: View) -> None:
        self._view, self.read, self.risk = view, ChanceEstimate(view), stay_or_go.at_risk(view)
        self._alone, swing = 0.0, stay_or_go.winnable(view) + self.risk
        if stay_or_go.asks_in_or_out(view):
            found = in_or_out.prospects(view, self.read.reading, seeded_dealer(), 4 * DEALS)
            chance, self._alone, self.gain, need, _ = found
        elif view.game.turns_to_beat:
            seen = NoPeek(view, self.read.ranges, DEALS)
            chance, self.gain = seen.chance, seen.value_of_paying(self._price)
            need = chance - self.gain / swing
        else:
            chance, need = self.read.chance, stay_or_go.break_even(view)
            self.gain = (chance - need) * swing
        self.chance, self.best = unsure(chance), stay_or_go.answer(view, self.gain >= 0)
        self.need = (
            max(0, min(need, self.chance)) if self.gain >= 0 else max(need, self.chance + 1e-9)
        )
        self.is_close = abs(self.gain) <= CLOSE * swing

    @property
    def options(self) -> dict[Action, Weighed]:
        stay, go = stay_or_go.answer(self._view, True), stay_or_go.answer(self._view, False)
        stays = float(self.best == stay)
        return {go: Weighed(1 - stays, 0.0), stay: Weighed(stays, self.gain)}

    @property
    def reason(self) -> str:
        chance, need = reasons.figure(self.chance), reasons.figure(self.need)
        if not self.risk:
            said = message("Staying in costs nothing, and you have a chance of {chance}.")
        elif chance == need:
            said = message("Your {chance} chance is about what you need, so it is close.")
        elif self.gain >= 0:
            said = message("Your {chance} chance is more than the {need} that you need to stay in.")
        else:
            said = message("Your {chance} chance is less than the {need} that you need to stay in.")
        return tr(said, chance=chance, need=need)

    @property
    def against(self) -> str:
        if self._view.question:
            return reasons.against(self._view)
        return tr(
            "How often you win if the others stay in only with hands that are worth it. That "
            "counts the {alone} of deals in which nobody else is in.",
            alone=reasons.figure(self._alone),
        )

    @property
    def why_need(self) -> str:
        pot = money(stay_or_go.winnable(self._view))
        if not self._view.question:
            said = message(
                "If you are beaten you pay {cost} into the next pot, and this one is {pot}. The "
                "need also allows for your share of any pot that carries on."
            )
            return tr(said, cost=money(self.risk), pot=pot) if self.risk else ""
        said = tr("The card costs {cost}, and the pot is {pot}.", cost=money(self._price), pot=pot)
        if self._view.game.losers_match:
            return f"{said} {tr('If you stay and lose, you must match the pot too.')}"
        if self._view.game.turns_to_beat:
            return f"{said} {tr('The need also allows for the betting to come.')}"
        return said

    @property
    def _price(self) -> int:
        return (self._view.legal and self._view.legal.price) or 0
