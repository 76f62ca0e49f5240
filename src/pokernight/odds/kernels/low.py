"""The low rankings without a branch. They order hands as `ranking.low` does.

A strength is laid out as a high one is, with its sets of ranks turned over so that lower wins.
"""

from itertools import permutations

from pokernight.cards import DEUCE
from pokernight.odds.kernels import high
from pokernight.odds.kernels.high import HandLanes, Made
from pokernight.odds.kernels.piles import ACE_BIT, Pile, highest, lowest, lowest_few, missing
from pokernight.odds.kernels.shape import FIVE, Deck
from pokernight.odds.kernels.values import SHORT, Value, first_of, greatest, least, where
from pokernight.ranking.strength import ALL_RANKS, MADE

_BADUGI = 4
_ACE_TO_FIVE_BEST = 5  # the place of "high card", with four of a kind as 0


def ace_to_five(hand: HandLanes, deck: Deck, qualifier: int) -> Value:
    held, pairs, trips, quads = _aces_low(hand.naturals).by_copies()
    five = lowest_few(_with_wilds(held, hand, _aces_low_deck(deck), FIVE), FIVE, FIVE)
    if qualifier:
        low = Made(five.like(_ACE_TO_FIVE_BEST), five.like(ALL_RANKS), missing(five))
        allowed = (five.bits_set() == FIVE) & (five < 1 << qualifier - DEUCE + 2)
        return where(allowed, low.strength(), 0)
    # Too few different ranks are made up with the lowest pairs, and only then with threes.
    short = FIVE - five.bits_set()
    pairs = lowest_few(pairs, short, 2)
    short -= pairs.bits_set()
    trips = lowest_few(trips, short, 1)
    quads = where(short > 1, quads, 0)
    place = high.matched_place(pairs, trips, quads)
    place = _ACE_TO_FIVE_BEST - where(place > high.TRIPS, place - 2, place)
    return _turned_over(place, five, pairs, trips)


def deuce_to_seven(hand: HandLanes, deck: Deck) -> Value:
    """For five cards at most."""
    natural, pairs, trips, quads = hand.naturals.by_copies()
    in_deck = -deck.lowest & ALL_RANKS
    held = _with_wilds(natural, hand, in_deck, FIVE)
    for _ in range(2 if hand.most_wilds else 0):  # at most two ranks complete a straight
        top = highest(held ^ natural)
        above = lowest(missing(held) & -top)
        held = where(_is_straight(held), held ^ top | above, held)
    if hand.most_wilds:  # in a deck of six ranks nothing else may be left, and a pair is better
        pairs |= where((hand.wilds == 1) & (held == natural), lowest(natural), 0)
    suited = greatest(*hand.naturals).bits_set() >= deck.flush
    straight_flush = where(held >= ACE_BIT, high.ROYAL_FLUSH, high.STRAIGHT_FLUSH)
    place = first_of(
        (_is_straight(held), where(suited, straight_flush, high.STRAIGHT)),
        (suited, high.FLUSH),
        otherwise=high.matched_place(pairs, trips, quads),
    )
    return _turned_over(high.ROYAL_FLUSH - place, held, pairs, trips)


def badugi(hand: HandLanes, deck: Deck) -> Value:
    """Each suit in turn gives its lowest unused rank: one order of the suits finds the best."""
    ways = []
    for suits in permutations(_aces_low(hand.naturals)):
        held = lowest(suits[0])
        for suit in suits[1:]:
            held |= lowest(suit & ~held)
        ways.append(-held.bits_set() << MADE | held)
    held = _with_wilds(least(*ways) & ALL_RANKS, hand, _aces_low_deck(deck), _BADUGI)
    held = lowest_few(held, _BADUGI, _BADUGI)
    return Made(held.bits_set() - 1, held.like(0), missing(held)).strength()


def _turned_over(place: Value, held: Value, pairs: Value, trips: Value) -> Value:
    made = where(trips != 0, trips, pairs)
    return Made(place, missing(made), missing(held ^ made)).strength()


def _with_wilds(held: Value, hand: HandLanes, in_deck: Value, most: int) -> Value:
    """Each wild card becomes the lowest rank that is missing."""
    return held | lowest_few(in_deck & ~held, hand.wilds, min(hand.most_wilds, most))


def _is_straight(ranks: Value) -> Value:
    return (ranks == lowest(ranks) * 0b11111) & (ranks != 0)


def _aces_low(cards: Pile) -> Pile:
    return Pile(*(suit << 1 & ALL_RANKS | (suit >= ACE_BIT).to(SHORT) for suit in cards))


def _aces_low_deck(deck: Deck) -> Value:
    return -deck.lowest << 1 & ALL_RANKS | 1
