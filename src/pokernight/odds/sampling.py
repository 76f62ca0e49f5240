"""Estimating odds from random deals, with or without passes and draws played out."""

import hashlib
from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np
from msgspec.structs import replace

from pokernight.cards import JOKER, UNKNOWN, Card
from pokernight.odds.array_padding import whole_blocks
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.buffers import Buffers, Given
from pokernight.odds.hands import Face
from pokernight.odds.jobs import JOB, Job
from pokernight.odds.kernels.random_numbers import SEED_BYTES
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import BITS, NUMBERS, Masks, Weights
from pokernight.odds.playout import Known, Playout, parts_of_pot
from pokernight.odds.question import Question
from pokernight.odds.range_sampler import RangeDealer
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Change, Deal, Discard, Expose, Pass

_BATCH, _BATCH_OF_TURNS = 512, 4096
_A_TURN = 15  # what turning one card costs for each player, in hold'em hands
_A_CHOICE = 2000  # what one player's choice costs, in hold'em hands


class Sample:
    """Deals that are made and scored wholly in the kernels."""

    fewest = 10_000  # trials, unless asked for fewer

    def __init__(self, question: Question) -> None:
        self._question = question
        self._ranges = RangeDealer(question.spreads) if question.spreads else None
        dealt = sum(question.wanted) + question.range_cards
        #: Roughly what one trial costs, in hold'em hands.
        self.effort = question.effort + dealt * (0.4 + dealt / 100)
        self.effort += self._ranges.effort if self._ranges else 0
        self._batch = LANES * max(1, int(JOB / self.effort / LANES))

    def jobs(self, trials: int, seed: int) -> Iterator[Job]:
        for start in range(0, trials, self._batch):
            count = min(self._batch, trials - start)
            yield Job(partial(self._deal, count, f"{seed:x} {start}"), count / trials)

    def _deal(self, trials: int, name: str, buffers: Buffers) -> None:
        seeds = hashlib.shake_256(name.encode()).digest(SEED_BYTES + 32)
        given = None
        if self._ranges:
            rng = np.random.default_rng(int.from_bytes(seeds[SEED_BYTES:]))
            piles = [spread.pile for spread in self._ranges.spreads for _ in range(spread.size)]
            given = Given(piles, *self._ranges.deal(trials, rng))
            trials = trials if given.weights is None else len(given.weights)
        buffers.deal_at_random(trials, seeds[:SEED_BYTES], given)


class PlayedSample(Sample):
    """Deals that are played step by step, since players choose cards or turn them."""

    fewest = 2000

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        game = question.setup.game
        jokers = question.deck.stop - NUMBERS[JOKER]
        self._setup = setup_for(replace(game, jokers=jokers), question.setup.players)
        changes = sum(isinstance(step, Change) for step in game.steps)
        self.effort, self._batch = question.effort * changes * _A_CHOICE, _BATCH
        if game.turns_to_beat:
            self._batch = _BATCH_OF_TURNS
            self.effort = question.effort + question.seats**2 * game.hand_size * _A_TURN

    def _deal(self, trials: int, name: str, buffers: Buffers) -> None:
        rng = np.random.default_rng(int.from_bytes(hashlib.sha256(name.encode()).digest()))
        deals, ranges = whole_blocks(trials), {}
        weights: Weights = np.ones(trials)
        if self._ranges:
            numbers, weighted = self._ranges.deal(trials, rng)
            if not numbers.size:
                return
            weights = weights if weighted is None else weighted
            cards = (
                np.resize(row, deals) for row in np.array(BITS, np.uint64)[numbers.swapaxes(0, 1)]
            )
            ranges = {s.seat: [*islice(cards, s.size)] for s in self._ranges.spreads}
        playout = Playout(
            self._setup, MaskDealer(rng), self._question.seats, deals, self._question.stub
        )
        _PlayoutPlan(self._question, playout, ranges).play()
        keys = playout.keys()[:, :, : len(weights)]
        standings = playout.standings()[:, :, : len(weights)] if playout.turning else keys
        buffers.add(keys, parts_of_pot(standings), weights)


