import random
from collections import Counter
from itertools import pairwise

import pytest

import pokernight as pn
from pokernight.engine import events
from pokernight.table import CashGame, Levels, Tournament
from pokernight.table.news import Busted, LevelRose, Won
from tests.helpers import call_down, deck_for, happened, play, random_action, refusal, turn

NAMES = list("ABCDEFGHIJ")
BOARD = "2c 7d 9h 3s Jc"


def blinds_and_dealer(table):
    """The table's seats for the dealer, the small blind and the big blind."""
    posted = {e.kind: table.dealt_in[e.seat] for e in happened(table.hand, events.Posted)}
    return table.dealt_in[table.hand.button], posted.get("small blind"), posted["big blind"]


def fold_a_hand(table, **settle):
    hand = table.deal()
    positions = blinds_and_dealer(table) if table.stakes.blinds else table.dealer
    while not hand.over:
        play(hand, "fold")
    return positions, table.settle(**settle)


def five_with_the_button_at_0():
    table = Tournament("holdem", NAMES[:5], seed=1)
    while table.dealer != 0:
        fold_a_hand(table)
    assert fold_a_hand(table)[0] == (0, 1, 2)
    return table


def all_in(table, *hands):
    """Everyone goes all in, holding these cards by seat."""
    first = table.dealer + 1
    hand = table.deal(deck=deck_for(*hands[first:], *hands[:first], then=BOARD))
    while not hand.over:
        play(hand, pn.Raise(turn(hand).max_raise_to) if turn(hand).max_raise_to else "call")
    return table.settle()


def test_poker_night_starts_with_10000_each_and_blinds_that_rise_by_multiples():
    table = Tournament("poker-night", NAMES[:5])
    assert [player.stack for player in table.players.values()] == [10_000] * 5
    blinds, rises = [], []
    for _ in range(21):
        blinds.append(table.stakes.blinds)
        rises += [(table.hands_played + 1, news.level) for news in fold_a_hand(table)[1]]
    assert blinds == [(100, 200)] * 10 + [(200, 400)] * 10 + [(300, 600)]
    assert [level for _, level in rises] == [2, 3]


def test_levels_by_minutes_and_by_a_list_of_multiples():
    table = Tournament("telesina", NAMES[:3], levels=Levels(minutes=15, multiples=(2, 3, 5)))
    assert table.stakes.ante == 200
    assert fold_a_hand(table, minutes=14.9)[1] == []
    assert fold_a_hand(table, minutes=15)[1] == [LevelRose(2, table.stakes)]
    assert (table.stakes.ante, table.stakes.min_bet, table.stakes.big_bet) == (300, 600, 1200)
    fold_a_hand(table, minutes=500)
    assert (table.level, table.stakes.ante) == (3, 500)
    call_down(table.deal())
    for minutes in (None, "5", -3, float("nan")):
        assert "pass the minutes" in refusal(table.settle, minutes)
    assert table.hand is not None


def test_the_first_dealer_is_drawn_by_lot():
    tables = [Tournament("telesina", NAMES[:4], seed=seed) for seed in range(400)]
    assert all(t.draw[t.dealer].rank == max(c.rank for c in t.draw.values()) for t in tables)
    assert min(Counter(table.dealer for table in tables)[seat] for seat in range(4)) > 70


def test_in_an_ante_game_the_deal_rotates_past_those_who_are_out():
    table = Tournament("telesina", NAMES[:4])
    table.players[(table.dealer + 2) % 4].stack = 0
    first = table.dealer
    assert [(fold_a_hand(table)[0] - first) % 4 for _ in range(5)] == [0, 1, 3, 0, 1]


def test_a_dead_small_blind_changes_neither_the_stakes_nor_the_pot_limit():
    table = CashGame("omaha", NAMES[:5], stakes=pn.Stakes(blinds=(50, 100)))
    (_, _, big_blind), _ = fold_a_hand(table)
    table.leave(big_blind)
    hand = table.deal()
    assert (str(hand.stakes), hand.pot, turn(hand).max_raise_to) == ("blinds 50/100", 100, 350)


@pytest.mark.parametrize(
    ("out", "next_hands"),
    [
        ((), [(1, 2, 3), (2, 3, 4), (3, 4, 0)]),
        ((1,), [(0, 2, 3), (2, 3, 4), (3, 4, 0)]),  # a dead button: seat 0 acts last again
        ((2,), [(1, None, 3), (1, 3, 4), (3, 4, 0)]),  # a dead small blind, then a dead button
        ((1, 2), [(0, None, 3), (0, 3, 4), (3, 4, 0)]),
        ((3,), [(1, 2, 4), (2, 4, 0), (4, 0, 1)]),
        ((0, 3, 4), [(2, 2, 1), (1, 1, 2), (2, 2, 1)]),  # heads-up, without two big blinds running
        ((1, 3, 4), [(2, 2, 0), (0, 0, 2), (2, 2, 0)]),
        ((2, 3, 4), [(1, 1, 0), (0, 0, 1), (1, 1, 0)]),
    ],
)
def test_the_dead_button(out, next_hands):
    table = five_with_the_button_at_0()
    for seat in out:
        table.players[seat].stack = 0
    assert [fold_a_hand(table)[0] for _ in range(3)] == next_hands


def test_busting_together_the_larger_stack_finishes_higher_and_equals_share():
    table = Tournament("holdem", NAMES[:5], stack=[900, 300, 500, 500, 700])
    news = all_in(table, "AsAh", "KsKh", "QsQh", "TsTh", "8s8h")
    assert news == [Busted(1, 5), Busted(2, 3, True), Busted(3, 3, True), Busted(4, 2), Won(0)]
    assert (table.over, table.winner, table.places[0], table.players[0].stack) == (True, 0, 1, 2900)
    assert "two players with chips" in refusal(table.deal)


