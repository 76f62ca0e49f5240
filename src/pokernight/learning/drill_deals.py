"""Deals in which good hands meet. A fair shuffle would show a flush against a full house once in
thousands, so each seat is given a taste, and mostly gets cards to suit it."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from pokernight.cards import ACE, Card, Cards
from pokernight.engine.actions import Action, Call, Choose, Declare, Legal
from pokernight.engine.hand import Hand
from pokernight.rules.game import Game
from pokernight.rules.setup import setup_for

#: Whether a card goes well with those held so far, given the last seat's hand.
Taste: TypeAlias = Callable[[Card, list[Card], list[Card]], bool]

_OBLIGING = 0.88  # how often a seat gets what it would like
_BOARD_OBLIGING = 0.6


def _suited(card: Card, held: list[Card], rival: list[Card]) -> bool:
    suits = [other.suit for other in held]
    return suits.count(card.suit) == max(map(suits.count, suits), default=0)


def _matching(card: Card, held: list[Card], rival: list[Card]) -> bool:
    ranks = {other.rank for other in held}
    return (card.rank in ranks) == (len(ranks) > 1)


def _running(card: Card, held: list[Card], rival: list[Card]) -> bool:
    return _fresh(card, held) and all(abs(card.rank - other.rank) < 5 for other in held[-4:])


def _low(card: Card, held: list[Card], rival: list[Card]) -> bool:
    return _fresh(card, held) and card.rank % ACE <= 8


def _bottom(card: Card, held: list[Card], rival: list[Card]) -> bool:
    return _fresh(card, held) and card.rank % ACE <= 5


def _echoing(card: Card, held: list[Card], rival: list[Card]) -> bool:
    """The same ranks as the last seat, which makes for kickers and ties."""
    return sum(c.rank == card.rank for c in held) < sum(c.rank == card.rank for c in rival)


def _anything(card: Card, held: list[Card], rival: list[Card]) -> bool:
    return True


def _fresh(card: Card, held: list[Card]) -> bool:
    return all(card.rank != other.rank for other in held)


_TASTES = (_suited, _matching, _running, _low, _bottom, _echoing, _echoing, _anything)


class Rig:
    """Learns where each place in the deck ends up by watching one deal, so it fits any game."""

    def __init__(self, game: Game, players: int) -> None:
        self._setup = setup_for(game, players)
        trial = self._played(self._setup.deck)
        self._board = self._places(trial.board)
        self._seats = [self._places(trial.view(seat).cards) for seat in range(players)]

    def showdown(self, rng: Random) -> Hand:
        left = rng.sample(self._setup.deck, len(self._setup.deck))
        placed: dict[int, Card] = {}

        def fill(places: list[int], held: list[Card], rival: list[Card], odds: float) -> list[Card]:
            taste = rng.choice(_TASTES)
            for place in places:
                wish = taste if rng.random() < odds else _anything
                placed[place] = next((c for c in left if wish(c, held, rival)), left[0])
                left.remove(placed[place])
                held = [*held, placed[place]]
            return held

        board = rival = fill(self._board, [], [], _BOARD_OBLIGING)
        for places in self._seats:
            rival = fill(places, board, rival, _OBLIGING)
        return self._played(
            tuple(placed.get(at) or left.pop() for at in range(len(self._setup.deck)))
        )

    def _places(self, cards: Cards) -> list[int]:
        # Jokers come last in the deck, and a game never counts on them, so they aren't dealt.
        return [self._setup.deck.index(card) for card in cards]

    def _played(self, deck: Cards) -> Hand:
        hand = Hand(self._setup.game, [1_000] * self._setup.players, deck=deck, seed=0)
        while not hand.over:
            seat = hand.to_act[0]
            hand.act(seat, _least_fuss(hand.legal(seat) or Legal()))
        return hand


def _least_fuss(legal: Legal) -> Action:
    if legal.declare:
        return Declare(legal.declare[0])
    if legal.choose and legal.choose_from is not None:
        return Choose(legal.choose_from[: legal.choose[0]])
    return Call()
