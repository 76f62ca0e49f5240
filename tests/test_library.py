"""What holds of the public values, whichever package they come from."""

import copy
import io
import pickle
import subprocess
import sys

import pytest

import pokernight as pn
from pokernight import history
from pokernight.arena.rl.observations import observation
from pokernight.bots import Guarded, named
from pokernight.events import Folded
from pokernight.steps import Pass
from pokernight.table import CashGame, Tournament, payments
from tests.helpers import call_down, play, refusal


@pytest.fixture
def record():
    return history.Record.of(play(pn.Hand("holdem", [50, 50], seed=1), "fold"))


def test_events_and_steps_can_be_imported_and_matched():
    assert Folded(1) in play(pn.Hand("holdem", [50, 50]), "fold").events()
    assert pn.Hand("anaconda", [50, 50]).view(0).step == Pass(3, "left")


def test_every_package_is_there_after_one_import_but_loads_late():
    program = (
        "import sys, pokernight as pn\n"
        "assert not {'numpy', 'pokernight.table', 'pokernight.history'} & {*sys.modules}\n"
        "pn.table.CashGame, pn.history.read, pn.bots.named, pn.arena.play_hands, pn.coach.Loss\n"
        "assert 'numpy' not in sys.modules and 'equity' in dir(pn) and not hasattr(pn, 'equty')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_spectator_is_never_taken_for_seat_0():
    hand = pn.Hand("holdem", [50, 70], seed=1, button=0)
    watching = hand.view(None)
    assert (hand.view(0).price, watching.price, watching.rivals) == (0.25, 0, [0, 1])
    assert (hand.view(1).my_seat, hand.view(1).me.stack, hand.view(1).rivals) == (1, 68, [0])
    for needs_a_seat in (
        lambda view: view.me,
        named("expert"),
        named("bully"),
        pn.bots.stand_in,
        pn.coach.advise,
        observation,
    ):
        assert "needs a seat's view" in refusal(needs_a_seat, watching)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda bot: pickle.loads(pickle.dumps(bot))])
@pytest.mark.parametrize("name", ["expert", "ada", "equity", "random"])
def test_a_bot_that_has_played_can_be_copied(name, twin_of):
    bot, first = named(name, 1), pn.Hand("holdem", [200, 200], seed=1)
    bot(first.view(1))
    twin = twin_of(bot)
    views = [pn.Hand("holdem", [200, 200], seed=seed).view(1) for seed in range(2, 9)]
    assert [*map(twin, views)] == [*map(bot, views)]


def test_a_bot_copied_in_the_middle_of_a_hand_plays_and_learns_as_it_would_have():
    hand = play(pn.Hand("holdem", [200] * 3, seed=1), "raise 6", "call", "call")
    bot = named("expert", 1)
    mix = bot.policy(hand.view(0))
    twin = copy.deepcopy(bot)
    assert twin.policy(hand.view(0)) == mix
    play(hand, "bet 9", "fold", "fold")
    for each in (bot, twin):
        each.hand_over(hand.view(0))
    assert twin.memory("seat 1") == bot.memory("seat 1") != bot.memory("seat 2")


def test_a_high_hand_and_a_low_one_have_no_order():
    high, low = pn.rank("As Ad"), pn.rank("As 2d 3c 4h 5s", game="razz")
    for compare in (high.__lt__, high.__gt__, high.__le__, high.__ge__, high.explain):
        assert "different rankings" in refusal(compare, low)
    assert high != low


def test_a_rank_may_be_given_by_its_number_wherever_one_goes():
    assert pn.game("holdem", wild=14).wild_ranks == (14,)
    assert pn.game("holdem", wild=[13, "2"]).wild_ranks == (2, 13)
    assert CashGame("telesina-matte", ["Ann", "Bob"]).deal(wild=12).game.wild_ranks == (12,)
    assert "not a rank" in refusal(pn.game, "holdem", wild=15)


def test_a_mix_is_spelt_as_on_the_command_line():
    assert pn.mix("holdem, razz") == pn.mix(["holdem", "razz"])


@pytest.mark.parametrize("kind", [CashGame, Tournament])
def test_one_loop_drives_either_kind_of_table(kind):
    table = kind("holdem", ["Ann", "Bob"], seed=1)
    call_down(table.deal())
    assert (table.settle(minutes=3), table.hands_played) == ([], 1)


@pytest.mark.parametrize(
    ("name", "format_"), [("a.phh", "phh"), ("a.PHHS", "phh"), ("a.jsonl", "json"), ("a", "json")]
)
def test_a_files_name_picks_its_format_unless_one_is_given(record, tmp_path, name, format_):
    for given in (None, "pokerstars"):
        history.write(record, tmp_path / name, given)
        assert [one.format for one in history.replay_file(tmp_path / name)] == [given or format_]


def test_one_record_does_for_many(record):
    assert history.stats(record) == history.stats([record])


def test_the_wrong_kind_of_argument_is_refused_by_name(record, tmp_path):
    for call, arguments, why in [
        (history.stats, ["night.phhs"], "'night.phhs' is not a record"),
        (history.stats, [[record.replay()]], "is not a record"),
        (history.as_text, [[record]], "is not a record"),
        (history.write, [record, io.BytesIO()], "opened in text mode"),
        (history.write, [[], tmp_path / "a", "xml"], "no format to write called 'xml'"),
        (history.replay_file, [history.as_text(record)], "text, not a path"),
        (payments, [CashGame("holdem", ["Ann", "Bob"]).accounts], "table.ledger"),
        (payments, [{"Ann": 5, "Bob": -4}], "must sum to zero, not 1"),
        (Guarded, ["expert", print], "'expert' is not a bot"),
    ]:
        assert why in refusal(call, *arguments)
