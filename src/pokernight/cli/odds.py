"""`pokernight odds`."""

from typing import Annotated

import typer

from pokernight.cli.options import GAME_HELP, Json, Settings, game_with, number_option
from pokernight.cli.screen import Screen, print_json
from pokernight.games import DEFAULT_GAME


def odds(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND...",
            help="For each player: AsKs, 'As??', random, or a range such as QQ+,AKs.",
        ),
    ],
    board: Annotated[str, typer.Option(metavar="CARDS", help="The shared cards so far.")] = "",
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards that are out of play.")] = "",
    name: Annotated[str, typer.Option("--game", metavar="GAME", help=GAME_HELP)] = DEFAULT_GAME,
    players: Annotated[
        int | None,
        number_option("Players dealt in, for a short deck: one a hand, or five for a lone hand."),
    ] = None,
    settings: Settings = None,
    categories: Annotated[
        bool, typer.Option("--categories", help="Add the chance of ending with each kind of hand.")
    ] = False,
    exact: Annotated[
        bool, typer.Option("--exact", help="Count every deal, however long it takes.")
    ] = False,
    trials: Annotated[int | None, number_option("Sample this many deals.")] = None,
    seed: Annotated[int | None, number_option("Make a sample repeatable.")] = None,
    threads: Annotated[int | None, number_option("Threads to use: one a core unless set.")] = None,
    as_json: Json = False,
) -> None:
    """Say how often each hand wins, in any game."""
    # Here, so that no other command waits for NumPy and the compiler.
    from pokernight.cli import odds_table
    from pokernight.cli.progress import showing_progress
    from pokernight.odds.report import report

    game = game_with(name, settings)
    with showing_progress() as progress:
        found = report(
            *(hands, board, game, players, dead),
            exact=exact or None,
            trials=trials,
            seed=seed,
            threads=threads,
            categories=categories or len(hands) == 1,
            progress=progress,
        )
    if as_json:
        print_json(odds_table.as_data(found))
    else:
        odds_table.say(Screen(), found)
