"""Which cards to pass, and which to turn up."""

from bisect import bisect
from itertools import combinations
from random import Random

from pokernight.bots.chances import extra_cards, unseen
from pokernight.cards import Cards, mask_of
from pokernight.engine.view import View
from pokernight.rules.setup import setup_for

_YARDSTICK_HANDS = 200
_SHOW_OFF = 0.15  # how often to turn up the scarier card, so that a weak one proves nothing


def worst_cards(view: View, choices: Cards, count: int, rng: Random, trials: int) -> Cards:
    """The cards whose loss costs least: those kept beat the most hands, once refilled."""
    game = view.game
    ranking = setup_for(game, len(view.seats)).rankings[0]
    bits = unseen(view)

    def random_cards(size: int) -> int:
        return sum(rng.sample(bits, min(size, len(bits))))

    size = game.hand_size + game.board_size
    held = mask_of(view.cards + view.board)
    yardstick = sorted(
        ranking.strength(random_cards(size + extra_cards(view))) for _ in range(_YARDSTICK_HANDS)
    )
    # Every choice meets the same refills, so luck favours none of them.
    refills = [random_cards(size - len(view.cards + view.board) + count) for _ in range(trials)]

    def worth(passed: Cards) -> tuple[int, int]:
        kept = held - mask_of(passed)
        strengths = [ranking.strength(kept + refill) for refill in refills]
        return sum(bisect(yardstick, strength) ** 2 for strength in strengths), sum(strengths)

    # A wild card would help the neighbour even where it no longer helps us.
    naturals = [card for card in choices if not ranking.is_wild(card)]
    return max(
        combinations(sorted(naturals if len(naturals) >= count else choices), count), key=worth
    )


def cards_to_expose(view: View, choices: Cards, count: int, rng: Random) -> Cards:
    """Usually the cards that give least away."""
    strength = setup_for(view.game, len(view.seats)).showing.strength
    up = mask_of(view.cards) - mask_of(choices)
    pick = max if rng.random() < _SHOW_OFF else min
    return pick(combinations(choices, count), key=lambda cards: strength(up + mask_of(cards)))
