"""Who is who from one night to the next.

An alias is a browser and a name. A person is a tree of aliases, each linked to its parent, so a
merge is one link, and undoing it gives back exactly what there was. Links decide the standings and
nothing else: a hand's hidden cards go only to the browser that held the seat.

Someone whom the host types in has no browser. Their result takes the alias of a known person, or a
new one with a made-up browser that no visitor has.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from pokernight.errors import PokerError
from pokernight.room.storage.damaged_rows import Time, checked_rows, leave_out
from pokernight.room.storage.database import Queries
from pokernight.text.language import tr

Reason: TypeAlias = Literal["browser", "seat", "name", "host"]

_TYPED = "typed:"


class Alias(NamedTuple):
    """`reason` is why it has a `parent`: the same browser, seat or name, or the host says so."""

    id: int
    browser: str
    name: str
    parent: int | None
    reason: Reason | None


class KnownPerson(NamedTuple):
    """`id` is their first alias's, and `alias` the one whose `name` they go by.

    `names` are all that they have had, with case folded.
    """

    id: int
    alias: int
    name: str
    names: frozenset[str]
    browsers: frozenset[str]
    nights: int
    last_played: float


def called(name: str, known: Iterable[KnownPerson]) -> list[KnownPerson]:
    """Those who go by this name, or if nobody does, those who once did."""
    ever = [one for one in known if name.casefold() in one.names]
    return [one for one in ever if one.name.casefold() == name.casefold()] or ever


def lineage(aliases: Mapping[int, Alias], id_: int) -> list[Alias]:
    """An alias, its parent and so on. The last is the root, whose id is the person's."""
    line = [aliases[id_]]
    while (parent := line[-1].parent) is not None:
        line.append(aliases[parent])
    return line


def gives_name(line: Iterable[Alias]) -> bool:
    """People go by their latest name, but a merge keeps the one that the host chose."""
    return all(alias.reason != "host" for alias in line)


