"""A tournament: the stakes rise, a player with no chips is out, and the last one left wins."""

import math
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import force_setattr

from pokernight.errors import PokerError, quoted, several, whole
from pokernight.games import GameLike
from pokernight.rules.stakes import Stakes
from pokernight.table.news import Busted, LevelRose, News, Won
from pokernight.table.table import USUAL_STACK, Table

USUAL_HANDS_A_LEVEL = 10


class Levels(Struct, frozen=True, kw_only=True):
    """When the stakes rise: every so many `hands` (ten unless set), or `minutes`.

    Level n plays for n times the first level's stakes, unless `multiples` lists each level's own
    factor, in which case the last one stays.
    """

    hands: int | None = None
    minutes: float | None = None
    multiples: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if self.minutes is None:
            hands = USUAL_HANDS_A_LEVEL if self.hands is None else self.hands
            force_setattr(self, "hands", whole(hands, "the hands in a level", 1))
        elif self.hands is not None:
            raise PokerError("levels go by hands or by minutes, not both")
        elif not _is_minutes(self.minutes, 0.01):
            raise PokerError(f"a level must last 0.01 minutes or more, not {quoted(self.minutes)}")
        multiples = several(self.multiples, "multiples", "(1, 2, 4)")
        force_setattr(self, "multiples", tuple(whole(m, "a multiple", 1) for m in multiples))

    def reached(self, hands: int, minutes: float) -> int:
        level = 1 + (hands // self.hands if self.hands else int(minutes // (self.minutes or 1)))
        return min(level, len(self.multiples)) if self.multiples else level

    def multiple(self, level: int) -> int:
        return self.multiples[level - 1] if self.multiples else level


class Tournament(Table):
    """By default, Poker Night's: 10,000 chips each, from blinds of 100/200 or an ante of 100."""

    def __init__(
        self,
        game: GameLike,
        names: Iterable[str],
        *,
        stack: int | Iterable[int] = USUAL_STACK,
        stakes: Stakes | None = None,
        levels: Levels | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(game, names, stack=stack, stakes=stakes, seed=seed)
        if levels is not None and not isinstance(levels, Levels):
            raise PokerError(f"levels must be such as Levels(hands=10), not {quoted(levels)}")
        self.levels = levels or Levels()
        self.level = 1
        #: The finishing place of each seat that has one.
        self.places: dict[int, int] = {}
        self._base = self.stakes
        self.stakes = self._base.times(self.levels.multiple(1))

    @property
    def winner(self) -> int | None:
        return self.playing[0] if self.over else None

    def settle(self, minutes: float | None = None) -> list[News]:
        """Take the hand's result. Levels by minutes need the `minutes` played so far."""
        if (self.levels.minutes or minutes is not None) and not _is_minutes(minutes, 0):
            raise PokerError(f"pass the minutes played so far to settle(), not {quoted(minutes)}")
        news = super().settle()
        level = self.levels.reached(self.hands_played, minutes or 0)
        if self.winner is not None:
            self.places[self.winner] = 1
            news.append(Won(self.winner))
        elif level > self.level:
            self.level = level
            self.stakes = self._base.times(self.levels.multiple(level))
            news.append(LevelRose(level, self.stakes))
        return news

    def _bust(self, starting_stacks: dict[int, int]) -> list[News]:
        """The larger starting stack finishes higher, and equal stacks share the place."""
        news: list[News] = []
        stacks = sorted(starting_stacks.values(), reverse=True)
        for seat, stack in sorted(starting_stacks.items(), key=lambda item: item[1]):
            self.places[seat] = len(self.playing) + 1 + stacks.index(stack)
            news.append(Busted(seat, self.places[seat], shared=stacks.count(stack) > 1))
        return news


def _is_minutes(value: object, least: float) -> bool:
    return isinstance(value, (int, float)) and least <= value < math.inf
