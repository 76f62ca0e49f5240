"""`pokernight stats`."""

import csv
import io
import sys
from typing import Annotated

import typer

from pokernight import history
from pokernight.cli.hand_files import Files, HandFiles
from pokernight.cli.options import Json
from pokernight.cli.progress import showing_progress
from pokernight.cli.screen import Screen, columns, print_json, printable
from pokernight.errors import PokerError
from pokernight.files import as_cell

_KEYS = (
    "player", "unit", "hands", "net", "bb_per_100", "vpip", "pfr", "aggression",
    "showdowns", "showdowns_won",
)  # fmt: skip
_HEADINGS = ["Player", "Hands", "Net", "bb/100", "VPIP", "PFR", "Aggr.", "Showdowns won"]


def stats(
    files: Files,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Add up each player's results and style over recorded hands."""
    if as_json and as_csv:
        raise PokerError("give --json or --csv, not both")
    hands = HandFiles(files)
    with showing_progress("Reading") as progress:
        found = history.stats(record for _, record in hands.records(progress))
    if as_json:
        print_json({"players": list(map(_as_data, found))})
    elif as_csv:
        _print_csv(found)
    else:
        _say(Screen(), found)
    hands.finish("counted")


def _as_data(one: history.Stats) -> dict[str, object]:
    values = {key: getattr(one, key) for key in _KEYS}
    return {key: round(v, 2) if isinstance(v, float) else v for key, v in values.items()}


def _print_csv(found: list[history.Stats]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    rows = csv.DictWriter(sys.stdout, _KEYS, lineterminator="\n")
    rows.writeheader()
    for one in found:
        texts = {"player": as_cell(one.player), "unit": as_cell(one.unit), "net": f"{one.net:f}"}
        rows.writerow(_as_data(one) | texts)


def _say(screen: Screen, found: list[history.Stats]) -> None:
    for at, unit in enumerate(dict.fromkeys(one.unit for one in found)):
        rows = [_row(one) for one in found if one.unit == unit]
        heading, *lines = columns([_HEADINGS, *rows], right=tuple(range(1, len(_HEADINGS))))
        screen.say("\n" * bool(at) + f"In {printable(unit)}", "bold")
        screen.say(heading, "dim")
        print("\n".join(lines))


def _row(one: history.Stats) -> list[str]:
    return [
        printable(one.player),
        f"{one.hands:,}",
        f"{one.net:+,f}",
        f"{one.bb_per_100:+z,.1f}",
        f"{one.vpip:.0f}%",
        f"{one.pfr:.0f}%",
        "-" if one.aggression is None else f"{one.aggression:.1f}",
        f"{one.showdowns_won:,} of {one.showdowns:,}",
    ]
