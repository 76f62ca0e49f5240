"""`rank`, which scores a set of cards without a hand being played."""

from functools import lru_cache
from typing import Any

from pokernight.cards import JOKER, UNKNOWN, Card, Cards, CardsLike, parse_cards
from pokernight.errors import PokerError, whole
from pokernight.games import DEFAULT_GAME, GameLike, as_game
from pokernight.ranking.score import Score, score_of
from pokernight.rules.game import Game
from pokernight.rules.setup import Setup, setup_for
from pokernight.text.language import card_count, counted

# Any game scores this many cards, even one that deals fewer.
_USUAL_MOST = 7


def rank(
    cards: CardsLike,
    board: CardsLike = "",
    game: GameLike = DEFAULT_GAME,
    players: int | None = None,
    *,
    share: str | None = None,
) -> Score:
    """Score a player's own `cards` with the shared `board`.

    `players` is the number dealt in, which sets a stripped deck: five unless given. There is
    no deal here, so all of `cards` count as face down, and no rank is wild by following another.
    """
    setup = usual_setup(game, players)
    own, mask = _read(cards)
    shared: Cards = ()
    if board:
        shared, board_mask = _read(board)
        mask += board_mask
    count = len(own) + len(shared)
    # A repeated card carries in the sum, so a few operations clear nearly every hand.
    if mask.bit_count() != count or mask & setup.outside_deck or not 0 < count <= _USUAL_MOST:
        _check(setup, own + shared)
    if shared and len(shared) > (most := setup.most_shared):
        raise PokerError(f"{setup.game} has {counted(most, 'shared card')}, not {len(shared)}")
    if shared and setup.discards and len(shared) == most and len(own) > setup.game.hand_size:
        kept = card_count(setup.game.hand_size)
        raise PokerError(f"a player keeps {kept} in {setup.game}: leave out the discards")
    scorer = setup.scorers[0 if share is None else setup.share_named(share)]
    if scorer.plain:
        return score_of(scorer.ranking, scorer.ties, own, own + shared if shared else own, mask)
    if scorer.share.own and len(own) > (most := setup.game.most_held):
        raise PokerError(
            f"a player has {card_count(most)} in {setup.game}, not {len(own)}: "
            "give the shared ones as the board"
        )
    return scorer.score(own, own, shared, setup.game.wild_ranks)


def usual_setup(game: GameLike, players: int | None) -> Setup:
    """For so many players or, unless given, for five."""
    if players is None:
        return _usual_setup(as_game(game))
    return setup_for(as_game(game), whole(players, "the number of players"))


@lru_cache(maxsize=1024)
def _usual_setup(game: Game) -> Setup:
    return setup_for(game, game.usual_players)


def _read(cards: Any) -> tuple[Cards, int]:
    """Cards and their mask, without parsing those that are parsed already."""
    if type(cards) is tuple or type(cards) is list:
        mask = 0
        for card in cards:
            if type(card) is not Card:
                break
            mask += card.bit
        else:
            return tuple(cards), mask
    return _read(parse_cards(cards))


def _check(setup: Setup, cards: Cards) -> None:
    game = setup.game
    if not cards:
        raise PokerError("there are no cards to score")
    if UNKNOWN in cards:
        raise PokerError("a hand with an unknown card can't be scored")
    setup.check_cards(cards)
    most = max(_USUAL_MOST, game.most_held + game.board_size)
    if len(cards) > most:
        raise PokerError(f"{game} scores {card_count(most)} at most, not {len(cards)}")
    if game.max_wilds and cards.count(JOKER) > game.max_wilds:
        raise PokerError("with one wild card to a hand, there can be one joker at most")
