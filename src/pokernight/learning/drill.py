"""Which hand wins? Two hands from a real showdown, judged and explained by the engine."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Literal, NamedTuple

from pokernight import games
from pokernight.cards import ACE, RANK_LETTERS
from pokernight.engine.view import View
from pokernight.learning.drill_deals import Rig
from pokernight.ranking.score import Score
from pokernight.ranking.strength import CATEGORIES, STRAIGHTS
from pokernight.rules.game import Game, Share
from pokernight.rules.setup import setup_for

CLEAR = "clear wins"

_DEALS = 16  # to choose from, with up to ten pairs of hands in each
_MISS = 2  # each adds this to its kind's weight
_WEIGHTS = {"kickers": 4, "hands of the same sort": 3, "close lows": 6, "wild cards": 3}


class Puzzle(NamedTuple):
    """`share` numbers the part of the pot at stake. `kind` is what there is to get wrong."""

    views: tuple[View, View]
    scores: tuple[Score, Score]
    share: int
    kind: str

    @property
    def answer(self) -> Literal["first", "second", "tie", "neither"]:
        first, second = self.scores
        if first != second:
            return "first" if first > second else "second"
        return "tie" if first.qualifies else "neither"


def puzzle(game: Game, rng: Random, misses: Sequence[str] = ()) -> Puzzle:
    """A kind is drawn first, so that a rare one comes up as often as a common one.

    `misses` names the kind of each recent wrong answer.
    """
    players = game.usual_players
    if game.dealer_calls_wild:
        game = games.game(game, wild=RANK_LETTERS[rng.randint(game.lowest_rank(players), ACE)])
    rig = Rig(game, players)
    by_kind = defaultdict(list)
    for _ in range(_DEALS):
        hand = rig.showdown(rng)
        for one in _puzzles([hand.view(seat) for seat in rng.sample(range(players), players)]):
            by_kind[one.kind].append(one)
    weights = [_WEIGHTS.get(kind, 1) + _MISS * misses.count(kind) for kind in by_kind]
    return rng.choice(rng.choices(list(by_kind.values()), weights)[0])


def _puzzles(views: list[View]) -> Iterator[Puzzle]:
    scorers = setup_for(views[0].game, len(views)).scorers
    scored = [(view, view.scores) for view in views]
    for (one, ours), (other, theirs) in combinations(scored, 2):
        for at, scorer in enumerate(scorers):
            scores = ours[at], theirs[at]
            for kind in kinds_of(max(scores), min(scores), scorer.share, scorer.ranking.order):
                yield Puzzle((one, other), scores, at, kind)


def kinds_of(best: Score, rest: Score, share: Share, order: Sequence[str]) -> Iterator[str]:
    """Each way in which two hands make a close case. `order` is the ranking's categories."""
    if not rest.qualifies:
        yield f"hands with {rest.category}"
    elif best == rest:
        yield "ties"
    elif (best.category, best.ranks) == (rest.category, rest.ranks):
        yield "the house rule for ties"
    elif share.ranking == "high":
        yield from _high_kinds(best, rest, order)
    elif share.ranking == "high-spade":
        yield "the highest spade"
    elif best.category != rest.category:
        yield "spoilt lows"
    else:
        yield "close lows" if best.ranks[0] == rest.ranks[0] else CLEAR


def _high_kinds(best: Score, rest: Score, order: Sequence[str]) -> Iterator[str]:
    if best.category == rest.category:
        yield "kickers" if best.explain(rest).startswith("both have") else "hands of the same sort"
    elif _neighbours(best.category, rest.category, order):
        yield f"{best.category} against {rest.category}"
    else:
        yield CLEAR
        return
    for score in (best, rest):
        if score.category in STRAIGHTS and score.ranks[-1] == ACE:
            yield "the low ace"
        if any(map(score.is_wild, score.cards)):
            yield "wild cards"


def _neighbours(best: str, rest: str, order: Sequence[str]) -> bool:
    """In this game, or in the usual order that a learner may have in mind."""
    return any(abs(one.index(best) - one.index(rest)) == 1 for one in (order, CATEGORIES))
