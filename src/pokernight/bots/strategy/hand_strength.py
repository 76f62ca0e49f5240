"""A betting round's buckets: every seat's range, scored over one sample of the cards to come."""

from copy import copy
from functools import cached_property, lru_cache
from math import comb, perm

import numpy as np

from pokernight.bots.strategy.holdings import Holdings
from pokernight.bots.strategy.openers import can_open
from pokernight.bots.strategy.ranges import JOKERS, TableRanges
from pokernight.engine.events import Dealt
from pokernight.odds.array_padding import whole_blocks
from pokernight.odds.masks import BITS, Masks, Weights, numbers_in
from pokernight.rules.setup import Setup, setup_for
from pokernight.rules.steps import Bet
from pokernight.solver.one_round.buckets import Buckets
from pokernight.solver.one_round.later_rounds import GRADES, Places
from pokernight.solver.one_round.strength import Field, Scored

_HANDS_SCORED, _FEWEST_ENDINGS, _MOST_ENDINGS = 160_000, 32, 1024  # for each seat
_BUCKETS, _BUCKETS_IN_A_CROWD, _DEALS, _DEALS_IN_A_CROWD = 48, 32, 512, 320
# Where nobody shows a card, the first round is the same in every hand, so it is kept. Where its
# holdings can all be listed, it gets more care too.
_BUCKETS_AT_FIRST, _CARE_AT_FIRST = 96, 24
_RAW_HOLDINGS, _RAW_RIVALS, _RAW_ENDINGS = 3, 64, 48  # the first is for each bucket


