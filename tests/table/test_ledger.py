import random
from itertools import combinations

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokernight as pn
from pokernight.table import CashGame, Levels, Tournament, payments, saved_state
from pokernight.table.ledger import share_prizes
from pokernight.table.saved_state import SavedTable
from tests.helpers import call_down, play, random_action, refusal, turn
from tests.table.test_tables import NAMES, all_in, fold_a_hand


def most_groups(nets):
    """The most zero-sum groups that the nets fall into, by trying every split."""
    if not nets:
        return 0
    first, *others = nets
    return max(
        1 + most_groups([net for at, net in enumerate(others) if at not in picked])
        for size in range(len(others) + 1)
        for picked in combinations(range(len(others)), size)
        if first + sum(others[at] for at in picked) == 0
    )


def settled(nets):
    ledger = {f"p{at}": net for at, net in enumerate(nets)}
    made = payments(ledger)
    for payer, payee, amount in made:
        assert amount > 0
        ledger[payer] += amount
        ledger[payee] -= amount
    assert not any(ledger.values())
    return made


@given(st.lists(st.integers(-9, 9), max_size=7))
def test_payments_settle_a_ledger_in_the_fewest_possible(nets):
    nets = [net for net in (*nets, -sum(nets)) if net]
    assert len(settled(nets)) == len(nets) - most_groups(nets)


def test_a_long_ledger_takes_fewer_payments_than_people():
    nets = [random.Random(at).randint(-900, 900) for at in range(39)]
    assert len(settled([*nets, -sum(nets)])) < 40


@pytest.mark.parametrize(
    ("ledger", "made"),
    [
        ({"A": -100, "B": -100, "bot": 200}, []),
        ({"A": 100, "B": 50, "bot": -150}, []),
        ({"A": 300, "B": -100, "bot": -200}, [("B", "A", 100)]),
        ({"A": 100, "B": -300, "C": -100, "bot": 300}, [("B", "A", 75), ("C", "A", 25)]),
        ({"A": 200, "B": 100, "C": -100, "bot": -200}, [("C", "A", 67), ("C", "B", 33)]),
    ],
)
def test_people_settle_among_themselves_only(ledger, made):
    assert sorted(payments(ledger, bots=["bot"])) == made


@given(st.lists(st.integers(-999, 999), max_size=7))
def test_each_person_settles_their_share_of_the_smaller_total_to_within_a_chip(nets):
    people = {f"p{at}": net for at, net in enumerate(nets)}
    made = payments(people | {"bot": -sum(nets)}, bots={"bot"})
    won, lost = sum(net for net in nets if net > 0), -sum(net for net in nets if net < 0)
    assert sum(payment.amount for payment in made) == min(won, lost)
    for name, net in people.items():
        got = sum(amount * ((payee == name) - (payer == name)) for payer, payee, amount in made)
        assert abs(got - (net and net * min(won, lost) / (won if net > 0 else lost))) < 1


@pytest.mark.parametrize(
    ("entrants", "money"), [(2, [125, 75]), (3, [150, 90, 60]), (4, [200, 120, 80])]
)
def test_the_prize_money_is_what_is_paid(entrants, money):
    stacks = [9000, 7000, 5000, 3000][:entrants]
    table = Tournament("holdem", NAMES[:entrants], stack=stacks, prizes=(50, 30, 20))
    assert not any(table.ledger.values())  # no card has been dealt
    fold_a_hand(table)
    assert table.prize_money == money == [account.taken_out for account in table.accounts][:3]


@pytest.mark.parametrize("undo", [Tournament.withdraw, Tournament.leave])
@pytest.mark.parametrize("order", [(0, 4), (4, 0)])
def test_an_entry_that_plays_no_hand_can_be_taken_back_as_if_never_made(undo, order):
    table = Tournament("holdem", ["A", "B", "C", "D"], stack=[300, 400, 900, 800], prizes=(70, 30))
    all_in(table, "KsKh", "QsQh", "AsAh", "AdAc")
    before = table.accounts
    table.buy(0, 5000)
    table.sit("E", 5000)
    for seat in order:
        undo(table, seat)
    assert table.accounts == before
    seat = table.sit("E", 5000)
    table.deal()
    assert "has been played" in refusal(table.withdraw, seat)
    call_down(table.hand)
    table.settle()
    assert "has been played" in refusal(table.withdraw, seat)


