"""Hands, pots, reasons and refusals are worded from their facts, through a catalog."""

import re
from random import Random

import pytest

import pokernight as pn
from pokernight.errors import for_a_player
from pokernight.table import Commentator
from pokernight.text import hands, language
from pokernight.text.catalog import ENGLISH, catalog_of, split_context
from pokernight.text.language import listed, money, ordinal, speaking
from tests.helpers import call_down, dealt, holdem, passive, random_action


def shouted(text):
    return re.sub(
        r"{\w+}|[a-z]", lambda found: found[0] if found[0][1:] else found[0].upper(), text
    )


@pytest.fixture
def capitals(monkeypatch):
    """A catalog that puts every message in capitals, so that any word outside it stands out."""

    class Shouting(dict):
        def get(self, message):
            return (shouted(split_context(message)[1]),) * 2

    shouting = catalog_of("it")._replace(forms=Shouting())
    monkeypatch.setattr(language, "catalog_of", {"it": shouting, ENGLISH: catalog_of(ENGLISH)}.get)
    monkeypatch.setattr(language, "_words", language._words.__wrapped__)
    monkeypatch.setattr(hands, "_with_ranks", hands._with_ranks.__wrapped__)


@pytest.mark.usefixtures("capitals")
@pytest.mark.parametrize("name", pn.game_names())
def test_no_word_of_a_hands_commentary_escapes_the_catalog(name):
    game, rng = pn.game(name), Random(name)
    # The game's own words, and Babel's: "and" is "e", and "an" is English grammar.
    own = {*re.findall(r"[a-z]+", " ".join([*(s.name for s in game.showdown), "both e a an"]))}
    for seed in range(8):
        hand = pn.Hand(game, [5, 40, 90, 90], seed=seed)
        while not hand.over:
            legal = hand.legal(hand.to_act[0])
            hand.act(
                hand.to_act[0], random_action(legal, rng) if rng.random() < 0.3 else passive(legal)
            )
        with speaking("it"):
            voice = Commentator(dict(enumerate("ABCD")), 0)
            said = [voice.event(e) for e in hand.events(0) if not isinstance(e, pn.events.Turned)]
        assert set(re.findall(r"[a-z]+", " ".join(said))) <= own


@pytest.mark.usefixtures("capitals")
def test_an_events_own_fields_stay_english():
    with speaking("it"):
        award = call_down(dealt("holdem", "AhQc", "AsKd", then="Ad7c2h9s3d")).events()[-1]
        assert str(award.reasons[0]) == "BOTH HAVE A PAIR OF ACES; THE KING KICKER BEATS THE QUEEN"
    assert award.reason == "both have a pair of aces; the king kicker beats the queen"
    assert (award.reasons[0].by, award.reasons[0].ranks) == ("kicker", (13, 12))
    assert (award.value.category, award.value.ranks) == ("one pair", (14, 14, 13, 9, 7))


@pytest.mark.usefixtures("capitals")
def test_numbers_and_lists_follow_the_language():
    assert (money(12_000), listed("abc", "or"), ordinal(22)) == ("$12,000", "a, b or c", "22nd")
    with speaking("it"):
        assert (money(12_000), listed("abc", "or")) == ("$12.000", "a, b o c")


@pytest.mark.parametrize(
    ("seat", "action", "told"),
    [
        (0, "call", "You can't act: the hand is waiting for seat 2."),
        (2, "raise 3", "You can't raise to $3: the least is $4."),
        (2, f"raise {10**29}", f"You can't raise to ${10**29:,}: the most is all in for $100."),
    ],
)
def test_only_chips_are_written_as_money(seat, action, told):
    with pytest.raises(pn.IllegalAction) as refused:
        holdem([100] * 3, blinds=(1, 2)).act(seat, action)
    assert for_a_player(refused.value) == told
