"""The chance against random hands, as a question that anyone can put to `pn.equity`."""

from collections import Counter
from functools import cached_property
from typing import Any

from msgspec import Struct

from pokernight.cards import UNKNOWN, Cards, by_rank, cards_text, without
from pokernight.coach.known_cards import (
    dealt_up_to,
    exposed_by,
    gone,
    rivals_in,
    seat_of,
    with_wilds,
)
from pokernight.engine.view import View
from pokernight.odds.calculator import equity, question_of, trials_for
from pokernight.odds.choices import passes_and_draws
from pokernight.odds.hands import in_dealing_order, places_in
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Change, Pass

_BUDGET = 6e6  # hold'em hands
_SEED = 0


class Chance(Struct, frozen=True, dict=True):
    """The average part of the pot, if all stay in and the rivals were dealt random hands."""

    question: dict[str, Any]

    @cached_property
    def equity(self) -> float:
        """It is worked out when first asked for, since the advice doesn't rest on it."""
        return equity(**self.question, threads=1).equity[0]


def chance_of(view: View, kept: Cards) -> Chance:
    """For the seat's hand, of which it will keep these cards at the next pass, discard or draw."""
    game, players, me = view.game, len(view.seats), seat_of(view)
    seats = [me, *sorted(rivals_in(view), key=lambda seat: (seat - me) % players)]
    if game.wild_after:  # folded players' cards had a say in it, which a question can't give
        game = with_wilds(game, view.wild)
    down = by_rank(without(kept, view.seats[me].up))
    too_few = len(seats) * game.hand_size + game.board_size > len(game.cards(players))
    shared = too_few or len(view.board) > game.board_size
    hands = [_hand(view, seat, down if seat == me else (), shared) for seat in seats]
    needed = max(game.cards_needed(len(seats)), len(seats) * game.hand_size + game.board_size)
    changes = (step for step in game.steps[view.step_number :] if isinstance(step, Change))
    # Cards that are passed stay in play, and a deck that runs short takes back its discards.
    dead = gone(view, view.cards if isinstance(next(changes, None), Pass) else kept)
    asked: dict[str, Any] = {
        "hands": hands,
        "board": cards_text(view.board),
        "game": game,
        "players": players,
        "dead": cards_text(dead[: max(0, len(game.cards(players)) - needed)]),
    }
    if steps := passes_and_draws(game):
        asked["to_come"] = sum(at >= view.step_number for at in steps)
    trials = trials_for(question_of(**asked), _BUDGET)
    return Chance(asked | ({"trials": trials, "seed": _SEED} if trials else {"exact": True}))


def _hand(view: View, seat: int, down: Cards, shared: bool) -> str:
    """Each known card in its place in the deal, since some games mind which are face up."""
    setup = setup_for(view.game, len(view.seats))
    up, unknown = dealt_up_to(view, seat), (UNKNOWN,) * view.game.most_held
    exposed = exposed_by(view, seat)
    stay_down = sum(place.face == "down" for place in places_in(view.game, shared))
    stay_down += sum(card.rank == setup.extra_card_for for card in up)
    cards = in_dealing_order(
        {
            "down": down[:stay_down] + unknown,
            "up": up + unknown,
            "exposed": exposed + down[stay_down:] + unknown,
        },
        setup,
        shared,
    )
    # A hand that keeps more than the showdown takes has the rest as its later discards.
    cards += tuple((Counter(down + up + exposed) - Counter(cards)).elements())
    return cards_text(cards).rstrip("? ") or "random"
