"""What the parts of the archive share."""

from pokernight.room.storage.database import Database


class Part:
    def __init__(self, db: Database) -> None:
        self._db = db
