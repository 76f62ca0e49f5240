"""A built-in bot's settings: its level of skill, and its style of play."""

from typing import NamedTuple


class Style(NamedTuple):
    """`looseness` and `aggression` add to a hand's strength, for staying in and for betting.

    `bluffing` adds to its chance of betting anything, `optimism` to its equity, and `stubbornness`
    takes that part off the price of a call.
    """

    looseness: float = 0.0
    aggression: float = 0.0
    bluffing: float = 0.0
    optimism: float = 0.0
    stubbornness: float = 0.0

    def plus(self, other: "Style") -> "Style":
        return Style(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


STYLES = {
    "balanced": Style(),
    "tight": Style(looseness=-0.2, aggression=-0.08, optimism=-0.07, stubbornness=-0.25),
    "aggressive": Style(looseness=0.05, aggression=0.22, bluffing=0.15, optimism=0.03),
    "hard to bluff": Style(looseness=0.16, aggression=-0.04, stubbornness=0.25),
    "wild": Style(looseness=0.35, aggression=0.3, bluffing=0.35, optimism=0.12),
}


class Level(NamedTuple):
    """`reads` is how far a bet narrows a rival's holdings, and `learning` how fast habits are
    learnt, from 0 to 1. `misjudging` is the error in its equity, and `leaks` its bad habits."""

    deals: int
    guesses: int
    reads: float
    learning: float
    misjudging: float
    leaks: Style
    varies_its_bets: bool = False
    chooses_by_reading: bool = False


LEVELS = {
    "easy": Level(128, 64, 0, 0, 0.25, Style(looseness=0.3, aggression=-0.1, stubbornness=0.5)),
    "normal": Level(
        512, 128, 0.3, 0.1, 0.13, Style(looseness=0.1, aggression=-0.03, stubbornness=0.2)
    ),
    "expert": Level(1024, 256, 1, 1, 0, Style(), varies_its_bets=True, chooses_by_reading=True),
}
