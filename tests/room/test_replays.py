"""What the replayer is given, against the engine's own views of the same hand."""

import json
from decimal import Decimal
from itertools import accumulate

import pytest
from msgspec.structs import astuple, replace

import pokernight as pn
from pokernight.engine import events as ev
from pokernight.history import Record
from pokernight.ranking.score import in_words
from pokernight.room.replay.narration import Narrator, summary_of
from pokernight.room.replay.replayer import replay_of
from pokernight.room.session.state import encode
from tests.helpers import call_down, deck_for, each_game, play
from tests.history.hands import random_record
from tests.room.running import with_changes


def moments_of(replay):
    """The hand as the page holds it, after each count of events."""
    sent = json.loads(encode(replay))
    changes = [sent["deal"]["start"], *(told[2] for told in sent["told"])]
    return list(accumulate(changes[1:], with_changes, initial=with_changes(None, changes[0])))


@pytest.mark.parametrize("game", each_game())
def test_each_decision_has_a_moment_that_agrees_with_the_engine(game):
    for seed in range(2):
        record = random_record(game, seed).seen_by(seed)
        replay = replay_of(record)
        moments = moments_of(replay)
        assert replay.stops == sorted({0, *replay.stops, len(record.events)})
        assert {street.moment for street in replay.streets} <= set(replay.stops)
        for seat, view, action, at in map(astuple, record.decisions()):
            assert seat in moments[at]["to_act"]
            chips = [(one["stack"], one["bet"]) for one in moments[at]["seats"]]
            assert moments[at]["pot"] == view.pot
            assert chips == [(s.stack, s.bet) for s in view.seats] or view.legal.to_call is None
            assert at in replay.stops or isinstance(action, (pn.Choose, pn.Declare))
            if seat == seed:
                assert moments[at]["holding"] == in_words(view.scores)


@pytest.mark.parametrize(
    ("game", "streets"),
    [
        ("holdem", "Deal, Flop, Turn, River, Showdown"),
        ("stud", "Deal, 4th street, 5th street, 6th street, 7th street, Showdown"),
        ("baseball", "Deal, 4th street, 5th street, 6th street, 7th street, Showdown"),
        ("27-triple-draw", "Deal, Draw 1, Draw 2, Draw 3, Showdown"),
        ("anaconda", "Deal, Pass 1, Pass 2, Pass 3, Showdown"),
    ],
)
@pytest.mark.parametrize("stack", [1, 500], ids=["all in", "deep"])
def test_streets_are_named_as_players_name_them(game, streets, stack):
    for seed in range(4):
        record = Record.of(call_down(pn.Hand(game, [stack] * 4, seed=seed)))
        assert ", ".join(street.name for street in replay_of(record).streets) == streets


def test_a_hand_that_nobody_calls_ends_in_a_result():
    hand = pn.Hand("holdem", [200, 200])
    play(hand, "fold")
    assert [street.name for street in replay_of(Record.of(hand)).streets] == ["Deal", "Result"]


def shoved(**changes):
    deck = deck_for("As Ah", "Kd Kc", then="2c 7d 9h 3s Jc")
    hand = pn.Hand("holdem", [1250, 1250], pn.Stakes(blinds=(5, 10)), deck=deck, names=["Al", "Bo"])
    play(hand, "raise 1250", "call")
    return replace(Record.of(hand), **changes)


@pytest.mark.parametrize(
    ("currency", "chip", "stakes", "line"),
    [
        ("", "1", "Blinds 5/10", "Bo raises to $1,250, all in."),
        ("EUR", "0.01", "Blinds 0.05/0.10", "Bo raises to €12.50, all in."),
        ("CHF", "0.1", "Blinds 0.5/1", "Bo raises to CHF 125, all in."),
    ],
)
def test_the_log_is_in_the_records_own_money(currency, chip, stakes, line):
    telling = Narrator(shoved(currency=currency, chip=Decimal(chip)))
    assert telling.stakes == stakes
    assert line in telling.lines()


def test_reaching_the_cap_is_all_in_only_for_a_player_with_no_more():
    lines = Narrator(shoved(cap=1250, stacks=(1250, 9000))).lines()
    assert "Bo raises to $1,250, reaching the cap." in lines
    assert "Al calls $1,240, all in." in lines


def test_a_list_gives_what_was_won_after_the_rake():
    assert summary_of(1, shoved(rake=30)).pot == "$2,500"  # a record's awards are already net


def test_the_rake_is_told_with_the_pot_and_a_bounty_after_it():
    record, paid = shoved(rake=30), (pn.events.PaidOutside(0, 70), pn.events.PaidOutside(1, -70))
    *_, pot, got, lost = Narrator(replace(record, events=record.events + paid)).lines()
    assert pot.endswith(" The house takes $30.")
    assert (got, lost) == ("Al collects $70 outside the pot.", "Bo pays $70 outside the pot.")


def test_a_hero_whose_cards_are_unknown_is_not_you():
    record = shoved()
    assert replay_of(record.seen_by(0)).you.id == 0
    assert replay_of(replace(record.seen_by(None), hero=0)).you.id is None


def test_a_player_with_no_name_goes_by_their_seat():
    assert [p.name for p in replay_of(shoved(names=("Al", " "))).table.people] == ["Al", "Seat 2"]


def test_a_summary_has_your_cards_or_else_the_winners():
    loser, onlooker = (summary_of(1, shoved().seen_by(seat)) for seat in (1, None))
    assert (set(loser.cards), loser.net) == (set(pn.parse_cards("Kd Kc")), "\N{MINUS SIGN}$1,250")
    assert (set(onlooker.cards), onlooker.net) == (set(pn.parse_cards("As Ah")), "")
    assert (loser.winners, loser.pot, loser.hand) == (["Al"], "$2,500", "a pair of aces")


def test_side_pots_show_while_there_is_betting_for_them():
    hand = pn.Hand("holdem", [200, 200, 50])
    play(hand, "raise 50", "raise 120", "call")
    record = Record.of(call_down(hand))
    flop = next(at for at, e in enumerate(record.events) if isinstance(e, ev.Turned))
    moments = moments_of(replay_of(record))
    assert (moments[flop + 2]["side_pots"], moments[-1]["side_pots"]) == ([150, 140], [])
