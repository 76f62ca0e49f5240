"""Deals of the rest of a hand, with each rival's cards picked from what they may hold."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokernight.bots.mind.outlook import Outlook
from pokernight.bots.mind.picture import Picture
from pokernight.odds.masks import Masks, Weights
from pokernight.odds.trials import Endings, Keys


class Showdowns(NamedTuple):
    """A deal to a column. `picks` is which guess each rival has, and `keys` what it ends as."""

    rivals: list[int]
    picks: list[NDArray[np.intp]]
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


def deal_out(
    picture: Picture, outlook: Outlook, count: int, kept: dict[int, Masks] | None = None
) -> Showdowns:
    """Two rivals may be given one card, which barely moves the answer."""
    rng = picture.dealer.rng
    rivals = {seat: held for seat, held in picture.live.items() if seat != picture.me}
    count = outlook.affordable(count, 128)
    picks = [held.pick(count, rng) for held in rivals.values()]
    hidden = [held.hidden[pick] for held, pick in zip(rivals.values(), picks, strict=True)]
    decks = np.uint64(picture.unseen) & ~np.bitwise_or.reduce(hidden)
    # With few cards left, rivals' guesses would strip the deck bare.
    decks = np.where(
        np.bitwise_count(decks) > picture.setup.most_shared + 5, decks, np.uint64(picture.unseen)
    )
    boards, decks = outlook.boards(decks)
    keys = []
    for (seat, held), pick in zip(rivals.items(), picks, strict=True):
        cards = kept[seat] if kept else outlook.keeping(held.hidden, held.up, held.size)
        keys.append(outlook.finish(cards[pick], held.up, held.size, boards, decks))
    return Showdowns([*rivals], picks, np.array(keys), boards, decks)


def our_keys(picture: Picture, outlook: Outlook, dealt: Showdowns) -> Keys:
    up, size = picture.live[picture.me].up, picture.mine.bit_count()
    kept = outlook.keeping(np.array([picture.mine], np.uint64), up, size)
    return outlook.finish(kept.repeat(len(dealt.decks)), up, size, dealt.boards, dealt.decks)


def part_of_pot(ours: Keys, best_rival: Keys) -> Weights:
    """The shares are the first axis of both. A tie is taken to be between two."""
    parts = 0.5 + 0.5 * np.sign(ours - best_rival)
    if len(parts) == 1:
        return np.asarray(parts[0])
    return np.asarray(np.where((ours[1] | best_rival[1]) > 0, (parts[0] + parts[1]) / 2, parts[0]))
