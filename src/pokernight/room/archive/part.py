"""What the parts of the archive share."""

import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager


class Part:
    """`writing` is a transaction, which fails as `CannotSave`."""

    def __init__(
        self, db: sqlite3.Connection, writing: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._db = db
        self._writing = writing
