"""Playing out the cards still to come, to see how often a holding ends up best."""

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_scoring import Endings, Keys, MaskDealer, scoring_for
from pokernight.odds.discarding import best_of, ways_to_throw
from pokernight.odds.kernels.arrays import MOST_TRIES
from pokernight.odds.masks import Masks, Weights
from pokernight.rules.setup import Setup
from pokernight.rules.steps import Deal, Discard, Draw, Pass

_CHEAP = 3.0  # a hand's effort, above which samples shrink


class Rollout:
    """The steps after number `step`. `board` is the shared cards so far, a mask each, and
    `deck` the cards that nobody has shown.

    Passes and draws to come are stood in for by one: a player keeps the best cards, and gets the
    best of as many refills as there are such steps.
    """

    def __init__(
        self,
        setup: Setup,
        step: int,
        board: list[int],
        wild: tuple[int, ...],
        deck: int,
        dealer: MaskDealer,
    ) -> None:
        game, self.deck, self.dealer = setup.game, deck, dealer
        self._anyone: Endings | None = None
        later = game.steps[step + 1 :]
        self.scoring = scoring_for(setup, wild)
        self.throw = next((s for s in later if isinstance(s, (Pass, Discard, Draw))), None)
        self._board, self._board_to_come = board, max(0, game.board_size - len(board))
        deals = [s for s in later if isinstance(s, Deal)]
        refills = sum(isinstance(s, (Pass, Draw)) for s in later)
        self._tries = min(MOST_TRIES, refills) or 1
        #: How many cards a hand gains by the showdown.
        self.growth = sum(s.count for s in deals)
        self.growth -= self.throw.count if isinstance(self.throw, Discard) else 0
        down = sum(s.count for s in deals if s.face == "down")
        self._most_down = game.most_held if refills else down
        self._best_of = best_of(game)
        self.settled = not (deals or self.throw or self._board_to_come)

    def as_it_stands(self) -> "Rollout":
        """With hands that nobody improves by choice."""
        self.growth += self.throw.count if isinstance(self.throw, Discard) else 0
        self.throw, self._tries = None, 1
        return self

    def affordable(self, count: int, least: int = 16) -> int:
        """A power of two: so many, or fewer in a game whose hands are slow to score."""
        effort = self.scoring.effort * self._tries
        while effort > _CHEAP and count > least:
            count, effort = count // 2, effort / 4
        return count

    def boards(self, decks: Masks) -> tuple[Masks, Masks]:
        """A whole board from each deck, pile by pile; and what is left of the decks."""
        dealt = self.dealer.deal(decks, self._board_to_come)
        if self.scoring.shape.lines:
            known = np.array(self._board, np.uint64)[:, None].repeat(len(decks), axis=1)
            return np.vstack([known, dealt[1:] ^ dealt[:-1]]), decks ^ dealt[-1]
        return dealt[-1:] | np.uint64(sum(self._board)), decks ^ dealt[-1]

    def finish(self, kept: Masks, up: int, size: int, boards: Masks, decks: Masks) -> Keys:
        """The keys of hands that have `size` hidden cards now, of which they will keep these."""
        needs = self._needs(kept, size)
        most, keys = int(needs.max()), []
        for _ in range(self._tries if most else 1):
            dealt = self.dealer.deal(decks & ~kept, most)
            new = dealt[most] if needs.min() == most else dealt[needs, np.arange(len(kept))]
            down = kept | new & dealt[min(most, self._most_down)]
            keys.append(self.scoring.keys(kept | new | np.uint64(up), down, boards))
        return keys[0] if len(keys) == 1 else np.maximum.reduce(keys)

    def equities(self, kept: Masks, up: int, size: int, endings: Endings, each: int) -> Weights:
        """As `finish`, but each hand meets many endings, and gets its part of the pot."""
        needs = self._needs(kept, size)
        dealt = self.dealer.deal(endings.decks.repeat(self._tries), int(needs.max()))
        refills = dealt.reshape(len(dealt), -1, self._tries)
        own = kept | np.uint64(up)
        return self.scoring.equities(
            own, kept, needs, endings, refills, most_down=self._most_down, each=each
        )

    def throws(self, hidden: Masks, size: int, only: int | None = None) -> Masks:
        """For each holding, the cards that it could throw at the next such step."""
        assert self.throw
        return ways_to_throw(hidden, size, self.throw, only)

    def choices(
        self, hidden: Masks, up: int, size: int, count: int | None = None
    ) -> tuple[Masks, Weights]:
        """For each holding, what it could throw next, and roughly what it is worth after each."""
        if self._anyone is None:
            self._anyone = self.against_anyone(
                self.deck, size + up.bit_count(), self.affordable(64)
            )
        thrown = self.throws(hidden, size, count)
        kept = (hidden[:, None] ^ thrown).ravel()
        each = self.affordable(16, 4) if len(hidden) > 1 else len(self._anyone.decks)
        return thrown, self.equities(kept, up, size, self._anyone, each).reshape(thrown.shape)

    def keeping(self, hidden: Masks, up: int, size: int) -> Masks:
        """What each holding would keep at the next pass, discard or draw."""
        if not self.throw:
            return hidden
        thrown, worth = self.choices(hidden, up, size)
        return np.asarray(hidden ^ thrown[np.arange(len(hidden)), worth.argmax(axis=1)])

    def against_anyone(self, deck: int, size: int, count: int) -> Endings:
        """Endings against rivals of whom nothing is known but that they too improve their hands."""
        rivals = 4
        boards, decks = self.boards(np.full(count, deck, np.uint64))
        many = rivals * self._best_of
        own = self.dealer.deal(decks.repeat(many), size + self.growth)[-1]
        keys = self.scoring.keys(own, own, boards.repeat(many, axis=1))
        return Endings(
            boards,
            decks,
            decks ^ np.uint64(deck),
            keys.reshape(len(keys), count, rivals, self._best_of).max(axis=3),
        )

    def _needs(self, kept: Masks, size: int) -> NDArray[np.int16]:
        return np.maximum(size + self.growth - np.bitwise_count(kept).astype(np.int16), 0)