class People(Queries):
    def aliases(self, read_earlier: Iterable[tuple[int | None, str]] = ()) -> dict[int, Alias]:
        """Every result's is there and every line has a root, even if rows are damaged.

        So is each id that a worker has `read_earlier`, with its name: a table may have dropped it.
        """
        run = self._db.execute
        found = {one.id: one for one in checked_rows("name", run("SELECT * FROM aliases"), Alias)}
        in_results = run("SELECT alias, max(name) FROM results GROUP BY alias")
        for id_, name in (*in_results, *read_earlier):
            if isinstance(id_, int) and id_ not in found:
                found[id_] = Alias(id_, "", str(name), None, None)
        for alias in found.values():
            line = {alias.id}
            while alias.parent in found and alias.parent not in line:
                line.add((alias := found[alias.parent]).id)
            if alias.parent is not None:
                leave_out("link", alias.id)
                found[alias.id] = alias._replace(parent=None, reason=None)
        return found

    def known(self, apart_from: str = "") -> list[KnownPerson]:
        """Everyone who has played, by name, but not those who are at the table `apart_from`."""
        rows = self._db.execute(
            "SELECT alias, count(*), max(began), sum(table_id = ?) "
            "FROM results LEFT JOIN nights USING (table_id) "
            "WHERE alias NOTNULL AND (results.hands OR live OR table_id = ?1) "
            "GROUP BY alias ORDER BY 3, 1",
            (apart_from,),
        )
        aliases = self.aliases()  # second, since a table may add or drop some while a worker reads
        played = defaultdict(list)
        for id_, *counts in checked_rows("result", rows, tuple[int, int, Time | None, int]):
            if id_ in aliases:
                played[lineage(aliases, id_)[-1]].append((lineage(aliases, id_), *counts))
        browsers = defaultdict(set)
        for alias in aliases.values():
            if not alias.browser.startswith(_TYPED):
                browsers[lineage(aliases, alias.id)[-1]].add(alias.browser)
        found = []
        for root, own in played.items():
            lines, nights, last, here = zip(*own, strict=True)
            kept = [line[0] for line in lines if gives_name(line)]
            names = frozenset(alias.name.casefold() for line in lines for alias in line)
            if not any(here):
                now = (root, *kept)[-1]
                record = (names, frozenset(browsers[root]), sum(nights), last[-1] or 0)
                found.append(KnownPerson(root.id, now.id, now.name, *record))
        return sorted(found, key=lambda one: (one.name.casefold(), one.id))

    def typed(self, name: str, known: list[KnownPerson]) -> int:
        """The alias of the one person of this name, who leaves `known`, or else a new one."""
        if len(matches := called(name, known)) != 1:
            return self.add(name)
        known.remove(person := matches[0])
        return person.alias

    def add(self, name: str) -> int:
        """Someone new, with no browser. Part of a commit."""
        row = (_TYPED + secrets.token_hex(8), name)
        added = self._db.execute("INSERT INTO aliases VALUES (NULL, ?, ?, NULL, NULL)", row)
        return added.lastrowid or 0

    def name_of(self, browser: str) -> str:
        """The latest name under which this browser has had a seat, if it has had one."""
        query = "SELECT name FROM aliases WHERE browser = ? ORDER BY id DESC LIMIT 1"
        return next((str(name) for (name,) in self._db.execute(query, (browser,))), "")

    def seen(self, browser: str, name: str, before: int | None) -> int:
        """The alias of someone in a seat, which was `before` earlier tonight. Part of a commit."""
        run = self._db.execute
        before = before if run("SELECT 1 FROM aliases WHERE id = ?", (before,)) else None
        query = "SELECT id FROM aliases WHERE browser = ? AND name = ?"
        if known := run(query, (browser, name)).fetchone():
            if before not in (None, known[0]):
                self._link(known[0], before, "seat")
            return int(known[0])
        # The seat comes first: a borrowed phone doesn't make its borrower its owner.
        parent = before or self._own_alias(browser)
        row = (browser, name, parent, parent and ("seat" if before else "browser"))
        if not parent and (namesake := self._only_typed(name)):
            row = (browser, name, namesake, "name")
        return run("INSERT INTO aliases VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0

    def checked_in(self, browser: str, name: str, guess: int, vouched_for: bool) -> int:
        """The alias of a phone that takes a typed name, so far a `guess`. Part of a commit.

        The browser's own person comes first, so this never joins two people.
        """
        joins = not self.name_of(browser) and (vouched_for or guess not in self.with_browsers())
        return self.seen(browser, name, guess if joins else None)

    def with_browsers(self) -> set[int]:
        """Every alias of the people who have a browser."""
        aliases = self.aliases()
        roots = {id_: lineage(aliases, id_)[-1].id for id_ in aliases}
        owned = {roots[one.id] for one in aliases.values() if not one.browser.startswith(_TYPED)}
        return {id_ for id_, root in roots.items() if root in owned}

    def forget(self, browser: str) -> None:
        """Drop those of its aliases that no result depends on any more. Part of a commit."""
        unused = (
            "DELETE FROM aliases WHERE browser = ? "
            "AND id NOT IN (SELECT alias FROM results WHERE alias NOTNULL) "
            "AND id NOT IN (SELECT parent FROM aliases WHERE parent NOTNULL)"
        )
        while self._db.execute(unused, (browser,)).rowcount:
            pass

    def merge(self, one: int, into: int) -> None:
        with self._db.writing():
            if not {one, into} <= self.aliases().keys():
                raise PokerError(tr("there is no such person in the standings"))
            if not self._link(one, into, "host"):
                raise PokerError(tr("choose two different people to merge"))

    def separate(self, alias: int) -> None:
        with self._db.writing():
            cut = "UPDATE aliases SET parent = NULL, reason = NULL WHERE id = ? AND parent"
            if not self._db.execute(cut, (alias,)).rowcount:
                raise PokerError(tr("those two are already separate"))

    def join_browsers(self, old: str, new: str) -> None:
        """Part of a commit. A name that both have used stays with the old one, linked."""
        if (one := self._own_alias(old)) and (other := self._own_alias(new)):
            self._link(one, other, "browser")
        self._db.execute("UPDATE OR IGNORE aliases SET browser = ? WHERE browser = ?", (new, old))

    def _only_typed(self, name: str) -> int | None:
        """The one person of this name, if they have only ever played with real cards."""
        if not self._db.execute("SELECT 1 FROM aliases WHERE browser GLOB ?", (f"{_TYPED}*",)):
            return None
        matches = called(name, self.known())
        return matches[0].id if len(matches) == 1 and not matches[0].browsers else None

    def _own_alias(self, browser: str) -> int | None:
        """The browser's latest, but not one that came with another's seat if it has its own."""
        rows = self._db.execute("SELECT id FROM aliases WHERE browser = ?", (browser,))
        theirs: list[int] = [id_ for (id_,) in rows]
        aliases = self.aliases() if len(theirs) > 1 else {}

        def is_own(id_: int) -> bool:
            line = lineage(aliases, id_) if id_ in aliases else []
            return not any(
                child.reason == "seat" and child.browser == browser != parent.browser
                for child, parent in pairwise(line)
            )

        return max(theirs, key=lambda id_: (is_own(id_), id_), default=None)

    def _link(self, one: int, other: int, reason: Reason) -> bool:
        """Joining only roots means that there can never be a loop."""
        aliases = self.aliases()
        if one not in aliases or other not in aliases:
            return False
        child, parent = (lineage(aliases, id_)[-1].id for id_ in (one, other))
        if child != parent:
            link = "UPDATE aliases SET parent = ?, reason = ? WHERE id = ?"
            self._db.execute(link, (parent, reason, child))
        return child != parent
