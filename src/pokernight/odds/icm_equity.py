"""Tournament equity: what a stack is worth in prize money."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from math import comb
from numbers import Real

from pokernight.errors import PokerError, quoted, several

_MOST_PLAYERS = 1_000
_MOST_STEPS = 5_000_000


def icm(stacks: Iterable[float], prizes: Iterable[float]) -> tuple[float, ...]:
    """Each stack's expected prize, by the independent chip model. `prizes` start with first place.

    Of those still without a place, each takes the best one left with a chance in proportion to
    their chips. Players with none share the last places, and prizes beyond those are left out.
    """
    chips = _amounts(stacks, "stacks", "[5000, 3000, 2000]")
    money = _amounts(prizes, "prizes", "[50, 30, 20]")[: len(chips)]
    live = [seat for seat, stack in enumerate(chips) if stack]
    if not live:
        raise PokerError("somebody must have chips")
    paid = money[: len(live)]
    if len(live) * sum(comb(len(live), n) for n in range(min(len(paid), 30))) > _MOST_STEPS:
        raise PokerError(
            f"{len(live)} players can finish in too many orders for {len(paid)} prizes: "
            "give 18 players at most, or fewer prizes"
        )
    worth = [0 if stack else sum(money[len(live) :]) / (len(chips) - len(live)) for stack in chips]
    placed = {0: 1.0}  # each set of players, and its chance of filling the places so far
    for prize in paid:
        after: dict[int, float] = defaultdict(float)
        for ahead, chance in placed.items():
            rest = [seat for seat in live if not ahead >> seat & 1]
            left = sum(chips[seat] for seat in rest)
            for seat in rest:
                next_ = chance * chips[seat] / left
                worth[seat] += next_ * prize
                after[ahead | 1 << seat] += next_
        placed = after
    return tuple(map(float, worth))


def _amounts(values: Iterable[float], what: str, example: str) -> list[float]:
    amounts = several(values, what, example)
    if not amounts:
        raise PokerError(f"there are no {what}: give a list such as {example}")
    for amount in amounts:
        number = isinstance(amount, (Real, Decimal)) and not isinstance(amount, bool)
        if not number or "nan" in str(amount).lower() or not 0 <= amount < 1e100:
            raise PokerError(f"{what} must be numbers, none below 0, not {quoted(amount)}")
    if len(amounts) > _MOST_PLAYERS:
        raise PokerError(f"there may be {_MOST_PLAYERS:,} {what} at most, not {len(amounts):,}")
    return [float(amount) for amount in amounts]
