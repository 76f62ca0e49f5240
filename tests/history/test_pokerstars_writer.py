"""Writing PokerStars text."""

import re
import warnings
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo, available_timezones

import pytest
from msgspec.structs import replace

import pokernight as pn
from pokernight.engine import events as ev
from pokernight.history import Record, as_text
from pokernight.history.formats.pokerstars import heading
from pokernight.history.formats.pokerstars.heading import time_in
from tests.helpers import call_down, holdem, play, refusal
from tests.history.hands import random_record, story, through
from tests.history.samples import CASH, GGPOKER, RUN_TWICE, STUD, TOURNAMENT, changed, record_in

WRITTEN = [
    ("holdem", "no-limit"),
    ("holdem", "fixed-limit"),
    ("omaha", "pot-limit"),
    ("omaha-hilo", "pot-limit"),
]


def written(record):
    return as_text(record, "pokerstars")


def number_of(record):
    return int(re.search(r"#(\d+)", written(record))[1])


@pytest.mark.parametrize("text", [CASH, TOURNAMENT, RUN_TWICE], ids=["cash", "event", "twice"])
def test_a_hand_of_their_own_comes_back_line_for_line(text):
    assert written(record_in(text)) == text + "\n\n\n"


@pytest.mark.parametrize(("game", "limit"), WRITTEN)
def test_write_then_read_gives_the_same_hand(game, limit):
    for seed in range(20):
        whole = random_record(game, seed, limit, tournament="Friday" * (seed % 2))
        for record in (whole, whole.seen_by(0)):
            again = through("pokerstars", record)
            assert (story(again), again.hero) == (story(record), record.hero)


@pytest.mark.parametrize(("game", "limit"), WRITTEN)
def test_the_text_adds_up_by_itself(game, limit):
    for seed in range(20, 35):
        body, summary = written(random_record(game, seed, limit, 4)).split("*** SUMMARY ***")
        pot = 0
        for street in re.split(r"\*\*\* (?:FLOP|TURN|RIVER)", body):
            bets = {}
            verbs = r"posts [a-z ]+|calls|bets|raises \d+ to"
            for name, verb, chips in re.findall(rf"(?m)^(?!Seat )(.+): ({verbs}) (\d+)", street):
                pot += int(chips) if "ante" in verb else 0
                before = 0 if "raises" in verb else bets.get(name, 0)
                bets[name] = before + int(chips) * ("ante" not in verb)
            pot += sum(bets.values())
        pot -= sum(map(int, re.findall(r"Uncalled bet \((\d+)", body)))
        parts = re.findall(r"(?:Main|Side) pot(?:-\d)? (\d+)\.", summary) or [pot]
        assert int(re.search(r"Total pot (\d+)", summary)[1]) == pot == sum(map(int, parts))
        assert sum(map(int, re.findall(r" collected (\d+) from", body))) == pot
        assert sum(map(int, re.findall(r" (?:won|collected) \((\d+)\)", summary))) == pot


def test_pokerkit_reads_our_holdem():
    pokerkit = pytest.importorskip("pokerkit")
    records = (random_record("holdem", seed, "no-limit", 2 + seed % 4) for seed in range(60))
    # It knows no antes, straddles or odd names here, and pays odd chips by another rule.
    plain = (r for r in records if len(r.posts) == 2 and min(r.stacks) > 4)
    records = [replace(r, names=("Ada", "Bo", "Cy", "Di", "Ed")[: len(r.names)]) for r in plain]
    with warnings.catch_warnings(action="ignore"):
        text = "".join(map(written, records))
        hands = list(pokerkit.HandHistory.from_pokerstars(text, error_status=True))
        assert len(hands) == len(records) > 15
        for record, hand in zip(records, hands, strict=True):
            stacks = dict(zip(hand.players, list(hand)[-1].stacks, strict=True))
            ours = zip(record.names, record.finishing_stacks, strict=True)
            splits = sum(len(e.winners) > 1 for e in record.events if isinstance(e, ev.Awarded))
            assert all(abs(stacks[name] - stack) <= splits for name, stack in ours)


def test_a_hands_number_is_the_same_for_everyone_and_shared_with_no_other_hand():
    record = random_record("holdem", 1, "no-limit", table="k3x9")
    assert (
        number_of(record) == number_of(record.seen_by(1)) == 683143836322000002
    )  # trackers have stored such numbers
    assert number_of(replace(record, number="3")) == number_of(record) + 1
    others = [replace(record, table="k3x8"), replace(record, table=""), replace(record, number="")]
    others += [replace(random_record("holdem", 2, "no-limit"), number="2")]
    numbers = {number_of(one) for one in (record, *others)}
    assert len(numbers) == 5
    assert all(10**17 <= number < 2**63 for number in numbers)
    assert number_of(others[1].seen_by(None)) == number_of(others[1])


def test_a_hero_is_the_only_one_dealt_to_and_chips_are_play_money():
    hand = play(holdem([50, 50, 50], hands=["As Ks", "2c 7d", "9h 9d"]), "fold", "fold")
    text = written(Record.of(hand).seen_by(1))
    assert re.findall(r"Dealt to .*", text) == ["Dealt to seat 1 [2c 7d]"]
    assert "As" not in text
    assert "6-max (Play Money) Seat #3 is the button" in text
    assert written(Record.of(hand)).count("Dealt to") == 3


