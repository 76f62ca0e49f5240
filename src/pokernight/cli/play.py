"""`pokernight play`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from pokernight.bots.temper import LEVELS
from pokernight.cli.options import (
    GameArgument,
    LimitOption,
    RecordTo,
    Settings,
    game_with,
    number_option,
    whole_number,
)
from pokernight.cli.serve import Bots
from pokernight.cli.terminal.company import Company
from pokernight.cli.terminal.evening import Evening
from pokernight.cli.terminal.recorder import recorder
from pokernight.errors import PokerError, quoted, unknown, whole
from pokernight.games import HEADLINE_GAME, is_mix, mix
from pokernight.rules.game import Game
from pokernight.rules.mix import Mix, roomiest, table_stakes
from pokernight.rules.setup import setup_for
from pokernight.rules.stakes import Stakes
from pokernight.table import CashGame, Levels, Table, Tournament
from pokernight.table.table import USUAL_STACK


def play(
    name: GameArgument = HEADLINE_GAME,
    players: Annotated[int | None, number_option("Seats at the table (five unless given).")] = None,
    seed: Annotated[int | None, number_option("Deal the same cards every time.")] = None,
    hands: Annotated[int | None, number_option("Stop after this many hands.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Only bots play.")] = False,
    fast: Annotated[bool, typer.Option("--fast", help="Bots act without pausing.")] = False,
    level: Annotated[
        str, typer.Option("--level", metavar="LEVEL", help="easy, normal or expert.")
    ] = "normal",
    bot: Bots = None,
    no_talk: Annotated[bool, typer.Option("--no-talk", help="Bots keep quiet.")] = False,
    coach: Annotated[bool, typer.Option("--coach", help="Advice at each of your turns.")] = False,
    cash: Annotated[bool, typer.Option("--cash", help="A cash game, not a tournament.")] = False,
    stack: Annotated[
        int, number_option("Chips for each player (10,000 unless given).")
    ] = USUAL_STACK,
    blinds: Annotated[str | None, typer.Option(metavar="SMALL/BIG", help="As in 25/50.")] = None,
    ante: Annotated[int | None, number_option("The ante that everyone pays.")] = None,
    limit: LimitOption = None,
    level_hands: Annotated[
        int | None, number_option("Hands to a level (ten unless given).")
    ] = None,
    level_minutes: Annotated[int | None, number_option("Minutes to a level, instead.")] = None,
    dealers_choice: Annotated[
        bool, typer.Option("--dealers-choice", help="Of several games, the dealer picks.")
    ] = False,
    every: Annotated[
        str | None, typer.Option(metavar="hand|orbit", help="How often the game changes.")
    ] = None,
    settings: Settings = None,
    record: RecordTo = None,
) -> None:
    """Play a tournament or a cash game against bots. GAME may be several: holdem,razz."""
    game = _game_or_mix(name, settings, dealers_choice, every)
    seats = setup_for(roomiest(game), game.usual_players if players is None else players).players
    if coach and watch:
        raise PokerError("the coach advises a player: leave out --watch or --coach")
    if hands is not None:
        whole(hands, "--hands", 1)
    # An ante adds to a game's usual blinds; it doesn't replace them.
    posted = table_stakes(game).blinds if blinds is None else _blinds(blinds)
    if ante == 0 and not posted:
        raise PokerError(f"{game} needs an ante of at least 1, or --blinds")
    stakes = Stakes(blinds=posted, ante=ante or 0, limit=limit)  # type: ignore[arg-type]
    if level.lower() not in LEVELS:
        raise unknown("level", level, LEVELS)
    company = Company(
        seats if watch else seats - 1, bot or [], level=level.lower(), seed=seed, talk=not no_talk
    )
    names = [*company.bots] if watch else ["You", *company.bots]

    table: Table
    if not cash:
        levels = Levels(hands=level_hands, minutes=level_minutes)
        table = Tournament(game, names, stack=stack, stakes=stakes, levels=levels, seed=seed)
    elif level_hands is None and level_minutes is None:
        table = CashGame(game, names, stack=stack, stakes=stakes, seed=seed)
    else:
        raise PokerError("a cash game has no levels: leave out --cash or the level's length")
    with recorder(record, table) as keep:
        Evening(table, company, pauses=not fast, coach=coach, keep=keep).play(hands)


def _game_or_mix(name: str, settings: list[str] | None, choice: bool, every: Any) -> Game | Mix:
    names = [name] if Path(name).is_file() else name.split(",")
    built_in = is_mix(name)
    if len(names) == 1 and not built_in:
        if choice or every:
            raise PokerError("--dealers-choice and --every need several games, as in holdem,razz")
        return game_with(name, settings)
    found = mix(
        name if built_in else [one.strip() for one in names],
        dealer_chooses=choice or None,
        every=every,
    )
    return replace(found, games=tuple(game_with(game, settings) for game in found.games))


def _blinds(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(whole_number, text.split("/", 1)))
    except typer.BadParameter:
        raise PokerError(f"--blinds takes whole chips, as in 25/50, not {quoted(text)}") from None
