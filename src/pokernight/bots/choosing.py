"""Which cards to pass, discard, draw or turn up."""

from bisect import bisect
from itertools import combinations
from random import Random

from pokernight.bots.guessing import affordable, extra_cards, unseen
from pokernight.cards import Cards, mask_of, without
from pokernight.engine.view import View
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Deal, Draw

_YARDSTICK_HANDS = 200
_MOST_CHOICES = 40  # to weigh; with more, a random few of them
_SHOW_OFF = 0.15  # how often to turn up the scarier card, so that a weak one proves nothing


def worst_cards(
    view: View, choices: Cards, count: int, back: int, rng: Random, trials: int
) -> Cards:
    """The `count` cards whose loss costs least, when `back` others come in their place."""
    # A wild card would help the neighbour even where it no longer helps us.
    naturals = [card for card in choices if card.rank and card.rank not in view.own_wild]
    options = list(combinations(sorted(naturals if len(naturals) >= count else choices), count))
    return _least_missed(view, options, count - back, rng, trials)


def best_draw(view: View, choices: Cards, most: int, rng: Random, trials: int) -> Cards:
    options = [cards for count in range(most + 1) for cards in combinations(sorted(choices), count)]
    return _least_missed(view, options, 0, rng, trials)


def cards_to_expose(view: View, choices: Cards, count: int, rng: Random) -> Cards:
    """Usually the cards that give least away."""
    strength = setup_for(view.game, len(view.seats)).showing(view.own_wild).strength
    up = mask_of(view.cards) - mask_of(choices)
    pick = max if rng.random() < _SHOW_OFF else min
    return pick(combinations(choices, count), key=lambda cards: strength(up + mask_of(cards)))


def _least_missed(view: View, options: list[Cards], lost: int, rng: Random, trials: int) -> Cards:
    """The option after which the cards kept beat the most hands, once refilled."""
    game, wild, bits = view.game, view.wild, unseen(view)
    scorers = setup_for(game, len(view.seats)).scorers
    to_play = game.steps[view.step_number + 1 :]
    to_come = sum(step.count for step in to_play if isinstance(step, Deal))
    shared = [card.bit for card in view.board]
    board_to_come = max(0, game.board_size - len(shared))
    if len(options) > _MOST_CHOICES:
        options = [options[0], *rng.sample(options[1:], _MOST_CHOICES - 1)]

    def deal(own: int) -> tuple[list[int], list[int]]:
        cards = rng.sample(bits, min(own + board_to_come, len(bits)))
        return cards[board_to_come:], shared + cards[:board_to_come]

    def strengths(own: list[int], board: list[int]) -> list[int]:
        return [scorer.strength(own, own, board, wild) for scorer in scorers]

    size = len(view.cards) - lost + to_come + extra_cards(view)
    others = [strengths(*deal(size)) for _ in range(affordable(_YARDSTICK_HANDS, scorers, 4))]
    yardsticks = [sorted(column) for column in zip(*others, strict=True)]
    # Rivals draw too, so only a hand near the top of random ones is worth much.
    steep = 2 + 3 * sum(isinstance(step, Draw) for step in game.steps)
    again = sum(isinstance(step, Draw) for step in game.steps[view.step_number :]) or 1
    # Every option meets the same refills, so luck favours none of them.
    most = to_come + max(map(len, options)) - lost
    deals = [deal(most) for _ in range(affordable(1 + trials, scorers, len(options) / 2))]

    def worth(gone: Cards) -> tuple[float, int]:
        kept = [card.bit for card in without(view.cards, gone)]
        ends = [strengths(kept + new[: to_come + len(gone) - lost], board) for new, board in deals]
        values = sorted(
            sum(
                (bisect(ys, s) / len(ys)) ** steep
                for ys, s in zip(yardsticks, end, strict=True)
                if s
            )
            for end in ends
        )
        # With more draws to come, a miss can be tried again: weigh the better endings more.
        weights = [(at + 1) ** (again - 1) for at in range(len(values))]
        return sum(v * w for v, w in zip(values, weights, strict=True)), sum(map(sum, ends))

    return max(options, key=worth)
