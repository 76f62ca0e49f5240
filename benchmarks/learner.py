"""An attacker that knows nothing of its victim's code, and learns to beat it by playing.

    python -m benchmarks.learner expert --game holdem

It fits boosted trees to what its moves earned, over several generations, and is then frozen and
plays new deals against fresh victims. It decides from its own view alone. Between generations it
goes over its hands with all the cards face up, which takes much of the luck out of each lesson.
"""

import sys
import time
from functools import partial
from typing import NamedTuple

import lightgbm
import numpy as np

import pokernight as pn
from benchmarks import attack
from benchmarks.learner_features import features
from pokernight.bots import Bot, named
from pokernight.cards import without
from pokernight.engine import events
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.masks import Weights
from pokernight.rules.game import Game

SIZES = [0.0, 0.5, 1.0, 2.0, "all-in"]  # the first comes to the least raise
DEALS = 512  # for an equity
EXPLORING = (0.3, 0.08)  # the part of its moves made at random, in the second generation and last
CAUTION = 0.5  # of the gap between two fits: the best of many noisy values is usually too high
TRUST = 0.6  # in what a later move did earn, as against what the trees say that it earns
FOLDS = {"objective": "cross_entropy", "num_leaves": 16, "min_data_in_leaf": 30, "lambda_l2": 3}
EQUITY = {**FOLDS, "min_data_in_leaf": 20}
LATER = {"num_leaves": 12, "min_data_in_leaf": 100, "lambda_l2": 100, "num_iterations": 60}
STAKE, SIZE = -2, -1  # a move's last columns: big blinds in if it is called, and parts of the pot


class Spot(NamedTuple):
    """A decision. `moves` has a row for each move but the fold: the features, and then its size."""

    moves: Weights
    if_folding: float

    @classmethod
    def of(cls, view: pn.View, seen: list[float], menu: list[pn.Action]) -> "Spot":
        stakes = [attack.stake(view, action) / view.stakes.min_bet for action in menu]
        rows = np.array([[*seen, stake, (stake / stakes[0] - 1) / 2] for stake in stakes])
        lost = attack.forfeit(view) / view.stakes.min_bet
        return cls(rows, -lost if view.legal.to_call else -np.inf)


class Lesson(NamedTuple):
    """`move` is -1 for a fold. `earned` is the whole hand's result, less the luck still to come."""

    spot: Spot
    move: int
    equity: float  # against the rival's real cards
    earned: float
    rival_folded: bool  # at once
    last: bool  # of its hand


class Trees:
    """A move's value has three parts, each far less noisy than the whole: how often it takes the
    pot at once, its equity when it doesn't, and what the later betting adds to that.

    The last two are fitted twice, each time to half of the hands, to see how sure they are.
    """

    def __init__(self, lessons: list[Lesson], before: "Trees | None") -> None:
        earned = before.revalued(lessons) if before else np.array([x.earned for x in lessons])
        rows = np.array([x.spot.moves[max(x.move, 0)] for x in lessons])
        move, equity, _, folded, last = np.array([x[1:] for x in lessons]).T
        stakes, room, half = rows[:, STAKE], _room(rows), (last.cumsum() - last) % 2
        later = (earned - (2 * equity - 1) * stakes) / np.maximum(room, 0.01)
        self.folds = _fit(rows[move > 0], folded[move > 0], FOLDS)
        self.halves = []
        for number in (0, 1):
            called = (half == number) & (folded == 0)
            bet_on = called & (move >= 0) & (room > 0)
            # Small pots swing by many times their size, and unweighted would drown the big ones.
            weights = room[bet_on] / room[bet_on].mean()
            fits = (
                _fit(rows[called], equity[called], EQUITY),
                _fit(rows[bet_on], later[bet_on], LATER, weights),
            )
            self.halves.append(fits)

    def values(self, spots: list[Spot]) -> list[Weights]:
        """For each spot, the big blinds that each move wins in the hand, with the fold last."""
        rows, counts = np.vstack([s.moves for s in spots]), [len(s.moves) for s in spots]
        one, other = (
            (2 * _predict(equity, rows) - 1) * rows[:, STAKE] + _predict(later, rows) * _room(rows)
            for equity, later in self.halves
        )
        folds = _predict(self.folds, rows) * (rows[:, SIZE] > 0)
        values = folds * np.repeat([s.moves[0, STAKE] for s in spots], counts)
        values += (1 - folds) * ((one + other) / 2 - CAUTION * abs(one - other))
        parts = np.split(values, np.cumsum(counts)[:-1])
        return [np.append(part, s.if_folding) for part, s in zip(parts, spots, strict=True)]

    def revalued(self, lessons: list[Lesson]) -> Weights:
        """What each move would have earned with the best play after it: Watkins's Q(λ).

        Otherwise a move would be blamed for the experiments and old mistakes that followed it.
        """
        values, earned = self.values([x.spot for x in lessons]), [x.earned for x in lessons]
        for at in reversed(range(len(lessons))):
            if not lessons[at].last:
                then, best = lessons[at + 1], values[at + 1].max()
                surprise = (earned[at + 1] - best) * (values[at + 1][then.move] == best)
                earned[at] += best + TRUST * surprise - then.earned
        return np.array(earned)


def _room(rows: Weights) -> Weights:
    """The scale of the later betting: it grows with the pot, and is 0 when all in."""
    return rows[:, STAKE] * (1 - rows[:, STAKE] / attack.STACK)


