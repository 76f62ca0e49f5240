"""From the kernels' sums to an answer."""

import numpy as np

from pokernight.errors import PokerError
from pokernight.odds.kernels import showdown as sums
from pokernight.odds.masks import Weights
from pokernight.odds.question import Question
from pokernight.odds.result import Odds, ShareOdds
from pokernight.words import counted

_FEW_DEALS = 1000
_LOPSIDED = (
    "These ranges barely fit together, so the sample is worth only about {}, "
    "and even its error is a rough one: ask for more trials."
)


def odds_from(question: Question, totals: Weights, trials: int | None) -> Odds:
    seats, end = question.seats, (question.seats + 1) * sums.SUMS
    total, squares = totals[seats * sums.SUMS : seats * sums.SUMS + 2].tolist()
    if not total:
        raise PokerError(
            f"the ranges never fitted together in {counted(trials or 0, 'trial')}: ask for more"
        )
    if not trials:  # taking boards back again leaves crumbs, where weights are fractions
        totals[np.abs(totals) < total * 1e-14] = 0
    by_seat = totals[: seats * sums.SUMS].reshape(seats, sums.SUMS).T
    shares = np.minimum(by_seat[sums.PARTS] / (sums.POT * total), 1)
    errors, scale, said = np.zeros(seats), 1.0, question.assumptions
    if trials:
        # For a ratio of weighted sums; and a sample with no upset doesn't show that there is none.
        spread = by_seat[sums.SQUARED] / sums.POT**2 + shares**2 * squares
        spread -= 2 * shares * by_seat[sums.BY_WEIGHT] / sums.POT
        errors, scale = np.sqrt(np.maximum(spread, squares / trials)) / total, trials / total
        # A few heavy deals can't show how much they vary, so allow for the most that they could.
        if (worth := total**2 / squares) < min(_FEW_DEALS, trials / 10):
            errors = np.maximum(errors, 0.5 / worth**0.5)
            said += (_LOPSIDED.format(counted(round(worth), "deal")),)
    first = by_seat[sums.FIRST_PARTS] / (sums.POT * total)
    parts = (first, np.maximum(shares - first, 0)) if question.shape.shares[1:] else (shares,)
    counts = totals[end:].reshape(seats, len(parts), -1) / total
    return Odds(
        equity=tuple(shares.tolist()),
        exact=not trials,
        errors=tuple(errors.tolist()),
        deals=trials or _count(total),
        wins=tuple(_count(wins * scale) for wins in by_seat[sums.WINS].tolist()),
        ties=tuple(_count(ties * scale) for ties in by_seat[sums.TIES].tolist()),
        shares={
            share.name: ShareOdds(tuple(part.tolist()), _categories(question, at, counts[:, at]))
            for at, (share, part) in enumerate(zip(question.shape.shares, parts, strict=True))
        },
        assumptions=said,
    )


def _categories(question: Question, share: int, chances: Weights) -> tuple[dict[str, float], ...]:
    """Those that the game allows, best first."""
    if not chances.size:
        return ()
    scorer = question.setup.scorers[share]
    places = dict(reversed(list(enumerate(scorer.ranking.order))))
    if not question.shape.wilds:
        places = {at: name for at, name in places.items() if name != "five of a kind"}
    if scorer.share.qualifier:
        places = dict([next(iter(places.items()))])
    if scorer.share.qualifier or scorer.share.ranking == "high-spade":
        places[sums.PLACES - 1] = scorer.ranking.category(0)
    return tuple({name: row[at] for at, name in places.items()} for row in chances.tolist())


def _count(number: float) -> float:
    return int(number) if number.is_integer() else number
