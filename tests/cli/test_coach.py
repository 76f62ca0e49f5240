import re

HEADS_UP = ("play", "holdem", "--players", 2, "--bot", "caller", "--seed", 1, "--no-talk")


def test_the_coach_is_off_until_asked_for_and_changes_no_card_or_bet(run):
    plain = run(*HEADS_UP, "--hands", 2, typed="c\n" * 8).out
    coached = run(*HEADS_UP, "--hands", 2, "--coach", typed="c\n" * 8).out
    assert "Coach:" not in plain
    assert coached.count("Coach:") == 8
    assert re.search(r"Need: 25%, to call \$100\.", coached)
    assert re.search(r"Chance: \d+%\. How often you win if nobody folds", coached)
    assert plain.partition("After two hands")[2] == coached.partition("After two hands")[2] != ""


def test_typing_coach_turns_it_on_and_off(run):
    out = run(*HEADS_UP, typed="coach\nc\ncoach\nc\n").out
    on, _, off = out.partition("The coach is on.")[2].partition("The coach is off.")
    assert (on.count("Coach:"), off.count("Coach:")) == (2, 0)


def test_why_is_answered_in_the_next_hand(run):
    out = run(*HEADS_UP, typed="why\nfold\nwhy?\n").out
    assert "There is no lost hand to explain." in out
    assert "Why did I lose? (hand 1)" in out.partition("Hand 2")[2]


def test_a_lost_showdown_is_set_out_even_after_a_fold(run):
    table = ("play", "holdem", "--players", 3, "--bot", "caller", "--bot", "caller", "--seed", 2)
    out = run(*table, typed="c\n" * 4 + "fold\nwhy\n").out.partition("Hand 3")[2]
    lines = out.partition("Why did I lose? (hand 1)")[2].splitlines()
    theirs, arrows, yours = lines[3:6]
    assert theirs.endswith("A full house, nines full of sevens")
    assert theirs[arrows.index("^^") :].startswith("9♦")
    assert yours.endswith("Two pair, nines and sevens")
    assert "Why did I lose? (hand 2)" in lines


def test_a_watcher_has_no_use_for_the_coach(run):
    status, _, err = run("play", "--watch", "--coach")
    assert status == 2
    assert "leave out --watch or --coach" in err


def test_options_follow_the_suggestion_and_are_explained_once(run):
    out = run(*HEADS_UP, "--hands", 1, "--coach", typed="c\n" * 4).out
    assert out.index("Coach:") < out.index("Your options:") < out.index("    Check: ")
    assert (out.count("Your options:"), out.count("Amounts are averages")) == (4, 1)


def test_a_range_is_shown_once_for_each_asking_even_with_the_coach_off(run):
    before, _, after = run(*HEADS_UP, typed="c\nrange\nc\n?\n").out.partition("> range")
    assert (before.count("Has now:"), after.count("Has now:")) == (0, 1)
    assert "range, at your turn," in after


def test_prizes_are_announced_played_for_and_paid(run):
    table = ("play", "holdem", "--players", 3, *["--bot", "caller"] * 2, "--prizes", "70,30")
    out = run(*table, "--coach", "--seed", 2, typed="a\n" * 50).out
    assert "split 70% for first and 30% for second." in out
    assert "prize money counted as chips" in " ".join(out.split())
    assert out.endswith("Prize money: Caller 2 70%, You 15%, Caller 15%.\n")  # two went out as one
    assert "if it ended now" in run(*table, "--watch", "--hands", 1, "--seed", 2).out
    assert "add up to 100" in run("play", "--prizes", "50,30").err
    assert "no prizes" in run(*table, "--cash").err
