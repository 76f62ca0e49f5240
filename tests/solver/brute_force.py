"""A best response that shares nothing with the solver: it plays every deal through `Hand`."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

import pokernight as pn
from pokernight.cards import cards_text


class Deal(NamedTuple):
    """`hidden` is each player's down cards, and `reach` their chance of having played this way."""

    hand: pn.Hand
    chance: float
    hidden: tuple
    reach: tuple = (1, 1)


def brute_force(solution, ranges, start, runouts):
    """Each player's chips from the spot on, by the solution, and by the best response to it.

    `runouts(hidden)` lists the equally likely ways for the cards to come, and
    `start(hidden, runout)` gives the hand at the spot with that runout on top of its deck.
    """
    deals = []
    for (first, a), (second, b) in product(*(weights.items() for weights in ranges)):
        if not set(pn.parse_cards(first)) & set(pn.parse_cards(second)):
            hands = [start((first, second), runout) for runout in runouts((first, second))]
            deals += [Deal(hand, a * b / len(hands), hidden(hand, solution)) for hand in hands]
    found = values(solution, solution.root, deals)
    behind = [[deals[0].hand.stacks[seat]] for seat in solution.seats]
    total = sum(deal.chance for deal in deals)
    return (np.array([sum(by_cards.values()) for by_cards in found]) / total - behind).T.tolist()


def values(solution, node, deals):
    """For each player and their down cards: both values. All the deals look alike from outside."""
    seats, hand, acting = solution.seats, deals[0].hand, node.player
    assert ((seats[acting],), node.pot) == (hand.to_act, hand.pot)
    mixes = {cards: node.strategy(cards) for cards in {deal.hidden[acting] for deal in deals}}
    sizes, before, by_action = [*map(len, deals[0].hidden)], hand.view(), {}
    for action in node.actions:
        found = by_action[action] = [defaultdict(lambda: np.zeros(2)) for _ in seats]
        onward = defaultdict(list)
        for hand, chance, cards, reach in deals:
            after, reach = hand.copy(), [*reach]
            after.act(seats[acting], action)
            reach[acting] *= mixes[cards[acting]][action]
            if after.over:
                for player, seat in enumerate(seats):
                    chips = chance * reach[1 - player] * after.stacks[seat]
                    found[player][cards[player]] += (chips * reach[player], chips)
            elif (after.board, after.dealt) == (hand.board, hand.dealt):
                onward[()].append(Deal(after, chance, cards, reach))
            else:
                turned = turned_up(before, after.view(), seats)
                onward[turned].append(Deal(after, chance, hidden(after, solution), reach))
        for turned, group in onward.items():
            for player, by_cards in enumerate(values(solution, node.after(action, *turned), group)):
                for cards, both in by_cards.items():
                    found[player][cards[: sizes[player]]] += both
    result = [{}, {}]
    for player in (0, 1):
        for cards in {deal.hidden[player] for deal in deals}:
            played, best = zip(*(found[player][cards] for found in by_action.values()), strict=True)
            result[player][cards] = np.array(
                [sum(played), (max if player == acting else sum)(best)]
            )
    return result


def turned_up(before, after, seats):
    ups = (after.seats[seat].up[len(before.seats[seat].up) :] for seat in seats)
    cards = (*sum(ups, ()), *after.board[len(before.board) :])
    return (cards_text(cards),) if cards else ()


def hidden(hand, solution):
    return tuple(hand.view(seat).down for seat in solution.seats)