@pytest.mark.parametrize(
    ("pool", "weights", "places", "won"),
    [
        (500, (100,), [2, 1, 3], [0, 500, 0]),
        (101, (50, 30, 20), [1, 2, 3, 4], [51, 30, 20, 0]),
        (1000, (50, 30, 20), [1, 2, 2, 4], [500, 250, 250, 0]),
        (1000, (50, 30, 20), [1, 2, 3, 3], [500, 300, 100, 100]),
        (800, (50, 30, 20), [2, 1], [300, 500]),  # nobody finishes third
        (100, (100,), [1, 1, 1], [34, 33, 33]),
    ],
)
def test_prizes(pool, weights, places, won):
    assert share_prizes(pool, weights, places) == won


def test_a_rebuy_and_a_late_entry_swell_the_pool_and_move_those_who_are_out_down():
    table = Tournament("holdem", ["A", "B", "C", "D"], stack=[300, 400, 900, 800], prizes=(70, 30))
    all_in(table, "KsKh", "QsQh", "AsAh", "AdAc")
    assert table.places == {0: 4, 1: 3}
    table.buy(0, 500)
    assert table.places == {1: 4}
    table.sit("E", 600)
    assert table.places == {1: 5}
    # C has 1,250 chips and D 1,150. Six entries make 600.
    assert [(a.name, a.place, a.paid_in, a.taken_out) for a in table.accounts] == [
        ("C", 1, 100, 420),
        ("D", 2, 100, 180),
        ("E", 3, 100, 0),
        ("A", 4, 200, 0),
        ("B", 5, 100, 0),
    ]


def test_leaving_a_tournament_gives_up_the_chips_and_can_end_it():
    table = Tournament("holdem", NAMES[:4])
    table.leave(3)
    assert "D" not in table.ledger
    fold_a_hand(table)
    assert (table.leave(0).place, table.winner) == (3, None)
    assert (table.leave(2).place, table.winner) == (2, 1)
    assert table.ledger == {"B": 200, "C": -100, "A": -100}
    assert "is over" in refusal(table.sit, "late", 100)


def test_a_correction_is_neither_won_nor_lost():
    table = CashGame("holdem", NAMES[:2], stack=500)
    table.correct(0, -200)
    assert (table.players[0].stack, table.ledger) == (300, {"A": 0, "B": 0})
    assert "at least one chip" in refusal(table.correct, 0, -300)


def test_a_player_sitting_out_is_dealt_round():
    table = CashGame("holdem", NAMES[:3])
    table.sit_out(1)
    fold_a_hand(table)
    assert table.dealt_in == (0, 2)
    table.sit_out(1, False)
    assert len(table.deal().stacks) == 3


def test_a_table_given_seats_fills_up_and_draws_for_the_deal_among_all():
    table = Tournament("holdem", [], seats=3)
    assert (table.over, table.winner, table.accounts) == (True, None, [])
    assert [table.sit(name, 100) for name in "ABC"] == [0, 1, 2] == list(table.draw)
    assert "the table is full" in refusal(table.sit, "D", 100)


@pytest.mark.parametrize("kind", [CashGame, Tournament])
@pytest.mark.parametrize("seed", range(30))
def test_whatever_happens_the_ledger_sums_to_zero_and_a_saved_table_carries_on(kind, seed):
    def new():
        rules = {"levels": Levels(hands=4), "prizes": (50, 30, 20)} if kind is Tournament else {}
        return kind("holdem", NAMES[:4], stack=2000, seats=6, seed=seed, **rules)

    rng, table = random.Random(seed), new()
    for _ in range(25):
        seat = rng.choice(list(table.players))
        changes = [
            (table.sit, rng.choice(NAMES), 1500),
            (table.buy, seat, 700),
            (table.correct, seat, rng.randint(-900, 900)),
            (table.leave, seat),
        ]
        change, *arguments = rng.choice(changes)
        before = msgspec.json.encode(saved_state.save(table), enc_hook=str)
        try:
            change(*arguments)
        except pn.PokerError:
            assert msgspec.json.encode(saved_state.save(table), enc_hook=str) == before
        if table.over:
            break
        twin = new()
        stored = msgspec.json.encode(saved_state.save(table), enc_hook=str)
        saved_state.restore(
            twin, msgspec.json.decode(stored, type=SavedTable, dec_hook=lambda _, t: pn.Card(t))
        )
        hand = table.deal()
        assert call_down(twin.deal()).view(0) == call_down(hand.copy()).view(0)
        while not hand.over:
            play(hand, random_action(turn(hand), rng))
        table.settle()
        assert sum(table.ledger.values()) == 0
        if kind is Tournament:
            places = sorted(account.place for account in table.accounts)
            assert [places.index(place) + 1 for place in places] == places
