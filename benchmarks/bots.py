"""The house's bots in the arena: each line is from `pokernight arena ... --seed 1`.

With no argument it plays every part, which takes hours on two cores.
"""

import argparse
import statistics
import time
from collections.abc import Iterable

import pokernight as pn
from pokernight.arena import play_hands, play_tournaments
from pokernight.bots import HouseBot

PARTNERS = ("caller", "raiser", "shover", "random", "rock", "equity")
TRICKS = ("stabber", "needler", "bomber", "bully")
# Hands heads-up and five-handed: fewer where a hand is slow to play.
HANDS = {"holdem": (3000, 2000), "telesina": (2000, 2500), "anaconda": (1200, 750)}
HANDS_BETWEEN_LEVELS = {"holdem": 3000, "telesina": 4000, "anaconda": 1500}
HANDS_IN_OTHER_GAMES = 2000
HANDS_AT_THE_KITCHEN_TABLE = {
    "guts": 1000, "batticuore": 300, "night-baseball": 300, "jacks-or-better": 1500,
    "omaha-5": 600, "omaha-5-hilo": 2000, "poker-italiano": 4000, "ascensore": 1600,
}  # fmt: skip
HANDS_AGAINST_RELEASE = {  # heads-up, and against four
    "holdem": (3000, 2000), "poker-night": (3000, 1500),
    "telesina": (6000, 1500), "anaconda": (1200, 600),
}  # fmt: skip


def match(game: str, bots: list[str], hands: int, workers: int | None = None) -> None:
    result = play_hands(bots, game, hands, seed=1, workers=workers).results[0]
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
        match(game, ["expert", "normal"], hands)
        match(game, ["normal", "easy"], hands)


def games() -> None:
    for game in pn.game_names():
        if game not in HANDS and game not in HANDS_AT_THE_KITCHEN_TABLE:
            match(game, ["expert", "equity"], HANDS_IN_OTHER_GAMES)


def kitchen() -> None:
    """In Guts `equity` plays the equilibrium, so those who don't are played too."""
    for partner in ("caller", "rock"):
        match("guts", ["expert", partner], HANDS_AT_THE_KITCHEN_TABLE["guts"], workers=1)
    for game, hands in HANDS_AT_THE_KITCHEN_TABLE.items():
        match(game, ["expert", "equity"], hands, workers=1)


def released(bot: str) -> None:
    for game, lengths in HANDS_AGAINST_RELEASE.items():
        for rivals, hands in zip((1, 4), lengths, strict=True):
            match(game, ["expert", *[bot] * rivals], hands)


def speed(names: Iterable[str] = ()) -> None:
    """CPU time for experts heads-up and at full tables, after a hand that compiles."""
    for name in names or pn.game_names():
        for players, hands in ((2, 12), (pn.game(name).max_players, 2)):
            bots, times = [HouseBot(seat, level="expert") for seat in range(players)], []
            for seed in range(hands + 1):
                hand = pn.Hand(name, [200] * players, seed=seed)
                while not hand.over:
                    view, start = hand.view(hand.to_act[0]), time.process_time()
                    action = bots[view.seat](view)
                    times += [1000 * (time.process_time() - start)] * bool(seed)
                    hand.act(view.seat, action)
            print(
                f"{name}, {players}: mean {statistics.mean(times):.0f} ms, worst {max(times):.0f}"
            )


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (tournaments, partners, tricks, levels, games, kitchen, speed)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--released", metavar="BOT", help="play this bot, as in released_bot.py")
    asked = parser.parse_args()
    if asked.released:
        released(asked.released)
    for name in asked.parts or ([] if asked.released else parts):
        parts[name]()
