"""The lessons, each read from a file of arranged deals, explanations and questions.

docs/contributors/writing-lessons.md describes the format.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

from msgspec import Struct, ValidationError, convert

from pokernight import games
from pokernight.engine.hand import Hand
from pokernight.errors import PokerError
from pokernight.rules.game import Game
from pokernight.rules.mix import table_stakes
from pokernight.rules.reader import read_game
from pokernight.rules.stakes import Stakes
from pokernight.table.table import USUAL_STACK

YOU = "You"
#: `{$600|pot}` reads "$600", and claims that it is the pot. The tests hold each to the engine.
CLAIM = re.compile(r"\{([^{}|]+)\|([^{}|]+)\}")
_WORDS_A_MINUTE = 160  # reading something new
_BEATS_A_MINUTE = 10  # watching the cards, and answering

Pointer: TypeAlias = Literal["pot", "board", "cards", "stack", "dealer", "bets", "about", "rules"]


class LessonStep(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One moment: the moves in `play` are made, something is said, and the learner answers.

    They make a `move`, `pick` out some of their cards, or give the `answer` among `choices`.
    With none of those, they read on. `wrong` has a reply for each other thing that they could do.
    """

    play: tuple[str, ...] = ()
    skip: bool = False  # tell `play` without pauses
    pay: bool = False  # the pots wait for this beat, so that an earlier one can ask who wins
    say: str
    point: Pointer | None = None
    ask: str = ""
    move: str = ""
    pick: str = ""
    choices: tuple[str, ...] = ()
    answer: str = ""
    wrong: dict[str, str] = {}


class LessonHand(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`players` sit clockwise, and the last deals. `deck` has a row for each time round."""

    game: str = ""
    options: dict[str, Any] = {}
    rules: dict[str, Any] = {}  # as in a game's file, in place of `game`
    players: tuple[str, ...]
    stacks: tuple[int, ...] = ()
    stakes: Stakes | None = None
    deck: tuple[str, ...]
    beats: tuple[LessonStep, ...]

    @property
    def you(self) -> int:
        return self.players.index(YOU)

    def the_game(self) -> Game:
        if self.rules:
            return read_game("lesson", dict(self.rules), None)
        return games.game(self.game, **self.options)

    def dealt(self) -> Hand:
        """Unless given, the stacks and stakes are those with which a real table starts."""
        game = self.the_game()
        stacks = self.stacks or (USUAL_STACK,) * len(self.players)
        stakes = table_stakes(game, self.stakes)
        return Hand(game, stacks, stakes, deck=self.deck, seed=0, names=self.players)


class Lesson(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """It builds on the lesson that it comes `after`, and readies a player for its `games`."""

    name: str
    title: str
    summary: str
    after: str = ""
    games: tuple[str, ...] = ()
    recap: tuple[str, ...]
    deals: tuple[LessonHand, ...]

    @property
    def length(self) -> int:
        return sum(len(deal.beats) for deal in self.deals)

    @property
    def minutes(self) -> int:
        beats = (beat for deal in self.deals for beat in deal.beats)
        words = sum(len(unclaimed(f"{beat.say} {beat.ask}").split()) for beat in beats)
        return round(words / _WORDS_A_MINUTE + self.length / _BEATS_A_MINUTE)


def unclaimed(text: str) -> str:
    """The text as a learner reads it."""
    return CLAIM.sub(r"\1", text)


@cache
def course() -> dict[str, Lesson]:
    """By name. A file is called by its place in the course and its name: `2-holdem.toml`."""
    lessons = map(read_lesson, sorted(Path(__file__).with_name("lessons").glob("*.toml")))
    return {lesson.name: lesson for lesson in lessons}


def read_lesson(file: Path) -> Lesson:
    try:
        data = tomllib.loads(file.read_text(encoding="utf-8"))
        return convert({"name": file.stem.partition("-")[2], **data}, Lesson)
    except (tomllib.TOMLDecodeError, ValidationError) as error:
        raise PokerError(f"{file.name}: {error}") from None


def leading_to(lesson: Lesson) -> list[Lesson]:
    """The lesson, after all those that it builds on."""
    return [*leading_to(course()[lesson.after]), lesson] if lesson.after else [lesson]


def lessons_for(game: str) -> list[Lesson]:
    """The shortest way to a seat. The last lesson serves any game that has none of its own."""
    *others, last = course().values()
    return leading_to(next((lesson for lesson in others if game in lesson.games), last))
