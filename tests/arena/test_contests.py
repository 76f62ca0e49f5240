import random
from collections import Counter, defaultdict

import pytest

import pokernight as pn
from pokernight.arena import play_hands, play_tournaments
from tests.helpers import passive, refusal


def caller(view):
    return passive(view.legal)


def watched(players, hands):
    """The final views given to each bot that was made, for those that played."""
    made = []

    class Watcher:
        def __init__(self):
            made.append(views := [])
            self.hand_over = views.append

        def __call__(self, view):
            return passive(view.legal)

    play_hands([Watcher] * players, hands=hands, seed=1, workers=1)
    return [views for views in made if views]


def test_folding_every_hand_costs_the_blinds(bots):
    found = play_hands(bots("folder", "shover"), hands=40, workers=1)
    assert [(one.bot, one.bb_per_100, one.ci95) for one in found.results] == [
        ("b.py:folder", -75, (-75, -75)),
        ("b.py:shover", 75, (75, 75)),
    ]


def test_in_an_ante_game_the_unit_is_the_minimum_bet():
    def folder(view):
        return "fold" if view.legal.to_call is not None else caller(view)

    found = play_hands([folder, caller], "anaconda", 20, workers=1)
    assert found.results[0].bb_per_100 == -50  # an ante is half a bet


@pytest.mark.parametrize("game", ["holdem", "telesina-matte", "stud"])
def test_duplicate_deals_cancel_the_luck_of_the_cards(game):
    found = play_hands([caller] * 3, game, 20, workers=1)
    assert found.hands == 21
    assert {(one.bb_per_100, one.ci95) for one in found.results} == {(0, (0, 0))}


def test_every_bot_plays_every_seats_cards_but_none_sees_a_deal_twice():
    holders = defaultdict(list)
    for views in watched(3, hands=90):
        assert len({view.board for view in views}) == len(views) == 3
        assert [view.button for view in views] == [0, 1, 2]
        for view in views:
            assert view.over
            assert sum(view.stacks) == 300 * view.stakes.blinds[1]
            holders[view.cards, view.board].append(view.names[view.seat])
    assert [sorted(names) for names in holders.values()] == [["Bot 1", "Bot 2", "Bot 3"]] * 90


@pytest.mark.slow
def test_the_interval_allows_for_what_a_bot_carries_from_hand_to_hand():
    class Moody:
        """Makes up its mind once a session. By symmetry, two of them are even."""

        def __init__(self):
            self.gives_up = random.random() < 0.5

        def __call__(self, view):
            return "fold" if self.gives_up else "call"

    runs = [play_hands([Moody, Moody], hands=200, seed=seed, workers=1) for seed in range(12)]
    # Taking hands or deals as independent would make these a third as wide, and miss half the time.
    assert sum(low <= 0 <= high for low, high in (run.results[0].ci95 for run in runs)) >= 10


def test_a_seed_fixes_the_result_however_many_workers(bots):
    def result(seed, workers):
        entrants = [*bots("fickle", "fickle"), "caller"]
        return play_hands(entrants, hands=90, seed=seed, workers=workers).results

    assert result(1, 1) == result(1, 2) != result(2, 1)


def test_an_unseeded_run_tells_the_seed_that_repeats_it(bots):
    before = random.getstate()
    found = play_hands(bots("fickle", "caller"), hands=20, workers=1)
    assert found == play_hands(bots("fickle", "caller"), hands=20, seed=found.seed, workers=1)
    assert random.getstate() == before


def test_faults_are_counted_and_the_first_is_reported(bots):
    told, steps = [], []
    options = {"workers": 1, "report": told.append, "progress": steps.append}
    found = play_hands(bots("broken", "shover"), hands=20, **options)
    assert [one.faults for one in found.results] == [20, 0]
    assert told == [f"b.py:broken {found.results[0].first_fault}"]
    assert "KeyError: 'oops' (b.py, line" in told[0]
    assert steps == [session / 20 for session in range(21)]


def test_a_pot_is_carried_from_deal_to_deal_and_shared_at_the_end(tmp_path):
    def always_in(view):
        return pn.Declare("in")

    def in_for_a_large_pot(view):
        return pn.Declare("in" if view.pot >= 6 * view.stakes.ante else "out")

    def never_in(view):
        return pn.Declare("out")

    # Each session has four deals. The third pot is three antes from each, and the fourth is left.
    file = tmp_path / "guts.jsonl"
    first, second = play_hands(
        [in_for_a_large_pot, never_in], "guts", 80, seed=1, workers=1, record=file
    ).results
    records = list(pn.history.read(file))
    ante = records[0].stakes.ante
    assert [record.pot_shares for record in records[:4]] == [(), (), (), (ante, ante)]
    assert (first.bb_per_100, second.bb_per_100) == (100 * 3 / 4 / 2, -100 * 3 / 4 / 2)
    results = play_hands([always_in] * 3, "guts", 90, seed=1, workers=1).results
    assert [result.bb_per_100 for result in results] == pytest.approx([0] * 3)


def test_a_bot_that_always_folds_wins_no_tournament(bots):
    found = play_tournaments(bots("folder", "shover"), tournaments=3, workers=1)
    assert (found.game, found.tournaments) == ("poker-night", 3)
    assert [(one.wins, one.win_share) for one in found.results] == [(0, 0), (3, 1)]


def test_tournaments_rotate_the_seats():
    class Shover:
        def __call__(self, view):
            if self.new:
                seats[view.names[view.seat], view.seat] += 1
            self.new = False
            return pn.Raise(view.legal.max_raise_to) if view.legal.max_raise_to else "call"

        new = True

    seats = Counter()
    play_tournaments([Shover] * 3, tournaments=6, seed=1, workers=1)
    assert list(seats.values()) == [2] * 9


def test_in_a_tournament_the_dealer_names_the_wild_rank():
    wilds = set()

    class AcesWild:
        def __call__(self, view):
            wilds.update(view.wild)
            return pn.Raise(view.legal.max_raise_to) if view.legal.max_raise_to else caller(view)

        def name_wild(self, choices):
            return 14

    play_tournaments([AcesWild] * 2, "telesina-matte", 1, limit="no-limit", seed=1, workers=1)
    assert wilds == {14}


@pytest.mark.parametrize(
    ("entrants", "options", "said"),
    [
        ([caller], {}, "2 to 10 players, not 1"),
        ("caller", {}, "must be a list"),
        ([caller, 3], {}, "a name, a function or a class"),
        ([caller] * 2, {"hands": 0}, "at least 1"),
        ([caller] * 2, {"workers": 0}, "at least 1"),
        ([caller] * 2, {"limit": "pot"}, "no limit 'pot'"),
        ([caller] * 2, {"workers": 2, "cluster": "here"}, "not both"),
        ([lambda view: "call"] * 2, {"workers": 2}, "set workers=1"),
    ],
)
def test_wrong_calls_are_refused(entrants, options, said):
    assert said in refusal(play_hands, entrants, **options)


def test_a_bot_that_ends_its_process_ends_the_run_with_a_reason(bots):
    assert "process died" in refusal(play_hands, bots("dying", "caller"), hands=4, workers=2)


def test_a_tournament_takes_more_bots_than_a_table_seats():
    found = play_tournaments(["shover"] * 12, "holdem", 2, prizes=(50, 30, 20), seed=1, workers=1)
    assert sum(one.wins for one in found.results) == 2
    assert sum(one.prize_share for one in found.results) == pytest.approx(1)
    assert "100 bots at most" in refusal(play_tournaments, ["caller"] * 101)
