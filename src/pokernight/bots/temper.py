"""How well a house bot plays, and in what manner."""

from typing import NamedTuple


class Level(NamedTuple):
    """`reads` is how far a bet narrows a rival's holdings, and `learning` how fast habits are
    learnt, from 0 to 1. `misjudging` is the error in its equity, and `trust` the weight that it
    gives to its sums against the usual way to play a spot."""

    deals: int
    guesses: int
    reads: float
    learning: float
    misjudging: float
    trust: float
    sizes: bool  # whether it varies its bets
    chooses_by_reading: bool


LEVELS = {
    "easy": Level(128, 64, 0.0, 0.0, 0.2, 0.5, False, False),
    "normal": Level(512, 128, 0.5, 0.25, 0.1, 0.7, False, False),
    "expert": Level(1024, 256, 1.0, 1.0, 0.0, 1.0, True, True),
}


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


STYLES = {
    "balanced": Style(),
    "tight": Style(looseness=-0.14, aggression=-0.08, optimism=-0.04, stubbornness=-0.1),
    "aggressive": Style(looseness=0.02, aggression=0.14, bluffing=0.08),
    "hard to bluff": Style(looseness=0.18, aggression=-0.06, stubbornness=0.3),
    "wild": Style(looseness=0.3, aggression=0.15, bluffing=0.25, optimism=0.1),
}
