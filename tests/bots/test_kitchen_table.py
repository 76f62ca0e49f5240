"""The decisions of kitchen-table games: in or out, openers, no-peek betting, and cards' prices."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

import pokernight as pn
from pokernight.bots import HouseBot
from pokernight.bots.house_bot import stand_in
from pokernight.bots.loader import named
from pokernight.bots.strategy.hand_reading import Effort, Reading, read, start_of, told_in
from pokernight.bots.strategy.openers import can_open
from pokernight.bots.strategy.ranges import TableRanges, mask_from
from pokernight.engine.openers import openers_in
from pokernight.rules.reader import read_game
from pokernight.rules.setup import setup_for
from tests.helpers import call_round, dealt, happened, mostly_slow, passive, play

IN, OUT = pn.Declare("in"), pn.Declare("out")
PAID_DRAW = read_game(
    "paid-draw",
    {"steps": [{"deal": 5}, {"bet": "small"}, {"draw": 3, "price": 10}, {"bet": "big"}]},
)
PAID_CARD = read_game(
    "paid-card",
    {"steps": [{"deal": 2}, {"deal": 1, "face": "up"}, {"bet": "small"}], "pay_for": "9"},
)


def expert_in(hand, seat=None):
    return HouseBot(1, level="expert").policy(hand.view(hand.to_act[0] if seat is None else seat))


def beats(cards):
    """The part of all other two-card hands that these beat, counted with the engine's ranking."""
    own, game = pn.parse_cards(cards), pn.game("guts")
    others = combinations([card for card in game.cards(2) if card not in own], 2)
    score = pn.rank(own, game=game)
    return np.mean([score > pn.rank(other, game=game) for other in others])


@pytest.mark.parametrize(
    ("players", "weaker", "stronger"), [(2, "Js 6d", "Qs 5d"), (5, "Ks Qd", "As 9d")]
)
def test_in_guts_it_stays_in_if_it_is_likelier_than_not_to_be_best(players, weaker, stronger):
    # With equal stacks and no cap in the way, that is the equilibrium.
    assert beats(weaker) ** (players - 1) < 0.5 < beats(stronger) ** (players - 1)
    for cards, word in ((weaker, OUT), (stronger, IN)):
        assert expert_in(dealt("guts", cards, *["????"] * (players - 1)), 0) == {word: 1}


@pytest.mark.parametrize("level", ["easy", "expert"])
def test_no_style_stays_in_with_the_worst_cards_in_guts(level):
    view = dealt("guts", "7s 2d", *["????"] * 4).view(0)
    assert HouseBot(1, level=level, style="hard to bluff").policy(view) == {OUT: 1}


def test_it_stays_in_with_less_when_the_cap_or_its_stack_makes_matching_cheap():
    large = pn.CarriedPot(200, matched=True)
    assert expert_in(dealt("guts", "9s 5d", "????"), 0) == {OUT: 1}
    assert expert_in(dealt("guts", "9s 5d", "????", carried=large), 0) == {IN: 1}
    small = pn.CarriedPot(20, matched=True)
    assert expert_in(dealt("guts", "9s 5d", "????", carried=small), 0) == {OUT: 1}
    assert expert_in(dealt("guts", "9s 5d", "????", carried=small, stacks=[1, 100]), 0) == {IN: 1}


def test_it_stays_in_with_more_against_a_player_who_always_does():
    bot, view = HouseBot(1, level="expert"), dealt("guts", "Ts 6d", "????").view(0)
    assert bot(view) == OUT
    for seed in range(20):
        bot.hand_over(play(pn.Hand("guts", [100, 100], seed=seed), OUT, IN).view(0))
    # Against any hand, one that wins over a quarter of the time is worth it.
    assert 0.25 < beats("Ts 6d") < 0.5
    assert bot(view) == IN
    other = HouseBot(1, level="expert")
    other.recall("seat 1", bot.memory("seat 1"))
    assert other(view) == IN


def test_with_three_cards_the_threshold_is_higher():
    game = pn.game("guts", cards="three")
    assert expert_in(dealt(game, "Qs 9d 4c", "??????"), 0) == {OUT: 1}
    assert expert_in(dealt(game, "As 9d 4c", "??????"), 0) == {IN: 1}


def test_an_absent_player_spends_nothing():
    assert stand_in(dealt("guts", "As Ad", "????").view(0)) == OUT
    assert stand_in(dealt(PAID_CARD, "As Ad", "2c 3d", then="9h 4s").view(0)) == pn.Declare("no")
    assert stand_in(call_round(dealt(PAID_DRAW, "As Ad 2c 5h 9s", "?" * 10)).view(0)) == pn.Choose()


