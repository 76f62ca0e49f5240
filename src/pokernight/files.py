"""Reading text files in the common encodings, and replacing files atomically."""

import codecs
import os
import signal
import stat
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import BytesIO, IncrementalNewlineDecoder
from pathlib import Path
from typing import IO

from pokernight.errors import PokerError
from pokernight.text.language import message, numeral, tr

_BLOCK = 1 << 16  # bytes
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_STOPS = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]


class Unfinished(str):
    """A part of a very long line, which goes on in what comes next."""


class NotHands(PokerError):
    """A file of some other kind, which may well be in a folder of hands."""


class Unreadable(PokerError):
    """A file whose bytes can't be had, so that nothing is known of what it holds."""


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        file = path.open("rb")
    except (OSError, ValueError) as error:
        raise unreadable(error) from None
    with file:
        yield file


def read_text(path: Path, most_bytes: int) -> str:
    """A file's text with Unix line ends, from UTF-8, UTF-16 or Windows-1252."""
    with opened(path) as file:
        return decoded(_read(file, most_bytes + 1), most_bytes)


def decoded(data: bytes, most_bytes: int) -> str:
    """As `read_text`, for a file that has already been read or uploaded."""
    if len(data) > most_bytes:
        raise PokerError(
            tr("the file is larger than the limit of {size} bytes", size=numeral(most_bytes))
        )
    return "\n".join(lines_of(BytesIO(data), most_bytes))


def lines_of(
    file: IO[bytes], longest: int, may_wrap: Callable[[str], bool] = lambda line: False
) -> Iterator[str]:
    """A file's text a line at a time, so that a file of any size takes little memory.

    A line that is too long is refused, or comes in parts if `may_wrap` says so of its beginning.
    """
    before, rest, wrapping = 0, "", False
    for text in _blocks(file):
        text, nul, _ = (rest + text).partition("\0")
        *lines, rest = text.split("\n")
        if len(text) > longest and not wrapping:
            for at, line in enumerate([*lines, rest]):
                if len(line) > longest and not (wrapping := may_wrap(line)):
                    yield from lines[:at]
                    why = message("line {line} is longer than the limit of {size} characters")
                    raise PokerError(tr(why, line=before + at + 1, size=numeral(longest)))
        yield from lines
        before += len(lines)
        if wrapping and len(rest) > _BLOCK:
            yield Unfinished(rest)
            rest = ""
        if nul and before:
            raise PokerError(tr("the file is not text from line {line} on", line=before + 1))
        if nul:
            raise PokerError(tr("the file is not text"))
    yield rest


def _blocks(file: IO[bytes]) -> Iterator[str]:
    """The first block that isn't plain ASCII settles the encoding."""
    encoding, newlines = "ascii", IncrementalNewlineDecoder(None, translate=True)
    while block := _read(file, _BLOCK):
        if encoding == "ascii":
            block += file.readline(_BLOCK)
            encoding = _encoding_of(block)
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        # Files that were joined with `cat` keep their byte-order marks.
        text = newlines.decode(decoder.decode(block)).replace("\ufeff", "")
        if "\0" not in text and _is_mixed(encoding, block, text):
            raise PokerError(
                tr("parts of the file are in different encodings: save each part as UTF-8")
            )
        yield text
    yield newlines.decode("", final=True)


def _is_mixed(encoding: str, block: bytes, text: str) -> bool:
    """Names in such a file would be misread, and one player would be counted as two."""
    if encoding == "cp1252":
        return not block.decode(errors="ignore").isascii()
    return encoding == "utf_8" and "\ufffd" in text and "\ufffd".encode() not in block


def _encoding_of(block: bytes) -> str:
    if block.isascii() and b"\0" not in block:
        return "ascii"
    end = block.rfind(b"\n") + 1
    if end == len(block) or not block[:end].isascii():  # a last line may end in mid-character
        block = block[: end & ~1]
    # Valid UTF-8 is that, however odd its signs look. UTF-16 has a zero byte in each line break.
    if b"\0" not in block and block.decode(errors="ignore").encode() == block:
        return "utf_8"
    from charset_normalizer import from_bytes  # slow to import

    found = from_bytes(block, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    return best.encoding if (best := found.best()) else "utf_8"


def _read(file: IO[bytes], size: int) -> bytes:
    try:
        return file.read(size)
    except OSError as error:
        raise unreadable(error) from None


def unreadable(error: Exception) -> PokerError:
    cause = getattr(error, "strerror", None) or str(error)
    return Unreadable(tr("the file can't be read: {cause}", cause=cause.lower()))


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
            sync_folder(final.parent)


def check_writable(path: Path) -> None:
    """Refuse a read-only file, which the system would let us replace, or let root write to."""
    if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PokerError(f"can't write {path}: it is read-only")


def sync_folder(folder: Path) -> None:
    """So that its list of files outlasts a power cut. Windows and some network folders can't."""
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
    """Delete the draft afterwards, even if a signal stops Python before any `finally`."""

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
    """Turn the system's errors in writing a file into a `PokerError` that names it."""
    try:
        yield
    except OSError as error:
        raise PokerError(f"can't write {path}: {(error.strerror or str(error)).lower()}") from None


def as_cell(text: str) -> str:
    """A user's text for a CSV file. A spreadsheet would run a name such as `=1+1` as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text
