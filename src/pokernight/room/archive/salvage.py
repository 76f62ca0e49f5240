"""Copying every row that can still be read out of a corrupt database."""

import sqlite3
from collections.abc import Iterator
from typing import Any

_LONGEST_GAP = 20_000  # rowids in a row that can't be read, before the rest of a table is given up


def is_corruption(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT


def is_sound(db: sqlite3.Connection) -> bool:
    try:
        return bool(db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)])
    except sqlite3.DatabaseError as error:
        if not is_corruption(error):
            raise
        return False


def salvage(damaged: sqlite3.Connection, empty: sqlite3.Connection) -> None:
    schema = "SELECT type, name, sql FROM sqlite_master WHERE sql NOTNULL ORDER BY rowid"
    objects = damaged.execute(schema).fetchall()
    empty.execute("BEGIN")
    for pragma in ("application_id", "user_version"):
        empty.execute(f"PRAGMA {pragma} = {damaged.execute(f'PRAGMA {pragma}').fetchone()[0]}")
    for _, name, sql in objects:
        if not name.startswith("sqlite_"):
            empty.execute(sql)
    for table in (name for kind, name, _ in objects if kind == "table"):
        columns = empty.execute("SELECT name, pk FROM pragma_table_info(?)", (table,)).fetchall()
        if columns:
            _copy_table(damaged, empty, table, dict(columns))
    empty.commit()


def _copy_table(
    source: sqlite3.Connection, target: sqlite3.Connection, table: str, columns: dict[str, int]
) -> None:
    """`columns` gives each one's place in the primary key, or 0."""
    (sql,) = target.execute("SELECT sql FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    key = ["rowid"]
    if "WITHOUT ROWID" in sql:
        key = sorted(filter(columns.get, columns), key=columns.__getitem__)
    names = [*key, *(name for name in columns if name not in key)]
    listed, marks = ", ".join(f'"{name}"' for name in names), ", ".join("?" * len(names))
    target.execute(f"DELETE FROM {table}")  # SQLite has been filling `sqlite_sequence` itself
    for row in _rows(source, f"SELECT {listed} FROM {table}", key):
        target.execute(f"INSERT OR IGNORE INTO {table} ({listed}) VALUES ({marks})", row)


def _rows(db: sqlite3.Connection, select: str, key: list[str]) -> Iterator[Any]:
    """From the first row, and if that meets damage, from the last. One may come twice."""
    for order, beyond, step in (("ASC", ">", 1), ("DESC", "<", -1)):
        # A row at a time, since Python drops the row before one that it can't read.
        by = f"ORDER BY {', '.join(f'{name} {order}' for name in key)} LIMIT 1"
        where = f"WHERE ({', '.join(key)}) {beyond} ({', '.join('?' * len(key))})"
        at: tuple[Any, ...] = (0,) if key == ["rowid"] and step > 0 else ()
        misses = 0
        while misses < _LONGEST_GAP:
            try:
                row = db.execute(f"{select} {where * bool(at)} {by}", at).fetchone()
            except sqlite3.DatabaseError as error:
                if not is_corruption(error):
                    raise
                if key != ["rowid"] or not at:  # only a number can be stepped past the damage
                    break
                at, misses = (at[0] + step,), misses + 1
                continue
            if row is None:
                return
            if at and key == ["rowid"] and (row[0] - at[0]) * step <= 0:  # a page of rubbish
                at, misses = (at[0] + step,), misses + 1
                continue
            if row[: len(key)] == at:
                break
            yield row
            at, misses = row[: len(key)], 0
