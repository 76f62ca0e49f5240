"""A seat's chance of winning, from a small sample of the ways that the hand could end."""

from itertools import cycle, islice
from random import Random

from pokernight.bots.choosing import best_draw
from pokernight.bots.guessing import affordable, extra_cards, unseen
from pokernight.cards import Cards, without
from pokernight.engine.events import Called, Discarded, Raised
from pokernight.engine.view import View
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Deal, Draw

# A rival is given the best of several random holdings: this many more for each show of strength.
_TRIES_A_RAISE = 1.5
_TRIES_A_CALL = 0.4
_TRIES_A_DRAW = 2
_TRIES_A_DISCARD = 1.5
_TRIES_STANDING_PAT = 8
_MOST_TRIES = 7
_MOST_TRIES_DRAWING = 24


def winning_chance(view: View, rivals: list[int], rng: Random, trials: int) -> float:
    """The share of the pot that this seat can expect at a showdown with `rivals`."""
    results = showdowns(view, rivals, rng, trials)
    claimed = ([part for part in result if part is not None] for result in results)
    return sum(sum(parts) / len(parts) for parts in claimed) / len(results)


def showdowns(view: View, rivals: list[int], rng: Random, trials: int) -> list[list[float | None]]:
    """For each trial, this seat's part of each share, or None where nobody qualifies for it."""
    game, wild = view.game, view.wild
    scorers = setup_for(game, len(view.seats)).scorers
    bits, to_play = unseen(view), game.steps[view.step_number + 1 :]
    extra_to_come = extra_cards(view, view.step_number)
    extra_so_far = extra_cards(view) - extra_to_come
    faces = [step.face for step in to_play if isinstance(step, Deal) for _ in range(step.count)]
    down_to_come = faces.count("down") + extra_to_come
    to_come, board_to_come = len(faces) + extra_to_come, max(0, game.board_size - len(view.board))
    draws = [step.count for step in to_play if isinstance(step, Draw)]
    thrown = best_draw(view, view.down, draws[0], rng, trials // 8) if draws else ()
    own, down = _bits(tuple(without(view.cards, thrown))), _bits(tuple(without(view.down, thrown)))
    shared, wanted = _bits(view.board), to_come + len(thrown)
    spare = max(1, len(bits) - board_to_come - wanted)
    models = [
        (
            _bits(view.seats[seat].up),
            min(view.seats[seat].hidden + extra_so_far, max(0, spare - to_come)),
            _tries(view, seat, len(draws)),
        )
        for seat in rivals
    ]
    results = []
    for trial in range(affordable(trials, scorers, 1 + sum(tries for *_, tries in models))):
        rng.shuffle(bits)
        board = shared + bits[:board_to_come]
        # Rivals may share cards when the deck runs short, which barely moves the answer.
        stub = cycle(bits[board_to_come + wanted :] or bits)
        refills = [bits[board_to_come : board_to_come + wanted]]
        refills += [list(islice(stub, min(spare, wanted))) for _ in draws[1:] if thrown]
        ours = [
            max(
                s.strength(own + new, down + new[: down_to_come + len(thrown)], board, wild)
                for new in refills
            )
            for s in scorers
        ]
        aim = scorers[trial % len(scorers)]  # which share the rivals are taken to play for
        level: list[float | None] = [1.0 if strength else None for strength in ours]
        for up, hidden, tries in models:
            holdings = [
                list(islice(stub, min(spare, hidden + to_come)))
                for _ in range(int(tries + rng.random()))
            ]
            held = max(
                holdings, key=lambda h: aim.strength(up + h[:hidden], h[:hidden], shared, wild)
            )
            for at, scorer in enumerate(scorers):
                theirs, part = (
                    scorer.strength(up + held, held[: hidden + down_to_come], board, wild),
                    level[at],
                )
                if theirs > ours[at]:
                    level[at] = 0.0
                elif part and theirs == ours[at]:
                    level[at] = part / (1 + part)
            if all(part == 0 for part in level):
                break
        results.append(level)
    return results


def _bits(cards: Cards) -> list[int]:
    return [card.bit for card in cards]


def _tries(view: View, seat: int, draws_to_come: int) -> float:
    tries, drawing = 1.0, float(_TRIES_A_DRAW * draws_to_come)
    for event in view.events:
        if isinstance(event, (Raised, Called)) and event.seat == seat:
            tries += _TRIES_A_RAISE if isinstance(event, Raised) else _TRIES_A_CALL
        elif isinstance(event, Discarded) and event.seat == seat:
            kept = _TRIES_A_DRAW if event.drawing else _TRIES_A_DISCARD * event.count
            drawing += kept if event.count else _TRIES_STANDING_PAT
    return min(min(tries, _MOST_TRIES) * (1 + drawing / 2), _MOST_TRIES_DRAWING)
