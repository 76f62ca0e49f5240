import json
import signal
import subprocess
import sys

import pytest


def test_bars_outs_and_how_it_was_found(run):
    lines = run("odds", "AhKh", "QsQd", "--board", "2h7h9c").out.splitlines()
    assert lines[2].startswith("A♥ K♥  54.14%  54.14%  0.00%  ████████████████")
    assert "Exact, over 990 deals." in lines
    assert lines[-3:-1] == ["A♥ K♥ has 15 outs", "  Flush: Q♥ J♥ 10♥ 9♥ 8♥ 6♥ 5♥ 4♥ 3♥"]


def test_one_card_is_a_whole_hand_in_a_game_that_deals_one(run):
    assert "75.00%" in run("odds", "Ks", "Jh", "--game", "leduc").out


def test_a_range_is_drawn_as_a_grid(run):
    lines = run("odds", "KK+,AKo,AsQs", "2c2d").out.splitlines()
    at = lines.index("KK+,AKo,AsQs: 25 combinations, 1.9% of hands")
    grid = [line.split() for line in lines[at + 1 : at + 14]]
    assert [row[:3] for row in grid[:3]] == [["AA", ".", "AQs*"], ["AKo", "KK", "."], ["."] * 3]
    assert {len(row) for row in grid} == {13}


def test_an_omaha_range_has_no_grid(run):
    out = run("odds", "AAKKds@50", "QsQhJdJc", "--board", "2c3d7h8s4c", "--game", "omaha").out
    assert out.splitlines()[2].split()[:2] == ["AAKKds@50", "100.00%"]
    assert "Exact, over 3 deals" in out


def test_a_lone_hand_meets_a_random_one_and_gets_its_categories(run):
    out = run("odds", "As Ks", "--board", "Qs Js 2d 3c").out
    assert "its rival is a random one" in out
    assert ["Royal", "flush", "2.17%", "-"] in [line.split() for line in out.splitlines()]


def test_a_split_pot_has_a_column_for_each_half(run):
    out = run("odds", "As2sKdQd", "JhTh9c8c", "--board", "3s4c9d", "--game", "omaha-hilo").out
    assert out.splitlines()[1].split() == ["Equity", "Scoop", "Split", "High", "Low"]
    assert "has 15 outs for low\n  Five low: 5♠" in out


def test_a_hand_with_an_unknown_card_has_no_outs_against_it(run):
    assert "out" not in run("odds", "KsQs", "2c ", "--board", "2s7s9h").out


def test_a_discard_is_set_apart(run):
    assert "2♣ A♠ (not K♠)" in run("odds", "2cAsKs", "9h9d", "--game", "pineapple").out


def test_json(run):
    found = json.loads(run("odds", "AsKs", "QhQd", "--json").out)
    assert (found["wins"], found["ties"]) == ([787_966, 917_606], [6732, 6732])
    assert (found["exact"], found["error"], found["hands"]) == (True, 0, ["As Ks", "Qh Qd"])


def test_options_reach_the_calculation(run):
    arguments = (
        "As?? KsKh --game telesina --players 6 --set wild=7 --dead Ad --trials 1,000 --seed 3"
    )
    first, second = (run("odds", *arguments.split()).out for _ in range(2))
    assert first == second
    assert "Sampled from 1,000 deals" in first
    assert "the deck is five to ace" in first


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("odds AsKs AsQd", "As appears twice"),
        ("odds AA AA AA", "can't all be dealt"),
        ("odds AsKs QQ --exact --trials 5", "one or the other"),
        ("odds AhKh --board Qh 7h 2c", "'7h' is one card"),
        ("odds AsKs QQ+, AKs", "part of a range"),
        ("odds AsKs 7h7d --game telesina", "--players says how many"),
        ("icm 5000 3000 --prizes 50 30", "the prizes are one argument"),
        ("icm 5000 3000 --prizes 1,500", "a comma may mark thousands"),
        ("icm 5000 3000 --prizes 30,70", "a lower place is paid more"),
        ("icm 50 3000 --prizes=50,30 20", "the prizes are one argument"),
        ("icm --prizes 50, 30, 20 5000 3000", "the prizes are one argument"),
        ("icm 1,500,2,500 --prizes 70,30", "put spaces between the stacks"),
        ("icm 10,000,5,000 --prizes 70,30", "put spaces between the stacks"),
        ("icm 500 300 --prizes 70%,30", "every prize as a percentage"),
        ("icm 500 300 --prizes 70%,50%", "add up to 120%"),
        ("odds AsAdJK random --game omaha", "Omaha has no jokers"),
        ("odds AA KK --board 2cjk", "has no jokers"),
        ("rank JK --board 2c7d9hJc3s", "has no jokers"),
        ("icm 5.000 800 --prizes 50,30", "not '5.000'"),
        ("icm 100 x --prizes 50", "not 'x'"),
        ("icm 100 200 --prizes 1,000,500", "put spaces between"),
    ],
)
def test_a_wrong_call(run, arguments, said):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_a_long_run_shows_progress_and_stops_on_ctrl_c():
    arguments = ["odds", "AsKs", "random", "--trials", str(10**12)]
    with subprocess.Popen(
        [sys.executable, "-m", "pokernight", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert any("0% done" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


@pytest.mark.parametrize("prizes", ["1500,500", "1,500 500", "$1,500, $500.00"])
def test_what_stacks_are_worth(run, prizes):
    found = json.loads(run("icm", "7,500", "2500", "--prizes", prizes, "--json").out)
    assert found["equity"] == [1250, 750]


@pytest.mark.parametrize("stacks", ["500,300,200", "500, 300, 200", "500/300/200"])
@pytest.mark.parametrize("prizes", ["50%,30%,20%", "50 % 30 % 20 %", "50/30/20"])
def test_stacks_and_prizes_as_people_list_them(run, stacks, prizes):
    found = json.loads(run("icm", *stacks.split(), "--prizes", prizes, "--json").out)
    # The leader is second 0.3 * 5/7 + 0.2 * 5/8 of the time.
    assert found["equity"] == pytest.approx([38.39, 32.75, 28.86], abs=0.005)


def test_percentages_are_answered_in_percentages(run):
    assert "75.00%" in run("icm", "300", "100", "--prizes", "100%").out


def test_a_stack_may_equal_the_only_prize(run):
    assert run("icm", "100", "50", "30", "--prizes", "50").status == 0


@pytest.mark.parametrize("typed", ["JK", "jk"])
def test_jk_is_king_jack_where_there_are_no_jokers(run, typed):
    def equity(hand, *flags):
        out = run("odds", hand, "AsAh", "--board", "Qc7d9hTc3s", "--json", *flags).out
        return json.loads(out)["equity"]

    assert equity(typed) == [1, 0]  # any king-jack has the straight
    assert 0 < equity(typed, "--set", "jokers=1")[0] == equity("Jk")[0] < 1


def test_the_passes_to_come_can_be_given(run):
    asked = ("odds", "9s9h8d3cKd4h2s", "random", "--game", "anaconda", "--trials", 16)
    assert "have made all their passes" in run(*asked).out
    assert "Three passes are still to come" in run(*asked, "--to-come", 3).out
