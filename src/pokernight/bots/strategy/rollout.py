"""Playing out the cards still to come, to see how often a holding ends up best."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from pokernight.odds.array_scoring import Endings, Keys, MaskDealer, scoring_for
from pokernight.odds.discarding import best_of, ways_to_throw
from pokernight.odds.kernels.arrays import MOST_TRIES
from pokernight.odds.masks import Masks, Weights
from pokernight.rules.game import SPADES
from pokernight.rules.setup import Setup
from pokernight.rules.steps import Deal, Discard, Draw, Pass

_CHEAP = 3.0  # a hand's effort, above which samples shrink
_AT_ONCE = 2**14  # hands, whose arrays then stay in the cache


class Rollout:
    """The steps after number `step`. `boards` has each board's cards so far, a mask each, and
    `deck` the cards that nobody has shown.

    Each board takes an equal part of the pot, so the deals go through the boards in turn, and an
    average over the deals is a part of the whole pot.

    Passes and draws to come are stood in for by one: a player keeps the best cards, and gets the
    best of as many refills as there are such steps.
    """

    def __init__(
        self,
        setup: Setup,
        step: int,
        boards: list[list[int]],
        wild: tuple[int, ...],
        deck: int,
        dealer: MaskDealer,
    ) -> None:
        game, self.step, self.deck, self.dealer = setup.game, step, deck, dealer
        self._to_beat: Endings | None = None
        later = game.steps[step + 1 :]
        self.scoring = scoring_for(setup, wild)
        self.throw = next((s for s in later if isinstance(s, (Pass, Discard, Draw))), None)
        self._boards, self.board_to_come = boards, max(0, game.board_size - len(boards[0]))
        self.board_count = len(boards)
        # Cards that their owner hasn't seen are as good as still to come.
        unseen = (s for s in game.steps[: step + 1] if isinstance(s, Deal) and s.face == "unseen")
        deals = [s for s in (*unseen, *later) if isinstance(s, Deal)]
        refills = sum(isinstance(s, (Pass, Draw)) for s in later)
        self.tries = min(MOST_TRIES, refills) or 1
        #: How many cards a hand gains by the showdown.
        self.growth = sum(s.count for s in deals)
        self.growth -= self.throw.count if isinstance(self.throw, Discard) else 0
        down = sum(s.count for s in deals if s.face != "up")
        self._most_down = game.most_held if refills else down
        self._best_of = best_of(game)
        #: The most cards that a hand can need, after its next throw.
        self.most_needed = max(0, self.growth + (self.throw.count if self.throw else 0))
        self.minds_suits = bool(game.wild_cards) or any(s.ranking in SPADES for s in game.showdown)

    def as_it_stands(self) -> "Rollout":
        """With hands that nobody improves by choice."""
        self.growth += self.throw.count if isinstance(self.throw, Discard) else 0
        self.throw, self.tries = None, 1
        return self

    def affordable(self, count: int, least: int = 16) -> int:
        """A power of two: so many, or fewer in a game whose hands are slow to score."""
        effort = self.scoring.effort * self.tries
        while effort > _CHEAP and count > least:
            count, effort = count // 2, effort / 4
        return count

    def boards(self, decks: Masks) -> tuple[Masks, Masks]:
        """A whole board from each deck, pile by pile; and what is left of the decks."""
        dealt = self.dealer.deal(decks, self.board_to_come)
        return self.board_piles(dealt[1:] ^ dealt[:-1], len(decks)), decks ^ dealt[-1]

    def board_piles(self, to_come: Masks, deals: int) -> Masks:
        """Whole boards, from a row for each card to come."""
        return self.scoring.board_piles([*in_turn(self._boards, deals), *to_come], deals)

    def keys_in(
        self,
        kept: Masks,
        up: int,
        size: int,
        held: Masks,
        boards: Masks,
        refills: Masks,
        gone: Masks,
    ) -> Keys:
        """As `finish`, for every hand in every ending; but -1 where a card that it `held` is `gone`
        or comes again. `refills` goes by try, ending and number of cards."""
        needs = self._needs(kept, size).clip(max=refills.shape[2] - 1)
        needs = needs[:1] if needs.min() == needs.max() else needs
        found = np.empty((len(self.scoring.shape.shares), len(gone), len(kept)), np.int64)
        step = max(1, _AT_ONCE // len(kept))
        for part in (slice(at, at + step) for at in range(0, len(gone), step)):
            piles, taken, keys = boards[:, part].repeat(len(kept), axis=1), gone[part, None], []
            for dealt in refills[:, part]:
                new = dealt.take(needs, axis=1)
                own, taken = (kept | np.uint64(up) | new).ravel(), taken | new
                down = own
                if self.scoring.shape.minds_faces:
                    down = (kept | new & dealt[:, : self._most_down + 1][:, -1:]).ravel()
                keys.append(self.scoring.keys(own, down, piles))
            best = reduce(np.maximum, keys).reshape(len(found), -1, len(kept))
            np.bitwise_or(best, -(held & taken != 0).view(np.int8), out=found[:, part])
        return found

    def finish(
        self,
        kept: Masks,
        up: int,
        size: int,
        boards: Masks,
        decks: Masks,
        passed: Masks | None = None,
        deals: int = 0,
    ) -> Keys:
        """The keys of hands that have `size` hidden cards now, of which they will keep these.

        Cards that are `passed` to them are their first refill. The hands may be several runs of so
        many `deals`, which then all have the same luck.
        """
        deals, keys = deals or len(kept), []
        for attempt in range(self.tries if self._needs(kept, size).any() else 1):
            own = kept if attempt or passed is None else kept | passed
            needs = self._needs(own, size)
            most = int(needs.max())
            dealt = self.dealer.deal((decks & ~own)[:deals], most)
            columns = np.arange(len(own)) % deals
            new = dealt[needs, columns]
            down = own | new & dealt[min(most, self._most_down), columns]
            keys.append(self.scoring.keys(own | new | np.uint64(up), down, boards))
        return reduce(np.maximum, keys)

    def equities(self, kept: Masks, up: int, size: int, endings: Endings, each: int) -> Weights:
        """As `finish`, but each hand meets many endings, and gets its part of the pot."""
        needs = self._needs(kept, size)
        dealt = self.dealer.deal(endings.decks.repeat(self.tries), int(needs.max()))
        refills = dealt.reshape(len(dealt), -1, self.tries)
        own = kept | np.uint64(up)
        return self.scoring.equities(
            own, kept, needs, endings, refills, most_down=self._most_down, each=each
        )

    def throws(self, hidden: Masks, size: int, only: int | None = None) -> Masks:
        """For each holding, the cards that it could throw at the next such step."""
        assert self.throw
        return ways_to_throw(hidden, size, self.throw, only)

    def choices(
        self, hidden: Masks, up: int, size: int, count: int | None = None, care: int = 1
    ) -> tuple[Masks, Weights]:
        """For each holding, what it could throw next, and roughly what it is worth after each."""
        thrown = self.throws(hidden, size, count)
        kept, care = (hidden[:, None] ^ thrown).ravel(), care if len(hidden) > 1 else 4
        return thrown, self.roughly(kept, up, size, care).reshape(thrown.shape)

    def roughly(self, kept: Masks, up: int, size: int, care: int = 1) -> Weights:
        """Each one's part of the pot against `to_beat`, from a sample that `care` multiplies."""
        endings = self.to_beat(size + up.bit_count())
        return self.equities(kept, up, size, endings, care * self.affordable(16, 4))

    def to_beat(self, cards: int) -> Endings:
        """A few endings, dealt once. Their rivals are anyone, unless it is to `face` others."""
        if self._to_beat is None:
            self._to_beat = self.against_anyone(self.deck, cards, self.affordable(64))
        return self._to_beat

    def face(self, endings: Endings) -> None:
        self._to_beat = endings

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


def in_turn(boards: list[list[int]], deals: int) -> Masks:
    """A row for each place on a board, and a column for each deal, with each board in turn."""
    return np.tile(np.array(boards, np.uint64).T, -(-deals // len(boards)))[:, :deals]