@pytest.mark.parametrize("name", pn.game_names())
def test_random_tournaments_end_with_every_chip_in_one_stack(name):
    rng = random.Random(name)
    for players in range(2, pn.game(name).max_players + 1):
        table = Tournament(name, NAMES[:players], stack=3000, levels=Levels(hands=3), seed=players)
        big_blinds = []
        while not table.over:
            hand = table.deal(wild=rng.choice(table.wild_choices or [None]))
            big_blinds += blinds_and_dealer(table)[2:] if table.stakes.blinds else ()
            while not hand.over:
                play(hand, random_action(turn(hand), rng))
            table.settle()
        assert table.players[table.winner].stack == 3000 * players
        assert all(one != other for one, other in pairwise(big_blinds))
        places = sorted(table.places.values())
        assert [places.index(place) + 1 for place in places] == places
        assert len(places) == players


def test_the_same_seed_deals_the_same_night():
    def decks(seed):
        table = Tournament("holdem", NAMES[:3], seed=seed)
        return [(call_down(table.deal()).deck, table.settle())[0] for _ in range(3)]

    assert decks(5) == decks(5) != decks(6)
    assert len(set(decks(5))) == 3


def test_a_refused_deal_changes_nothing():
    table, twin = (Tournament("holdem", NAMES[:3], seed=1) for _ in range(2))
    refusal(table.deal, deck="As As")
    assert table.deal().view(0) == twin.deal().view(0)


def test_the_dealer_names_a_wild_rank_that_is_in_the_deck():
    table = Tournament("telesina-matte", NAMES[:3])
    assert table.wild_choices == (8, 9, 10, 11, 12, 13, 14)
    assert "sevens can't be wild" in refusal(table.deal, wild="7")
    assert "one wild rank" in refusal(table.deal, wild="8,9")
    for call, rank in (("K", 13), (12, 12), (None, 10)):
        assert call_down(table.deal(wild=call)).game.wild_ranks == (rank,)
        table.settle()


def test_a_set_wild_rank_stands_until_the_deck_loses_it():
    table = Tournament(pn.game("telesina-matte", wild="7"), NAMES[:4])
    assert table.wild_choices == ()
    assert "doesn't name a wild rank" in refusal(table.deal, wild="9")
    table.players[3].stack = 0
    assert table.deal(wild=table.wild_choices[0]).game.wild_ranks == (8,)


def test_of_several_wild_ranks_those_left_in_the_deck_stay():
    table = Tournament(pn.game("telesina", wild="7,K"), NAMES[:4])
    table.players[3].stack = 0
    assert table.deal().game.wild_ranks == (13,)


def test_straddles_lapse_when_too_few_are_left():
    table = CashGame("holdem", NAMES[:3], stakes=pn.Stakes(blinds=(1, 2), straddles=(4,)))
    table.leave(0)
    assert table.deal().pot == 3


def test_in_a_cash_game_players_rebuy_come_and_go_and_the_ledger_sums_to_zero():
    table = CashGame("holdem", ["Ada", "Bo"], stack=500)
    assert (all_in(table, "AsAh", "KsKh"), table.over) == ([Busted(1)], True)
    table.buy(1, 300)
    assert table.sit("Cy", 400) == 2
    all_in(table, "KsKh", "QsQh", "AsAh")
    assert table.leave(2).stack == 1100
    assert table.ledger == {"Ada": 100, "Bo": -800, "Cy": 700}
    assert table.stakes.blinds == (100, 200)


def test_nothing_changes_under_a_hand_in_play():
    table = CashGame("holdem", NAMES[:2])
    table.deal()
    for change in (table.deal, lambda: table.buy(0, 5), lambda: table.leave(0)):
        assert "until the hand in play is settled" in refusal(change)
    assert "no finished hand" in refusal(table.settle)
    table.sit("late", 100)
    call_down(table.hand)
    table.settle()
    assert len(table.deal().stacks) == 3


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Tournament("anaconda", NAMES[:8]), "2 to 7 players, not 8"),
        (lambda: Tournament("holdem", ["A", "A"]), "already a player called 'A'"),
        (lambda: Tournament("holdem", ["A", "\x1b[2J"]), "printable"),
        (lambda: Tournament("holdem", "AB"), "names must be a list"),
        (lambda: Tournament("holdem", NAMES[:2], stack=-5), "at least 1, not -5"),
        (lambda: Tournament("holdem", NAMES[:2], stack=[5]), "give one stack or 2"),
        (lambda: Tournament(pn.game("telesina", wild="2"), NAMES[:5]), "deuces can't be wild"),
        (lambda: Levels(hands=5, minutes=5), "not both"),
        (lambda: Tournament("holdem", NAMES[:2], levels=5), "Levels(hands=10)"),
        (lambda: CashGame("holdem", NAMES[:2]).leave(True), "whole number"),
        (lambda: Levels(hands=0), "at least 1"),
        (lambda: Levels(minutes=float("nan")), "minutes or more"),
        (lambda: CashGame("anaconda", NAMES[:7]).sit("H", 5), "the table is full"),
        (lambda: CashGame("holdem", NAMES[:2]).buy(4, 5), "nobody sits at seat 4"),
    ],
)
def test_what_a_table_refuses(attempt, message):
    assert message in refusal(attempt)
