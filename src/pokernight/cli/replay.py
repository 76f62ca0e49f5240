"""`pokernight replay`."""

from pathlib import Path
from typing import Annotated

import typer

from pokernight.cli.options import Json
from pokernight.cli.screen import Screen, print_json
from pokernight.errors import PokerError
from pokernight.history import Replayed, replay_file
from pokernight.words import capital, counted

SOME_FAILED = 1


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="PHH files.")],
    as_json: Json = False,
) -> None:
    """Play recorded hands through the engine."""
    for file in files:
        if not Path(file).is_file() and not Path(file).is_fifo():
            what = "is a folder: name the files in it" if Path(file).is_dir() else "doesn't exist"
            raise PokerError(f"{file} {what}")
    screen = Screen()
    played = failed = 0
    for file in files:
        for result in replay_file(file):
            played += result.error is None
            failed += result.error is not None
            if as_json:
                print_json(_as_data(result))
            else:
                screen.say(_as_line(result), "red" if result.error else "")
    if not as_json:
        screen.say(
            f"{capital(counted(played, 'hand'))} replayed, {failed or 'none'} failed.", "bold"
        )
    if failed:
        raise typer.Exit(SOME_FAILED)


def _as_data(result: Replayed) -> dict[str, object]:
    keys = ("players", "finishing_stacks", "payoffs", "note", "error")
    known = {key: getattr(result, key) for key in keys if getattr(result, key)}
    return {"file": result.file, "hand": result.name, **known}


def _as_line(result: Replayed) -> str:
    where = result.file if result.name is None else f"{result.file}, hand {result.name}"
    payoffs = zip(result.players, result.payoffs or (), strict=False)
    changes = ", ".join(f"{name} {payoff:+,f}" for name, payoff in payoffs if payoff)
    note = result.note and f"legal, but {result.note}"
    line = f"{where}: {result.error or note or changes or 'everyone breaks even'}"
    # A file's own text must not reach the terminal as control codes.
    return "".join(letter if letter.isprintable() else "?" for letter in line)
