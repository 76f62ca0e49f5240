"""A built-in bot's settings: its level of skill, and its style of play."""

from typing import NamedTuple


class Style(NamedTuple):
    """How much more a fold and a raise seem to be worth than they are, as parts of the pot."""

    folding: float = 0.0
    raising: float = 0.0


STYLES = {
    "balanced": Style(),
    "tight": Style(folding=0.24, raising=-0.02),
    "aggressive": Style(folding=0.02, raising=0.16),
    "hard to bluff": Style(folding=-0.14, raising=-0.12),
    "wild": Style(folding=-0.08, raising=0.11),
}


class Level(NamedTuple):
    """`guesses` and `iterations` are its effort. `leaning` is how far it leans against habits, and
    `mannered` how far it indulges its style, both from 0 to 1. `misjudging` is the error in how
    strong it takes its hand to be, and `leaks` are its bad habits."""

    guesses: int
    iterations: int
    leaning: float
    mannered: float
    misjudging: float = 0.0
    leaks: Style = Style()
    chooses_by_reading: bool = False

    def playing(self, style: Style) -> Style:
        pairs = zip(style, self.leaks, strict=True)
        return Style(*(self.mannered * own + leak for own, leak in pairs))


LEVELS = {
    "easy": Level(128, 40, 0, 1, 0.2, Style(folding=-0.3, raising=-0.15)),
    "normal": Level(128, 60, 0.4, 1, 0.1, Style(folding=-0.1, raising=-0.04)),
    "expert": Level(512, 110, 1, 0.6, chooses_by_reading=True),
}
