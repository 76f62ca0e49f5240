"""`pokernight backup`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pokernight.cli.serve import Data


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to put the copy.")],
    data: Data = None,
) -> None:
    """Copy the card room to one file, even while it runs."""
    from pokernight.room.storage import data_folder

    path = data_folder.database_in(data_folder.data_folder(data))
    sound = data_folder.back_up(path, file.expanduser())
    print(f"Backed up {path} to {file}.")
    print("Keep it to yourself: it holds the host's key and every hidden card.")
    if not sound:
        print(
            "pokernight: the room's database is damaged, so the backup has only the rows that "
            "could be read",
            file=sys.stderr,
        )
        raise typer.Exit(1)
