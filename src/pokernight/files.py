"""Reading text files as editors really save them."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO, IncrementalNewlineDecoder
from pathlib import Path
from typing import IO

from pokernight.errors import PokerError

_BLOCK = 1 << 16  # bytes
_UTF_16 = {"utf-16-le": rb"\xff\xfe|(?:[^\0]\0){8}", "utf-16-be": rb"\xfe\xff|(?:\0[^\0]){8}"}
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        file = path.open("rb")
    except (OSError, ValueError) as error:
        raise _unreadable(error) from None
    with file:
        yield file


def read_text(path: Path, most_bytes: int) -> str:
    """A file's text with Unix line ends, from UTF-8, UTF-16 or Windows-1252."""
    with opened(path) as file:
        return decoded(_read(file, most_bytes + 1), most_bytes)


def decoded(data: bytes, most_bytes: int) -> str:
    """The same, for a file that has already been read or uploaded."""
    if len(data) > most_bytes:
        raise PokerError(f"the file is larger than the limit of {most_bytes:,} bytes")
    return "\n".join(lines_of(BytesIO(data), most_bytes))


def lines_of(file: IO[bytes], longest: int) -> Iterator[str]:
    """The same again, a line at a time, so that a file of any size takes little memory."""
    before, rest = 0, ""
    for text in _blocks(file):
        text, nul, _ = (rest + text).partition("\0")
        *lines, rest = text.split("\n")
        if len(text) > longest:
            for at, line in enumerate([*lines, rest]):
                if len(line) > longest:
                    yield from map(_repaired, lines[:at])
                    limit = f"the limit of {longest:,} characters"
                    raise PokerError(f"line {before + at + 1} is longer than {limit}")
        yield from lines if text.isascii() else map(_repaired, lines)
        before += len(lines)
        if nul:
            raise PokerError("the file is not text" + f" from line {before + 1} on" * bool(before))
    yield _repaired(rest)


def _blocks(file: IO[bytes]) -> Iterator[str]:
    block = _read(file, _BLOCK)
    encoding = next((name for name, start in _UTF_16.items() if re.match(start, block)), "utf-8")
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    while block:
        yield decoder.decode(block)
        block = _read(file, _BLOCK)
    yield decoder.decode(b"", final=True)


def _repaired(line: str) -> str:
    """Files joined with `cat` may differ in encoding, and keep their byte-order marks."""
    line = line.replace("\ufeff", "")
    if _NOT_UTF_8.search(line):
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line


def _read(file: IO[bytes], size: int) -> bytes:
    try:
        return file.read(size)
    except OSError as error:
        raise _unreadable(error) from None


def _unreadable(error: Exception) -> PokerError:
    cause = getattr(error, "strerror", None) or str(error)
    return PokerError(f"the file can't be read: {cause.lower()}")


@contextmanager
def replacing(path: Path) -> Iterator[IO[str]]:
    """A file to write, which takes the place of `path` only if all goes well."""
    with writing_to(path):
        if path.exists() and not path.is_file():  # such as /dev/stdout
            with path.open("w", encoding="utf-8", newline="\n") as file:
                yield file
            return
        final = path.resolve()
        draft = final.with_name(f".{final.name[:50]}.{os.getpid()}.part")
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                yield file
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """The system's failures as refusals."""
    try:
        yield
    except OSError as error:
        raise PokerError(f"can't write {path}: {(error.strerror or str(error)).lower()}") from None


def as_cell(text: str) -> str:
    """A user's text for a CSV file. A spreadsheet would run a name such as `=1+1` as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text
