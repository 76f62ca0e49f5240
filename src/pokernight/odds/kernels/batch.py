"""The kernel that scores a table of card numbers, a hand to a row."""

from pokernight.odds.kernels.builder import Code
from pokernight.odds.kernels.piles import cards_numbered, no_cards, union
from pokernight.odds.kernels.scoring import Holding, key, key_kind
from pokernight.odds.kernels.shape import Deck, Shape
from pokernight.odds.kernels.values import BYTE, LONG, SHORT, lanes_of, least, where

_NO_CARD = 63  # stands for any number too large, since a shift must stay within its lane


def score_rows(code: Code, shape: Shape, share: int) -> None:
    """A row has a player's own cards and then the board's. One that no deck holds scores -1."""
    rule = shape.shares[share]
    rows, keys = code.array(BYTE), code.array(lanes_of(key_kind(shape, rule)))
    blocks, faults, in_deck = code.number(), code.array(LONG), code.array(SHORT)
    deck = Deck.take(code)
    allowed = [in_deck[suit] for suit in range(4)]
    width = shape.own + shape.board
    faulty = code.variable(code.lanes(SHORT, 0) != 0)
    for block in code.range(blocks):
        cards = [least(c.to(SHORT), _NO_CARD) for c in rows.columns(block, width)]
        own, shared = cards_numbered(cards[: shape.own]), cards[shape.own :]
        places = [[card] for card in shared] if shape.lines else [shared] * bool(shared)
        board = [cards_numbered(place) for place in places] or [no_cards(code)]
        held = union([own, *board])
        c, d, h, s = (suit & ~ranks for suit, ranks in zip(held, allowed, strict=True))
        fault = (held.size() != width) | (c | d | h | s != 0)
        keys[block] = where(fault, -1, key(code, shape, rule, Holding(own, own, board), deck))
        faulty[0] |= fault
    faults[0] |= faulty[0].anywhere().to(LONG)
