"""What the parts of the archive share."""

import sqlite3


class Part:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
