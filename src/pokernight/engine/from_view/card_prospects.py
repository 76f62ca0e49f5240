"""Roughly how likely one card is to go on as the seat saw it, from any pile at any moment.

It only steers the search in `card_paths`, so it needs to be right about one thing: it is 0 only
for what can't happen.
"""

from pokernight.cards import UNKNOWN
from pokernight.engine.from_view.card_moves import DECK, Merge, Move

_DOUBT = 0.01  # the sizes of the piles are averages, so no chance is taken as 0 or 1


def prospects(moves: list[Move | Merge], piles: int, bit: int) -> list[list[float]]:
    """After each move and for each pile: the chance that the card with this bit is where it is
    next seen, and is seen nowhere sooner. With the bit of no card, that it is never seen."""
    ahead, found = [1.0] * piles, []
    for move, chance in zip(reversed(moves), reversed(_chances(moves, piles)), strict=True):
        found.append(ahead)
        if isinstance(move, Merge):
            ways = [(source, chance, ahead[target]) for source, target in move.pairs]
        else:
            taken = ahead[move.target] if move.card is UNKNOWN else float(move.card.bit == bit)
            ways = [(source, chance, taken) for source in move.sources]
            ways += [(source, _DOUBT, taken) for source in move.fallback]
        ahead = [0.0] * piles if isinstance(move, Move) and move.card.bit == bit else ahead[:]
        for source, part, then in ways:
            ahead[source] = part * then + (1 - part) * ahead[source]
    return found[::-1]


def _chances(moves: list[Move | Merge], piles: int) -> list[float]:
    """For each move, the chance that it takes any one card that it could."""
    sizes, chances = [0.0] * piles, []
    sizes[DECK] = len(moves)  # no card that has been seen is in it, so it need only be enough
    for move in moves:
        if isinstance(move, Merge):
            short = sum(sizes[at] for at in move.counted) < move.wanted
            for source, target in move.pairs if short else ():
                sizes[target], sizes[source] = sizes[target] + sizes[source], 0
            chances.append(0.5 if move.counted else 1.0)
            continue
        size = max(1.0, sum(sizes[at] for at in move.sources))
        for source in move.sources:
            sizes[source] *= 1 - 1 / size
        sizes[move.target] += 1
        chances.append(min(1 / size, 1 - _DOUBT))
    return chances
