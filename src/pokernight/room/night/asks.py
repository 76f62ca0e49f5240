"""A decision as a page presents it, made from the seat's view alone."""

from typing import TypeAlias

from msgspec import Struct

from pokernight.cards import RANK_LETTERS, Cards
from pokernight.engine.actions import Legal
from pokernight.engine.view import View
from pokernight.rules.steps import Pass
from pokernight.table.commentary import Commentator
from pokernight.words import counted


class AskBet(Struct, tag="bet"):
    """Raises are totals for the round, and `all_in` is the total that would be the last chip."""

    to_call: int
    opening: bool
    least: int | None
    most: int | None
    all_in: int
    step: int
    presets: list[tuple[str, int]]


class AskCards(Struct, tag="cards"):
    task: str
    verb: str
    least: int
    most: int
    cards: Cards


class AskWild(Struct, tag="wild"):
    ranks: list[str]


Ask: TypeAlias = AskBet | AskCards | AskWild


def ask_wild(choices: tuple[int, ...]) -> AskWild:
    return AskWild([RANK_LETTERS[rank] for rank in choices])


def ask_in_hand(view: View, voice: Commentator) -> Ask | None:
    legal, step = view.legal, view.step
    if legal is None or view.seat is None:
        return None
    if legal.choose is None or legal.choose_from is None:
        return _ask_bet(view, view.seat, legal)
    cards = counted(legal.choose[-1], "card")
    task, verb = f"Choose {cards} to turn up", "Turn up"
    if isinstance(step, Pass):
        live = [at for at, seat in enumerate(view.seats) if not seat.folded]
        to = voice.name(step.neighbour(view.seat, live))
        task, verb = f"Pass {cards} to {to}, on your {step.to}", "Pass"
    return AskCards(task, verb, legal.choose[0], legal.choose[-1], legal.choose_from)


def _ask_bet(view: View, seat: int, legal: Legal) -> AskBet:
    me, to_call = view.seats[seat], legal.to_call or 0
    level, all_in = me.bet + to_call, me.bet + me.stack
    least, most = legal.min_raise_to, legal.max_raise_to
    presets = []
    if least is not None and most is not None and least < most:
        pot = view.pot + to_call
        sizes = {"Min": least, "½ pot": level + pot // 2, "Pot": level + pot, "All in": all_in}
        presets = list(sizes.items())
    step = max(1, (view.stakes.min_bet or 0) // 2)
    return AskBet(to_call, not level, least, most, all_in, step, presets)
