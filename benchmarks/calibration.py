"""Whether the coach's chance is true, at a table of expert bots.

Once in each step of each hand, every live player's chance is set against the part of the pot that
their hand takes when a copy of the deal is played to the end with nobody folding.
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, groupby, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

import pokernight as pn
from pokernight import events
from pokernight.bots import HouseBot
from pokernight.coach.chance import ChanceEstimate
from pokernight.rules.stakes import stakes_for

BETS_DEEP = 100
MOMENTS = 700  # in each game, unless asked for more or fewer


class Moment(NamedTuple):
    """For each live player: the coach's chance, and the part of the pot that their hand took."""

    hand: int
    said: list[float]
    taken: list[float]


def play_hand(
    game: str, bots: list[HouseBot], number: int, rng: Random
) -> Iterator[tuple[pn.Hand, pn.Action]]:
    """The hand as it stands before each action, with that action."""
    stakes = stakes_for(pn.game(game), None, 50)
    stacks = [BETS_DEEP * stakes.min_bet] * len(bots)
    hand = pn.Hand(game, stacks, stakes, seed=rng.getrandbits(32), button=number % len(bots))
    while not hand.over:
        seat = hand.to_act[0]
        action = bots[seat](hand.view(seat))
        yield hand, action
        hand.act(seat, action)
    for seat, bot in enumerate(bots):
        bot.hand_over(hand.view(seat))


def moments(game: str, seed: int, players: int | None = None) -> Iterator[Moment]:
    rng, players = Random(f"{game} {seed}"), players or pn.game(game).usual_players
    bots = [HouseBot(rng.getrandbits(32), level="expert") for _ in range(players)]
    chooser = HouseBot(seed, level="expert")
    for number in count():
        steps: dict[int, list[pn.Hand]] = {}
        for hand, _ in play_hand(game, bots, number, rng):
            steps.setdefault(hand.view().step_number, []).append(hand.copy())
        for copies in steps.values():
            copy = rng.choice(copies)
            live = [at for at, seat in enumerate(copy.view().seats) if not seat.folded]
            said = [ChanceEstimate(copy.view(seat)).chance for seat in live]
            won = called_down(copy, chooser)
            yield Moment(number, said, [won[seat] / sum(won) for seat in live])


def called_down(hand: pn.Hand, chooser: HouseBot) -> list[int]:
    while not hand.over:
        view = hand.view(hand.to_act[0])
        hand.act(view.seat, chooser(view) if view.legal.to_call is None else "call")
    won = [0] * len(hand.stacks)
    for award in hand.events():
        if isinstance(award, events.Awarded):
            for seat, chips in zip(award.winners, award.payouts, strict=True):
                won[seat] += chips
    return won


def measure(game: str, most: int, seed: int, players: int | None) -> list[Moment]:
    return list(islice(moments(game, seed, players), most))


def total(found: list[Moment]) -> str:
    """The mean of the sums, with a 95% interval that counts a hand's moments as one."""
    mean, hands = fmean(sum(moment.said) for moment in found), groupby(found, lambda m: m.hand)
    spread = sum(sum(sum(m.said) - mean for m in hand) ** 2 for _, hand in hands) ** 0.5
    return f"{mean:.0%} ± {196 * spread / len(found):.0f}"


def by_tenths(found: list[Moment]) -> list[tuple[float, float, int]]:
    """What was said, what was taken, and how many times."""
    tenths: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    for moment in found:
        for said, taken in zip(moment.said, moment.taken, strict=True):
            tenths[int(said * 10)].append((said, taken))
    return [(*map(fmean, zip(*pairs, strict=True)), len(pairs)) for pairs in tenths if pairs]


def say(name: str, found: list[Moment]) -> None:
    tenths = by_tenths(found)
    off = fmean((abs(said - taken) for said, taken, _ in tenths), [n for *_, n in tenths])
    print(f"{name}: the chances add up to {total(found)}; a tenth is off by {100 * off:.1f} points")
    for at, (title, form) in enumerate((("said", "6.0%"), ("taken", "6.0%"), ("times", "6"))):
        print(f"  {title:5}", *(format(tenth[at], form) for tenth in tenths), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=pn.game_names())
    parser.add_argument("--moments", type=int, default=MOMENTS)
    parser.add_argument("--players", type=int, help="five, unless given")
    parser.add_argument("--seed", type=int, default=1)
    asked, everything = parser.parse_args(), []
    work = partial(measure, most=asked.moments, seed=asked.seed, players=asked.players)
    with ProcessPoolExecutor() as pool:
        for name, found in zip(asked.games, pool.map(work, asked.games), strict=True):
            say(name, found)
            everything += found
    say("All", everything)
