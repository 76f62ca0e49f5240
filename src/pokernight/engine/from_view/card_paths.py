"""Choosing at random where every card went, so that each one is where the seat saw it.

A card that the seat passed or threw away may turn up later, or may fail to, and either ties down
the unseen moves in between. So a forward pass weighs every arrangement of the piles after each
move, with each unseen choice taken as random, and a backward pass then draws one history.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from math import prod
from random import Random
from typing import NamedTuple, TypeAlias

from pokernight.cards import JOKER, UNKNOWN, Card, Cards, without
from pokernight.engine.from_view.card_moves import DECK, Merge, Move, hand
from pokernight.engine.from_view.card_prospects import prospects
from pokernight.engine.view import View
from pokernight.errors import PokerError
from pokernight.rules.setup import setup_for

# A pile is the sum of its cards' bits, so it counts its jokers and its cards never yet seen. A
# card that has been seen for the last time counts as _SPENT, which makes many arrangements one.
_Piles: TypeAlias = tuple[int, ...]
_SPENT = UNKNOWN.bit << 8
_NAMED = JOKER.bit - 1

# Past this many arrangements, a fair sample of them is kept: a larger one if it leads nowhere.
_SAMPLES = (128, 1024, 8192)


class _Step(NamedTuple):
    """A way to reach an arrangement: by a card of this `kind` from the pile `source`.

    For a merge, `kind` is whether it happened.
    """

    weight: float
    before: _Piles
    source: int
    kind: int


class Path(NamedTuple):
    """The deck in dealing order, and each move with the pile that it took from and its card."""

    deck: Cards
    moved: list[tuple[Move, int, Card]]


class CardPaths:
    def __init__(self, view: View, moves: list[Move | Merge], rng: Random) -> None:
        self._moves, self._rng = moves, rng
        self._deck, self._jokers = setup_for(view.game, len(view.seats)).deck, view.game.jokers
        self._piles = hand(len(view.seats))
        self._prospects = cache(partial(prospects, moves, self._piles))
        seen = {n: m.card for n, m in enumerate(moves) if type(m) is Move and m.card is not UNKNOWN}
        last = {card: number for number, card in seen.items() if card is not JOKER}
        #: For each move that was seen, what its card counts as from then on.
        self._seen_as = {n: _SPENT if last.get(c) == n else c.bit for n, c in seen.items()}
        for most in _SAMPLES:
            self._layers, weights = self._weigh(most)
            # The counts tell whether a reshuffle took in the folded hands.
            self._ends = {
                piles: weight
                for piles, weight in weights.items()
                if all(_size(piles[hand(at)]) == seat.hidden for at, seat in enumerate(view.seats))
            }
            if self._ends:
                return
        raise PokerError("no deal was found that agrees with this view")

    def draw(self) -> Path:
        rng, steps = self._rng, []
        piles = rng.choices([*self._ends], [*self._ends.values()])[0]
        for layer in reversed(self._layers):
            ways = layer[piles]
            steps.append(rng.choices(ways, [w.weight for w in ways])[0] if ways[1:] else ways[0])
            piles = steps[-1].before
        return self._followed(steps[::-1])

    def _weigh(self, most: int) -> tuple[list[dict[_Piles, list[_Step]]], dict[_Piles, float]]:
        layers = []
        weights = {(len(self._deck) * UNKNOWN.bit, *[0] * (self._piles - 1)): 1.0}
        for number, move in enumerate(self._moves):
            layer: dict[_Piles, list[_Step]] = defaultdict(list)
            total = sum(weights.values())  # kept near 1, or a long hand's would underflow
            for piles, weight in weights.items():
                if isinstance(move, Merge):
                    short = sum(_size(piles[at]) for at in move.counted) < move.wanted
                    after = list(piles)
                    for source, target in move.pairs if short else ():
                        after[target], after[source] = after[target] + after[source], 0
                    layer[tuple(after)].append(_Step(weight, piles, 0, short))
                    continue
                for chance, source, kind in self._picks(move, piles):
                    after = list(piles)
                    after[source] -= kind
                    after[move.target] += self._seen_as.get(number, kind)
                    layer[tuple(after)].append(_Step(weight * chance / total, piles, source, kind))
            layers.append(layer)
            weights = {piles: sum(s.weight for s in steps) for piles, steps in layer.items()}
            if len(weights) > 1:
                weights = self._pruned(weights, number, most)
        return layers, weights

    def _picks(self, move: Move, piles: _Piles) -> Iterator[tuple[float, int, int]]:
        """Each kind of card that the move could take, with its chance and its pile."""
        sources = [at for at in move.sources if piles[at]] or move.fallback
        size, card = sum(_size(piles[at]) for at in sources), move.card
        for source in sources:
            for kind, count in _kinds_in(piles[source]):
                if card is UNKNOWN or kind == card.bit:
                    yield count / size, source, kind
                elif kind == UNKNOWN.bit:
                    jokers, unseen, _ = _counts(everything := sum(piles))
                    copies = self._jokers - jokers if card is JOKER else not everything & card.bit
                    if copies:
                        yield count / size * copies / unseen, source, kind

    def _pruned(self, weights: dict[_Piles, float], number: int, most: int) -> dict[_Piles, float]:
        """Priority sampling, which favours the hopeful but keeps every weight right on average."""

        @cache
        def hope_of(at: int, pile: int) -> float:
            known = ((k, n) for k, n in _kinds_in(pile) if k not in (JOKER.bit, UNKNOWN.bit))
            return prod(self._prospects(kind)[number][at] ** count for kind, count in known)

        hope = {piles: prod(map(hope_of, range(self._piles), piles)) for piles in weights}
        weights = {piles: weight for piles, weight in weights.items() if hope[piles]}
        if len(weights) <= most:
            return weights
        priority = {p: w * hope[p] / (1 - self._rng.random()) for p, w in weights.items()}
        order = sorted(priority, key=priority.__getitem__, reverse=True)
        return {p: max(weights[p], priority[order[most]] / hope[p]) for p in order[:most]}

    def _followed(self, steps: list[_Step]) -> Path:
        """Play the steps with places in the deck for cards, and name each place as it is seen."""
        places = range(len(self._deck))
        piles: list[list[int]] = [list(places), *([] for _ in range(self._piles - 1))]
        kinds, cards, moved = [UNKNOWN.bit for _ in places], [UNKNOWN for _ in places], []
        for number, (move, step) in enumerate(zip(self._moves, steps, strict=True)):
            if isinstance(move, Merge):
                for source, target in move.pairs if step.kind else ():
                    piles[target], piles[source] = piles[target] + piles[source], []
                continue
            pile = piles[step.source]
            if step.source == DECK:
                place = pile[0]
            else:
                place = self._rng.choice([at for at in pile if kinds[at] == step.kind])
            pile.remove(place)
            piles[move.target].append(place)
            moved.append((move, step.source, place))
            if move.card is not UNKNOWN:
                kinds[place], cards[place] = self._seen_as[number], move.card
        rest = without(self._deck, (card for card in cards if card is not UNKNOWN))
        self._rng.shuffle(rest)
        deck = tuple(rest.pop() if card is UNKNOWN else card for card in cards)
        return Path(deck, [(move, source, deck[place]) for move, source, place in moved])


def _counts(pile: int) -> tuple[int, int, int]:
    """Its jokers, its cards never yet seen, and its spent ones."""
    return pile % UNKNOWN.bit // JOKER.bit, pile % _SPENT // UNKNOWN.bit, pile // _SPENT


def _size(pile: int) -> int:
    return (pile & _NAMED).bit_count() + sum(_counts(pile))


def _kinds_in(pile: int) -> Iterator[tuple[int, int]]:
    for kind, count in zip((JOKER.bit, UNKNOWN.bit, _SPENT), _counts(pile), strict=True):
        if count:
            yield kind, count
    named = pile & _NAMED
    while named:
        yield named & -named, 1
        named &= named - 1
