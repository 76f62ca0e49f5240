"""The formats that hands come in. Each is recognised by its content, never by a file's name."""

from pokernight.history.formats import jsonl, phh, phh_writer
from pokernight.history.formats.base import Format

FORMATS = (
    Format("json", "pokernight's JSON Lines", jsonl.recognises, jsonl.hands, jsonl.text),
    Format("phh", "PHH", phh.recognises, phh.hands, phh_writer.text),
)
