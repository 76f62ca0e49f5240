"""Hand records: reading them, and playing them through the engine."""

from pokernight.history.replay import Replayed, replay_file

__all__ = ["Replayed", "replay_file"]
