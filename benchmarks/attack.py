"""What the attackers share: heads-up sessions against fresh victims, equities, and the count.

The sessions are the arena's, but are played here, since one attacker must question the very bot
that it plays, and both take out more luck than the arena can.

That second count starts from the check-down value, which is what the attacker would win on average
if the last bet were called and nobody bet again. It is 0 before the deal, and a new card leaves it
unchanged on average. So the changes that the bets and folds make to it add up to the winnings,
less the luck of the cards, and without bias.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np

import pokernight as pn
from pokernight.arena.results import rate
from pokernight.bots import Bot
from pokernight.cards import Cards, without
from pokernight.engine.actions import parse_action
from pokernight.engine.bet_sizes import BetSize, BetSizer
from pokernight.games import as_game
from pokernight.odds.all_in import expected_payoffs
from pokernight.odds.array_scoring import MaskDealer
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import Masks, Weights, mask_of_numbers, numbered, rank_bits
from pokernight.odds.playout import Playout, parts_of_pot
from pokernight.rules.game import Game
from pokernight.rules.mix import table_stakes
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Bet, Board, Deal
from pokernight.table.next_hand import wild_choices, with_wilds

STACK = 100  # big blinds
SESSION_HANDS = 500  # as in the arena, so that a victim has as long to adapt
FEWEST_ROUNDS = 10

#: Plays a hand from a seat. It returns the chips won less luck, or None if it can't tell.
Play: TypeAlias = Callable[[pn.Hand, int], float | None]
#: Makes an attacker for one session, from the victim and a seed.
Attacker: TypeAlias = Callable[[Bot, int], Play]
Victim: TypeAlias = Callable[[int], Bot]


class Rate(NamedTuple):
    """Big blinds in 100 hands, and the margin of the 95% interval."""

    mean: float
    margin: float

    def __str__(self) -> str:
        low, high = self.mean - self.margin, self.mean + self.margin
        return f"{self.mean:+.0f} ± {self.margin:.0f} bb/100 ({low:+.0f} to {high:+.0f})"


class Result(NamedTuple):
    less_luck: Rate
    as_in_arena: Rate
    hands: int
    seconds: float

    def __str__(self) -> str:
        return (
            f"The attacker wins {self.less_luck}\n"
            f"With only all-ins at their equity, as in the arena: {self.as_in_arena}\n"
            f"{self.hands:,} hands, at {1000 * self.seconds / self.hands:.1f} ms each"
        )


def session(
    attacker: Attacker, victim: Victim, game: Game, hands: int, seat: int, seed: str
) -> Iterator[tuple[pn.Hand, float | None]]:
    """Each finished hand, with its count less luck. A seed deals the same cards for either seat."""
    deals, seeds = Random(f"deals {seed}"), Random(f"bots {seed} {seat}")
    bot = victim(seeds.getrandbits(32))
    play, stakes = attacker(bot, seeds.getrandbits(32)), table_stakes(game)
    games = [with_wilds(game, 2, rank) for rank in wild_choices(game, 2) or (None,)]
    for number in range(hands):
        dealt, stacks = deals.choice(games), [STACK * stakes.min_bet] * 2
        hand = pn.Hand(dealt, stacks, stakes, button=number % 2, seed=deals.getrandbits(64))
        won = play(hand, seat)
        if hand_over := getattr(bot, "hand_over", None):
            hand_over(hand.view(1 - seat))
        yield hand, won


def measure(attacker: Attacker, victim: Victim, game: Game, hands: int, seed: int) -> Result:
    """Each round plays its deals from both seats. Only the rounds are independent."""
    deals, start = max(2, -(-hands // 2)), time.process_time()
    rounds = min(deals, max(FEWEST_ROUNDS, round(deals / SESSION_HANDS)))
    sizes = [(deals + number) // rounds for number in range(rounds)]
    totals = np.zeros((2, rounds))
    for number, size in enumerate(sizes):
        for seat in (0, 1):
            for hand, won in session(attacker, victim, game, size, seat, f"{seed} {number}"):
                plain = winnings(hand, seat)
                totals[:, number] += plain if won is None else won, plain
    scale = 100 / 2 / table_stakes(game).min_bet
    less_luck, as_in_arena = (Rate(*rate((scale * row).tolist(), sizes)) for row in totals)
    return Result(less_luck, as_in_arena, 2 * deals, time.process_time() - start)


def winnings(hand: pn.Hand, seat: int) -> float:
    return (expected_payoffs(hand.view()) or hand.payoffs)[seat]


def is_plain(game: Game) -> bool:
    """Whether only chance changes the cards, and as `equities` deals them. Luck is known then."""
    dealt = all(isinstance(step, (Deal, Board, Bet)) for step in game.steps)
    return dealt and not game.wild_after and not game.extra_card_for


def as_action(answer: pn.Action | str) -> pn.Action:
    return parse_action(answer) if isinstance(answer, str) else answer


def mask(cards: Cards) -> int:
    return mask_of_numbers(numbered(cards))


class Known(NamedTuple):
    """A view's cards as masks. They are numbered together, so that two jokers get two bits."""

    down: int
    up: int
    rival_up: int
    board: list[int]
    unseen: int

    @classmethod
    def of(cls, view: pn.View) -> "Known":
        up, rival = view.me.up, view.seats[1 - view.my_seat]
        piles = [without(view.cards, up), up, rival.up, *([card] for card in view.board)]
        numbers = iter(numbered(card for pile in piles for card in pile))
        masks = [mask_of_numbers(next(numbers) for _ in pile) for pile in piles]
        return cls(*masks[:3], masks[3:], mask(setup_for(view.game, 2).deck) - sum(masks))


