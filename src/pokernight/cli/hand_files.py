"""The hands in the files and folders that a command is given."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from pokernight.cli.screen import printable
from pokernight.errors import PokerError
from pokernight.files import opened
from pokernight.history import Record, Replayed, replay_file
from pokernight.words import counted

SOME_FAILED = 1

Files: TypeAlias = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...",
        help="Files or folders of hands from pokernight, PHH, PokerStars, GGPoker or PokerNow, "
        "or - for standard input.",
    ),
]

_PIPE = "-"


class HandFiles:
    """A file that is named must hold hands. One that is only found in a folder need not."""

    def __init__(self, given: list[str]) -> None:
        self.files: list[tuple[str, bool]] = []
        self.failed = 0
        for name in given:
            path = Path(name)
            if name != _PIPE and not path.exists():
                raise PokerError(f"{printable(name)} doesn't exist")
            if name != _PIPE and path.is_dir():
                self.files += [(str(file), False) for file in _files_in(path)]
            else:
                self.files.append((name, True))

    def includes(self, path: Path) -> bool:
        return path.exists() and any(n != _PIPE and path.samefile(n) for n, _ in self.files)

    def results(self, progress: Callable[[float], None]) -> Iterator[Replayed]:
        sizes = [Path(name).stat().st_size if Path(name).is_file() else 0 for name, _ in self.files]
        before, total, found = 0, sum(sizes), 0
        for (name, named), size in zip(self.files, sizes, strict=True):
            for result, read in _results(name):
                if result.format is None and not named:
                    warn(f"skipped {name}: {result.error}")
                    continue
                found += 1
                self.failed += result.error is not None
                yield result
                if size:
                    progress((before + read) / total)
            before += size
        if not found:
            raise PokerError("no file there holds any hands")

    def records(self, progress: Callable[[float], None]) -> Iterator[tuple[str, Record]]:
        """Each good hand and where it is, with a warning for each of the others."""
        for result in self.results(progress):
            if result.record:
                # With its line, since a file may have several tables' hands under one number.
                yield f"{result.where} (line {result.line})", result.record
            else:
                self.failed += result.note is not None
                warn(f"{result.where}: {result.error or result.note}")

    def finish(self, done: str = "") -> None:
        if self.failed and done:
            warn(f"{counted(self.failed, 'hand')} could not be {done}")
        if self.failed:
            raise typer.Exit(SOME_FAILED)


def warn(words: str) -> None:
    print(f"pokernight: {printable(words)}", file=sys.stderr)


def _files_in(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(f for f in files if not any(p[0] == "." for p in f.relative_to(folder).parts))


def _results(name: str) -> Iterator[tuple[Replayed, int]]:
    """Each with the number of bytes read so far."""
    if name == _PIPE:
        yield from ((result, 0) for result in replay_file(sys.stdin.buffer, "the pipe"))
        return
    try:
        with opened(Path(name)) as file:
            seekable = file.seekable()
            yield from ((result, seekable and file.tell()) for result in replay_file(file, name))
    except PokerError as error:
        yield Replayed(file=name, error=str(error)), 0
