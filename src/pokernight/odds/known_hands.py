"""A short way to the commonest answer: whole hands, with two shared cards to come at most.

Laying out such a question takes many times as long as counting it. So it is laid out once for each
game and number of cards, with stand-ins, and after that only the cards are read.
"""

import re
from functools import lru_cache
from itertools import islice
from typing import Any

from pokernight.cards import FULL_DECK
from pokernight.errors import PokerError
from pokernight.odds import runouts
from pokernight.odds.masks import BITS
from pokernight.odds.question import Question, ask
from pokernight.rules.game import Game
from pokernight.rules.setup import setup_for

_BIT = {
    name: bit
    for card, bit in zip(FULL_DECK, BITS, strict=False)
    for name in (card, str(card), str(card).lower(), str(card).upper())
}
_PIECES = re.compile("[^ ,].?")


def count_known(
    hands: Any, board: Any, dead: Any, game: Game, players: Any
) -> tuple[Question, list[float]] | None:
    """A question like this one, and this one's totals; or None, to leave it to `ask`."""
    if not isinstance(hands, (list, tuple)) or not (players is None or type(players) is int):
        return None
    masks, sizes = [], []
    try:
        for cards in (*hands, board, dead):
            if isinstance(cards, str):
                cards = _PIECES.findall(cards)
            elif not isinstance(cards, (list, tuple)):
                return None
            masks.append(sum(map(_BIT.__getitem__, cards)))
            sizes.append(len(cards))
    except (KeyError, TypeError):
        return None
    if not (plan := _plan(game, len(hands) if players is None else players, *sizes)):
        return None
    (question, counter, deck), named, seats = plan, sum(masks), len(hands)
    # A card that comes twice carries into another bit, which leaves too few.
    if named.bit_count() != sum(sizes) or named & ~deck:
        return None
    ends = range(1, seats + 1)
    return question, counter.totals(masks[:seats], [1.0] * seats, ends, masks[seats], deck - named)


@lru_cache(maxsize=256)
def _plan(game: Game, players: int, *sizes: int) -> tuple[Question, runouts.Runouts, int] | None:
    """For hands, a board and dead cards of these sizes: a question, its kernels, and the deck."""
    if set(sizes[:-2]) != {game.hand_size} or len(sizes) - 2 > players:
        return None
    try:
        setup = setup_for(game, players)
        cards = (card for card in setup.deck if card.suit)
        *hands, board, dead = piles = [tuple(islice(cards, size)) for size in sizes]
        question = ask(setup, hands, board, dead)
    except PokerError:
        return None
    if (
        tuple(map(len, piles)) != sizes
        or question.choices.played
        or not runouts.can_count(question)
    ):
        return None
    deck = question.stub + sum(_BIT[card] for pile in piles for card in pile)
    return question, runouts.Runouts(question), deck
