"""`pokernight rank`."""

from typing import Annotated

import typer

from pokernight import judge
from pokernight.cards import check_distinct, parse_cards, pretty
from pokernight.cli.options import GAME_HELP, Json, Settings, game_with, number_option
from pokernight.cli.screen import Screen, columns, print_json
from pokernight.errors import PokerError
from pokernight.games import DEFAULT_GAME
from pokernight.ranking.score import verdict
from pokernight.words import capital, listed


def rank(
    hands: Annotated[
        list[str], typer.Argument(metavar="HAND...", help="Each player's cards: AhKd or 'Ah Kd'.")
    ],
    board: Annotated[str, typer.Option(metavar="CARDS", help="The shared cards.")] = "",
    name: Annotated[str, typer.Option("--game", metavar="GAME", help=GAME_HELP)] = DEFAULT_GAME,
    players: Annotated[
        int | None,
        number_option("Players dealt in, for a short deck: one a hand, or five for a lone hand."),
    ] = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Say which hand wins, and why."""
    game = game_with(name, settings)
    held, shared = [parse_cards(hand) for hand in hands], parse_cards(board)
    if len(held) > 1 and game.hand_size > 1 and any(len(cards) == 1 for cards in held):
        raise PokerError("a hand or a board is one argument: put it in quotes, as in 'As Kd'")
    check_distinct([*shared, *(card for cards in held for card in cards)])
    if players is not None and players < len(held):
        raise PokerError(f"{len(held)} hands need at least {len(held)} players, not {players}")
    dealt_in = len(held) if players is None and len(held) > 1 else players
    try:
        scores = [judge.rank(cards, shared, game, dealt_in) for cards in held]
    except PokerError as error:
        hint = "; --players says how many" if players is None and "dealt in" in str(error) else ""
        raise PokerError(f"{error}{hint}") from None
    places = [1 + sum(other > score for other in scores) for score in scores]
    winners = [at for at, place in enumerate(places) if place == 1]
    reason = verdict(scores) if len(scores) > 1 else None

    if as_json:
        rows = [
            {
                "cards": cards,
                "category": s.category,
                "hand": str(s),
                "best": s.cards,
                "place": place,
            }
            for cards, s, place in zip(held, scores, places, strict=True)
        ]
        print_json({"game": game.name, "hands": rows, "winners": winners, "reason": reason})
        return
    screen = Screen()
    if reason is None:
        screen.say(f"{capital(str(scores[0]))}: {pretty(scores[0].cards)}")
        return
    if shared:
        screen.say(f"Board: {pretty(shared)}")
    lines = [
        [f"{places[at]}.", pretty(held[at]), str(score), pretty(score.cards)]
        for at, score in sorted(enumerate(scores), key=lambda item: places[item[0]])
    ]
    all_play = all(len(cards + shared) <= 5 for cards in held)
    for line in columns([line[:3] if all_play else line for line in lines]):
        screen.say(line)
    who = listed(pretty(held[at]) for at in winners)
    screen.say(f"{who} {'wins' if len(winners) == 1 else 'split'}: {reason}.", "bold")