class _PlayoutPlan:
    """Plays the steps with the question's known cards, and keeps those in their hands."""

    def __init__(self, question: Question, playout: Playout, ranges: dict[int, list[Masks]]):
        self._choices, self._playout = question.choices, playout
        self._steps = playout.setup.game.steps
        self._ranges = {seat: iter(cards) for seat, cards in ranges.items()}
        self._thrown = [iter(hand.thrown) for hand in self._choices.hands]
        self._jokers = iter(BITS[NUMBERS[JOKER] :])
        faces: tuple[Face, ...] = ("down", "exposed", "up", "unseen")
        self._known = {face: np.zeros_like(playout.down) for face in faces}
        self._spare = np.zeros_like(playout.down)  # the cards given as discards
        for cards in ranges.values():
            playout.deck &= ~np.bitwise_or.reduce(cards)

    def play(self) -> None:
        playout, known = self._playout, self._known
        for seat, hand in enumerate(self._choices.hands):
            earned = [card for place, card in hand.laid if place.step == len(self._steps)]
            if playout.turning:
                playout.turning.extras[seat, : len(earned)] = [self._mask(c) or 0 for c in earned]
        for at, step in enumerate(self._steps):
            if shared := [card for place, card in self._choices.board if place.step == at]:
                playout.turn([self._mask(card) for card in shared])
            elif isinstance(step, Deal):
                playout.deal(step, [self._dealt(at, step, seat) for seat in range(len(playout.up))])
            elif isinstance(step, Expose):
                for _ in range(step.count):
                    shown = playout.down & known["exposed"]
                    playout.expose(1, np.where(shown, shown, ~known["down"]))
            elif isinstance(step, Change):
                playout.change(at, dict(self._given_up(at, step)))
            else:
                playout.play(range(at, at + 1), last_is_shared=False)

    def _dealt(self, at: int, step: Deal, seat: int) -> list[Known]:
        cards: list[Known] = []
        for place, card in self._choices.hands[seat].laid:
            if place.step == at:
                cards.append(next(self._ranges[seat]) if seat in self._ranges else self._mask(card))
                self._known[place.face][seat] |= np.uint64(0) if cards[-1] is None else cards[-1]
        while len(cards) < step.count:  # those that will be discarded
            cards.append(self._mask(next(self._thrown[seat], UNKNOWN)))
            self._spare[seat] |= np.uint64(0) if cards[-1] is None else cards[-1]
        return cards

    def _given_up(self, at: int, step: Change) -> Iterator[tuple[int, Masks]]:
        """A given hand has made its earlier passes and draws, and drew its unknown cards."""
        now = min(self._choices.to_come, default=len(self._steps))
        for seat, hand in enumerate(self._choices.hands):
            keep = self._known["down"][seat] | self._known["exposed"][seat]
            if isinstance(step, Discard) and at < now and hand.thrown:
                yield seat, self._discards(step, seat, keep)
            elif hand.is_unknown or (isinstance(step, Discard) and at < now):
                yield seat, self._playout.choice(at, seat, keep)
            elif at > now:
                yield seat, self._playout.choice(at, seat)
            elif at == now and isinstance(step, Pass):
                yield seat, self._playout.choice(at, seat, keep | self._spare[seat])

    def _discards(self, step: Discard, seat: int, keep: Masks) -> Masks:
        """Those that were given as discards, and then unknown cards at random."""
        down, thrown = self._playout.down[seat], np.zeros_like(keep)
        for _ in range(step.count):
            given, free = down & self._spare[seat] & ~thrown, down & ~keep & ~thrown
            thrown |= self._playout.dealer.deal(np.where(given, given, free), 1)[-1]
        return thrown

    def _mask(self, card: Card) -> Known:
        if card is UNKNOWN:
            return None
        return np.uint64(next(self._jokers) if card is JOKER else BITS[NUMBERS[card]])