class RoundStrengths:
    """For the betting round at the step of this number. It never changes, so tables share it.

    `pair` is the rank that it takes to open the round, if any.
    """

    def __init__(self, ranges: TableRanges, step: int, pair: int, care: int = 1) -> None:
        self._pair = pair
        self._ranges, self._step, self._care, live = ranges, step, care, ranges.live
        self._rollout, crowd = ranges.rollout(step), len(live) > 2
        self._deal_endings(care * _HANDS_SCORED // max(len(h.hidden) for h in live.values()), care)
        scored: dict[int, Scored] = {}
        for seat, held in live.items():
            twin = next((s for s in scored if self._alike(live[s], held)), None)
            found = self._scored(seat, held.hidden) if twin is None else scored[twin]
            weights = np.zeros(len(found.cards))
            weights[: len(held.weights)] = held.weights
            same = twin is not None and np.array_equal(weights, found.weights)
            scored[seat] = found if same else found._replace(weights=weights)
        few = crowd or ranges.is_tight
        few |= all(len(held.hidden) <= _BUCKETS_IN_A_CROWD for held in live.values())
        count = _BUCKETS_AT_FIRST if care > 1 else _BUCKETS_IN_A_CROWD if few else _BUCKETS
        rounds = sum(isinstance(later, Bet) for later in ranges.setup.game.steps[step + 1 :])
        self.buckets = Buckets(
            scored,
            count,
            max(len(self._gone), care * (_DEALS_IN_A_CROWD if crowd else _DEALS))
            * (1 + ranges.is_tight),
            rounds,
            _kinds(scored[0].cards) if care > 1 and not self._rollout.minds_suits else None,
        )

    @property
    def most_hidden(self) -> int:
        return max(held.size for held in self._ranges.live.values())

    def place(self, seat: int, hidden: Masks, roughly: bool = False) -> tuple[Places, Weights]:
        """The bucket and the equity of each of these holdings of the seat's."""
        known = self._ranges.live[seat].hidden
        buckets = self.buckets.of[seat]
        found = known[:-1].searchsorted(hidden)
        if (known[found] == hidden).all():
            return buckets.places[found], buckets.equities[found]
        places, equities = buckets.place(
            self._scored(seat, hidden, _FEWEST_ENDINGS if roughly else None)
        )
        return places[: len(hidden)], equities[: len(hidden)]

    def on_best_board(self, seat: int, hidden: Masks) -> Weights:
        """Each holding's equity on the board that suits it best."""
        return self.buckets.of[seat].field.on_best_board(self._scored(seat, hidden))[: len(hidden)]

    def spread_evenly(self, seat: int) -> Weights:
        """Each bucket's part of the holdings, if the betting had said nothing about them."""
        possible = self._ranges.live[seat].weights > 0
        places = self.buckets.of[seat].places[: len(possible)]
        return np.asarray(np.bincount(places, possible, self.buckets.count) / possible.sum())

    @cached_property
    def raw(self) -> dict[int, Weights]:
        """Each bucket's equity against random hidden cards, which is what most habits go by."""
        ranges, raw, rng = self._ranges, {}, np.random.default_rng(0)
        anyone, dealer = {}, ranges.rollout(self._step).dealer
        endings = _RAW_ENDINGS * self._care
        for seat, held in ranges.live.items():
            hidden = dealer.deal(
                np.full(_RAW_RIVALS * self._care, ranges.unseen, np.uint64), held.size
            )[-1]
            anyone[seat] = self._scored(seat, hidden, endings)._replace(
                weights=np.ones(len(hidden))
            )
        for seat, held in ranges.live.items():
            field = Field([scored for at, scored in anyone.items() if at != seat], rng)
            members = self.buckets.of[seat].members[:, :_RAW_HOLDINGS]
            scored = self._scored(seat, held.hidden.take(members.ravel(), mode="clip"), endings)
            raw[seat] = field.meet(scored)[0].equity.reshape(members.shape).mean(axis=1)
        return raw

    @cached_property
    def raw_later(self) -> dict[int, Weights]:
        """The same for the grades of later rounds, going by the buckets of like equity."""
        found, grades = {}, (np.arange(GRADES) + 0.5) / GRADES
        for seat, raw in self.raw.items():
            held = self.buckets.of[seat].masses > 0
            equities = self.buckets.of[seat].strength.equity
            here, there = (np.r_[0, np.sort(of[held]), 1] for of in (equities, raw))
            found[seat] = np.interp(grades, here, there)
        return found

    def for_each_of(self, ranges: TableRanges) -> "RoundStrengths":
        """For seats that all have the range of seat 0."""
        twin, seats = copy(self), [*ranges.live]
        twin._ranges, twin.buckets = ranges, self.buckets.for_each_of(seats)
        twin._refills = dict.fromkeys(seats, self._refills[0])
        twin.raw = dict.fromkeys(seats, self.raw[0])
        return twin

    def _alike(self, one: Holdings, other: Holdings) -> bool:
        return one.hidden is other.hidden and one.up == other.up and not self._rollout.most_needed

    def _deal_endings(self, affordable: int, care: int) -> None:
        """Decks are shuffled and cut into endings, so that every card comes equally often.

        With two boards, each ending comes twice running: once for each of them.
        """
        ranges, rollout = self._ranges, self._rollout
        deck = np.array([BITS[number] for number in numbers_in(ranges.unseen)] or [0], np.uint64)
        boards, tries, each = rollout.board_count, rollout.tries, rollout.most_needed
        shared = boards * rollout.board_to_come
        size = shared + len(ranges.live) * tries * each
        wanted = rollout.affordable(
            min(affordable, 2 * care * _MOST_ENDINGS // len(ranges.live)), _FEWEST_ENDINGS
        )
        wanted *= 1 + ranges.is_tight  # since few endings fit any one holding
        wanted = min(max(wanted, _FEWEST_ENDINGS), perm(len(deck), min(size, len(deck), 3)))
        per_deck = max(1, len(deck) // max(1, size)) if size else 1
        decks = np.tile(deck, (-(-wanted // per_deck), 1))
        decks = rollout.dealer.rng.permuted(decks, axis=1)
        cards = decks.take(range(per_deck * size), axis=1, mode="wrap")
        cards = cards.reshape(len(decks) * per_deck, size).T
        endings = boards * cards.shape[1]
        to_come = cards[:shared].reshape(shared // boards, boards, cards.shape[1]).mT
        self._boards = rollout.board_piles(to_come.reshape(shared // boards, endings), endings)
        cards = cards.repeat(boards, axis=1)
        dealt = cards[shared:].reshape(len(ranges.live), tries, each, endings)
        refills = np.insert(np.bitwise_or.accumulate(dealt, axis=2), 0, 0, axis=2)
        #: By seat, try, ending and number of cards.
        self._refills = dict(zip(ranges.live, refills.swapaxes(2, 3), strict=True))
        # In a crowd, hardly any holding would fit if the others' cards to come counted too.
        counts = len(ranges.live) == 2 and not rollout.throw
        self._gone = np.bitwise_or.reduce(cards[: size if counts else shared])

    def _scored(self, seat: int, hidden: Masks, endings: int | None = None) -> Scored:
        held, rollout, kept = self._ranges.live[seat], self._rollout, hidden
        if rollout.throw:  # with a dealer of its own, so that each call has the same luck
            kept = self._ranges.rollout(self._step).keeping(hidden, held.up, held.size)
        size = whole_blocks(len(hidden))
        # Jokers look alike, and a card that was seen in a pass can be in more than one range.
        cards = np.resize(hidden, size) & np.uint64(self._ranges.unseen & ~JOKERS)
        dealt = self._boards[:, :endings], self._refills[seat][:, :endings], self._gone[:endings]
        keys = rollout.keys_in(np.resize(kept, size), held.up, held.size, cards, *dealt)
        opens = None
        if self._pair:
            opens = can_open(self._ranges, np.resize(hidden, size), held.up, self._pair)
        return Scored(keys, cards, np.zeros(0), rollout.board_count, opens, self._ranges.is_tight)


def strengths_of(ranges: TableRanges, step: int, pair: int = 0) -> RoundStrengths:
    if not ranges.are_all_alike:
        return RoundStrengths(ranges, step, pair)
    game, held = ranges.setup.game, next(iter(ranges.live.values()))
    # Tables of any size share it, unless their decks differ. Two empty boards are worth as one.
    setup = ranges.setup if game.deck == "stripped" else setup_for(game, 2)
    listed = len(held.hidden) == comb(len(setup.deck), held.size)
    first = _at_first(setup, step, pair, held.size, 0 if listed else ranges.guesses)
    return first.for_each_of(ranges)


@lru_cache(maxsize=16)
def _at_first(setup: Setup, step: int, pair: int, size: int, guesses: int) -> RoundStrengths:
    """With no `guesses`, every holding is listed."""
    ranges = TableRanges(setup, (), guesses)
    ranges.live = {seat: ranges.live[seat] for seat in (0, 1)}
    for seat in ranges.live:
        ranges.follow(0, Dealt(seat, size, (), False))
    ranges.catch_up()
    return RoundStrengths(ranges, step, pair, 1 if guesses else _CARE_AT_FIRST)


def _kinds(cards: Masks) -> Places:
    """The same number for holdings that differ only by the names of their suits."""
    suits = np.sort(cards.view(np.uint16).reshape(-1, 4), axis=1)
    return np.unique(suits.view(np.uint64).ravel(), return_inverse=True)[1]
