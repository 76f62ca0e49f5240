"""`pokernight odds`."""

import re
from typing import Annotated

import typer

from pokernight.cli.options import (
    DealtIn,
    GameOption,
    Json,
    Settings,
    check_jokers_meant,
    game_with,
    hint_at_players,
    number_option,
)
from pokernight.cli.output import Screen, print_json
from pokernight.errors import PokerError, quoted
from pokernight.games import DEFAULT_GAME


def odds(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND...",
            help='For each player: AsKs, "As??", random, or a range such as QQ+,AKs.',
        ),
    ],
    board: Annotated[str, typer.Option(metavar="CARDS", help="The shared cards so far.")] = "",
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards that are out of play.")] = "",
    to_come: Annotated[
        int | None,
        number_option("Passes or draws still to come. Default: as the hands' sizes suggest."),
    ] = None,
    name: GameOption = DEFAULT_GAME,
    players: DealtIn = None,
    settings: Settings = None,
    categories: Annotated[
        bool, typer.Option("--categories", help="Add the chance of ending with each kind of hand.")
    ] = False,
    exact: Annotated[
        bool, typer.Option("--exact", help="Count every deal, however long it takes.")
    ] = False,
    trials: Annotated[int | None, number_option("Sample this many deals.")] = None,
    seed: Annotated[int | None, number_option("Make a sample repeatable.")] = None,
    threads: Annotated[int | None, number_option("Threads to use. Default: one a core.")] = None,
    as_json: Json = False,
) -> None:
    """Say how often each hand wins, in any game."""
    # Here, so that no other command waits for NumPy and the compiler.
    from pokernight.cli import odds_table
    from pokernight.cli.progress import showing_progress
    from pokernight.odds.hands import jokers_in
    from pokernight.odds.report import report

    game = game_with(name, settings)
    for hand in hands:
        _check_whole(hand)
    check_jokers_meant(game, jokers_in(hands, (board, dead), game))
    with showing_progress() as progress, hint_at_players(players):
        found = report(
            *(hands, board, game, players, dead, to_come),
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


def _check_whole(hand: str) -> None:
    """Without its quotes, a hand, a range or a board would be taken for several players."""
    if re.fullmatch(r"(?i)(10|[2-9tjqka])[cdhs♣♦♥♠]", hand):
        raise PokerError(
            f'{quoted(hand)} is one card: put a hand or a board in quotes, as in "As Kd", '
            f'or write "{hand}??" for a hand with only that card known'
        )
    if hand.endswith(",") or hand.startswith(","):
        raise PokerError(
            f"{quoted(hand)} is part of a range: write it in quotes, or with no spaces"
        )
