"""Which cards to pass, discard, draw or turn up, and what to declare."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokernight.bots.stay_or_go import draw_cost
from pokernight.bots.strategy.ranges import SeatRanges, mask_from
from pokernight.bots.strategy.rollout import Rollout
from pokernight.bots.strategy.showdowns import (
    Showdowns,
    deal_out,
    declaring,
    our_keys,
    part_of_pot,
)
from pokernight.cards import Cards
from pokernight.engine.actions import Choose
from pokernight.engine.view import View
from pokernight.odds.array_padding import whole_blocks
from pokernight.odds.array_scoring import Endings, Keys
from pokernight.odds.kernels.values import LANES
from pokernight.odds.masks import Masks, Weights, cards_of
from pokernight.rules.steps import Expose, Pass

_GIFT = 0.3  # with no range to go by, how much of what passed cards are worth the neighbour gets
BOTH_WAYS_POWER = 3  # of the chance of winning both ways, since one slip loses all
# These are parts of the pot.
_AS_IT_STANDS = 0.015  # what settles a choice that the sample can't
_KNOWN_CARD = 0.004  # what it costs to keep a card that a neighbour knows of
_CLOSE_EXPOSURE = 0.02  # a gain that makes turning a card up e times as likely
_SEEMING_WEAKER, _SEEMING_STRONGER = 0.15, 0.06  # for each whole pot that a rival misjudges by
_AGAINST_ANYONE = 0.3  # which still tells choices apart when a hand looks sure to win or to lose


def throw(rollout: Rollout, view: View, hidden: int, up: int, endings: Endings) -> Cards:
    """The cards after whose loss the hand wins most, less what they would do for a neighbour."""
    thrown, worth = _worth_kept(rollout, hidden, up, endings)
    if isinstance(rollout.throw, Pass):
        gift = rollout.equities(thrown, 0, hidden.bit_count(), endings, len(endings.decks))
        worth -= _GIFT * gift * (worth.max() + 0.1) * 2 / (1 + len(view.rivals))
    return _ranked(rollout, view, hidden, up, thrown, worth)[0][0]


def throws(ranges: SeatRanges, view: View, deals: int) -> list[tuple[Cards, float]]:
    """Each choice, the best first, with what the hand then wins against the rivals' ranges."""
    rollout, up = ranges.rollout(view.step_number - 1), ranges.live[ranges.me].up
    dealt = deal_out(ranges, rollout, deals)
    anyone = rollout.against_anyone(ranges.unseen, len(view.cards), len(dealt.decks) // 4)
    thrown, plainly = _worth_kept(rollout, ranges.mine, up, anyone)
    if isinstance(view.step, Pass):
        worth = _worth_passed(ranges, view.step, rollout, dealt, thrown)
        known = mask_from(view.cards) & ranges.seen_in_passes
        worth += _KNOWN_CARD * np.bitwise_count(thrown & np.uint64(known))
    else:
        worth = _worth_kept(rollout, ranges.mine, up, dealt.endings(ranges.unseen))[1]
    worth += _AGAINST_ANYONE * (plainly - worth)
    return _ranked(rollout, view, ranges.mine, up, thrown, worth)


def _worth_kept(rollout: Rollout, hidden: int, up: int, endings: Endings) -> tuple[Masks, Weights]:
    size = hidden.bit_count()
    thrown = rollout.throws(np.array([hidden], np.uint64), size)[0]
    kept = np.uint64(hidden) ^ thrown
    return thrown, rollout.equities(kept, up, size, endings, len(endings.decks))


def _worth_passed(
    ranges: SeatRanges, step: Pass, rollout: Rollout, dealt: Showdowns, thrown: Masks
) -> Weights:
    """The neighbour gets these very cards, and we get those that the giver would part with."""
    seats, me, count = sorted(ranges.live), ranges.me, len(dealt.decks)
    taker = dealt.rivals.index(step.neighbour(me, seats))
    giver = next(at for at, seat in enumerate(dealt.rivals) if step.neighbour(seat, seats) == me)
    boards, decks = np.tile(dealt.boards, len(thrown)), np.tile(dealt.decks, len(thrown))

    def keys(seat: int, kept: Masks, gets: Masks) -> Keys:
        held = ranges.live[seat]
        kept, gets = (each.ravel() for each in np.broadcast_arrays(kept, gets))
        return rollout.finish(kept, held.up, held.size, boards, decks, gets, count)

    arrives = dealt.hidden[giver] ^ dealt.kept[giver]
    ours = keys(me, (np.uint64(ranges.mine) ^ thrown)[:, None], arrives)
    best = keys(dealt.rivals[taker], dealt.kept[taker], thrown[:, None])
    for other in np.delete(dealt.keys, taker, axis=0):
        best = np.maximum(best, np.tile(other, len(thrown)))
    return np.asarray(part_of_pot(ours, best).reshape(len(thrown), count).mean(axis=1))


def _ranked(
    rollout: Rollout, view: View, hidden: int, up: int, thrown: Masks, worth: Weights
) -> list[tuple[Cards, float]]:
    """What is paid for cards goes into the pot, and so is lost only if the hand is."""
    costs = np.array([draw_cost(view, cards.bit_count()) for cards in thrown.tolist()])
    worth = worth - (1 - worth) * costs / max(1, view.pot)
    kept = np.resize(np.uint64(hidden) ^ thrown, whole_blocks(len(thrown)))
    boards = np.zeros((rollout.scoring.shape.board_piles, len(kept)), np.uint64)
    made = rollout.scoring.keys(kept | np.uint64(up), kept, boards)[0, : len(thrown)]
    alike = np.bitwise_count(thrown)[:, None] == np.bitwise_count(thrown)
    worth = worth - _AS_IT_STANDS * (alike & (made[:, None] < made)).any(axis=1)
    ways = map(cards_of, thrown.tolist())
    return sorted(dict(zip(ways, worth.tolist(), strict=True)).items(), key=lambda way: -way[1])


class Exposure(NamedTuple):
    often: float
    worth: float


def exposures(ranges: SeatRanges, view: View) -> dict[Choose, Exposure]:
    """How often to turn up each choice of cards.

    A choice is worth what the hand then wins, and more the further that is from what its up cards
    suggest: a strong hand that looks weak is paid, and a weak one that looks strong can bluff.
    """
    assert isinstance(view.step, Expose)
    assert view.legal
    rollout, held = ranges.rollout(view.step_number), ranges.live[ranges.me]
    endings, size = (
        deal_out(ranges, rollout, 256).endings(ranges.unseen),
        held.size - view.step.count,
    )
    guesses = ranges.dealer.deal(np.full(4 * LANES, ranges.unseen, np.uint64), size)[-1]
    worth = {}
    for way in combinations(sorted(view.legal.choose_from or ()), view.step.count):
        shown = mask_from(way, within=ranges.mine)
        guesses[0] = ranges.mine & ~shown
        true, *others = rollout.equities(guesses, held.up | shown, size, endings, 256)
        gap = true - np.mean(others)
        worth[Choose(way)] = float(true + max(_SEEMING_WEAKER * gap, -_SEEMING_STRONGER * gap))
    likings = np.exp((np.array([*worth.values()]) - max(worth.values())) / _CLOSE_EXPOSURE)
    often = (likings / likings.sum()).tolist()
    return dict(zip(worth, map(Exposure, often, worth.values()), strict=True))


def declarations(ranges: SeatRanges, view: View, deals: int) -> list[float]:
    """What declaring for the first share, the second and both would be worth."""
    rollout = ranges.rollout(view.step_number)
    dealt = deal_out(ranges, rollout, deals)
    ours = our_keys(ranges, rollout, dealt)
    dealt, ways = declaring(ranges, rollout, dealt, ours)
    best = dealt.keys.max(axis=0)
    one_way = [float((part_of_pot(way, best) * way.any(axis=0)).mean()) for way in ways[:2]]
    both = float(((ours >= best) & (ours > 0)).all(axis=0).mean())
    return [*one_way, 1.001 * both**BOTH_WAYS_POWER]
