"""Reading text files as editors really save them."""

import codecs
from pathlib import Path

from pokernight.errors import PokerError


def read_text(path: Path, most_bytes: int) -> str:
    """A file's text with Unix line ends, from UTF-8, UTF-16 or Windows-1252."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise PokerError(f"the file can't be read: {cause.lower()}") from None
    return as_text(data, most_bytes)


def as_text(data: bytes, most_bytes: int) -> str:
    """The same, for a file that has already been read or uploaded."""
    if len(data) > most_bytes:
        raise PokerError(f"the file is larger than the limit of {most_bytes:,} bytes")
    text = _decode(data)
    if "\0" in text:
        raise PokerError("the file is not text")
    # Files joined with `cat` keep their byte-order marks in the middle.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
