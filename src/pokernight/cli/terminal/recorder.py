"""Adding a terminal table's hands to a file."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from pokernight.history import Record, as_text
from pokernight.history.writer import recording
from pokernight.table import Table, Tournament


@contextmanager
def recorder(file: str | None, table: Table) -> Iterator[Callable[[], None]]:
    """Gives a function to call when a hand is over, before the table settles it."""
    if file is None:
        yield lambda: None
        return
    name = secrets.token_hex(6)  # so that two evenings' hands never share a number

    def keep() -> None:
        assert table.hand
        record = Record.of(
            table.hand,
            table=name,
            number=table.hands_played + 1,
            time=datetime.now(UTC).replace(microsecond=0),
            chairs=tuple(seat + 1 for seat in table.dealt_in),
            table_size=len(table.players),
            **{"tournament": name, "level": table.level} if isinstance(table, Tournament) else {},
        )
        add(as_text(record))

    with recording(file) as add:
        yield keep
