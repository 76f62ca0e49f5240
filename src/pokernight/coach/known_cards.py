"""What a seat knows of the cards, in the terms in which the odds are asked."""

from msgspec.structs import replace

from pokernight.cards import RANK_LETTERS, UNKNOWN, Cards, by_rank, without
from pokernight.engine import events
from pokernight.engine.actions import Legal
from pokernight.engine.view import View
from pokernight.errors import PokerError
from pokernight.rules.game import Game


def seat_of(view: View) -> int:
    if not isinstance(view, View) or view.seat is None or UNKNOWN in view.cards + view.board:
        raise PokerError("the coach needs a seat's view, with its cards known: hand.view(seat)")
    return view.seat


def decision_in(view: View) -> Legal:
    seat_of(view)
    if view.legal is None:
        raise PokerError("this view's seat has no decision to make")
    return view.legal


def rivals_in(view: View) -> list[int]:
    return [at for at, seat in enumerate(view.seats) if at != view.seat and not seat.folded]


def with_wilds(game: Game, ranks: tuple[int, ...]) -> Game:
    """The game with these ranks wild from first to last."""
    return replace(game, wild=",".join(RANK_LETTERS[rank] for rank in ranks), wild_after="")


def exposed_by(view: View, seat: int) -> Cards:
    chosen = (e for e in view.events if isinstance(e, events.Exposed) and e.seat == seat)
    return tuple(card for event in chosen for card in event.cards)


def dealt_up_to(view: View, seat: int) -> Cards:
    dealt = (e for e in view.events if isinstance(e, events.Dealt) and e.seat == seat)
    return tuple(card for event in dealt if event.face_up for card in event.cards)


def gone(view: View, kept: Cards) -> Cards:
    """Cards that the seat has seen and that can't come to it next: those that folded players
    showed, those that it has discarded, and those that it gives up if it keeps only `kept`."""
    thrown: Cards = ()
    for event in view.events:
        if isinstance(event, events.Reshuffled):
            thrown = ()
        elif isinstance(event, events.Discarded) and event.seat == view.seat:
            thrown += event.cards
    folded = [card for seat in view.seats if seat.folded for card in seat.up]
    return (*by_rank(without(view.cards, kept)), *by_rank(folded), *by_rank(thrown))
