"""`pokernight restore`."""

from pathlib import Path
from typing import Annotated

import typer

from pokernight.cli.serve import Data


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup of a card room.")],
    data: Data = None,
) -> None:
    """Put a backup in the place of a stopped card room."""
    from pokernight.room.storage import data_folder

    path = data_folder.database_in(data_folder.data_folder(data))
    kept = data_folder.restore(path, file.expanduser())
    print(f"Restored {file} to {path}.")
    if kept:
        print(f"The room that was there is kept as {kept}.")
