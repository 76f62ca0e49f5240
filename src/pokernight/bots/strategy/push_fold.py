"""Push or fold: the equilibrium for short stacks in hold'em, found by fictitious play."""

from functools import cache, lru_cache

import numpy as np

from pokernight.bots.strategy.starting_hands import every_hand
from pokernight.games import DEFAULT_GAME, as_game
from pokernight.odds.array_scoring import Endings, MaskDealer, Scoring
from pokernight.odds.masks import Weights, deck_numbers, mask_of_numbers
from pokernight.rules.setup import setup_for

_BOARDS = 1024  # for each kind of hand against each
_ROUNDS = 150


@lru_cache(maxsize=1024)
def equilibrium(
    stack: float, posted: float = 0.5, blinds: tuple[float, ...] = (1.0,), dead: float = 0.0
) -> tuple[Weights, Weights]:
    """How often each of `BEST_FIRST` goes all in when first to enter, and calls in each seat.

    All is in big blinds. The one to act has `posted` of the `stack`, and those behind their
    `blinds`; `dead` is the rest of the pot. Once one player has called, the others fold.
    """
    equity, meets = _matchups()
    blind = np.array(blinds)[:, None]
    pots = 2 * stack + dead + blind.sum() - blind
    pushes, calls = np.ones(len(equity)), np.ones((len(blinds), len(equity)))
    wins = equity * meets
    for round_ in range(1, _ROUNDS + 1):
        called = calls @ meets.T
        passed = np.cumprod(np.vstack([np.ones_like(pushes), 1 - called]), axis=0)
        showdowns = pots * (calls @ wins.T) - (stack - posted) * called
        worth = (passed[:-1] * showdowns).sum(axis=0) + passed[-1] * (posted + dead + blind.sum())
        # Later replies count for more, which settles much sooner than a plain average.
        pushes += ((worth > 0) - pushes) * 2 / (round_ + 1)
        calls += (
            ((pots * (wins @ pushes) > (stack - blind) * (meets @ pushes)) - calls)
            * 2
            / (round_ + 1)
        )
    return pushes, calls


@cache
def _matchups() -> tuple[Weights, Weights]:
    """For each kind of hand: its equity against each other kind, and its chance of meeting it."""
    hands, kinds = every_hand()
    ours = hands[np.unique(kinds, return_index=True)[1]]  # one of each will do, as suits are alike
    setup, dealer = setup_for(as_game(DEFAULT_GAME), 2), MaskDealer(np.random.default_rng(0))
    scoring, deck = Scoring(setup, ()), np.uint64(mask_of_numbers(deck_numbers(setup.lowest, 0)))
    needs, refills = np.zeros(len(ours), np.int16), np.zeros((1, _BOARDS, 1), np.uint64)
    equity, meets = [], []
    for kind in range(len(ours)):
        theirs = np.resize(hands[kinds == kind], _BOARDS)
        boards = dealer.deal(deck & ~theirs, 5)[-1:]
        endings = Endings(
            boards,
            deck & ~theirs,
            theirs | boards[0],
            scoring.keys(theirs, theirs, boards)[:, :, None],
        )
        equity.append(
            scoring.equities(ours, ours, needs, endings, refills, most_down=0, each=_BOARDS)
        )
        meets.append((ours[:, None] & hands[kinds == kind] == 0).sum(axis=1) / 1225)
    return np.transpose(equity), np.transpose(meets)
