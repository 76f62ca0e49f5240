"""The formats that hands come in. Each is recognised by its content, never by a file's name."""

from pokernight.history.formats import jsonl, phh, phh_writer
from pokernight.history.formats.base import Format
from pokernight.history.formats.pokernow import reader as pokernow
from pokernight.history.formats.pokerstars import reader as stars
from pokernight.history.formats.pokerstars import writer as stars_writer

FORMATS = (
    Format("json", "pokernight's JSON Lines", jsonl.recognises, jsonl.hands, jsonl.text),
    Format("phh", "PHH", phh.recognises, phh.hands, phh_writer.text, skips_text=False),
    Format("pokerstars", "PokerStars text", stars.recognises, stars.hands, stars_writer.text),
    Format("pokernow", "a PokerNow log", pokernow.recognises, pokernow.hands),
)
