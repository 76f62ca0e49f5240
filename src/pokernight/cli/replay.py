"""`pokernight replay`."""

import sys

from pokernight.cli.hand_files import Files, HandFiles
from pokernight.cli.options import Json
from pokernight.cli.output import Screen, print_json, printable
from pokernight.cli.progress import showing_progress
from pokernight.history import Replayed
from pokernight.text.language import capital, counted


def replay(files: Files, as_json: Json = False) -> None:
    """Play recorded hands through the engine."""
    hands, screen, count = HandFiles(files, verify=True), Screen(), 0
    # On a terminal, the lines going by are the progress.
    with showing_progress("Replaying", wanted=not sys.stdout.isatty()) as progress:
        for result in hands.results(progress):
            count += 1
            if as_json:
                print_json(_as_data(result))
            elif result.error:
                screen.say(_as_line(result), "red")
            else:
                print(_as_line(result))
    if not as_json:
        played = capital(counted(count - hands.failed, "hand"))
        screen.say(f"{played} replayed, {hands.failed or 'none'} failed.", "bold")
    hands.finish()


def _as_data(result: Replayed) -> dict[str, object]:
    keys = ("line", "format", "players", "finishing_stacks", "payoffs", "note", "error")
    known = {key: getattr(result, key) for key in keys if getattr(result, key)}
    return {"file": result.file, "number": result.number, **known}


def _as_line(result: Replayed) -> str:
    payoffs = zip(result.players, result.payoffs or (), strict=False)
    changes = ", ".join(f"{name} {payoff:+,f}" for name, payoff in payoffs if payoff)
    note = result.note and f"legal, but {result.note}"
    return printable(f"{result.where}: {result.error or note or changes or 'everyone breaks even'}")
