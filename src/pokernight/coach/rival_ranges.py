"""What the coach takes each rival to hold, in a form that a person can read."""

from collections import defaultdict

from msgspec import Struct

from pokernight.bots import warm_up
from pokernight.bots.strategy.hand_reading import told_in
from pokernight.bots.strategy.ranges import SeatRanges
from pokernight.cards import JOKER, RANK_LETTERS, Cards, by_rank
from pokernight.coach.chance import ChanceEstimate, seeded_dealer
from pokernight.coach.known_cards import seat_of
from pokernight.engine.view import View
from pokernight.odds.masks import cards_of
from pokernight.rules.setup import setup_for
from pokernight.text.hands import HandValue, rank_name
from pokernight.text.language import message, tr

_RAREST, _MOST_LIKELY = 0.005, 12
_GUESSES = 8192  # many more than a chance needs, since most are ruled out or are of common kinds
_MOST_NAMED = 2  # hidden cards; larger holdings are too many for any one to be likely
_KINDS = {
    "high card": message("range|no pair"),
    "one pair": message("range|one pair"),
    "two pair": message("range|two pair"),
    "three of a kind": message("range|three of a kind"),
    "straight": message("range|straight"),
    "flush": message("range|flush"),
    "full house": message("range|full house"),
    "four of a kind": message("range|four of a kind"),
    "straight flush": message("range|straight flush"),
    "royal flush": message("range|royal flush"),
    "five of a kind": message("range|five of a kind"),
}


class RivalRange(Struct, frozen=True):
    """Each pair is a name and its chance. `makes` has the kinds of hand that the seat would have
    now, the best first. `likely` has its likeliest hidden cards, as `AKs` or `Q`, if they are few.
    With two `boards`, a kind of hand is the better of the two that the seat makes.
    """

    seat: int
    makes: tuple[tuple[str, float], ...]
    likely: tuple[tuple[str, float], ...]
    boards: int = 1


def ranges_of(view: View) -> tuple[RivalRange, ...]:
    """For each rival who is still in: the hands that would have played as they have."""
    seat_of(view)
    if view.question == "straddle":  # no card has been dealt
        return ()
    warm_up.wait_for(view.game)
    table = ChanceEstimate(view).reading.with_guesses(_GUESSES).ranges_after(told_in(view))
    ranges = SeatRanges(table, view, seeded_dealer())
    scorer = setup_for(view.game, len(view.seats)).scorers[0]
    found = []
    for seat in view.rivals:
        held, up = ranges.live[seat], view.seats[seat].up
        if not held.size:  # they know no more of their cards than anyone does
            continue
        makes, likely, best = defaultdict[str, float](float), defaultdict[str, float](float), {}
        chances = (held.weights / held.weights.sum()).tolist()
        for mask, chance in zip(held.hidden.tolist(), chances, strict=True):
            if chance:
                down = by_rank(cards_of(mask))[: view.seats[seat].hidden]
                score = max(scorer.score(down + up, down, b, view.wild) for b in view.boards)
                makes[kind := _kind(score.value)] += chance
                best[kind] = score
                if 0 < len(down) <= _MOST_NAMED:
                    likely[_name(down)] += chance
        kinds = sorted(makes, key=best.__getitem__, reverse=True)
        names = sorted(likely, key=likely.__getitem__, reverse=True)[:_MOST_LIKELY]
        found.append(
            RivalRange(
                seat,
                tuple((kind, makes[kind]) for kind in kinds if makes[kind] >= _RAREST),
                tuple((name, likely[name]) for name in names if likely[name] >= _RAREST),
                len({*view.boards}),
            )
        )
    return tuple(found)


def _kind(value: HandValue) -> str:
    """Nearly every low has no pair, so those go by their highest card."""
    if value.is_unpaired_low and value.ranks:
        return tr("range|{rank} low", rank=rank_name(value.ranks[0]))
    return tr(_KINDS[value.category]) if value.category in _KINDS else value.label


def _name(cards: Cards) -> str:
    ranks = "".join(str(card) if card is JOKER else RANK_LETTERS[card.rank] for card in cards)
    if len({card.rank for card in cards}) < 2 or JOKER in cards:
        return ranks
    return ranks + ("s" if cards[0].suit == cards[1].suit else "o")
