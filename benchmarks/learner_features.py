"""What the learner notices at a decision, all of it from its own view."""

from collections import Counter

import numpy as np

import pokernight as pn
from benchmarks import attack
from pokernight.cards import mask_of
from pokernight.engine import events
from pokernight.rules.setup import setup_for


def features(view: pn.View, equity: float, equity_before: float) -> list[float]:
    me, rival, blind = view.me, view.seats[1 - view.my_seat], view.stakes.min_bet
    raises = np.zeros((2, 4))  # each player's, in this round and the three before
    sizes, checks = np.zeros((2, 4)), np.zeros((2, 4))
    bets, pot, first, passed = [0, 0], 0, False, [(), ()]
    for event in view.events:
        who = int(getattr(event, "seat", None) != view.seat)
        if isinstance(event, events.Opened):
            if raises.any() or checks.any():
                bets = [0, 0]
            first = not who
            for table in (raises, sizes, checks):
                table[:, 1:], table[:, 0] = table[:, :-1], 0
        elif isinstance(event, events.Raised):
            sizes[who, 0] = (event.to - max(bets)) / max(1, pot + max(bets) - bets[who])
            raises[who, 0] += 1
            pot, bets[who] = pot + event.to - bets[who], event.to
        elif isinstance(event, (events.Posted, events.Called)):
            pot += event.amount
            bets[who] += event.amount * ("ante" not in getattr(event, "kind", ""))
            checks[who, 0] += isinstance(event, events.Called)
        elif isinstance(event, events.Checked):
            checks[who, 0] += 2  # so that a check differs from a call
        elif isinstance(event, events.Passed):
            passed[who] = event.cards
    showing = setup_for(view.game, 2).showing(view.wild).strength
    piles = (view.board + me.up, view.board + rival.up, *passed)
    ranks = [card.rank for card in view.down] or [0]
    return [
        *(equity, equity - equity_before, view.score.key[0], view.scores[-1].key[0]),
        *(max(ranks), min(ranks), _suited(view.cards + view.board), _suited(piles[1])),
        *(showing(mask_of(pile)) if pile else 0 for pile in piles),
        *(attack.round_number(view), first, view.seat == view.button),
        *(view.pot / blind, view.price, me.stack / view.pot),
        *(*raises.flat, *sizes[1], sizes[0, 0], *checks[1, :2], *raises.sum(axis=1)),
    ]


def _suited(cards: tuple[pn.Card, ...]) -> int:
    return max(Counter(card.suit for card in cards).values(), default=0)
