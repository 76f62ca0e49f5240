"""Which cards to pass, discard, draw or turn up, and what to declare."""

from itertools import combinations

import numpy as np

from pokernight.bots.strategy.ranges import TableRanges
from pokernight.bots.strategy.rollout import Rollout
from pokernight.bots.strategy.showdowns import deal_out, declaring, our_keys, part_of_pot
from pokernight.cards import Cards, mask_of
from pokernight.engine.view import View
from pokernight.odds.array_scoring import Endings
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import CARDS, numbers_in
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Pass

_GIFT = 0.3  # how much of what passed cards are worth goes to the neighbour
_SURE = 3  # a power of the chance of winning both ways, since one slip loses all
_AS_IT_STANDS = 0.015  # of the pot: what settles a choice that the sample can't
_SHOW_OFF = {True: 0.1, False: 0.45}  # how often to turn up the scarier card, ahead and behind


def throw(rollout: Rollout, hidden: int, up: int, endings: Endings, rivals: int) -> Cards:
    """The cards after whose loss the hand wins most, less what they would do for a neighbour."""
    size = hidden.bit_count()
    thrown = rollout.throws(np.array([hidden], np.uint64), size)[0]
    each = len(endings.decks)
    worth = rollout.equities(np.uint64(hidden) ^ thrown, up, size, endings, each)
    if isinstance(rollout.throw, Pass):
        gift = rollout.equities(thrown, 0, size, endings, each)
        worth -= _GIFT * gift * (worth.max() + 0.1) * 2 / (1 + rivals)
    kept = np.resize(np.uint64(hidden) ^ thrown, len(thrown) + -len(thrown) % LANES)
    boards = np.zeros((rollout.scoring.shape.board_piles, len(kept)), np.uint64)
    made = rollout.scoring.keys(kept | np.uint64(up), kept, boards)[0, : len(thrown)]
    alike = np.bitwise_count(thrown)[:, None] == np.bitwise_count(thrown)
    worth -= _AS_IT_STANDS * (alike & (made[:, None] < made)).any(axis=1)
    return tuple(CARDS[number] for number in numbers_in(int(thrown[worth.argmax()])))


def throw_against_the_table(ranges: TableRanges, view: View, deals: int) -> Cards:
    """Half of the endings are against what the rivals may hold, and half against anyone, which
    still tells choices apart when the hand looks sure to win or to lose."""
    rollout, up = ranges.rollout(view.step_number - 1), ranges.live[view.my_seat].up
    dealt = deal_out(ranges, rollout, deals // 2)
    read = dealt.endings(ranges.unseen)
    anyone = rollout.against_anyone(ranges.unseen, len(view.cards), len(read.decks) // 4)
    times = len(read.decks) // len(anyone.decks)  # an ending for each of its rivals
    endings = Endings(
        np.hstack([read.boards, anyone.boards.repeat(times, axis=1)]),
        np.hstack([read.decks, anyone.decks.repeat(times)]),
        np.hstack([read.gone, anyone.gone.repeat(times)]),
        np.hstack([read.rivals, anyone.rivals.reshape(len(anyone.rivals), -1, 1)]),
    )
    return throw(rollout, ranges.mine, up, endings, len(dealt.rivals))


def expose(view: View, choices: Cards, count: int, ahead: bool, whim: float) -> Cards:
    """A hand that is ahead hides its strength, to be paid. One that is behind often shows it."""
    strength = setup_for(view.game, len(view.seats)).showing(view.own_wild).strength
    up = mask_of(view.cards) - mask_of(choices)
    pick = max if whim < _SHOW_OFF[ahead] else min
    return pick(
        combinations(sorted(choices), count), key=lambda cards: strength(up + mask_of(cards))
    )


def declarations(ranges: TableRanges, view: View, deals: int) -> list[float]:
    """What declaring for the first share, the second and both would be worth."""
    rollout = ranges.rollout(view.step_number)
    dealt = deal_out(ranges, rollout, deals)
    ours = our_keys(ranges, rollout, dealt)
    dealt, ways = declaring(ranges, rollout, dealt, ours)
    best = dealt.keys.max(axis=0)
    one_way = [float((part_of_pot(way, best) * way.any(axis=0)).mean()) for way in ways[:2]]
    return [*one_way, 1.001 * float(((ours >= best) & (ours > 0)).all(axis=0).mean()) ** _SURE]
