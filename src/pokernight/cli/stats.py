"""`pokernight stats`."""

import csv
import io
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from pokernight import history
from pokernight.cli.hand_files import Files, HandFiles, warn
from pokernight.cli.options import Json
from pokernight.cli.output import Screen, columns, print_json, printable
from pokernight.cli.progress import showing_progress
from pokernight.errors import PokerError
from pokernight.files import as_cell
from pokernight.history.player_stats import Totals
from pokernight.text.language import counted, listed, sentence

_KEYS = (
    "player", "unit", "hands", "net", "bb_per_100", "vpip", "pfr", "aggression",
    "showdowns", "showdowns_won", "vpip_hands",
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
    hands, totals, missing = HandFiles(files), Totals(), _Missing()
    hands.drop_repeats()
    with showing_progress("Reading") as progress:
        for result in hands.checked(progress):
            missing.note(result)
            if result.record:
                totals.add(result.record)
    found, notes = totals.players(), list(_notes(totals, missing))
    if as_json:
        print_json(
            {
                "players": [_as_data(one) | {"other_names": one.other_names} for one in found],
                "hands": totals.hands,
                "duplicates": totals.duplicates,
                "missing": missing.hands,
                "unread_files": missing.files,
            }
        )
    elif as_csv:
        _print_csv(found)
    else:
        _say(Screen(), found, notes)
    for note in notes if as_json or as_csv else ():
        warn(note)
    hands.finish()


class _Missing:
    """A hand that is cut off in one download isn't missing if the next has it whole."""

    def __init__(self) -> None:
        self.files = self._unnumbered = 0
        self._is_read: dict[str, bool] = {}

    @property
    def hands(self) -> int:
        return self._unnumbered + sum(not is_read for is_read in self._is_read.values())

    def note(self, result: history.Replayed) -> None:
        if key := result.site_key:
            self._is_read[key] = bool(result.record) or self._is_read.get(key, False)
        elif result.line is None:
            self.files += 1
        elif not result.record:
            self._unnumbered += 1


def _notes(totals: Totals, missing: _Missing) -> Iterator[str]:
    """What a reader must know of the totals."""
    if totals.duplicates:
        yield f"these totals leave out {counted(totals.duplicates, 'duplicate hand')}"
    if missing.hands:
        yield f"these totals are missing {counted(missing.hands, 'refused hand')}"
    if missing.files:
        yield f"these totals are missing all or part of {counted(missing.files, 'file')}"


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


def _say(screen: Screen, found: list[history.Stats], notes: list[str]) -> None:
    for at, unit in enumerate(dict.fromkeys(one.unit for one in found)):
        rows = [_row(one) for one in found if one.unit == unit]
        heading, *lines = columns([_HEADINGS, *rows], right=tuple(range(1, len(_HEADINGS))))
        screen.say("\n" * bool(at) + f"In {printable(unit)}", "bold")
        screen.say(heading, "dim")
        print("\n".join(lines))
        for one in found:
            if one.unit == unit and one.other_names:
                also = f"{one.player} also played as {listed(one.other_names)}."
                screen.say(printable(also), "dim")
    for at, note in enumerate(notes):
        screen.say("\n" * bool(found and not at) + sentence(note), "bold")


def _row(one: history.Stats) -> list[str]:
    return [
        printable(one.player),
        f"{one.hands:,}",
        f"{one.net:+,f}",
        f"{one.bb_per_100:+z,.1f}",
        f"{one.vpip:.0f}%" if one.vpip_hands else "-",
        f"{one.pfr:.0f}%" if one.vpip_hands else "-",
        "-" if one.aggression is None else f"{one.aggression:.1f}",
        f"{one.showdowns_won:,} of {one.showdowns:,}",
    ]
