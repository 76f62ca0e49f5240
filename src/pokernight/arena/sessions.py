"""A session of a contest: fresh bots, in fixed seats, play some deals or one tournament."""

import random
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from functools import partial
from random import Random
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from pokernight.bots import Bot
from pokernight.bots.command_bot import PREFIX
from pokernight.bots.guard import Guarded
from pokernight.bots.loader import BotFile, as_bot, failure, in_a_file, named
from pokernight.engine.events import Tabled
from pokernight.engine.hand import Hand
from pokernight.engine.pots import divide
from pokernight.errors import PokerError, quoted
from pokernight.history import Record, as_text
from pokernight.rules.game import Game
from pokernight.rules.stakes import Stakes
from pokernight.table import Director, MultiTable, Seating, Terms, Tournament
from pokernight.table.next_hand import wild_choices, with_wilds
from pokernight.table.tournament.prizes import USUAL_PRIZES

BotLike: TypeAlias = str | Bot | type

USUAL_STACK = 100  # big blinds

#: Records a hand, with each seat's share of any pot that it leaves for no other hand.
Keep: TypeAlias = Callable[[Hand, tuple[int, ...]], None]

# The global generators are the whole process's, and a program may run arenas in several threads.
_ONE_AT_A_TIME = threading.Lock()


class Entrant(Struct, frozen=True):
    """`make` takes a seed. `own` is for somebody's own bot, as opposed to one of the house's."""

    label: str
    make: Callable[[int], Bot]
    own: bool


def entrant(bot: BotLike) -> Entrant:
    if isinstance(bot, str):
        # A file is read now, so that it can be sent to another machine.
        make = BotFile.read(bot).load if in_a_file(bot) else partial(named, bot)
        found = Entrant(bot, make, own=in_a_file(bot) or bot.startswith(PREFIX))
    elif callable(bot):
        label = getattr(bot, "__name__", type(bot).__name__)
        found = Entrant(label, partial(_copy, bot, label), own=True)
    else:
        raise PokerError(f"a bot is a name, a function or a class, not {quoted(bot)}")
    found.make(0)  # so that a mistake is refused before any worker starts
    return found


def _copy(bot: object, label: str, seed: int) -> Bot:
    try:
        twin = deepcopy(bot)
    except Exception as error:
        raise PokerError(
            f"each session needs a copy of {label}, which failed with {failure(error)}: "
            "give its class instead"
        ) from error
    return as_bot(twin, label, seed)


class Contest(Struct, frozen=True):
    """What every session shares. `seconds` is the time that a guarded bot has for a decision."""

    entrants: tuple[Entrant, ...]
    game: Game
    stakes: Stakes
    seed: int
    seconds: float
    recorded: bool = False
    stack: int = USUAL_STACK
    all_in_equity: bool = True
    prizes: tuple[int, ...] = USUAL_PRIZES


class Outcome(Struct):
    """For each entrant: the chips won or the place taken, how many faults, and the first one."""

    scores: list[float]
    faults: list[int]
    first_faults: list[str]
    records: list[str] = []  # a line of JSON for each hand, if the contest is recorded

    @classmethod
    def blank(cls, entrants: int) -> "Outcome":
        return cls([0] * entrants, [0] * entrants, [""] * entrants)

    def fault(self, entrant: int, line: str, times: int = 1) -> None:
        self.faults[entrant] += times
        self.first_faults[entrant] = self.first_faults[entrant] or line


class ArenaSession(Struct, frozen=True):
    """The sessions of one `round` seat the bots in one order, moved on by `shift` seats.

    They all play the same `deals` deals. With None for `deals`, each is a tournament of its own.
    """

    contest: Contest
    round: int
    shift: int
    deals: int | None
    first_hand: int = 1  # its number in a record

    def luck(self, purpose: str) -> Random:
        """The same for every session of the round."""
        return Random(f"arena {self.contest.seed} {self.round} {purpose}")


def play_session(session: ArenaSession) -> Outcome:
    entrants = session.contest.entrants
    # Rotation alone would leave each bot with the same neighbours throughout.
    order = session.luck("seats").sample(range(len(entrants)), len(entrants))
    seated = order[session.shift :] + order[: session.shift]
    names = list(map(_seat_name, seated))
    outcome, seeds = Outcome.blank(len(entrants)), session.luck(f"bots {session.shift}")
    own = any(entrant.own for entrant in entrants)
    with _repeatable(seeds.getrandbits(32), own), ExitStack() as commands:
        bots = [entrants[number].make(seeds.getrandbits(32)) for number in seated]
        for seat, number in enumerate(seated):
            if entrants[number].own:
                report = partial(outcome.fault, number)
                bots[seat] = guarded = Guarded(bots[seat], report, session.contest.seconds)
                commands.callback(guarded.close)
        play = _tournament if session.deals is None else _deals
        scores = play(session, bots, names, partial(_keep, session, outcome))
        for number, score in zip(seated, scores, strict=True):
            outcome.scores[number] = score
    return outcome


