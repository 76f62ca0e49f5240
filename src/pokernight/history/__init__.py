"""Hand records: our own format and other people's, all played through the engine."""

from pokernight.history.playback import Decision
from pokernight.history.reading import Replayed, read, replay_file
from pokernight.history.record import Record
from pokernight.history.tracking import Stats, stats
from pokernight.history.writing import as_text, write

__all__ = [
    "Decision",
    "Record",
    "Replayed",
    "Stats",
    "as_text",
    "read",
    "replay_file",
    "stats",
    "write",
]
