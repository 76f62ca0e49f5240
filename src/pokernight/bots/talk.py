"""Table talk. It is made from a spectator's view, so it can't give a hidden card away."""

import tomllib
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from pokernight.bots.talk_triggers import Occasion, occasions
from pokernight.engine.view import View
from pokernight.errors import PokerError

# How likely each occasion is to get a word. The first that does is the only one.
_CHANCES = {
    "bad_beat": 0.8, "bust": 0.7, "knockout": 0.8, "admires": 0.5, "lucky": 0.6,
    "big_win": 0.45, "lost": 0.35, "unseen_win": 0.3, "all_in": 0.4, "raised": 0.25,
}  # fmt: skip
_WORTH_BREAKING_IN = ("bad_beat", "bust", "knockout", "admires")
_QUIET_HANDS = 2  # after a remark, lesser occasions pass in silence until this many have ended
_NO_NAMES = ("You", "Host")  # what a person is called until they say


class Remark(NamedTuple):
    """What `seat` says, once `after` events have been told."""

    after: int
    seat: int
    text: str


@cache
def lines() -> dict[str, dict[str, list[str]]]:
    """By character, and then by occasion."""
    return tomllib.loads(files("pokernight.bots").joinpath("talk.toml").read_text("utf-8"))


class Talk:
    """One table's talk: who spoke lately, and which lines are still to be used."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(None if seed is None else f"talk {seed}")
        self._unused: dict[tuple[str, str], list[str]] = {}
        self._latest: dict[tuple[str, str], str] = {}
        self._quiet_for = 0

    def greeting(self, view: View, people: Collection[int]) -> list[Remark]:
        """One character's hello, as a table's first hand begins."""
        if not (speakers := _speakers(view, people)):
            return []
        return [self._say(view, Occasion("hello", self._rng.choice(speakers), None, 0))]

    def about(self, view: View, since: int, people: Collection[int]) -> list[Remark]:
        """A remark or none, on the events from `since` on. `people` are the seats without bots."""
        if view.seat is not None:
            raise PokerError("talk is made from what everyone can see: give it hand.view()")
        speakers, found = _speakers(view, people), occasions(view, since)
        self._rng.shuffle(found)  # so that no seat always has the first word
        remarks = []
        for occasion in sorted(found, key=lambda one: list(_CHANCES).index(one.kind)):
            if self._speaks(occasion, speakers, people):
                remarks.append(self._say(view, occasion))
                break
        if view.over and self._quiet_for:
            self._quiet_for -= 1
        return remarks

    def _speaks(self, occasion: Occasion, speakers: list[int], people: Collection[int]) -> bool:
        kind = occasion.kind
        if occasion.seat not in speakers or (kind == "admires" and occasion.other not in people):
            return False
        if self._quiet_for and kind not in _WORTH_BREAKING_IN:
            return False
        return self._rng.random() < _CHANCES[kind]

    def _say(self, view: View, occasion: Occasion) -> Remark:
        self._quiet_for = _QUIET_HANDS
        line = self._next_line(view.names[occasion.seat], occasion.kind)
        other = "" if occasion.other is None else view.names[occasion.other]
        address = f", {other}" if other and other not in _NO_NAMES else ""
        return Remark(occasion.after, occasion.seat, line.replace(", {name}", address))

    def _next_line(self, name: str, kind: str) -> str:
        """Dealt like cards: none comes again until all have, and never twice running."""
        key = name, kind
        if not self._unused.get(key):
            pack = self._rng.sample(lines()[name][kind], len(lines()[name][kind]))
            self._unused[key] = pack[::-1] if pack[-1] == self._latest.get(key) else pack
        self._latest[key] = self._unused[key].pop()
        return self._latest[key]


def _speakers(view: View, people: Collection[int]) -> list[int]:
    """A person may have taken a character's name, and is not to be spoken for."""
    return [at for at, name in enumerate(view.names) if name in lines() and at not in people]
