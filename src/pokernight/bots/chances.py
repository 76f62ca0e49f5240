"""A seat's chance of winning, from a small sample of the ways that the hand could end."""

from itertools import cycle, islice
from random import Random

from pokernight.cards import UNKNOWN, mask_of, without
from pokernight.engine.events import Called, Raised
from pokernight.engine.view import View
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Pass

# A rival is given the best of several random holdings: this many more for each show of strength.
_TRIES_A_RAISE = 1.5
_TRIES_A_CALL = 0.4
_MOST_TRIES = 7


def unseen(view: View) -> list[int]:
    """The bits of the cards whose place this seat doesn't know."""
    others = [c for at, seat in enumerate(view.seats) if at != view.seat for c in seat.up]
    seen = [card for card in (*view.cards, *view.board, *others) if card is not UNKNOWN]
    return [card.bit for card in without(setup_for(view.game, len(view.seats)).deck, seen)]


def extra_cards(view: View, since: int = 0) -> int:
    """What the passes from step `since` on are worth, as extra cards to pick a hand from.

    It is less than the number passed, because what arrives is somebody's trash.
    """
    return sum(step.count // 2 for step in view.game.steps[since:] if isinstance(step, Pass))


def winning_chance(view: View, rivals: list[int], rng: Random, trials: int) -> float:
    """The share of the pot that this seat can expect at a showdown with `rivals`."""
    game = view.game
    strength = setup_for(game, len(view.seats)).rankings[0].strength
    bits = unseen(view)
    extra_to_come = extra_cards(view, view.step_number)
    extra_so_far = extra_cards(view) - extra_to_come
    to_come = game.hand_size - len(view.cards) + extra_to_come
    board_to_come = game.board_size - len(view.board)
    own, board = mask_of(view.cards), mask_of(view.board)
    spare = len(bits) - board_to_come - to_come
    models = [
        (
            mask_of(view.seats[seat].up) + board,
            min(view.seats[seat].hidden + extra_so_far, max(0, spare - to_come)),
            _tries(view, seat),
        )
        for seat in rivals
    ]
    won = 0.0
    for _ in range(trials):
        rng.shuffle(bits)
        runout = sum(bits[:board_to_come])
        ours = strength(own + board + runout + sum(bits[board_to_come : board_to_come + to_come]))
        # Rivals may share cards when the deck runs short, which barely moves the answer.
        stub = cycle(bits[board_to_come + to_come :])
        level = 1
        for known, hidden, tries in models:
            count = int(tries + rng.random())
            holdings = [list(islice(stub, min(spare, hidden + to_come))) for _ in range(count)]
            held = max(holdings, key=lambda cards: strength(known + sum(cards[:hidden])))
            theirs = strength(known + runout + sum(held))
            if theirs > ours:
                break
            level += theirs == ours
        else:
            won += 1 / level
    return won / trials


def _tries(view: View, seat: int) -> float:
    tries = 1.0
    for event in view.events:
        if isinstance(event, (Raised, Called)) and event.seat == seat:
            tries += _TRIES_A_RAISE if isinstance(event, Raised) else _TRIES_A_CALL
    return min(tries, _MOST_TRIES)
