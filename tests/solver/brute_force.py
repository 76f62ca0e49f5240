"""A best response that shares nothing with the solver: it plays every deal through `Hand`."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import pokernight as pn
from pokernight.cards import cards_text


class Deal(NamedTuple):
    hand: pn.Hand
    weight: float


class Oracle:
    """`start(hidden, to_come)` gives the hand at the spot, with those cards on top of its deck.

    `runouts(hidden)` lists every way for the cards to come, all equally likely.
    """

    def __init__(self, solution, ranges, start, runouts):
        self.solution, self.seats, self.deals = solution, solution.seats, []
        for (first, a), (second, b) in product(*(weights.items() for weights in ranges)):
            if set(pn.parse_cards(first)) & set(pn.parse_cards(second)):
                continue
            ways = [*runouts((first, second))]
            self.deals += [Deal(start((first, second), way), a * b / len(ways)) for way in ways]
        self.total = sum(deal.weight for deal in self.deals)
        self.stacks = self.deals[0].hand.stacks
        self._strategies = {}

    def value(self, player, best):
        """The player's chips from the spot on, by the solution or by the best response to it."""
        found = self._values(self.solution.root, self.deals, player, best)
        return sum(found.values()) / self.total

    def exploitability(self):
        return sum(self.value(p, True) - self.value(p, False) for p in (0, 1)) / 2

    def _values(self, node, deals, player, best):
        """By the cards that the player holds face down. All the deals look alike from outside."""
        seat, hand = self.seats[player], deals[0].hand
        acting = hand.to_act[0]
        assert (self.seats[node.player], node.pot) == (acting, hand.pot)
        by_action = {}
        for action in node.actions:
            by_action[action] = found = defaultdict(float)
            onward = defaultdict(list)
            for deal in deals:
                own, weight = down(deal.hand, seat), deal.weight
                if acting != seat or not best:
                    weight *= self._strategy(node, down(deal.hand, acting))[action]
                following = deal.hand.copy()
                following.act(acting, action)
                if following.over:
                    found[own] += weight * (following.stacks[seat] - self.stacks[seat])
                else:
                    onward[self._turned(deal.hand, following)].append(Deal(following, weight))
            for cards, group in onward.items():
                child = node.after(action, *[cards] * bool(cards))
                for held, value in self._values(child, group, player, best).items():
                    found[held[: len(own)]] += value
        pick = max if best and acting == seat else sum
        holdings = {down(deal.hand, seat) for deal in deals}
        return {own: pick(found[own] for found in by_action.values()) for own in holdings}

    def _strategy(self, node, cards):
        if (key := (node.path, cards)) not in self._strategies:
            self._strategies[key] = node.strategy(cards)
        return self._strategies[key]

    def _turned(self, before, after):
        old, new = before.view(), after.view()
        ups = (new.seats[seat].up[len(old.seats[seat].up) :] for seat in self.seats)
        return cards_text((*sum(ups, ()), *new.board[len(old.board) :]))


def down(hand, seat):
    return hand.view(seat).down
