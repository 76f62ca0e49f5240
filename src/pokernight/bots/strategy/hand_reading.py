"""Reading a hand from its events: each round is solved, and each move narrows a range.

A reading knows no hidden card, and never changes. So the bots at a table share theirs, as long as
they believe the same of the players' habits, and a first round that comes again costs nothing.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from pokernight.bots.stay_or_go import match_cap
from pokernight.bots.strategy.hand_strength import strengths_of
from pokernight.bots.strategy.opponent_model import Leaning
from pokernight.bots.strategy.ranges import GOING_OUT, TableRanges, has_hindsight
from pokernight.bots.strategy.turn import Round, Turn
from pokernight.engine import events as ev
from pokernight.engine.actions import Call, Check, Fold, Raise
from pokernight.engine.betting import Betting
from pokernight.engine.forced_bets import Post
from pokernight.engine.state import starting_stacks
from pokernight.engine.view import View
from pokernight.rules.game import Game
from pokernight.rules.setup import setup_for
from pokernight.rules.stakes import Stakes, pair_needed
from pokernight.rules.steps import Bet
from pokernight.solver.betting_tree import Move, is_open
from pokernight.solver.one_round.menu import Line, Terms

Events: TypeAlias = tuple[ev.Event, ...]

_MOVES = (ev.Folded, ev.Checked, ev.Called, ev.Raised, ev.Posted)
_IDLE = (
    *(ev.Chose, ev.Returned, ev.Tabled, ev.Showed, ev.Mucked, ev.Awarded, ev.Reshuffled),
    *(ev.Answered, ev.PaidOutside, ev.WouldHaveCome),
    *(ev.ShowedOpeners, ev.Matched, ev.CarriedOut),
)
_STEPS_KEPT = 256


class Effort(NamedTuple):
    """How many holdings a range has where they can't all be listed, and iterations a solution."""

    guesses: int
    iterations: int


class Start(NamedTuple):
    """All that a reading depends on, besides the events."""

    game: Game
    stakes: Stakes
    stacks: tuple[int, ...]
    button: int
    posts: tuple[Post, ...]
    prizes: tuple[int, ...]
    effort: Effort
    leanings: tuple[Leaning | None, ...]


class Reading:
    """`turn` is the present moment of the latest round, and `ranges` are as that round began.

    `moves` has each move so far with the turn before it.
    """

    def __init__(
        self,
        start: Start,
        told: Events,
        ranges: TableRanges | None = None,
        ends: dict[int, Turn] | None = None,
        moves: tuple[tuple[Turn, Move], ...] = (),
    ) -> None:
        self.start, self.told, self.moves, self._ranges = start, told, moves, ranges
        self._ends = ends or {}  # the last turn of each round, by the event that opened it

    @property
    def turn(self) -> Turn:
        return self._ends[max(self._ends)]

    @property
    def doubted(self) -> int | None:
        return self.turn.round.doubted if self._ends else None

    @property
    def is_betting(self) -> bool:
        return bool(self._ends) and is_open(self.turn.betting)

    def with_guesses(self, guesses: int) -> "Reading":
        """The same betting, for ranges of another size."""
        start = self.start._replace(effort=self.start.effort._replace(guesses=guesses))
        return Reading(start, self.told, None, self._ends, self.moves)

    def ranges_after(self, told: Events) -> TableRanges:
        """With all the betting so far counted. These events may go on to a later step."""
        start = self.start
        if self._ranges and not has_hindsight(told, len(self.told)):
            ranges, first = self._ranges.copy(told), max(self._ends)
        else:  # the cards that were shown late are dealt to the guesses from the start
            setup = setup_for(start.game, len(start.stacks))
            ranges, first = TableRanges(setup, told, start.effort.guesses, start.stakes.boards), 0
        for at, event in enumerate(told[first:], first):
            ranges.follow(at, event)
            if turn := self._ends.get(at):
                ranges.catch_up()
                for seat, held in ranges.live.items():
                    buckets = turn.round.strengths.place(seat, held.hidden, roughly=True)[0]
                    held.weigh(turn.likely[seat][buckets])
        ranges.catch_up()
        return ranges

    def after(self, events: Events, doubted: int | None) -> "Reading":
        """One move, or all that happens up to the opening of the next round."""
        told, event = self.told + events, events[-1]
        if isinstance(event, ev.Opened):
            ranges = self.ranges_after(told)
            ends = self._ends | {
                len(told) - 1: self._first_turn(ranges, events, event.seat, doubted)
            }
            return Reading(self.start, told, ranges, ends, self.moves)
        assert isinstance(event, _MOVES)
        turn, moves = self.turn, self.moves
        if event.seat != turn.betting.waiting[0]:
            turn = turn.without(event.seat)
        else:
            move = _move_in(event)
            turn, moves = turn.after(move), (*moves, (turn, move))
        return Reading(self.start, told, self._ranges, self._ends | {max(self._ends): turn}, moves)

    def _first_turn(
        self, ranges: TableRanges, events: Events, opener: int, doubted: int | None
    ) -> Turn:
        start, stakes = self.start, self.start.stakes
        past = len(self._ends) + stakes.bomb_pot  # rounds, with the one that a bomb pot skips
        first = not past
        if not self._ends:
            seats, flat = range(len(start.stacks)), start.game.min_raise == "big-blind"
            order = [*seats[start.button + 1 :], *seats[: start.button + 1]]
            betting = Betting([*start.stacks], order, stakes, flat, [])
            betting.post(start.posts)
        else:
            betting = self.turn.betting.copy([])
        if past:
            betting.close_round()
        for event in events:
            if isinstance(event, ev.Folded):
                betting.leave_between_rounds(event.seat)
            elif isinstance(event, ev.Dropped):
                betting.drop(event.seat, event.why)
            elif isinstance(event, ev.Posted) and event.kind == "card price":
                betting.post_one(Post(event.seat, event.kind, event.amount))
        if any(isinstance(event, ev.Declared) for event in events) and start.game.in_or_out:
            betting.return_unmatched()
        rounds = [(at, step) for at, step in enumerate(start.game.steps) if isinstance(step, Bet)]
        (number, step), *later = rounds[past:]
        bring_in = stakes.bring_in if first and not betting.level else 0
        betting.open_round(opener, step.size == "big", bring_in)
        # Whether a pair allows it is the engine's business, and the tree never doubles.
        betting.may_double = stakes.open_pair_doubles and betting.fixed_limit
        needs_openers = first and start.game.openers and not betting.level
        pair = pair_needed(start.game, stakes) if needs_openers else 0
        strengths, iterations = strengths_of(ranges, number, pair), start.effort.iterations
        doubled = betting.fixed_limit and stakes.big_bet
        terms = Terms(
            first,
            tuple((bet.size == "big" and doubled) or stakes.min_bet or 0 for _, bet in later),
            all(bet.opener == "dealer-left" for _, bet in later),
            bool(strengths.buckets.later or not later),
            start.prizes,
            pair,
            match_cap(start.game, stakes),
            # The crowd's formula was fitted to hands of two cards. With more it pays out too much.
            bool(later) and start.game.hand_size > 2,
        )
        round_ = Round(strengths, terms, iterations, start.leanings, doubted)
        likely = dict.fromkeys(betting.live, np.ones(round_.strengths.buckets.count))
        return Turn(round_, betting, Line(), likely)


