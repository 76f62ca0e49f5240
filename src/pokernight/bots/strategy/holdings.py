"""What one player may hold: many guesses at their hidden cards, each with a weight."""

from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokernight.bots.strategy.rollout import Rollout
from pokernight.odds.array_scoring import Keys, MaskDealer, Scoring
from pokernight.odds.deals import subsets
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import BITS, Masks, Weights, numbers_in
from pokernight.rules.steps import Draw
from pokernight.solver.one_round.strength import picked

FEW_ENOUGH_TO_LIST = 1500
_CLOSE_CALL = 0.05  # of the pot: choices nearer than this are all likely
_ONE_IN, _PAT = 16, 16  # hands looked at for each guess; one in so many may stand pat
# Few guesses would have made a pass that we saw. So there are `_SPARE` times as many to start with.
# Of those, `_JUDGED` times as many are tried, and the stronger are favoured by the power `_FAVOUR`.
_SPARE, _JUDGED, _FAVOUR = 24, 4, 1.3
_CARE = 2  # times the usual sample, for judging a pass that we saw
_SHOWS_OFF = 0.25
_CLOSE_DRAW = 0.01  # of the best choice's worth
_ODD_CHOICE = 0.001  # the weight left to a guess that would have chosen otherwise


class Holdings:
    """`hidden` is in rising order as a round begins. Its arrays are replaced, and never changed."""

    def __init__(self, guesses: int) -> None:
        self.hidden: Masks = np.zeros(1, np.uint64)
        self.weights: Weights = np.ones(1)
        self.size = 0  # hidden cards
        self.up = 0
        self.is_pat = False  # at its latest draw
        self._guesses, self._just_dealt = guesses, False

    def deal(self, count: int, known: int, deck: int, dealer: MaskDealer, passes: bool) -> None:
        """So many more hidden cards: the `known` ones, and the rest from this deck."""
        unknown = count - known.bit_count()
        if not self.size and not known:
            self.hidden = _first_cards(deck, count, self._guesses)
            self.weights = np.ones(len(self.hidden))
        elif len(self.hidden) * comb(deck.bit_count(), unknown) <= FEW_ENOUGH_TO_LIST:
            new = _first_cards(deck, unknown, self._guesses) | np.uint64(known)
            fits = (self.hidden[:, None] & new == 0) & (self.weights[:, None] > 0)
            old, added = np.nonzero(fits if fits.any() else ~fits)
            self.hidden, self.weights = self.hidden[old] | new[added], self.weights[old]
        else:
            guesses = self._guesses * (_SPARE if passes and known and not self.size else 1)
            hidden = self.hidden[self.pick(guesses, dealer.rng)] | np.uint64(known)
            # A guess that held a known card already takes another in its place.
            lacking = self.size + count - np.bitwise_count(hidden).astype(np.intp)
            dealt = dealer.deal(np.uint64(deck) & ~hidden, int(lacking.max()))
            self.hidden = hidden | dealt[lacking, np.arange(len(hidden))]
            self.weights = np.ones(len(hidden))
        self.size, self._just_dealt = self.size + count, True

    def merge(self) -> None:
        """One guess for all that have the same cards."""
        if (self.hidden[1:] <= self.hidden[:-1]).any():
            self.hidden, places = np.unique(self.hidden, return_inverse=True)
            self.weights = np.bincount(places, self.weights).astype(float)

    def mend(self, gone: int, deck: int, dealer: MaskDealer) -> None:
        """New guesses, picked by weight. One that has a card that is `gone` takes another from the
        deck, and so does each repeat, or round after round would leave only a few."""
        hidden = np.sort(self.hidden[self.pick(self._guesses, dealer.rng)])
        repeats = np.r_[False, hidden[1:] == hidden[:-1]] & (hidden & np.uint64(gone) == 0)
        hidden &= ~(np.uint64(gone) | dealer.deal(hidden, 1)[-1] * repeats)
        lacking = self.size - np.bitwise_count(hidden).astype(np.intp)
        dealt = dealer.deal(np.uint64(deck) & ~hidden, int(lacking.max()))
        self.hidden = hidden | dealt[lacking, np.arange(len(hidden))]
        self.weights = np.ones(len(hidden))

    def rule_out(self, cards: int) -> None:
        self.weigh(self.hidden & np.uint64(cards) == 0)

    def weigh(self, chances: "Weights | NDArray[np.bool_]") -> None:
        """By how likely each guess was to do what was seen. What none would do tells nothing."""
        weights = self.weights * chances
        if (total := weights.sum()) > 0:
            self.weights = weights / total

    def pick(self, count: int, rng: np.random.Generator) -> NDArray[np.intp]:
        """Guesses in proportion to their weights, in a random order."""
        return picked(self.weights, count, rng)

    def played_out(
        self, picks: NDArray[np.intp], rollout: Rollout, boards: Masks, decks: Masks
    ) -> tuple[Masks, Keys]:
        """What each picked guess keeps at its next throw, and the keys that it ends as."""
        some, places = np.unique(picks, return_inverse=True)
        kept = rollout.keeping(self.hidden[some], self.up, self.size)[places]
        return kept, rollout.finish(kept, self.up, self.size, boards, decks)

    def expose(self, cards: int, scoring: Scoring, deck: int, dealer: MaskDealer) -> None:
        """Players mostly turn up what gives least away, so the cards still hidden are better."""
        before, self.up, self.size = self.up, self.up | cards, self.size - cards.bit_count()
        self.hidden = self.hidden & ~np.uint64(cards)
        for _ in range(cards.bit_count()):
            spare = np.bitwise_count(self.hidden) > self.size
            self.hidden = self.hidden & self.hidden - spare
        if self._just_dealt and self.size <= cards.bit_count():
            # It may be the old cards that are shown, and then nothing is known of the new ones.
            fresh = dealer.deal(np.full(self._guesses // 2, deck & ~cards, np.uint64), self.size)[
                -1
            ]
            self.hidden = np.hstack([self.hidden[self.pick(self._guesses // 2, dealer.rng)], fresh])
            self.weights = np.ones(len(self.hidden))
        self._just_dealt = False
        if cards.bit_count() == 1:
            shown = np.array(BITS + (0,) * (-len(BITS) % LANES), np.uint64)
            boards = np.zeros((scoring.shape.board_piles, len(shown)), np.uint64)
            looks = scoring.keys(shown | np.uint64(before), shown, boards)[0]
            plainer = np.bitwise_or.reduce(shown[looks < looks[BITS.index(cards)]])
            self.weigh(np.where(self.hidden & plainer, _SHOWS_OFF, 1 - _SHOWS_OFF))

    def throw(self, count: int, seen: int, stays: int, rollout: Rollout) -> None:
        """Each guess makes its best choice of so many cards, which includes any `seen` to go and
        none that `stays`. It loses weight if some other choice would have been better."""
        self._thin_out(seen, rollout)
        thrown, worth = rollout.choices(
            self.hidden, self.up, self.size, count, _CARE if seen else 1
        )
        faults = np.bitwise_count(thrown & np.uint64(stays) | ~thrown & np.uint64(seen))
        faults = faults + 20.0 * (np.bitwise_count(thrown) != count)
        best = (worth - 2 * faults).argmax(axis=1)
        top = worth.max(axis=1, keepdims=True)
        # How many are drawn is seldom in doubt, whereas which are passed often is.
        close = 1e-4 + _CLOSE_DRAW * top if isinstance(rollout.throw, Draw) else _CLOSE_CALL
        liking = np.exp((worth - top) / close)
        self.weigh(_ODD_CHOICE + (liking * (faults == 0)).sum(axis=1) / liking.sum(axis=1))
        self.hidden = self.hidden ^ thrown[np.arange(len(best)), best]
        self.size -= count

    def _thin_out(self, seen: int, rollout: Rollout) -> None:
        """Down to as many as can be judged. Those that would be strong without the cards `seen`
        to go are likeliest to have thrown them, so more of those stay, each with less weight."""
        if len(self.hidden) <= max(_JUDGED * self._guesses, FEW_ENOUGH_TO_LIST):
            return
        worth = rollout.roughly(self.hidden & ~np.uint64(seen), self.up, self.size)
        odds = np.exp(_FAVOUR * np.minimum((worth - worth.mean()) / (worth.std() + 1e-9), 2))
        picks = picked(self.weights * odds, _JUDGED * self._guesses, rollout.dealer.rng)
        places, times = np.unique(picks, return_counts=True)
        self.hidden, self.weights = self.hidden[places], times / odds[places]

    def stand_pat(self, rollout: Rollout, deck: int) -> None:
        """Hands that need no card are too rare to be among the guesses, so some are sought out."""
        dealer, sought = rollout.dealer, 3 * self._guesses // 4
        count = rollout.affordable(_ONE_IN * self._guesses, 1024)
        hands = dealer.deal(np.full(count, deck, np.uint64), self.size)[-1]
        boards, _ = rollout.boards(np.uint64(deck) & ~hands)
        best = rollout.scoring.keys(hands | np.uint64(self.up), hands, boards)[0].argsort()
        others = self.hidden[self.pick(self._guesses - sought, dealer.rng)]
        # Most are among the very best, but people also stand on hands that are merely fair.
        places = (np.linspace(0, 1, sought) ** 2 * (count // _PAT)).astype(np.intp)
        self.hidden = np.hstack([hands[best[-1 - places]], others])
        self.weights = np.ones(self._guesses)


@lru_cache(maxsize=64)
def _first_cards(deck: int, size: int, guesses: int) -> Masks:
    """The same array for the same deck, so that work on it can be shared between the seats."""
    if comb(deck.bit_count(), size) > FEW_ENOUGH_TO_LIST:
        dealer = MaskDealer(np.random.default_rng(0))
        return np.unique(dealer.deal(np.full(guesses, deck, np.uint64), size)[-1])
    if size > deck.bit_count():
        return np.zeros(1, np.uint64)
    return np.sort(subsets(numbers_in(deck), size))
