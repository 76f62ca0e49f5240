"""Reading text files as editors really save them, and writing files so that none is lost."""

import codecs
import os
import re
import signal
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import BytesIO, IncrementalNewlineDecoder
from pathlib import Path
from typing import IO

from pokernight.errors import PokerError

_BLOCK = 1 << 16  # bytes
_UTF_16 = {"utf-16-le": rb"\xff\xfe|(?:[^\0]\0){8}", "utf-16-be": rb"\xfe\xff|(?:\0[^\0]){8}"}
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")
_STOPS = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]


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
    """A text file to write, which takes the place of `path` only if all goes well."""
    with writing_to(path):
        is_device = path.exists() and not path.is_file()  # such as /dev/stdout
        with (
            nullcontext(path) if is_device else drafting(path) as draft,
            draft.open("w", encoding="utf-8", newline="\n") as file,
        ):
            yield file


@contextmanager
def drafting(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty file to fill and close, which takes the place of `path` only if all goes well.

    A new file gets `mode`, less the umask. One that is replaced keeps its own.
    """
    with writing_to(path):
        check_writable(path)
        final = path.resolve()
        old = final.stat() if final.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise PokerError(f"can't write {path}: it isn't an ordinary file")
        draft = final.with_name(f".{final.name[:50]}.{os.urandom(4).hex()}.part")
        with _removed_at_the_end(draft):
            draft.touch(0o600 if old else mode, exist_ok=False)
            yield draft
            # Or a power cut could leave an empty file where the old one was.
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if old:
                _copy_access(old, draft)
            draft.replace(final)
            _sync_folder(final.parent)


def check_writable(path: Path) -> None:
    """The system would let a read-only file be replaced, and let root write to it."""
    if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PokerError(f"can't write {path}: it is read-only")


def _sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows and some network folders can't do it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy_access(old: os.stat_result, draft: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # only root may give a file away
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    draft.chmod(stat.S_IMODE(old.st_mode))


@contextmanager
def _removed_at_the_end(draft: Path) -> Iterator[None]:
    """Even if the end is a signal, which would otherwise stop Python before any `finally`."""

    def stop(number: int, _: object) -> None:
        draft.unlink(missing_ok=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    may_handle = threading.current_thread() is threading.main_thread()
    unhandled = [one for one in _STOPS if may_handle and signal.getsignal(one) is signal.SIG_DFL]
    try:
        for one in unhandled:
            signal.signal(one, stop)
        yield
    finally:
        draft.unlink(missing_ok=True)
        for one in unhandled:
            signal.signal(one, signal.SIG_DFL)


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
