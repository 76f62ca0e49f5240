"""A log's rows, oldest first, however the file has been sorted or saved.

A log comes newest first, so the rows wait in a temporary database rather than in memory.
"""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from pokernight.errors import PokerError

HEADING = re.compile(r'"?entry"?([,;\t|]) ?"?at"?\1 ?"?order\b', re.IGNORECASE)

_MARKS = ";\t|,"  # the comma last, since an entry without quotes may be full of them
_ORDER = re.compile(r"[\d.,' Ee+]*")
_INSTANT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
_DEALING = re.compile(r'Your hand is |Dead Small Blind|".*" posts an? ')
_LONGEST_ROW = 10_000
_CACHE = 512  # kilobytes


class Row(NamedTuple):
    """Each `log` begins with a heading, where several have been joined end to end."""

    log: int
    line: int
    entry: str
    at: str
    order: str


@contextmanager
def oldest_first(lines: Iterator[str]) -> Iterator[Callable[[], Iterator[Row]]]:
    """Gives a function that goes through the rows, as often as it is called."""
    import sqlite3  # slow to import, and only this format needs it

    clues = _Clues()
    try:
        with closing(sqlite3.connect("", check_same_thread=False)) as store:
            store.execute(f"PRAGMA cache_size = -{_CACHE}")
            store.execute("CREATE TABLE rows (log, line, entry, at, sequence)")
            store.executemany("INSERT INTO rows VALUES (?, ?, ?, ?, ?)", clues.from_(_rows(lines)))
            store.execute(f"CREATE INDEX by_age ON rows ({clues.sorting()})")
            query = f"SELECT * FROM rows ORDER BY {clues.sorting()}"
            yield lambda: map(Row._make, store.execute(query))
    except sqlite3.Error as error:
        raise PokerError(f"the log can't be sorted in a temporary file: {error}") from None


class _Clues:
    """A spreadsheet rounds `order` to 1.6E+14, and sorting by time leaves ties as they were."""

    def __init__(self) -> None:
        self._widths: set[int] = set()
        self._timed = True
        self._forwards = 0

    def from_(self, rows: Iterator[Row]) -> Iterator[Row]:
        before = ""
        for row in rows:
            self._widths.add(len(row.order) if row.order.isdigit() else 0)
            self._timed = self._timed and bool(_INSTANT.fullmatch(row.at))
            # The deal comes straight after the stacks.
            if before.startswith("Player stacks"):
                self._forwards += bool(_DEALING.match(row.entry))
            elif row.entry.startswith("Player stacks"):
                self._forwards -= bool(_DEALING.match(before))
            before = row.entry
            yield row

    def sorting(self) -> str:
        numbered = len(self._widths) == 1 and 0 not in self._widths
        keys = ["log", *["at"] * (self._timed and not numbered), *["sequence"] * numbered]
        return ", ".join([*keys, "line" if self._forwards > 0 else "line DESC"])


def _rows(lines: Iterator[str]) -> Iterator[Row]:
    """An entry may run over several lines, but a stray quote mustn't swallow the rows after it."""
    log, marks = 0, _MARKS
    start, pending = 0, ""
    for number, line in enumerate(lines, 1):
        line = line.replace("\xa0", " ").strip()
        if not line.strip(_MARKS + '"'):
            continue
        heading = HEADING.match(line)
        fields = None if heading else _fields(line, marks)
        if pending and not heading and not (fields and pending.count('"') % 2 == 0):
            if whole := _fields(f"{pending} {line}", marks):
                yield Row(log, start, *whole)
                pending = ""
                continue
            if not fields and not line.startswith('"""') and len(pending) < _LONGEST_ROW:
                pending += f" {line}"
                continue
        if pending:
            yield Row(log, start, pending, "", "")
        start, pending = number, line if line.startswith('"') and not (fields or heading) else ""
        if heading:
            log, marks = log + 1, heading[1] + _MARKS
        elif fields:
            yield Row(log, number, *fields)
    if pending:
        yield Row(log, start, pending, "", "")


def _fields(line: str, marks: str) -> tuple[str, str, str] | None:
    if len(line) > _LONGEST_ROW or line.count('"') % 2:
        return None
    for cells in _readings(line, marks):
        if len(cells) > 2 and cells[1][:1].isdigit() and _ORDER.fullmatch(cells[2]):
            # An apostrophe keeps a spreadsheet from taking `--` for a formula.
            return " ".join(cells[0].lstrip("'").split()), cells[1].strip(), cells[2].strip()
    return None


def _readings(line: str, marks: str) -> Iterator[list[str]]:
    with suppress(csv.Error):
        for mark in marks:
            yield next(csv.reader([line], delimiter=mark, skipinitialspace=True))
        # Opened where the comma is no separator, a whole row is saved as one cell.
        yield next(csv.reader(next(csv.reader([line], delimiter=";"))[:1]), [])
