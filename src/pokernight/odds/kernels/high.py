"""The high ranking without a branch. It gives the same strengths as `ranking.high`."""

from typing import NamedTuple

from pokernight.odds.kernels.piles import ACE_BIT, Pile, highest, highest_few, missing
from pokernight.odds.kernels.shape import FIVE, Deck
from pokernight.odds.kernels.values import INT, Number, Value, first_of, greatest, where
from pokernight.ranking.strength import ALL_RANKS, CATEGORIES, MADE, PLACE
from pokernight.ranking.ties import SUIT_ORDER

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE = range(7)
QUADS, STRAIGHT_FLUSH, ROYAL_FLUSH, FIVE_OF_A_KIND = range(7, len(CATEGORIES))


class HandLanes(NamedTuple):
    """Natural cards and a number of wild ones, which may not become the `barred` ranks.

    The `most_` figures are known when compiling, and save work.
    """

    naturals: Pile
    wilds: Value
    most_cards: int
    most_wilds: int
    barred: Number = 0


class Made(NamedTuple):
    """A category's place in the ranking, the ranks that make the hand, and its side cards."""

    place: Value
    made: Value
    side: Value

    def strength(self) -> Value:
        return self.place.to(INT) << PLACE | self.made.to(INT) << MADE | self.side.to(INT)


def high(hand: HandLanes, deck: Deck, flush_over_full_house: bool) -> Made:
    flush_place, full_place = (FULL_HOUSE, FLUSH) if flush_over_full_house else (FLUSH, FULL_HOUSE)
    held, pairs, trips, quads = _with_wilds_joined(hand)
    flush, runs = _flush_and_runs(hand, deck)
    is_flush, is_run = flush != 0, runs != 0
    matched = matched_place(pairs, trips, quads, full_place)
    royal = where(runs >= ACE_BIT, ROYAL_FLUSH, STRAIGHT_FLUSH)
    in_line = where(is_flush, where(is_run, royal, flush_place), where(is_run, STRAIGHT, 0))
    lined = in_line > matched

    # The hand is chosen first, so that cutting it down to five cards is done only once.
    made = first_of((lined, runs), (quads != 0, quads), (trips != 0, trips), otherwise=pairs)
    place = greatest(in_line, matched)
    spare = max(hand.most_cards - 4, 0)
    made = highest_few(made, where(place == TWO_PAIR, 2, 1), spare)
    side = first_of(
        (lined, where(is_run, 0, flush)), (place == full_place, pairs ^ made), otherwise=held ^ made
    )
    sides = first_of(
        (lined | (place == HIGH_CARD), FIVE), (place == PAIR, 3), (place == TRIPS, 2), otherwise=1
    )
    side = highest_few(side, sides, max(hand.most_cards - FIVE, 0))
    if not hand.most_wilds or hand.most_cards < FIVE:
        return Made(place, made, side)
    fives = _fives(hand)
    five = fives != 0
    return Made(
        where(five, FIVE_OF_A_KIND, place), where(five, highest(fives), made), where(five, 0, side)
    )


def matched_place(pairs: Value, trips: Value, quads: Value, full_house: int = FULL_HOUSE) -> Value:
    several = pairs & pairs - 1 != 0
    return first_of(
        (quads != 0, QUADS),
        (trips != 0, where(several, full_house, TRIPS)),
        (several, TWO_PAIR),
        (pairs != 0, PAIR),
        otherwise=HIGH_CARD,
    )


def deciding_suit(five: Pile, best: Made, flush_over_full_house: bool) -> Value:
    """For five cards at most: as `ranking.ties.deciding_suit`."""
    flush, full_house = (FULL_HOUSE, FLUSH) if flush_over_full_house else (FLUSH, FULL_HOUSE)
    place = best.place
    deciding = first_of(
        ((place == flush) | (place == STRAIGHT_FLUSH) | (place == ROYAL_FLUSH), ALL_RANKS),
        (place == STRAIGHT, best.made),
        (place == full_house, 0),
        otherwise=highest(best.side),
    )
    suits = zip(five, five._fields, strict=True)
    return greatest(*(where(ranks & deciding != 0, SUIT_ORDER.index(s), 0) for ranks, s in suits))


def _with_wilds_joined(hand: HandLanes) -> list[Value]:
    """The ranks by their copies, once the wild cards have joined the largest group."""
    copies = hand.naturals.by_copies()
    if not hand.most_wilds:
        return copies
    allowed = missing(hand.wilds.like(hand.barred))
    groups = [ranks & allowed for ranks in reversed(copies)]
    largest = highest(first_of(*((group != 0, group) for group in groups), otherwise=allowed))
    for wild in range(min(hand.most_wilds, 4)):
        joined = where(hand.wilds > wild, largest, 0)
        fewer = [joined, *(ranks & joined for ranks in copies)]
        copies = [ranks | gained for ranks, gained in zip(copies, fewer, strict=False)]
    return copies


def _fives(hand: HandLanes) -> Value:
    """The ranks of which the wild cards can make five."""
    enough: list[Number] = [*reversed(hand.naturals.by_copies()), ACE_BIT]
    cases = [(hand.wilds > at, ranks) for at, ranks in enumerate(enough[: hand.most_wilds])]
    return first_of(*reversed(cases), otherwise=0) & missing(hand.wilds.like(hand.barred))


def _flush_and_runs(hand: HandLanes, deck: Deck) -> tuple[Value, Value]:
    """A flush's ranks, and the tops of the straights: of those in its suit, if there is a flush."""
    suits = [greatest(*hand.naturals)] if hand.most_cards <= FIVE else list(hand.naturals)
    suits = [where(suit.bits_set() + hand.wilds >= deck.flush, suit, 0) for suit in suits]
    held = hand.naturals.ranks()
    if hand.most_cards <= FIVE or hand.most_cards + hand.most_wilds < 2 * FIVE:  # one suit at most
        suit = greatest(*suits)
        return _filled(suit, hand), _runs(where(suit != 0, suit, held), hand, deck)
    spare = hand.most_cards - FIVE
    flush = greatest(*(highest_few(_filled(suit, hand), FIVE, spare) for suit in suits))
    suited = greatest(*(_runs(suit, hand, deck) for suit in suits))
    return flush, where(flush != 0, suited, _runs(held, hand, deck))


def _filled(suit: Value, hand: HandLanes) -> Value:
    """With three wild cards there is four of a kind, so only two ever fill a flush."""
    for wild in range(min(hand.most_wilds, 2)):
        suit |= where((suit != 0) & (hand.wilds > wild), highest(missing(suit)), 0)
    return suit


def _runs(ranks: Value, hand: HandLanes, deck: Deck) -> Value:
    """The top rank of each straight; with wild cards, of the best."""
    ranks = ranks << 1 | where(ranks >= ACE_BIT, deck.lowest, 0)
    if not hand.most_wilds:
        two = ranks & ranks << 1
        return (two & two << 2 & ranks << 4) >> 1
    # within[n] is the tops of the runs so far that lack n cards at most.
    within = [ranks] + [ranks.like(-1)] * min(hand.most_wilds, 4)
    for below in range(1, FIVE):
        has = ranks << below
        fewer: list[Number] = [0, *within]
        within = [tops & has | more for tops, more in zip(within, fewer, strict=False)]
    cases = [(hand.wilds > at, tops) for at, tops in enumerate(within[1:])]
    tops = first_of(*reversed(cases), otherwise=within[0]) >> 1
    return highest(tops & ALL_RANKS & -(deck.lowest << 3))
