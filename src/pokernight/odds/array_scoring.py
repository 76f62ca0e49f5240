"""Dealing and scoring arrays of masks, for those who run trials of their own, as the bots do."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_padding import whole_blocks
from pokernight.odds.kernels import arrays
from pokernight.odds.kernels.compiler import compiled
from pokernight.odds.kernels.random_numbers import SEED_BYTES
from pokernight.odds.kernels.scoring import TIE_BITS
from pokernight.odds.kernels.shape import deck_arguments, shape_of
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import Masks, Weights
from pokernight.rules.setup import Setup
from pokernight.rules.steps import MOST_CARDS

#: A row for each share of the pot.
Keys: TypeAlias = NDArray[np.int64]


class Endings(NamedTuple):
    """Ways for a hand to end, a power of two of them: each a board, a deck, and rivals' keys.

    A holding skips those that have one of its cards `gone`. `boards` has a row for each pile, and
    `rivals` goes by share, ending and rival.
    """

    boards: Masks
    decks: Masks
    gone: Masks
    rivals: Keys


class MaskDealer:
    """Arrays must be whole blocks of `LANES` long."""

    def __init__(self, rng: "np.random.Generator") -> None:
        self.rng = rng
        self._state = np.frombuffer(rng.bytes(SEED_BYTES), np.uint32).copy()

    def deal(self, decks: Masks, count: int) -> Masks:
        """Row n has the first n cards from each deck, or as many as it has."""
        dealt = np.zeros((count + 1, len(decks)), np.uint64)
        if count:
            compiled(arrays.deal_from)(decks, dealt, _blocks(decks), count, self._state)
        return dealt


class Scoring:
    """A game's showdown with these ranks wild, for hands of any size that it allows."""

    def __init__(self, setup: Setup, wild: tuple[int, ...]) -> None:
        game = setup.game
        uneven = game.most_held + setup.most_shared != game.hand_size + game.board_size
        shape = shape_of(game, game.most_held, setup.most_shared, game.jokers)
        self.shape = shape._replace(follows=False, extras=uneven)
        self.effort = self.shape.effort
        self._deck = deck_arguments(setup, wild)
        self._score = compiled(arrays.score_masks, self.shape)
        self._beat = compiled(arrays.beat_rivals, self.shape._replace(ties="split"))
        self._tie_bits = np.array([TIE_BITS * (s.ties != "split") for s in setup.scorers])

    def keys(self, own: Masks, down: Masks, boards: Masks) -> Keys:
        if own.shape != down.shape or boards.shape != (self.shape.board_piles, len(own)):
            raise TypeError("each hand needs its down cards and its board")
        keys = np.empty((len(self.shape.shares), len(own)), np.int64)
        self._score(own, down, boards, keys, _blocks(own), *self._deck)
        return keys

    def board_piles(self, cards: list[Masks], deals: int) -> Masks:
        """The shared cards, a row each in dealing order, as `keys` takes them."""
        rows = np.array(cards, np.uint64).reshape(len(cards), deals)
        return rows if self.shape.lines else np.bitwise_or.reduce(rows, keepdims=True)

    def equities(
        self,
        own: Masks,
        down: Masks,
        needs: NDArray[np.int16],
        endings: Endings,
        refills: Masks,
        *,
        most_down: int,
        each: int,
    ) -> Weights:
        """Each holding's part of the pot against one rival, with so many cards of the best refill.

        `refills` goes by card, ending and try. Each holding meets `each` of the endings, which is
        a power of two. The tie rule is left out.
        """
        size = len(own)
        if size % LANES:
            full = whole_blocks(size)
            own, down, needs = np.resize(own, full), np.resize(down, full), np.resize(needs, full)
        quarters, pots = np.zeros(len(own), np.int32), np.zeros(len(own), np.int32)
        rivals = (endings.rivals.transpose(1, 2, 0) >> self._tie_bits).astype(np.int32, order="C")
        count, rival_count, _ = rivals.shape
        self._beat(
            *(own, down, needs, quarters, pots, _blocks(own)),
            *(endings.gone, endings.boards.T.copy(), refills.transpose(1, 2, 0).copy(), rivals),
            *(count, min(each, count), refills.shape[2], rival_count),
            *(int(needs.min()), len(refills) - 1, most_down, *self._deck),
        )
        return (quarters / np.maximum(4 * pots, 1))[:size]

    def try_options(
        self,
        own: Masks,
        down: Masks,
        needs: NDArray[np.int16],
        boards: Masks,
        refills: Masks,
        rivals: Keys,
        most_down: int,
    ) -> Weights:
        """As `equities`, for hands that each have boards and refills of their own.

        `own`, `down` and `needs` go by option and hand; `boards` by pile, rollout and hand;
        `refills` by card, try, rollout and hand; and `rivals` by rollout, rival and share.
        """
        rows, tries, rollouts, hands = refills.shape
        fits = len(own) <= arrays.MOST_OPTIONS and tries <= arrays.MOST_TRIES
        if not (fits and rows <= MOST_CARDS + 1 and own.shape == down.shape == needs.shape):
            raise TypeError("too many options, tries or cards")
        if boards.shape[1:] != (rollouts, hands) or rivals.shape[:2] != (rollouts, arrays.RIVALS):
            raise TypeError("each rollout needs its boards and its rivals")
        quarters = np.zeros(own.shape, np.int32)
        compiled(arrays.try_options, self.shape._replace(ties="split"))(
            *(own, down, needs, quarters, boards, refills),
            (rivals >> self._tie_bits).astype(np.int32, order="C"),
            *(_blocks(own[0]), len(own), rollouts, tries),
            *(int(needs.min()), rows - 1, most_down, *self._deck),
        )
        return np.asarray(quarters / (4 * arrays.RIVALS * rollouts))


@lru_cache(maxsize=256)
def scoring_for(setup: Setup, wild: tuple[int, ...]) -> Scoring:
    return Scoring(setup, wild)


def _blocks(masks: Masks) -> int:
    if len(masks) % LANES:
        raise TypeError(f"a kernel takes whole blocks of {LANES}")
    return len(masks) // LANES