@pytest.mark.parametrize(
    ("name", "options"),
    mostly_slow([("poker-italiano", {}), ("poker-italiano", {"wild": "Jh"})], 2),
)
def test_the_hands_that_it_takes_to_open_are_the_engine_s(name, options):
    setup, rng = setup_for(pn.game(name, **options), 4), Random(1)
    hands = [tuple(rng.sample(setup.deck, 5)) for _ in range(1600)]
    masks = np.array([*map(mask_from, hands)], np.uint64)
    for pair in (11, 13):
        found = can_open(TableRanges(setup, (), 16), masks, 0, pair).tolist()
        assert found == [bool(openers_in(setup, pair, own, own, (), ())) for own in hands]


def openers_in_range(hand, seat):
    view = hand.view()
    *_, reading = read(start_of(view, Effort(512, 60)), told_in(view))
    return reading.turn.range_of(seat) @ reading.turn.round.strengths.buckets.of[seat].opens


def test_an_opening_bet_shows_openers_and_a_check_makes_them_less_likely():
    def deal():
        return dealt("jacks-or-better", "As Ad 2c 5h 9s", "?" * 10, "?" * 10)

    # Of all hands, 20.6% are a pair of jacks or better.
    assert openers_in_range(deal(), 0) == pytest.approx(0.206, abs=0.04)
    assert openers_in_range(play(deal(), "bet 2"), 0) == pytest.approx(1)
    assert openers_in_range(play(deal(), "check"), 0) < openers_in_range(deal(), 0)


def test_last_to_speak_it_opens_rather_than_leave_the_pot():
    hand = play(dealt("jacks-or-better", "2c 5d 7h 9s Kc", "As Ad 3c 6h 8s"), "check")
    assert expert_in(hand) == {pn.Raise(2): 1}


def test_without_peeking_it_bets_the_better_hand_and_not_the_worse():
    hand = dealt("batticuore", "Ah 9h Th Jc Qc", "Ks Kd Kc Kh 9c")
    play(hand, "check", "check")  # two kings are turned
    assert [type(action) for action in expert_in(hand)] == [pn.Raise]
    play(hand, "bet 2")
    assert hand.view(0).cards == pn.parse_cards("Ah")
    assert pn.Raise not in map(type, expert_in(hand))


@pytest.mark.slow
def test_it_pays_for_a_card_and_for_a_draw_only_when_that_is_worth_it():
    for bot in (HouseBot(1, level="expert"), named("equity", 1)):
        for cards, word in (("As Ad", "yes"), ("2c 3d", "no")):
            assert bot(dealt(PAID_CARD, cards, "????", then="9h Ks").view(0)) == pn.Declare(word)
    hands = "As Ad 2c 5h 9s", "?" * 10
    assert expert_in(call_round(dealt(PAID_DRAW, *hands))) == {pn.Choose(): 1}
    large = play(dealt(PAID_DRAW, *hands, stacks=[900] * 2, limit="no-limit"), "bet 400", "call")
    assert all(choice.cards for choice in expert_in(large))


@pytest.mark.slow
def test_a_crowd_whose_hands_all_change_a_lot_doesn_t_expect_to_win_more_than_the_pot():
    view = pn.Hand("ascensore", [200] * 4, seed=1).view()
    *_, reading = read(start_of(view, Effort(512, 110)), told_in(view))
    strategy = reading.turn.strategy
    assert (strategy.values * strategy.played).sum(axis=0) @ reading.turn.range_of(0) < view.pot / 2


@pytest.mark.parametrize("stack", [1, 200], ids=["all in", "with betting"])
def test_every_guess_in_a_range_has_what_it_was_passed_and_lacks_what_it_passed(stack):
    hand = pn.Hand("anaconda", [stack] * 2, seed=1)
    while len(passes := happened(hand, pn.events.Passed)) < 4:
        play(hand, passive(hand.legal(hand.to_act[0])))
    ranges = Reading(start_of(view := hand.view(0), Effort(16, 1)), ()).ranges_after(told_in(view))
    given, taken = (np.uint64(mask_from(event.cards)) for event in passes[2:])
    guesses = ranges.live[1].hidden
    assert set(np.bitwise_count(guesses).tolist()) == {7}
    assert set((guesses & (given | taken)).tolist()) == {given}


def test_a_range_is_not_emptied_by_a_large_board_from_a_small_deck():
    hand = pn.Hand("ascensore", [200, 200], seed=1)
    while len(hand.board) < 7:
        call_round(hand)
    ranges = TableRanges(setup_for(hand.game, 2), told := told_in(hand.view()), 512)
    for at, event in enumerate(told):
        ranges.follow(at, event)
    held = ranges.live[0]
    assert (held.weights > 0).sum() > 200
    assert not (held.hidden & np.uint64(mask_from(hand.board))).any()
    assert set(np.bitwise_count(held.hidden).tolist()) == {5}