def start_of(view: View, effort: Effort, leanings: tuple[Leaning | None, ...] = ()) -> Start:
    table = view.game, view.stakes, tuple(starting_stacks(view)), view.button, view.posts
    return Start(*table, view.prizes, effort, leanings or (None,) * len(view.seats))


def told_in(view: View) -> Events:
    """Without the seat's own cards, except those of a pass, which a neighbour knows too.

    An unseen card is told as if it were dealt only when it is turned.
    """
    told: list[ev.Event] = []
    for event in view.events:
        if isinstance(event, ev.Exposed) and view.game.has_unseen_cards:
            told.append(ev.Dealt(event.seat, len(event.cards), event.cards, True))
        elif not (isinstance(event, _IDLE) or (isinstance(event, ev.Dealt) and event.unseen)):
            told.append(event if isinstance(event, ev.Passed) else event.seen_by(None))
    return tuple(told)


def read(
    start: Start, told: Events, wary: int | None = None, so_far: Reading | None = None
) -> Iterator[Reading]:
    """The reading after each step, going on from `so_far` if that is of the same hand.

    Once a seat that is `wary` has one rival left, it doubts their range in each later round. Where
    cards are turned to beat a hand, the bets follow from what shows, and so aren't read.
    """
    same = so_far and so_far.start == start and told[: len(so_far.told)] == so_far.told
    reading = so_far if so_far and same and so_far.doubted != wary else _blank(start)
    yield reading
    for end in () if start.game.turns_to_beat else range(len(reading.told), len(told)):
        if isinstance(told[end], _MOVES if reading.is_betting else ev.Opened):
            doubted = None
            if reading.moves and not reading.is_betting:
                out = {event.seat for event in told[:end] if isinstance(event, GOING_OUT)}
                live = {*range(len(start.stacks))} - out
                doubted = min(live - {wary}) if wary in live and len(live) == 2 else None
            reading = _after(reading, told[len(reading.told) : end + 1], doubted)
            yield reading


@lru_cache(maxsize=_STEPS_KEPT // 4)
def _blank(start: Start) -> Reading:
    return Reading(start, ())


_after = lru_cache(maxsize=_STEPS_KEPT)(Reading.after)


def _move_in(event: ev.Event) -> Move:
    if isinstance(event, ev.Raised):
        return Raise(event.to)
    if isinstance(event, ev.Folded):
        return Fold()
    return Check() if isinstance(event, ev.Checked) else Call()
