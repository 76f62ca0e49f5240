"""The glossary."""

from collections import Counter

import pytest

import pokernight as pn
from pokernight.learning.glossary import glossary
from pokernight.ranking.strength import CATEGORIES
from tests.learning.words import words_in


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ada posts the big blind, $200.", {"post", "big blind"}),
        ("both have a pair of aces; the king kicker beats the jack", {"pair", "kicker"}),
        ("a nine-high straight flush", {"straight flush"}),
        ("three kings beat three nines", {"three of a kind"}),
        ("Set the clock, and set up a table", set()),
        ("Vela: K♦", {"vela"}),
        ("Turn: Q♦", {"the turn"}),
        ("7-6-4-2-A low", {"low"}),
        ("the ace is low", set()),
        ("Your turn: turn up one card", set()),
        ("Ada is now called Bea. Check the link, and tell the host.", set()),
        ("a potato, blindly between the lowest", set()),
    ],
)
def test_a_word_is_found_only_where_it_has_its_poker_meaning(text, words):
    assert words_in(text) == words


def test_every_sort_of_hand_is_there():
    assert all(words_in(category) for category in CATEGORIES)


@pytest.mark.parametrize("rank", "23456789TJQKA")
def test_a_high_card_is_explained_however_low_it_is(rank):
    assert words_in(str(pn.rank(f"{rank}s"))) == {"high card"}


def test_no_phrase_has_two_meanings():
    ways = Counter(
        way.lower() for word, e in glossary().items() for way in (word, *e.also, *e.sought)
    )
    assert [way for way, count in ways.items() if count > 1] == []


def test_a_meaning_fits_three_lines_of_a_phone():
    assert [word for word, entry in glossary().items() if len(word + entry.means) > 125] == []
