"""`pokernight convert`."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Annotated

import typer

from pokernight.cli.hand_files import SOME_FAILED, Files, HandFiles, warn
from pokernight.cli.progress import showing_progress
from pokernight.errors import PokerError, unknown
from pokernight.files import replacing
from pokernight.history import Record
from pokernight.history.formats.base import CannotHold
from pokernight.history.writing import writer_to


def convert(
    files: Files,
    to: Annotated[
        str,
        typer.Option(
            "--to", metavar="FORMAT", help="The format to write: json, phh or pokerstars."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write to this file, not to standard output."
        ),
    ] = None,
    seen_by: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep only what this player saw.")
    ] = None,
) -> None:
    """Write hands in another format."""
    writer = writer_to(output, to.lower())
    hands = HandFiles(files)
    if output and hands.includes(output):
        raise PokerError(f"{output} is one of the files to read: write to another")

    def write_all(file: IO[str], watched: bool) -> None:
        with showing_progress("Converting", wanted=not watched) as progress:
            for where, record in _as_seen(hands.records(progress), seen_by):
                try:
                    file.write(writer.text(record))
                except CannotHold as error:
                    hands.failed += 1
                    warn(f"{where}: {error}")
        if not writer.count:
            warn("no hand could be converted, so nothing is written")
            raise typer.Exit(SOME_FAILED)

    if output:
        with replacing(output) as file:
            write_all(file, False)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # a name must not depend on the locale
        write_all(sys.stdout, sys.stdout.isatty())
    hands.finish("converted")


def _as_seen(
    records: Iterator[tuple[str, Record]], name: str | None
) -> Iterator[tuple[str, Record]]:
    """A hand that the player wasn't dealt into is as a spectator saw it."""
    played, others = False, set[str]()
    for where, record in records:
        if name is None:
            yield where, record
            continue
        seat = record.names.index(name) if name in record.names else None
        played |= seat is not None
        others = others or set(record.names)
        yield where, record.seen_by(seat)
    if others and not played:
        raise unknown("player called", name, sorted(others))
