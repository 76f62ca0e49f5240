"""The showdown of sixteen deals at once, added to a running tally.

The piles are each seat's cards (down, then up, where that matters), the board, then each card whose
turning up changes something, in dealing order, the extra cards that those may earn, and last the
dead cards.
"""

from pokernight.odds.kernels.builder import Array, Code
from pokernight.odds.kernels.piles import JOKER_BIT, Piles, no_cards
from pokernight.odds.kernels.scoring import TIE_BITS, Holding, key, key_kind
from pokernight.odds.kernels.shape import Deck, Shape
from pokernight.odds.kernels.values import (
    INT,
    LANES,
    LONG,
    REAL,
    SHORT,
    Value,
    greatest,
    lanes_of,
    least,
    where,
)
from pokernight.ranking.strength import CATEGORIES, PLACE
from pokernight.rules.game import MOST_PLAYERS

#: A pot in parts, so that each half divides evenly among any number of players.
POT = 5040
#: A seat's sums over the deals, where w is a deal's weight and x the seat's parts of the pot:
#: w, if it takes all; w, if it takes some; wx; wx from the first share; and for the error, wwx and
#: wwxx. After the last seat come the sums of w and ww.
WINS, TIES, PARTS, FIRST_PARTS, BY_WEIGHT, SQUARED = range(6)
SUMS = 6
#: A share's categories by their place, and then no hand at all.
PLACES = len(CATEGORIES) + 1


def showdown(code: Code, shape: Shape) -> None:
    piles, weights = Piles(code.array(lanes_of(SHORT))), code.array(lanes_of(REAL))
    sums, categories = code.array(lanes_of(REAL)), code.array(REAL)
    seats, count_categories, sampling = code.number(), code.number(), code.number()
    deck = Deck.take(code)
    if shape.follows or shape.extras:
        deck = _turn_up(code, shape, piles, seats, deck)

    kinds = [key_kind(shape, share) for share in shape.shares]
    keys = [code.scratch(lanes_of(kind), MOST_PLAYERS) for kind in kinds]
    best = [code.variable(code.lanes(kind, 0)) for kind in kinds]
    for seat in code.range(seats):
        down = piles[seat * shape.seat_piles]
        own = down | piles[seat * 2 + 1] if shape.minds_faces else down
        board = [piles[seats * shape.seat_piles + at] for at in range(shape.board_piles)]
        for at, share in enumerate(shape.shares):
            keys[at][seat] = found = key(code, shape, share, Holding(own, down, board), deck)
            best[at][0] = greatest(best[at][0], found)
    _pay(code, keys, [top[0] for top in best], seats, weights[0], sums, sampling != 0)
    with code.when(count_categories != 0):
        _count_categories(code, keys, seats, weights.lane_by_lane(), categories)


def _turn_up(code: Code, shape: Shape, piles: Piles, seats: Value, deck: Deck) -> Deck:
    """Play the up cards in order: some change the wild rank, and some earn another card."""
    count, extras = code.number(), code.number()
    # For each card: its pile, and the pile that an extra card would go to, or -1.
    owners = code.array(LONG)
    leader, followed, following, earner = (code.number().to(SHORT).spread() for _ in range(4))
    wild, follows = code.variable(followed), code.variable(following != 0)
    earned = code.variable(code.lanes(SHORT, 0))
    first = seats * shape.seat_piles + shape.board_piles
    for at in code.range(count):
        card = piles[first + at]
        piles[owners[at * 2]] |= card
        rank = card.ranks()
        if shape.follows:
            named = where(follows[0] & (rank != JOKER_BIT), rank, wild[0])
            wild[0], follows[0] = where(rank == leader, 0, named), rank == leader
        if shape.extras:
            with code.when(owners[at * 2 + 1] >= 0):
                for extra in code.range(extras):
                    gets = (rank == earner) & (earned[0] == extra.to(SHORT))
                    spare = piles[first + count + extra]
                    piles[owners[at * 2 + 1]] |= spare.only_if(gets, no_cards(code))
                earned[0] += (rank == earner).to(SHORT)
    return deck._replace(wild=deck.wild | wild[0])


def _pay(
    code: Code,
    keys: list[Array],
    best: list[Value],
    seats: Value,
    weight: Value,
    sums: Array,
    sampling: Value,
) -> None:
    # A second share that nobody qualifies for goes with the first.
    second = where(best[1] != 0, code.lanes(INT, POT // 2), 0) if best[1:] else code.lanes(INT, 0)
    each = []
    for share, top, parts in zip(keys, best, (POT - second, second), strict=False):
        winners = code.variable(code.lanes(INT, 0))
        for seat in code.range(seats):
            winners[0] += (share[seat] == top).to(INT)
        each.append((parts.to(REAL) / winners[0].to(REAL)).to(INT))
    for seat in code.range(seats):
        won = [where(k[seat] == top, e, 0) for k, top, e in zip(keys, best, each, strict=True)]
        parts = (won[0] + won[1] if won[1:] else won[0]).to(REAL)
        weighed, row = parts * weight, seat * SUMS
        sums[row + WINS] += where(parts == POT, weight, 0)
        sums[row + TIES] += where((parts != POT) & (parts != 0), weight, 0)
        sums[row + PARTS] += weighed
        with code.when(sampling):
            sums[row + BY_WEIGHT] += weighed * weight
            sums[row + SQUARED] += weighed * weighed
        if won[1:]:
            sums[row + FIRST_PARTS] += won[0].to(REAL) * weight
    sums[seats * SUMS] += weight
    sums[seats * SUMS + 1] += weight * weight


def _count_categories(
    code: Code, keys: list[Array], seats: Value, weights: Array, counts: Array
) -> None:
    """Each lane has its own counts, so that no addition waits for the one before."""
    for seat in code.range(seats):
        for at, share in enumerate(keys):
            for lane in range(LANES):
                found = share.lane_by_lane()[seat * LANES + lane]
                place = found >> PLACE + TIE_BITS * (found.kind == LONG)
                place = where(found == 0, PLACES - 1, least(place, PLACES - 1)).to(LONG)
                counts[((seat * len(keys) + at) * PLACES + place) * LANES + lane] += weights[lane]
