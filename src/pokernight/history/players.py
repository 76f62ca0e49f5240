"""Telling who is who over many hands, in which players change their names or share one."""

from collections import defaultdict
from datetime import UTC
from itertools import count
from typing import NamedTuple

from pokernight.history.record import Record


class Seen(NamedTuple):
    """A player as one hand has them. `id` is empty if the record has only a name."""

    name: str
    id: str

    def __str__(self) -> str:
        return f"{self.name} @ {self.id}" if self.id else self.name


def seen_in(record: Record) -> list[Seen]:
    """By seat. A reader may have added the id to a name that two of them share."""
    if not record.ids:
        return [Seen(name, "") for name in record.names]
    pairs = zip(record.names, record.ids, strict=True)
    return [Seen(name.removesuffix(f" @ {ids[0]}") or name, ids[0]) for name, ids in pairs]


class Roster:
    """One id is one player, who goes by their latest name.

    People get a new id with each new browser, so one name is one player too, unless two who have
    it were ever dealt in together.
    """

    def __init__(self) -> None:
        self._last_seen: dict[Seen, tuple[float, int]] = {}
        self._same: dict[str, set[str]] = {}  # all the ids of whoever has this one
        self._line_ups: set[frozenset[str]] = set()
        self._order = count()

    def add(self, record: Record) -> list[Seen]:
        time, seats = record.time, seen_in(record)
        when = time.replace(tzinfo=time.tzinfo or UTC).timestamp() if time else 0, next(self._order)
        for seen in seats:
            self._last_seen[seen] = max(when, self._last_seen.get(seen, when))
        for ids in record.ids:
            same = set(ids).union(*(self._same.get(id_, ()) for id_ in ids))
            self._same.update(dict.fromkeys(same, same))
        self._line_ups.add(frozenset(ids[0] for ids in record.ids))
        return seats

    def players(self) -> dict[Seen, str]:
        """What to call each who was seen. One player is always called the same."""
        in_order = sorted(self._last_seen, key=self._last_seen.__getitem__)
        latest = {id_: seen for seen in in_order for id_ in self._same.get(seen.id, ())}
        shared: set[str] = set()
        for line_up in self._line_ups:
            by_name: dict[str, set[Seen]] = defaultdict(set)
            for id_ in line_up:
                by_name[latest[id_].name].add(latest[id_])
            shared.update(name for name, players in by_name.items() if len(players) > 1)
        now = {seen: latest.get(seen.id, seen) for seen in in_order}
        return {seen: str(one) if one.name in shared else one.name for seen, one in now.items()}
