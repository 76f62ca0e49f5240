"""Every poker word, explained once."""

import re
import tomllib
from functools import cache
from pathlib import Path

from msgspec import Struct, convert


class Definition(Struct, frozen=True, forbid_unknown_fields=True):
    """`also` are other ways to write the word. `never` are phrases in which it means otherwise.

    `sought` are more that find it when looked up, but are never marked on a page.
    """

    means: str
    also: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    sought: tuple[str, ...] = ()


@cache
def glossary() -> dict[str, Definition]:
    text = Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(text), dict[str, Definition])


@cache
def phrases() -> dict[str, str]:
    """Each phrase to look for, in lower case, and its word. One to pass over has none."""
    found: dict[str, str] = {}
    for word, entry in glossary().items():
        found |= {phrase.lower(): word for phrase in (word, *entry.also)}
        found |= {phrase.lower(): "" for phrase in entry.never}
    return found


@cache
def pattern() -> re.Pattern[str]:
    """Matches any phrase, the longest first. Pages use its source, so JavaScript must read it."""
    longest_first = sorted(phrases(), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", re.IGNORECASE)