@pytest.mark.parametrize(
    ("cards", "board", "words"),
    [
        ("As 8d", "2c 3d 9h Js Kc", "high card Ace"),
        ("2s 2d", "6c 6d 9h Js Kc", "two pair, Sixes and Deuces"),
        ("As 2d", "3c 4d 5h Js Kc", "a straight, Ace to Five"),
        ("Ts 2s", "3s 4s 9s Jd Kc", "a flush, Ten high"),
        ("9s 9d", "9c 9h 5h Js Kc", "four of a kind, Nines"),
        ("9s 8s", "7s 6s 5s Jd Kc", "a straight flush, Five to Nine"),
        ("As Ks", "Qs Js Ts 2d 3c", "a Royal Flush"),
    ],
)
def test_hands_are_named_in_their_words(cards, board, words):
    hand = call_down(holdem([50, 50], hands=[cards, "7h 4h"], board=board))
    assert f"shows [{cards}] ({words})" in written(Record.of(hand))


def test_no_name_can_pass_for_a_line_of_the_hand():
    names = (
        "a\nb: folds",
        "*** SUMMARY ***",
        "Ann",
        "Ann",
        " ",
        "PokerStars Hand #1: x",
        "Dealt to",
    )
    record = replace(random_record("holdem", 3, "no-limit", 7), names=names, table="x'\nSeat #2")
    again = through("pokerstars", record)
    assert again.payoffs == record.payoffs
    assert again.names == (
        "a_b:_folds", "____SUMMARY____", "Ann", "Ann_4", "Player5", "PokerStars_Hand_#1:_x",
        "Dealt_to",
    )  # fmt: skip


def test_whole_dollars_are_still_split_in_whole_dollars():
    hand = holdem(
        [50] * 3, hands=["7c 2d", "As Kd", "Ad Ks"], board="3c 8d 9h Js 4s", ante=1, blinds=(2, 4)
    )
    record = replace(Record.of(call_down(play(hand, "call", "fold"))), currency="USD")
    assert story(through("pokerstars", record)) == story(record)


def test_poker_night_is_holdem_until_its_own_rules_matter():
    def night(*actions, hands=("As Ad", "Kd Kc")):
        hand = holdem([99, 99], game="poker-night", hands=hands, board="2c 7d 9h Js 3s")
        return Record.of(call_down(play(hand, *actions)))

    assert "Hold'em No Limit (1/2)" in written(night("raise 10", "raise 18"))
    assert "the least is 18" in refusal(written, night("raise 10", "raise 12"))
    tied = holdem([99, 99], game="poker-night", hands=["5c 2d", "4c 2h"], board="As Ks Qd Jh Th")
    assert "this hand of Poker Night" in refusal(written, Record.of(call_down(tied)))


@pytest.mark.parametrize(
    ("record", "what"),
    [
        (lambda: record_in(STUD), "Seven-Card Stud: only hold'em and Omaha are written"),
        (lambda: random_record(pn.game("holdem", jokers=1), 1), "Hold'em with wild cards"),
        (lambda: record_in(GGPOKER), "money that is won outside the pot"),
        (lambda: replace(record_in(CASH), chip=Decimal("0.001")), "less than a cent"),
        (lambda: replace(record_in(CASH), stacks=(None,) * 4), "a stack that isn't known"),
    ],
)
def test_what_it_cant_hold_is_said(record, what):
    assert re.match(f"PokerStars text can't hold .*{what}", refusal(written, record()))


def test_a_hand_in_which_nobody_has_chips_for_a_blind():
    record = Record.of(call_down(holdem([1, 50, 50], blinds=(4,), ante=2)))
    assert "blind" not in written(record).partition("*** HOLE")[0]
    assert story(through("pokerstars", record)) == story(record)


def test_dead_blinds_and_straddles_are_written():
    text = changed(GGPOKER, "Hero: Pays Cashout Risk ($0.8)\n", "")
    assert "1a2b: posts straddle $0.20\n" in written(record_in(text))
    posts = [(0, "small blind", 1), (1, "big blind", 2), (2, "dead money", 1), (2, "post", 2)]
    hand = pn.Hand("holdem", [50] * 3, posts=[pn.Post(*post) for post in posts])
    assert "seat 2: posts small & big blinds 3\n" in written(Record.of(call_down(hand)))


@pytest.mark.skipif("America/New_York" not in available_timezones(), reason="no table of zones")
def test_eastern_time_agrees_with_the_table_of_zones():
    changes = [(2005, 4, 3), (2005, 10, 30), (2024, 3, 10), (2024, 11, 3), (2026, 3, 8)]
    for day in changes:
        for minutes in range(0, 12 * 60, 30):
            time = datetime(*day, tzinfo=UTC) + timedelta(minutes=minutes)
            eastern = time.astimezone(ZoneInfo("America/New_York"))
            assert heading.time_text(time).endswith(
                f"{eastern:%Y/%m/%d} {eastern.hour}:{eastern:%M:%S} ET]"
            )
            assert time_in(heading.time_text(time)) == time
            assert time_in(heading.time_text(eastern)).astimezone(UTC) == time