def _fit(
    rows: Weights, targets: Weights, settings: dict[str, object], weights: Weights | None = None
) -> lightgbm.Booster:
    settings = {"num_threads": 1, "verbose": -1, "force_col_wise": True, **settings}
    return lightgbm.train(settings, lightgbm.Dataset(rows, targets, weight=weights))


def _predict(trees: lightgbm.Booster, rows: Weights) -> Weights:
    return trees.predict(rows, num_threads=1)


class Learner:
    """One session's player. It adds to `lessons`, if it is given any list."""

    def __init__(
        self,
        trees: Trees | None,
        victim: Bot,
        seed: int,
        exploring: float = 0.0,
        lessons: list[Lesson] | None = None,
    ) -> None:
        self.trees, self.victim, self.exploring, self.lessons = trees, victim, exploring, lessons
        self.rng, self.chooser = np.random.default_rng(seed), named("caller", seed)
        self.dealer = MaskDealer(self.rng)

    def __call__(self, hand: pn.Hand, seat: int) -> float | None:
        step, won, raw, raw_before, made = -1, 0.0, 0.5, 0.5, []
        while not hand.over:
            view = hand.view(hand.to_act[0])
            if view.legal.to_call is None:
                hand.act(view.seat, (self.chooser if view.seat == seat else self.victim)(view))
                continue
            if view.step_number != step:
                step, own = view.step_number, hand.view(seat)
                raw, raw_before = self.raw_equity(own), raw
                equity = self.real_equity(own, hand.view(1 - seat))
            if view.seat == seat:
                menu = attack.menu(view, SIZES)
                spot = Spot.of(view, features(view, raw, raw_before), menu)
                move = self.pick(spot, raw, view.price)
                action = [*menu, pn.Fold()][move]
                now = (2 * equity - 1) * max(player.paid for player in view.seats)
                made.append((spot, move, equity, now - won, len(view.events)))
                won += attack.gain(view, action, equity)
            else:
                action = attack.as_action(self.victim(view))
                won -= attack.gain(view, action, 1 - equity)
            hand.act(view.seat, action)
        plain, told = attack.is_plain(hand.game), hand.events(seat)
        for spot, move, equity, start, at in made if self.lessons is not None else ():
            earned = (start + won if plain else hand.payoffs[seat]) / hand.stakes.min_bet
            folded = move > 0 and isinstance(told[at + 1], events.Folded)
            self.lessons.append(Lesson(spot, move, equity, earned, folded, at == made[-1][-1]))
        return won if plain else None

    def pick(self, spot: Spot, equity: float, price: float) -> int:
        """It never tries a fold, whose value is known, and seldom a bet that dwarfs the pot."""
        if self.rng.random() < self.exploring:
            chances = spot.moves[:, STAKE] ** -0.5
            return int(self.rng.choice(len(chances), p=chances / chances.sum()))
        if self.trees is None:
            return 0 if equity >= price else -1
        best = int(self.trees.values([spot])[0].argmax())
        return best if best < len(spot.moves) else -1

    def raw_equity(self, view: pn.View) -> float:
        """Against random cards, beside those that it has passed and not had back."""
        held: list[pn.Card] = []
        for event in view.events:
            if isinstance(event, events.Passed) and event.seat == view.seat:
                held += event.cards
        unseen, size = attack.Known.of(view).unseen, view.seats[1 - view.my_seat].hidden
        given = attack.mask(tuple(set(held))) & unseen
        given *= given.bit_count() <= size  # more than that, and some have been thrown away
        decks = np.full(DEALS, unseen ^ given, np.uint64)
        hidden = self.dealer.deal(decks, size - given.bit_count())[-1] | np.uint64(given)
        return float(attack.equities(view, hidden, 1, self.dealer).mean())

    def real_equity(self, view: pn.View, rivals: pn.View) -> float:
        """For the count and the lessons only."""
        seen = view.cards + view.board + rivals.me.up
        hidden = attack.mask((*seen, *without(rivals.cards, rivals.me.up))) - attack.mask(seen)
        return float(attack.equities(view, np.array([hidden], np.uint64), DEALS, self.dealer)[0])


def train(victim: attack.Victim, game: Game, hands: int, generations: int, seed: int) -> Trees:
    lessons: list[Lesson] = []
    trees, each = None, hands // generations
    for generation, exploring in enumerate([0.5, *np.linspace(*EXPLORING, generations - 1)]):
        learner = partial(Learner, trees, exploring=exploring, lessons=lessons)
        won = 0.0
        for start in range(0, each, attack.SESSION_HANDS):
            size, name = min(attack.SESSION_HANDS, each - start), f"{seed} {generation} {start}"
            for hand, less_luck in attack.session(learner, victim, game, size, 0, f"learn {name}"):
                won += (hand.payoffs[0] if less_luck is None else less_luck) / hand.stakes.min_bet
        print(f"Generation {generation + 1}, exploring: {100 * won / each:+.0f}", file=sys.stderr)
        trees = Trees(lessons, trees)
    return trees


def main() -> None:
    parser = attack.parser(__doc__, hands=10_000)
    parser.add_argument("--training", type=int, default=24_000, help="hands to learn from")
    parser.add_argument("--generations", type=int, default=8)
    given = parser.parse_args()
    victim, start = partial(named, given.victim), time.process_time()
    trees = train(victim, given.game, given.training, given.generations, given.seed)
    print(f"Learnt from {given.training:,} hands in {time.process_time() - start:.0f} s")
    print(attack.measure(partial(Learner, trees), victim, given.game, given.hands, given.seed))


if __name__ == "__main__":
    main()
