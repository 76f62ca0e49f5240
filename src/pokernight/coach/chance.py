"""The chance of winning, as a question that anyone can put to `pn.equity`."""

from typing import Any

from msgspec import Struct

from pokernight.cards import UNKNOWN, Cards, by_rank, cards_text, without
from pokernight.coach.known import dealt_up_to, exposed_by, gone, rivals_in, seat_of, with_wilds
from pokernight.engine.view import View
from pokernight.odds.calculator import answer, question_of
from pokernight.odds.hands import in_dealing_order, places_in
from pokernight.rules.setup import setup_for

_BUDGET = 6e6  # hold'em hands: ample for a whole percentage
_SEED = 0


class Chance(Struct, frozen=True):
    """The average part of the pot, if all stay in and the rivals' hidden cards are random.

    It is `pn.equity(**question).equity[0]`.
    """

    equity: float
    question: dict[str, Any]


def chance_of(view: View, kept: Cards) -> Chance:
    """For the seat's hand, of which it will keep these cards at the next pass, discard or draw."""
    game, players, seats = view.game, len(view.seats), [seat_of(view), *rivals_in(view)]
    if game.wild_after:  # folded players' cards had a say in it, which a question can't give
        game = with_wilds(game, view.wild)
    down = by_rank(without(kept, view.seats[seats[0]].up))
    hands = [_hand(view, seat, down if seat == view.seat else ()) for seat in seats]
    needed = len(seats) * game.hand_size + game.board_size + game.extra_cards
    spare = len(game.cards(players)) - needed
    # Where the rivals need the whole deck, what was passed to them can't also be out of it.
    dead = gone(view, kept)[: max(0, spare)]
    asked: dict[str, Any] = {
        "hands": hands,
        "board": cards_text(view.board),
        "game": game,
        "players": players,
        "dead": cards_text(dead),
    }
    odds = answer(question_of(**asked), seed=_SEED, threads=1, budget=_BUDGET)
    how = {"exact": True} if odds.exact else {"trials": round(odds.deals), "seed": _SEED}
    return Chance(odds.equity[0], asked | how)


def _hand(view: View, seat: int, down: Cards) -> str:
    """Each known card in its place in the deal, since some games mind which are face up."""
    setup, shared = setup_for(view.game, len(view.seats)), len(view.board) > view.game.board_size
    up, unknown = dealt_up_to(view, seat), (UNKNOWN,) * view.game.most_held
    stay_down = sum(place.face == "down" for place in places_in(view.game, shared))
    stay_down += sum(card.rank == setup.extra_card_for for card in up)
    cards = in_dealing_order(
        {
            "down": down[:stay_down] + unknown,
            "up": up + unknown,
            "exposed": exposed_by(view, seat) + down[stay_down:] + unknown,
        },
        setup,
        shared,
    )
    return cards_text(cards).rstrip("? ") or "random"
