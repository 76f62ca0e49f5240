"""The lessons in order, and those that a game calls for."""

import tomllib
from functools import cache
from pathlib import Path

from msgspec import ValidationError, convert

from pokernight.errors import PokerError
from pokernight.learning.lesson import Lesson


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
