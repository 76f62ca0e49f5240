"""The house's bots in the arena: each line is from `pokernight arena ... --seed 1 --as-dealt`.

With no argument it plays every part, which takes over half an hour on two cores.
"""

import argparse
import statistics
import time

import pokernight as pn
from pokernight.arena import play_hands, play_tournaments
from pokernight.bots import HouseBot

PARTNERS = ("caller", "raiser", "shover", "random", "rock", "equity")
TRICKS = ("stabber", "needler", "bomber", "bully")
# Hands heads-up and five-handed: fewer where a hand is slow to play.
HANDS = {"holdem": (3000, 2000), "telesina": (2000, 2500), "anaconda": (1200, 750)}
# For expert against normal, and normal against easy.
HANDS_BETWEEN_LEVELS = {
    "holdem": (3000, 3000),
    "telesina": (30_000, 10_000),
    "anaconda": (1500, 1500),
}
HANDS_IN_OTHER_GAMES = 2000
# Where the edge is too small for the usual number to show it.
MORE_HANDS = {"anaconda-roll": 3000, "baseball": 8000, "telesina-matte": 8000}


def match(game: str, bots: list[str], hands: int) -> None:
    result = play_hands(bots, game, hands, seed=1, all_in_equity=False).results[0]
    low, high = result.ci95
    said = f"{result.bb_per_100:+.0f} ± {(high - low) / 2:.0f}" + " (not shown)" * (low <= 0)
    print(f"{' '.join(bots)} --game {game} --hands {hands}: {said}", flush=True)


def tournaments() -> None:
    result = play_tournaments(["expert", *["equity"] * 4], tournaments=2000, seed=1).results[0]
    low, high = result.ci95
    print(f"Poker Night: {result.win_share:.1%} of 2,000, from {low:.1%} to {high:.1%}", flush=True)


def partners() -> None:
    for game, hands in HANDS.items():
        for rivals, count in zip((1, 4), hands, strict=True):
            for partner in PARTNERS:
                match(game, ["expert", *[partner] * rivals], count)


def tricks() -> None:
    for trick in TRICKS:
        match("holdem", ["expert", trick], HANDS["holdem"][0])


def levels() -> None:
    for game, hands in HANDS_BETWEEN_LEVELS.items():
        match(game, ["expert", "normal"], hands[0])
        match(game, ["normal", "easy"], hands[1])


def games() -> None:
    for game in pn.game_names():
        if game not in HANDS:
            match(game, ["expert", "equity"], MORE_HANDS.get(game, HANDS_IN_OTHER_GAMES))


def speed() -> None:
    """Full tables of experts, after a hand that compiles."""
    for name in pn.game_names():
        bots = [HouseBot(seat, level="expert") for seat in range(pn.game(name).max_players)]
        times = []
        for seed in range(7):
            hand = pn.Hand(name, [200] * len(bots), seed=seed)
            while not hand.over:
                view, start = hand.view(hand.to_act[0]), time.perf_counter()
                action = bots[view.seat](view)
                times += [1000 * (time.perf_counter() - start)] * bool(seed)
                hand.act(view.seat, action)
        print(f"{name}: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tournaments, partners, tricks, levels, games, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    for name in parser.parse_args().parts or parts:
        parts[name]()
