"""Fits the formula by which a crowd's tree values the rounds to come.

Two players get a model of those rounds. Each time that an expert could end a round by checking or
calling, this sets the model's value of that against the hand's plain equity. Put the weights that
it prints in `solver/kernels/one_round.py`.
"""

import argparse
from collections.abc import Iterator

import numpy as np

import pokernight as pn
from pokernight.bots import HouseBot
from pokernight.bots.profile import LEVELS
from pokernight.bots.strategy.betting import staying
from pokernight.bots.strategy.hand_reading import Effort, read, start_of, told_in
from pokernight.rules.mix import table_stakes
from pokernight.solver.betting_tree import after, is_open
from pokernight.solver.one_round.tree import depth_for

NAMES = ("base", "lead", "growth", "last to act", "nuts")


def rows(view: pn.View) -> Iterator[np.ndarray]:
    """For each bucket: the formula's terms, and then what the model adds to the equity."""
    *_, reading = read(start_of(view, Effort(*LEVELS["expert"][:2])), told_in(view))
    turn, seat, move = reading.turn, view.my_seat, staying(view.legal)
    ended, terms = after(turn.betting, move), turn.round.terms
    if is_open(ended) or not (depth := depth_for(ended, terms, seat, view.rivals)):
        return
    equity, growth = turn.equities(seat), turn.round.strengths.buckets.of[seat].strength.growth
    added = (turn.value_of(move) + view.legal.to_call) / ended.pot - equity
    position, behind = 2 * ended.live.index(seat) - 1, 1 - equity
    slopes = np.array([1 + 0 * equity, equity, growth, position + 0 * equity])
    found = np.array([*slopes * behind, equity**4])
    yield (np.vstack([found * equity * depth, added]) * np.sqrt(turn.range_of(seat))).T


def table(game: str, hands: int) -> np.ndarray:
    bot, stakes, found = HouseBot(1, level="expert"), table_stakes(pn.game(game)), []
    for seed in range(hands):
        hand = pn.Hand(game, [100 * stakes.min_bet] * 2, stakes, seed=seed)
        while not hand.over:
            view = hand.view(hand.to_act[0])
            found += rows(view) if view.legal.to_call is not None else ()
            hand.act(view.my_seat, bot(view))
    return np.vstack(found)


def say(name: str, found: np.ndarray) -> None:
    weights, (left,), *_ = np.linalg.lstsq(found[:, :-1], found[:, -1])
    each = ", ".join(f"{term} {weight:.2f}" for term, weight in zip(NAMES, weights, strict=True))
    print(f"{name}: {each}; it explains {1 - left / (found[:, -1] ** 2).sum():.0%}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["holdem"])
    parser.add_argument("--hands", type=int, default=80)
    asked = parser.parse_args()
    tables = {game: table(game, asked.hands) for game in asked.games}
    for game, found in tables.items():
        say(game, found)
    say("All", np.vstack([*tables.values()]))
