"""Files that are joined, cut, emailed or wrongly paid, in each format that we write."""

import pytest

from pokernight.history import Record, as_text
from pokernight.history.writer import Writer
from tests.helpers import call_down, holdem, play, refusal
from tests.history.hands import random_record, replayed, through
from tests.history.test_phh import BOARD, DEAL, phh

each_format = pytest.mark.parametrize("format_", ["json", "phh", "pokerstars"])
SHOWDOWN = f"{DEAL}; p3 cbr 100; p1 cc; p2 f; {BOARD}"


def all_in(*hands, **labels):
    hand = holdem([250, 250], hands=hands, board="2c7d9h3sJc", blinds=(5, 10))
    return Record.of(call_down(play(hand, "raise 250")), **labels)


def errors(text):
    return [result.error for result in replayed(text)]


@each_format
def test_a_greeting_and_a_signature_are_passed_over(format_):
    text = as_text(all_in("KsKh", "AsAh"), format_)
    assert errors(f"Hi Bob,\nlook at this one.\n\n{text}\n\nThanks,\nAnn\n") == [None]


@each_format
def test_a_hand_that_is_cut_off_does_not_take_the_one_joined_to_it(format_):
    text = Writer(format_).text(all_in("KsKh", "AsAh"))
    assert [error is None for error in errors(text[: len(text) // 2] + text)] == [False, True]


def test_a_file_that_ends_inside_a_heading_says_so():
    text = as_text(all_in("KsKh", "AsAh"), "pokerstars")
    assert "cut off" in errors(f"{text}PokerStars Hand #12")[1]


@pytest.mark.parametrize("first", ["json", "pokerstars"])
def test_hands_in_a_second_format_are_not_lost_unseen(first):
    record = all_in("KsKh", "AsAh")
    good, bad = errors(as_text(record, first) + as_text(record, "phh"))
    assert (good, "PHH begins at line" in bad) == (None, True)


@pytest.mark.parametrize("showing", ["; p1 sm ????", "; p1 sm Ks??", ""])
def test_a_beaten_hand_that_stayed_down_is_hidden_from_the_others(showing):
    (result,) = replayed(phh(f"{SHOWDOWN}; p3 sm -{showing}"))
    seen = as_text(result.record.seen_by(2))
    assert ('"Kh"' in seen, '"Ks"' in seen, errors(seen)) == (False, "Ks" in showing, [None])


@pytest.mark.parametrize("paid", [0, 90])
def test_an_unpaid_winner_is_not_taken_for_rake(paid):
    text = phh(SHOWDOWN, winnings=[0, 0, paid], finishing_stacks=[0, 98, paid])
    assert f"has p3 collect {paid}, but the play gives 202" in errors(text)[0]


def test_a_split_pot_must_be_even_to_the_chip():
    text = phh(
        f"{SHOWDOWN.replace('KsKh', 'AcAd')}", winnings=[103, 0, 99], finishing_stacks=[103, 98, 99]
    )
    assert "has p1 collect 103, but the play gives 101" in errors(text)[0]


def test_a_better_hand_that_only_the_summary_shows_still_counts():
    text = as_text(all_in("KsKh", "AsAh").seen_by(None), "pokerstars")
    lines = [line for line in text.splitlines() if "shows [K" not in line and "[K" in line]
    assert " and lost" in lines[-1]
    kept = (line for line in text.splitlines() if "shows [K" not in line)
    assert "but the play gives" in errors("\n".join(kept).replace("Ks Kh", "Js Jh"))[0]


def test_checks_without_end_are_refused():
    actions = f"{DEAL}; p3 cc; p1 f; p2 cc{'; p2 cc' * 50}; {BOARD}"
    assert "already over" in errors(phh(actions, starting_stacks=[100, 100, 2]))[0]


def test_a_hand_keeps_its_number_through_another_format():
    for record in (random_record("holdem", seed, deep=True) for seed in range(5)):
        ours, again = (as_text(r, "pokerstars") for r in (record, through("phh", record)))
        assert ours.partition(":")[0] == again.partition(":")[0]


def test_cards_shown_by_choice_must_be_the_players_own():
    hand = play(holdem([9, 9], hands=["KsKh", "AsAh"], blinds=(1, 2)), "fold")
    hand.show(0)
    head, _, tail = as_text(Record.of(hand)).rpartition('"Ks"')
    assert "but holds Ks Kh" in errors(f'{head}"2c"{tail}')[0]


@pytest.mark.parametrize("labels", [{"time": "today"}, {"level": 0}, {"chairs": (1,)}])
def test_a_label_that_could_not_be_read_back_is_refused(labels):
    assert refusal(all_in, "KsKh", "AsAh", **labels)
