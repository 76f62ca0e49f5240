import json
import os
import signal
import subprocess
import sys

import pytest

from tests.cli.conftest import run  # noqa: F401


@pytest.fixture
def arena(run):  # noqa: F811
    return lambda *arguments: run("arena", *arguments, "--seed", 1, "--workers", 1)


def test_json_has_an_entry_for_each_bot_in_order_and_nothing_that_a_bot_prints(arena, bots):
    status, out, err = arena(*bots("shover", "broken"), "--hands", 20, "--json")
    found = [(one["bot"], one["bb_per_100"], one["ci95"]) for one in json.loads(out)["results"]]
    assert (status, found) == (0, [("b.py:shover", 75, [75, 75]), ("b.py:broken", -75, [-75, -75])])
    assert err.count("pokernight: b.py:broken failed with KeyError") == 1


def test_the_table_counts_faults(arena, bots):
    assert arena(*bots("shover", "broken"), "--hands", 20, "--limit", "pot-limit").out == (
        "Texas Hold'em, pot-limit: 20 hands on duplicate deals, seed 1\n"
        "Bot          bb/100    95% interval  Faults\n"
        "b.py:shover   +75.0  +75.0 to +75.0       0\n"
        "b.py:broken   -75.0  -75.0 to -75.0      20\n"
    )


def test_tournaments_are_poker_night_unless_told(arena, bots):
    lines = arena(*bots("shover", "folder"), "--tournaments", 1).out.splitlines()
    assert lines[0] == "Poker Night, no-limit: one tournament, seed 1"
    assert lines[2].split() == ["b.py:shover", "1", "100.0%", "20.7%", "to", "100.0%"]


def test_prize_money_is_shown_beside_the_wins(arena, bots):
    call = *bots("shover", "folder"), "--tournaments", 3, "--prizes", "70%,30%"
    title, heading, first, _ = arena(*call).out.splitlines()
    assert "three tournaments paying 70/30" in title
    assert "Prize money" in heading
    assert first.split()[-4:] == ["70.0%", "39.8%", "to", "70.0%"]
    found = json.loads(arena(*call, "--json").out)
    assert found["prizes"] == [70, 30]
    assert [(one["wins"], one["prize_share"]) for one in found["results"]] == [
        (3, pytest.approx(0.7)),
        (0, pytest.approx(0.3)),
    ]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--hands", 5, "--tournaments", 5], "not both"),
        (["--tournaments", 0], "at least 1"),
        (["--prizes", "70,30"], "give --tournaments too"),
        (["--tournaments", 1, "--prizes", "50,30"], "add up to 100"),
        (["--tournaments", 1, "--prizes", "30,70"], "begin with first place"),
        (["--game", "anaconda", "--set", "jokers=9"], "jokers"),
        (["--decision-seconds", 0], "above 0"),
        (["gone.py:bot"], "gone.py: the file can't be read"),
    ],
)
def test_a_wrong_call_is_one_line(arena, arguments, said):
    status, out, err = arena("caller", "caller", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


@pytest.mark.skipif(sys.platform == "win32", reason="it needs process groups")
def test_ctrl_c_stops_the_workers_without_a_traceback(bots):
    command = [sys.executable, "-m", "pokernight", "arena", *bots("slow", "slow"), "--workers", "2"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert "thinking" in process.stderr.readline()
            os.killpg(process.pid, signal.SIGINT)
            said = process.communicate(timeout=20)[1]  # which waits for the workers' output too
        finally:
            process.kill()
    assert process.returncode == 130
    assert "Traceback" not in said