def equities(
    view: pn.View, hidden: Masks, each: int, dealer: MaskDealer, *, changes: bool = False
) -> Weights:
    """The seat's part of the pot against each holding, over `each` ways for the hand to end.

    The passes, draws and discards to come are played only with `changes`, since they are slow.
    """
    known, steps, count = Known.of(view), view.game.steps, len(hidden) * each
    deals = count + -count % LANES
    playout = Playout(setup_for(view.game, 2), dealer, 2, deals, known.unseen)
    me = int(view.seat == view.button)  # its rows are in the order of the deal
    playout.down[me], playout.down[1 - me] = known.down, np.resize(hidden, deals)
    playout.up[me], playout.up[1 - me] = known.up, known.rival_up
    playout.deck &= ~playout.down[1 - me]
    playout.board = [np.full(deals, card, np.uint64) for card in known.board]
    playout.followed[:] = rank_bits({*view.wild} - {*view.game.wild_ranks})
    for at in range(view.step_number + 1, len(steps)):
        if changes or isinstance(steps[at], (Deal, Board)):
            playout.play(range(at, at + 1), last_is_shared=False)
    return parts_of_pot(playout.keys())[me].sum(axis=0)[:count].reshape(each, -1).mean(axis=0)


def stake(view: pn.View, action: pn.Action | None = None) -> int:
    """What each player has in the pot once the last bet, or this raise, is called."""
    if isinstance(action, pn.Raise):
        return view.me.paid - view.me.bet + action.to
    return max(view.me.paid + view.legal.to_call, *(seat.paid for seat in view.seats))


def forfeit(view: pn.View) -> int:
    """What the seat loses by folding."""
    return view.me.paid + view.legal.to_call * view.legal.bring_in


def gain(view: pn.View, action: pn.Action, equity: Weights | float) -> Weights | float:
    """What an action adds to the check-down value of the seat that takes it."""
    edge, before = 2 * equity - 1, max(seat.paid for seat in view.seats)
    after = -forfeit(view) if isinstance(action, pn.Fold) else edge * stake(view, action)
    return after - edge * before


def menu(view: pn.View, sizes: list[BetSize]) -> list[pn.Action]:
    """A call, and then each different raise that these sizes come to."""
    sizer = BetSizer.of(view)
    return [pn.Call(), *map(pn.Raise, sorted({sizer.total(s) for s in sizes}) if sizer else ())]


def round_number(view: pn.View) -> int:
    """From 1."""
    return sum(isinstance(step, Bet) for step in view.game.steps[: view.step_number + 1])


def parser(description: str, hands: int) -> argparse.ArgumentParser:
    found = argparse.ArgumentParser(description=description.partition("\n")[0])
    found.add_argument("victim", nargs="?", default="expert", help="a bot's name in the arena")
    found.add_argument("--game", type=as_game, default="holdem")
    found.add_argument("--hands", type=int, default=hands, help="how many are counted")
    found.add_argument("--seed", type=int, default=1)
    return found
