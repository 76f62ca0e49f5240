"""How good each possible holding looks to its owner, from 0 to 1, as a betting round begins."""

import numpy as np
from numpy.typing import NDArray

from pokernight.bots.strategy.holdings import Holdings
from pokernight.bots.strategy.opponent_model import graded
from pokernight.bots.strategy.rollout import Rollout
from pokernight.bots.strategy.starting_hands import opening_strength
from pokernight.odds.array_scoring import Endings
from pokernight.odds.masks import Masks, Weights

_ENDINGS, _RIVALS = 64, 8
_STEPS = 1000


class Strengths:
    """Half of a strength is the holding's chance against what the others may have. The other half
    is its place among all that anyone may have, which keeps early rounds from looking all alike."""

    def __init__(
        self,
        live: dict[int, Holdings],
        rollout: Rollout,
        *,
        first_round: bool,
        charted: bool,
    ) -> None:
        self._rollout = rollout
        self._first_round, self._charted = first_round, charted
        self._shown = {seat: (held.up, held.size) for seat, held in live.items()}
        self._apart = any(held.up for held in live.values())
        # Seats that show nothing may share one list of holdings, and so the work on it.
        twins = {
            seat: next(s for s in live if s == seat or self._alike(live[s], held))
            for seat, held in live.items()
        }
        kept = {
            seat: rollout.keeping(live[seat].hidden, *self._shown[seat])
            for seat in set(twins.values())
        }
        #: For each seat, what each guess would keep at the next pass, discard or draw.
        self.kept = {seat: kept[twin] for seat, twin in twins.items()}
        if charted:
            charts = {seat: opening_strength(cards) for seat, cards in kept.items()}
            #: For each seat, the strength of each guess.
            self.of = {seat: charts[twin] for seat, twin in twins.items()}
        else:
            self.of = self._by_trial(live, kept, twins)
        self.graded = {seat: graded(strengths) for seat, strengths in self.of.items()}

    def _by_trial(
        self, live: dict[int, Holdings], kept: dict[int, Masks], twins: dict[int, int]
    ) -> dict[int, Weights]:
        self._endings = self._rivals(live)
        chances = {seat: self._chances(seat, cards) for seat, cards in kept.items()}
        everyone = np.concatenate([chances[twin] for twin in twins.values()])
        weights = np.concatenate([held.weights / held.weights.sum() for held in live.values()])
        counts = np.bincount(_steps(everyone), weights / len(live), _STEPS + 1)
        self._places = counts.cumsum() - counts / 2
        return {seat: self._blend(chances[twin]) for seat, twin in twins.items()}

    def of_cards(self, seat: int, hidden: int) -> float:
        """The strength of one holding, which need not be among the guesses."""
        cards = np.array([hidden], np.uint64)
        if self._charted:
            return float(opening_strength(cards)[0])
        return float(
            self._blend(self._chances(seat, self._rollout.keeping(cards, *self._shown[seat])))[0]
        )

    def _alike(self, one: Holdings, other: Holdings) -> bool:
        return one.hidden is other.hidden and not self._apart

    def _rivals(self, live: dict[int, Holdings]) -> dict[int, Endings]:
        """Where cards show, a seat must beat all the others; where none do, any one player."""
        rollout, deck, rng = self._rollout, self._rollout.deck, self._rollout.dealer.rng
        count = rollout.affordable(_ENDINGS // 4 if rollout.settled else _ENDINGS)
        rivals = _RIVALS * (4 if rollout.settled else 1)
        boards, decks = rollout.boards(np.full(count, deck, np.uint64))
        spread = boards.repeat(rivals, axis=1), decks.repeat(rivals)
        keys = {
            seat: rollout.finish(
                self.kept[seat][held.pick(count * rivals, rng)], held.up, held.size, *spread
            )
            for seat, held in live.items()
        }
        if self._apart:
            keys = {
                s: np.maximum.reduce([k for other, k in keys.items() if other != s]) for s in keys
            }
        else:
            turn = np.arange(count * rivals)
            mixed = np.array([*keys.values()])[turn % len(keys), :, turn].T
            keys = dict.fromkeys(keys, mixed)
        gone = decks ^ np.uint64(deck)
        return {
            s: Endings(boards, decks, gone, k.reshape(-1, count, rivals)) for s, k in keys.items()
        }

    def _chances(self, seat: int, kept: Masks) -> Weights:
        endings = self._endings[seat]
        equity = self._rollout.equities(kept, *self._shown[seat], endings, len(endings.decks))
        return equity ** (1 / (len(self._shown) - 1)) if self._apart else equity

    def _blend(self, chances: Weights) -> Weights:
        places = self._places[_steps(chances)]
        return np.asarray(places if self._first_round else (places + chances) / 2)


def _steps(chances: Weights) -> NDArray[np.intp]:
    return (chances * _STEPS).astype(np.intp)
