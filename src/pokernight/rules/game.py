"""A game: a deck, a list of steps and a showdown."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from pokernight.cards import DEUCE, FULL_DECK, JOKER, TEN, Cards, parse_rank
from pokernight.ranking.ties import Ties
from pokernight.rules.steps import Board, Deal, Step

MOST_PLAYERS = 10
USUAL_PLAYERS = 5
DEALER_CALLS = "dealer"

Limit: TypeAlias = Literal["no-limit", "pot-limit", "fixed-limit"]


class Share(Struct, frozen=True):
    """One part of the pot, and the ranking that wins it."""

    name: str = "high"
    ranking: Literal["high"] = "high"
    flush_over_full_house: bool = False


class Variant(Struct, frozen=True):
    """One value of a game's own option: steps to play before and after the usual ones."""

    name: str
    before: tuple[Step, ...] = ()
    after: tuple[Step, ...] = ()


class Option(Struct, frozen=True):
    """An option that a game file adds to those that every game has."""

    name: str
    variants: tuple[Variant, ...]
    chosen: Variant


class Game(Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """The rules of one game. Get one from `pokernight.game`, which checks it."""

    name: str
    title: str
    summary: str = ""
    usual_steps: tuple[Step, ...] = field(name="steps")
    showdown: tuple[Share, ...] = (Share(),)
    forced: Literal["blinds", "ante"] = "ante"
    limit: Limit = "fixed-limit"
    deck: Literal["full", "stripped"] = "full"
    seats: Annotated[int, Meta(ge=2, le=MOST_PLAYERS)] = MOST_PLAYERS
    jokers: Literal[0, 1, 2] = 0
    wild: str = ""
    max_wilds: Literal[1] | None = None
    two_wilds_alone: Literal["pair", "ace-king"] = "pair"
    min_raise: Literal["last-raise", "big-blind"] = "last-raise"
    ties: Ties = "split"
    show: Literal["winners", "all"] = "winners"
    options: tuple[Option, ...] = ()

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The steps of a hand, with the chosen variants."""
        steps = self.usual_steps
        for option in self.options:
            steps = option.chosen.before + steps + option.chosen.after
        return steps

    @cached_property
    def hand_size(self) -> int:
        """How many cards of their own a player has at the showdown."""
        return sum(step.count for step in self.steps if isinstance(step, Deal))

    @cached_property
    def board_size(self) -> int:
        return sum(step.count for step in self.steps if isinstance(step, Board))

    @cached_property
    def max_players(self) -> int:
        """As many as the deck can serve, not counting on its jokers."""
        players = 1
        while players < self.seats and self._serves(players + 1):
            players += 1
        return players

    @property
    def usual_players(self) -> int:
        return min(USUAL_PLAYERS, self.max_players)

    @property
    def dealer_calls_wild(self) -> bool:
        return self.wild == DEALER_CALLS

    @cached_property
    def wild_ranks(self) -> tuple[int, ...]:
        if self.dealer_calls_wild:
            return (TEN,)  # until the dealer names another; every deck has tens
        return tuple(parse_rank(rank) for rank in self.wild.split(",") if rank)

    def lowest_rank(self, players: int) -> int:
        return max(DEUCE, 11 - players) if self.deck == "stripped" else DEUCE

    def cards(self, players: int) -> Cards:
        """The deck for this many players."""
        lowest = self.lowest_rank(players)
        return tuple(card for card in FULL_DECK if card.rank >= lowest) + (JOKER,) * self.jokers

    def _serves(self, players: int) -> bool:
        return players * self.hand_size + self.board_size <= len(self.cards(players)) - self.jokers

    def __str__(self) -> str:
        return self.title

    def __repr__(self) -> str:
        return f"<Game {self.name}>"
