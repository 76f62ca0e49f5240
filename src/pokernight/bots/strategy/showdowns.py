"""Deals of the rest of a hand, with each rival's cards picked from what they may hold."""

from typing import NamedTuple

import numpy as np

from pokernight.bots.strategy.ranges import SeatRanges
from pokernight.bots.strategy.rollout import Rollout
from pokernight.odds.array_scoring import Endings, Keys
from pokernight.odds.masks import Masks, Weights

_BY_ITSELF = 0.3  # how far a hand is declared on its own merits, whatever the others show
_ONE_UNSEEING = 5  # one player in so many


class Showdowns(NamedTuple):
    """A deal to a column. Each rival's `hidden` cards, those that it has `kept` at its next throw,
    and the `keys` that they end as."""

    rivals: list[int]
    hidden: list[Masks]
    kept: list[Masks]
    keys: Keys  # by rival, share and deal
    boards: Masks
    decks: Masks

    def endings(self, unseen: int) -> Endings:
        """Against the best of the rivals."""
        return Endings(
            self.boards,
            self.decks,
            self.decks ^ np.uint64(unseen),
            self.keys.max(axis=0)[:, :, None],
        )


def deal_out(ranges: SeatRanges, rollout: Rollout, count: int) -> Showdowns:
    """Two rivals may be given one card, which barely moves the answer."""
    rng = ranges.dealer.rng
    rivals = {seat: held for seat, held in ranges.live.items() if seat != ranges.me}
    count = rollout.affordable(count, 128)
    picks = [held.pick(count, rng) for held in rivals.values()]
    hidden = [held.hidden[pick] for held, pick in zip(rivals.values(), picks, strict=True)]
    decks = np.uint64(ranges.unseen) & ~np.bitwise_or.reduce(hidden)
    # With few cards left, rivals' guesses would strip the deck bare.
    decks = np.where(
        np.bitwise_count(decks) > ranges.setup.most_shared + 5, decks, np.uint64(ranges.unseen)
    )
    boards, decks = rollout.boards(decks)
    keys, kept = [], []
    for (seat, held), pick in zip(rivals.items(), picks, strict=True):
        theirs = ranges.rollout(rollout.step + 1) if seat in ranges.drawn else rollout
        cards, ending = held.played_out(pick, theirs, boards, decks)
        kept.append(cards)
        keys.append(ending)
    return Showdowns([*rivals], hidden, kept, np.array(keys), boards, decks)


def our_keys(ranges: SeatRanges, rollout: Rollout, dealt: Showdowns) -> Keys:
    up, size = ranges.live[ranges.me].up, ranges.mine.bit_count()
    kept = rollout.keeping(np.array([ranges.mine], np.uint64), up, size)
    return rollout.finish(kept.repeat(len(dealt.decks)), up, size, dealt.boards, dealt.decks)


def part_of_pot(ours: Keys, best_rival: Keys) -> Weights:
    """The shares are the first axis of both. A tie is taken to be between two."""
    parts = 0.5 + 0.5 * np.sign(ours - best_rival)
    if len(parts) == 1:
        return np.asarray(parts[0])
    claimed = (ours | best_rival) > 0
    return np.asarray((parts * claimed).sum(axis=0) / np.maximum(claimed.sum(axis=0), 1))


def declaring(
    ranges: SeatRanges, rollout: Rollout, dealt: Showdowns, ours: Keys
) -> tuple[Showdowns, list[Keys]]:
    """The rivals' keys once they declare; and ours for the first share, the second, and the one
    that looks better when the cards are out. Each goes by what the others seem to have."""
    held, count = ranges.live[ranges.me], len(dealt.decks)
    guesses = rollout.keeping(held.hidden, held.up, held.size)[held.pick(count, ranges.dealer.rng)]
    seeming = np.array(
        [rollout.finish(guesses, held.up, held.size, dealt.boards, dealt.decks), *dealt.keys]
    )
    size = held.size + held.up.bit_count()
    anyone = rollout.against_anyone(ranges.public, size, rollout.affordable(32)).rivals
    plain = np.array(_declared(seeming, seeming, anyone))
    # Most players see which way the others are going, and with a beaten hand go the other.
    actual, sees = np.array([ours, *dealt.keys]), np.arange(count) % _ONE_UNSEEING > 0
    mine, *theirs = np.where(
        sees, _declared(actual, plain, anyone), _declared(actual, seeming, anyone)
    )
    return dealt._replace(keys=np.array(theirs)), [
        ours * np.array([[1], [0]]),
        ours * np.array([[0], [1]]),
        mine,
    ]


def _declared(hands: Keys, seeming: Keys, anyone: Keys) -> list[Keys]:
    """Each hand's key for the share that is worth more to it, and 0 for the other."""
    declared = []
    for seat, keys in enumerate(hands):
        others = np.delete(seeming, seat, axis=0).max(axis=0)
        # A share that nobody else plays for is won, but leaves the other half to them.
        first, second = (
            _place(keys[at], others[at])
            - 0.5 * (others[at] == 0).mean() * (keys[at] > 0)
            + _BY_ITSELF * _place(keys[at], anyone[at])
            for at in (0, 1)
        )
        declared.append(keys * np.array([first >= second, first < second]))
    return declared


def _place(keys: Keys, among: Keys) -> Weights:
    return np.asarray(np.sort(among.ravel()).searchsorted(keys) / among.size)