def _keep(session: ArenaSession, outcome: Outcome, hand: Hand, shares: tuple[int, ...]) -> None:
    if not session.contest.recorded:
        return
    labels = [entrant.label for entrant in session.contest.entrants]
    names = {_seat_name(at): label for at, label in enumerate(labels)}
    for at, label in enumerate(labels):
        if labels.count(label) > 1:  # two of a kind need two names
            names[_seat_name(at)] += f" {labels[: at + 1].count(label)}"
    table = f"arena {session.contest.seed}-{session.round + 1}-{session.shift + 1}"
    tournament = table if session.deals is None else ""
    number = session.first_hand + len(outcome.records)
    record = Record.of(hand, table=table, number=number, tournament=tournament)
    record = replace(record, names=tuple(names[name] for name in hand.names), pot_shares=shares)
    outcome.records.append(as_text(record))


def _seat_name(entrant: int) -> str:
    """Not its label, or a bot could tell how another plays without watching it."""
    return f"Bot {entrant + 1}"


def _deals(session: ArenaSession, bots: list[Bot], names: list[str], keep: Keep) -> list[float]:
    game, stakes, players = session.contest.game, session.contest.stakes, len(bots)
    stacks = [session.contest.stack * (stakes.min_bet or 0)] * players
    # The wild rank goes with the deal, since a dealer's call would differ between its sessions.
    games = [with_wilds(game, players, rank) for rank in wild_choices(game, players) or (None,)]
    luck, won = session.luck("deals"), [0.0] * players
    for deal in range(session.deals or 0):
        dealt, seed = luck.choice(games), luck.getrandbits(64)
        hand = Hand(dealt, stacks, stakes, button=deal % players, seed=seed, names=names)
        _play_out(hand, bots)
        # As at the end of a night, a pot that is left is shared, so the scores add up to nothing.
        left = hand.carried.chips if hand.carried and deal + 1 == session.deals else 0
        shares = divide(left, players)
        keep(hand, shares if left else ())
        payoffs = _valued(hand) if session.contest.all_in_equity else hand.payoffs
        won = [sum(chips) for chips in zip(won, payoffs, shares, strict=True)]
        stakes = replace(stakes, carried=hand.carried)
    return won


def _valued(hand: Hand) -> Sequence[float]:
    """An all-in counts at its equity, since the cards that follow it are only luck."""
    if hand.game.turns_to_beat:
        from pokernight.odds.all_in_turning import payoffs_without_luck

        return payoffs_without_luck(hand.view()) or hand.payoffs
    # A seat's events are mostly made already, for its views.
    if not any(isinstance(event, Tabled) for event in hand.events(0)):
        return hand.payoffs
    from pokernight.odds.all_in import expected_payoffs  # slow to import, with its compiler

    return expected_payoffs(hand.view()) or hand.payoffs


def _tournament(
    session: ArenaSession, bots: list[Bot], names: list[str], keep: Keep
) -> list[float]:
    contest, seed = session.contest, session.luck(f"tournament {session.shift}").getrandbits(64)
    if len(bots) > contest.game.max_players:
        return _multi_table(contest, dict(zip(names, bots, strict=True)), seed, keep)
    table = Tournament(contest.game, names, stakes=contest.stakes, prizes=contest.prizes, seed=seed)
    while not table.over:
        hand = table.deal(wild=_wild_named(bots[table.dealer], table.wild_choices))
        _play_out(hand, [bots[seat] for seat in table.dealt_in])
        keep(hand, ())
        table.settle()
    return [table.places[seat] for seat in range(len(bots))]


def _multi_table(contest: Contest, bots: dict[str, Bot], seed: int, keep: Keep) -> list[float]:
    terms = Terms(stakes=contest.stakes, prizes=contest.prizes)
    director = Director(terms, seating=Seating(contest.game.max_players, seed))
    for name in bots:
        director.enter(name)
    director.start()
    tables, luck = MultiTable(contest.game, director, seed=seed), Random(seed)
    while not director.over:
        hands = {}
        for number in tables.ready:
            table = tables.table(number)
            dealer = bots[table.players[table.dealer].name]
            hands[number] = tables.deal(number, wild=_wild_named(dealer, table.wild_choices))
        # In any order, or the last table's players would outlast the first's in every round.
        for number in luck.sample(list(hands), len(hands)):
            _play_out(hands[number], [bots[name] for name in hands[number].names])
            keep(hands[number], ())
            tables.settle(number)
    return [director.places[name] for name in bots]


def _wild_named(dealer: Bot, choices: tuple[int, ...]) -> int | None:
    name_wild = getattr(dealer, "name_wild", None)
    return name_wild(choices) if choices and name_wild else None


def _play_out(hand: Hand, bots: Sequence[Bot]) -> None:
    while not hand.over:
        seat = hand.to_act[0]
        hand.act(seat, bots[seat](hand.view(seat)))
    for seat, bot in enumerate(bots):
        if hand_over := getattr(bot, "hand_over", None):
            hand_over(hand.view(seat))


@contextmanager
def _repeatable(seed: int, wanted: bool) -> Iterator[None]:
    """Seed the global generators that people's bots use, and put them back afterwards."""
    if not wanted:
        yield
        return
    import numpy as np

    with _ONE_AT_A_TIME:
        plain, numpys = random.getstate(), np.random.get_state()
        random.seed(f"global {seed}")  # as text, or the two would give the same stream
        np.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(plain)
            np.random.set_state(numpys)
