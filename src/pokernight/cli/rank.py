"""`pokernight rank`."""

from typing import Annotated

import typer

from pokernight import evaluate
from pokernight.cards import Cards, check_distinct, parse_cards, pretty
from pokernight.cli.options import (
    DealtIn,
    GameOption,
    Json,
    Settings,
    check_jokers_meant,
    game_with,
    hint_at_players,
)
from pokernight.cli.output import Screen, columns, print_json
from pokernight.errors import PokerError
from pokernight.games import DEFAULT_GAME
from pokernight.odds.hands import jokers_in
from pokernight.ranking.score import Score, verdict
from pokernight.text.awards import reasons_text
from pokernight.text.language import capital, listed


def rank(
    hands: Annotated[
        list[str], typer.Argument(metavar="HAND...", help='Each player\'s cards: AhKd or "Ah Kd".')
    ],
    board: Annotated[str, typer.Option(metavar="CARDS", help="The shared cards.")] = "",
    name: GameOption = DEFAULT_GAME,
    players: DealtIn = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Say which hand wins, and why."""
    game = game_with(name, settings)
    held, shared = [parse_cards(hand) for hand in hands], parse_cards(board)
    check_jokers_meant(game, jokers_in((), (*hands, board), game))
    if len(held) > 1 and game.hand_size > 1 and any(len(cards) == 1 for cards in held):
        raise PokerError('a hand or a board is one argument: put it in quotes, as in "As Kd"')
    check_distinct([*shared, *(card for cards in held for card in cards)])
    if players is not None and players < len(held):
        raise PokerError(f"{len(held)} hands need at least {len(held)} players, not {players}")
    dealt_in = len(held) if players is None and len(held) > 1 else players
    shares = [each.name for each in game.showdown]
    with hint_at_players(players):
        by_share = {
            s: [evaluate.rank(c, shared, game, dealt_in, share=s) for c in held] for s in shares
        }
    if as_json:
        results = {name: _as_data(held, scores) for name, scores in by_share.items()}
        print_json({"game": game.name, **results[shares[0]], "shares": results})
        return
    screen = Screen()
    if shared and len(held) > 1:
        screen.say(f"Board: {pretty(shared)}")
    for share_name, scores in by_share.items():
        if len(shares) > 1:
            screen.say(capital(share_name), "bold")
        _say(screen, held, shared, scores)


def _as_data(held: list[Cards], scores: list[Score]) -> dict[str, object]:
    rows = [
        {"cards": cards, "category": s.category, "hand": str(s), "best": s.cards, "place": place}
        for cards, s, place in zip(held, scores, _places(scores), strict=True)
    ]
    reason = reasons_text(verdict(scores)) if len(scores) > 1 else None
    return {"hands": rows, "winners": _winners(scores), "reason": reason}


def _say(screen: Screen, held: list[Cards], shared: Cards, scores: list[Score]) -> None:
    if len(scores) == 1:
        screen.say(f"{capital(str(scores[0]))}: {pretty(scores[0].cards)}".rstrip(": "))
        return
    places, winners = _places(scores), _winners(scores)
    lines = [
        [f"{places[at]}.", pretty(held[at]), str(score), pretty(score.cards)]
        for at, score in sorted(enumerate(scores), key=lambda item: places[item[0]])
    ]
    all_play = all(len(c + shared) == len(s.cards) for c, s in zip(held, scores, strict=True))
    for line in columns([line[:3] if all_play else line for line in lines]):
        screen.say(line)
    who = listed(pretty(held[at]) for at in winners) or "Nobody"
    screen.say(
        f"{who} {'split' if len(winners) > 1 else 'wins'}: {reasons_text(verdict(scores))}.", "bold"
    )


def _places(scores: list[Score]) -> list[int]:
    return [1 + sum(other > score for other in scores) for score in scores]


def _winners(scores: list[Score]) -> list[int]:
    return [at for at, score in enumerate(scores) if score == max(scores) and score.qualifies]
