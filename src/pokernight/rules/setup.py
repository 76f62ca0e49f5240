"""A game resolved for a number of players, once, so that a hand has nothing to work out."""

from functools import lru_cache

from pokernight.cards import (
    JOKER,
    RANK_NAMES,
    RANK_PLURALS,
    UNKNOWN,
    Cards,
    check_distinct,
    mask_of,
)
from pokernight.errors import PokerError, unknown, whole
from pokernight.ranking.high import Ranking
from pokernight.ranking.score import Score
from pokernight.rules.game import Game, Share
from pokernight.rules.steps import Bet, Choice


class Setup:
    """The deck and the rankings of one game at one size of table."""

    def __init__(self, game: Game, players: int) -> None:
        self.game = game
        self.players = whole(players, "the number of players")
        if not 2 <= players <= game.max_players:
            chosen = [o for o in game.options if o.chosen is not o.variants[0]]
            which = "".join(f" with {option.name}={option.chosen.name}" for option in chosen)
            raise PokerError(f"{game}{which} is for 2 to {game.max_players} players, not {players}")
        self.lowest = game.lowest_rank(players)
        for rank in game.wild_ranks:
            if rank < self.lowest:
                raise PokerError(f"{RANK_PLURALS[rank]} can't be wild: {self._deck_in_words()}")
        self.deck = game.cards(players)
        self.outside_deck = ~mask_of({*self.deck} - {JOKER})
        self.rankings = tuple(self._ranking(share) for share in game.showdown)
        self.showing = self._ranking(game.showdown[0], matches_only=True)
        # All-in hands stay hidden until the blinds are answered and the last card is chosen.
        bets = [at for at, step in enumerate(game.steps) if isinstance(step, Bet)]
        choices = [at for at, step in enumerate(game.steps) if isinstance(step, Choice)]
        self.hidden_until = max(bets[:1] + choices)

    def score(self, own: Cards, board: Cards, share: int = 0) -> Score:
        return Score(self.rankings[share], self.game.ties, own, board, mask_of(own + board))

    def share_named(self, name: str) -> int:
        names = [share.name for share in self.game.showdown]
        if name not in names:
            raise unknown(f"share of a {self.game} pot called", name, names)
        return names.index(name)

    def check_cards(self, cards: Cards) -> None:
        """Refuse a card given twice, or one that was stripped from the deck."""
        check_distinct(cards)
        for card in cards:
            if card is not JOKER and card is not UNKNOWN and card.rank < self.lowest:
                raise PokerError(f"{card} is not in the deck: {self._deck_in_words()}")

    def _deck_in_words(self) -> str:
        lowest = RANK_NAMES[self.lowest]
        return f"with {self.players} players dealt in, {self.game} uses {lowest} to ace"

    def _ranking(self, share: Share, matches_only: bool = False) -> Ranking:
        return Ranking(
            lowest=self.lowest,
            wild=self.game.wild_ranks,
            one_wild=self.game.max_wilds == 1,
            two_wilds_pair=self.game.two_wilds_alone == "pair",
            flush_over_full_house=share.flush_over_full_house,
            matches_only=matches_only,
        )


@lru_cache(maxsize=1024, typed=True)
def setup_for(game: Game, players: int) -> Setup:
    return Setup(game, players)
