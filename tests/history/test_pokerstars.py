"""Reading PokerStars and GGPoker."""

import textwrap
from datetime import UTC, datetime

import pytest

import pokernight as pn
from pokernight.engine import events as ev
from tests.history.hands import AWKWARD_NAMES, random_record, replayed, story
from tests.history.samples import (
    CASH,
    DRAW,
    GGPOKER,
    RUN_TWICE,
    STUD,
    TOURNAMENT,
    changed,
    error_in,
    money,
    record_in,
    results,
)
from tests.history.tellers import POKERSTARS_GAMES, stud_or_draw_text


def hand(stacks, play, total, game="Hold'em No Limit (5/10)"):
    """Ada, Bruno, Cleo and Dov, as many as there are stacks, with the button on the last."""
    seats = zip(("Ada", "Bruno", "Cleo", "Dov"), stacks, strict=False)
    lines = [
        f"PokerStars Hand #1:  {game} - 2024/05/03 20:15:07 ET",
        f"Table 'Vesta' 6-max Seat #{len(stacks)} is the button",
        *(f"Seat {at}: {name} ({stack} in chips)" for at, (name, stack) in enumerate(seats, 1)),
        *play.split("; "),
    ]
    return "\n".join(
        [*lines, "*** SUMMARY ***", f"Total pot {total}" + " | Rake 0" * ("|" not in str(total))]
    )


BLINDS = "Ada: posts small blind 5; Bruno: posts big blind 10"
BOARD = "*** FLOP *** [2c 7d 9h]; *** TURN *** [2c 7d 9h] [Js]; *** RIVER *** [2c 7d 9h Js] [3s]"


@pytest.mark.parametrize(
    ("text", "game", "hero", "won"),
    [
        (CASH, "holdem", 0, "-1000.50 199 798.50 0"),
        (TOURNAMENT, "holdem", 2, "-25 250 -225"),
        (RUN_TWICE, "omaha-hilo", 0, "-3 3"),
        (GGPOKER, "holdem", 1, "-4.50 3.30 -0.10"),
        (STUD, "stud", 0, "10.75 -10.25 -1"),
        (DRAW, "27-single-draw", 0, "160 -160"),
    ],
    ids=["cash", "tournament", "run twice", "GGPoker", "stud", "draw"],
)
def test_each_kind_of_hand_is_paid_as_it_says(text, game, hero, won):
    record = record_in(text)
    assert (record.game.name, record.hero, results(record)) == (game, hero, money(won))


def test_the_labels_are_kept():
    cash, event = record_in(CASH), record_in(TOURNAMENT)
    assert (cash.site, cash.number, cash.table) == ("PokerStars", "250000000001", "Vesta II")
    assert (cash.chairs, cash.table_size, cash.currency, cash.rake) == ((1, 2, 4, 6), 6, "USD", 300)
    assert (event.tournament, event.level, event.buy_in) == ("3700000001", 14, "$10+$1 USD")
    assert (event.stakes.blinds, event.stakes.ante, event.chip) == ((100, 200), 25, 1)


@pytest.mark.parametrize("game", POKERSTARS_GAMES)
def test_random_hands_of_stud_and_draw(game):
    for seed in range(10):
        record = random_record(game, seed, "fixed-limit")
        (result,) = replayed(stud_or_draw_text(record))
        assert result.error is None
        assert story(result.record)[2:] == story(record)[2:]


@pytest.mark.parametrize(
    "header",
    [
        "PokerStars Game #2: Tournament #37, $10+$1 Hold'em No Limit - Level XIV (100/200)",
        "PokerStars Home Game Hand #2: {No Limit (1/2) Club} Tournament #37, Freeroll  Hold'em No "
        "Limit - Match Round I, Level XIV (100/200)",
        "PokerStars Zoom Hand #2: Zoom Tournament #37, $5+$5+$1 USD 8-Game (Hold'em No Limit) - "
        "Level XIV (100/200)",
        "Poker Hand #TM2: Tournament #37, Omaha Night $5 Hold'em No Limit - Level14(100/200(25))",
    ],
)
def test_tournament_headers(header):
    record = record_in(f"{header} - 2024/01/13 9:05:00\n{TOURNAMENT.partition(chr(10))[2]}")
    assert (record.tournament, record.level, results(record)) == ("37", 14, [-25, 250, -225])


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("2024/07/03 20:15:07 ET", datetime(2024, 7, 4, 0, 15, 7, tzinfo=UTC)),
        ("2024/01/04 2:15:07 CET [2024/01/03 20:15:07 ET]", datetime(2024, 1, 4, 1, 15, 7, 0, UTC)),
        ("2006/03/20 - 20:15:07 (ET)", datetime(2006, 3, 21, 1, 15, 7, tzinfo=UTC)),
        ("2024/11/03 6:30:00 UTC [2024/11/03 1:30:00 ET]", datetime(2024, 11, 3, 6, 30, 0, 0, UTC)),
        ("2024/07/03 20:15:07", datetime(2024, 7, 3, 20, 15, 7)),
    ],
)
def test_times(stamp, time):
    assert record_in(changed(CASH, "2024/05/03 20:15:07 ET", stamp)).time == time


def test_bounties_chat_and_those_not_dealt_in_change_nothing():
    noisy = changed(
        TOURNAMENT,
        "(5000 in chips)", "(5000 in chips, $5 bounty) is sitting out",
        "Seat 8: Cleo (3", "Seat 7: Dov (90 in chips) out of hand (moved from another table into "
        "small blind)\nSeat 8: Cleo (3",
        "Ada: folds", 'Dov said, "Ada: calls 200"\nAda has timed out\nAda: folds\nEve: sits out',
        "*** SUMMARY", "Bruno wins the $5 bounty for eliminating Eve\n*** SUMMARY",
    )  # fmt: skip
    assert record_in(noisy) == record_in(TOURNAMENT)


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "Ad", "Ada: folds", "Seat 1", "b (9 in chips)"])
def test_any_name(name):
    record = record_in(changed(CASH, "Bruno", name))
    assert (record.names[1], record.payoffs) == (name, record_in(CASH).payoffs)


def _wrapped(text, width):
    return "\n".join(
        textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")
    )


SAVED = {
    "CRLF": lambda text: text.replace("\n", " \r\n"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "email": lambda text: f"Hi Bruno: calls like this!\n\n{text}\n-- \nAda collected 5 stamps\n",
    "quoted": lambda text: "On Friday, Ada wrote:\n" + textwrap.indent(text, "> "),
    "indented": lambda text: textwrap.indent(text, "\t"),
    "wrapped": lambda text: _wrapped(text, 72),
    "wrapped tightly": lambda text: _wrapped(text, 48),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": lambda text: text.replace("'", "\u2019").replace(" \u2019", " \u2018"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_text_as_people_have_it(saved):
    for text in (CASH, TOURNAMENT, RUN_TWICE, GGPOKER):
        assert [result.record for result in replayed(SAVED[saved](text))] == [record_in(text)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = changed(RUN_TWICE, "Ada", "Zoë")
    assert [result.record for result in replayed(text, encoding)] == [record_in(text)]


def test_amounts_as_each_country_writes_them():
    commas = changed(CASH, "$1000.50", "$1,000.50", "$1799", "$1,799", "$2101", "$2,101.00")
    assert record_in(commas) == record_in(CASH)
    euros = changed(CASH, "1000.50", "1.000,50", ".50", ",50", "$1799", "1 799 €", "$", "€")
    assert record_in(euros).events == record_in(CASH).events


def test_a_bad_hand_spoils_no_other():
    headless, cut = CASH.partition("\n")[2], CASH[: CASH.index("*** TURN")]
    outcomes = replayed(f"{CASH.strip()}{TOURNAMENT}{headless}{cut}{DRAW}{cut}")
    assert [(r.line, r.error and r.error.split("): ")[-1]) for r in outcomes] == [
        (1, None),
        (34, None),
        (58, "the hand's first line is missing, or isn't in English"),
        (90, "the hand is cut off at line 108, before its summary"),
        (109, None),
        (130, "the hand is cut off at line 148, before its summary"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "line", "why"),
    [
        ("calls $90", "calls $80", 14, "it is 90.00 to call, making 100.00"),
        ("Cleo: calls $90", "Cleo: checks", 14, "it is 90.00 to call"),
        ("$20 to $30", "$25 to $30", 12, "the bet stands at 10.00"),
        ("raises $20 to $30", "bets $30", 12, "there is already a bet of 10.00"),
        ("$20 to $30", "$10 to $20", 13, "the bet stands at 20.00"),
        ("bets $1100", "bets $1200", 17, "that takes 1,200.00, and Cleo has 1,100.00 left"),
        ("($199.50)", "($200)", 19, "199.50 of Cleo's bet is uncalled"),
        ("($199.50)", "($100)", 19, "199.50 of the bet is uncalled"),
        ("Rake $3", "Rake $2", 29, "2,098.00 is collected and 2.00 raked"),
        ("big blind $10", "big blind $20", 8, "the header has a big blind of 10.00"),
        ("won ($299)", "won ($298)", 32, "Bruno collected 299.00 above"),
        ("Board [2c", "Board [2d", 30, "the board that was dealt is 2c 7d 9h Js 3s"),
        ("[2c 7d 9h] [Js]", "[2c 7d 8h] [Js]", 20, "the board so far is 2c 7d 9h"),
        ("Kd Kc", "Kd Qs", 33, "Qs appears twice"),
        ("Dov: folds", "Eve: folds", 11, "nobody called 'Eve' has a seat"),
        ("Dov: folds", "Dov: buys insurance", 11, "not an action that pokernight knows"),
        ("Dov: folds", "Cash Drop to Pot : total $5", 29, "the bets come to 2,106.00"),
        ("Dov: folds", "Hand cancelled", 11, "the hand was cancelled"),
        ("Seat 6: Dov (", "Seat 6: Ada (", 6, "listed twice"),
        ("Hold'em", "Drawmaha", 1, "'Drawmaha' is not a game that pokernight reads"),
        ("05/03", "15/03", 1, "there is no such time"),
    ],
)
def test_what_doesnt_add_up_is_refused_by_its_line(old, new, line, why):
    error = error_in(changed(CASH, old, new))
    assert error.startswith(f"line {line} (")
    assert why in error


def test_the_engine_judges_the_turns_the_raises_and_the_winner():
    assert "it is Dov's turn" in error_in(changed(CASH, "Dov: folds\n", ""))
    short = f"{BLINDS}; Cleo: raises 5 to 15; Ada: folds; Bruno: folds; Cleo collected 25 from pot"
    assert "Cleo can't raise to 15: the least is 20" in error_in(hand([99] * 3, short, 25))
    assert "but the play gives" in error_in(changed(CASH, "Ad Ah", "4d 4h"))


def test_a_dropped_ante_is_noticed():
    assert "the bets come to 450" in error_in(changed(TOURNAMENT, "Ada: posts the ante 25\n", ""))


def test_a_returning_player_posts_a_dead_small_blind_and_a_live_big_one():
    play = (
        f"{BLINDS}; Cleo: posts small & big blinds 15; Dov: posts small blind 5; Cleo: checks; "
        "Dov: raises 20 to 30; Ada: folds; Bruno: folds; Cleo: folds; "
        "Uncalled bet (20) returned to Dov; Dov collected 45 from pot"
    )
    assert results(record_in(hand([99] * 4, play, 45))) == [-5, -10, -15, 30]


@pytest.mark.parametrize("call", ["calls 2", "calls 5; Uncalled bet (3) returned to Ada"])
def test_the_last_player_may_match_a_short_blind_or_pay_its_price(call):
    play = (
        f"Ada: posts small blind 5; Bruno: posts big blind 7 and is all-in; Cleo: folds; "
        f"Ada: {call}; {BOARD}; Bruno: shows [As Ah]; Ada: mucks hand; Bruno collected 14 from pot"
    )
    assert results(record_in(hand([99, 7, 99], play, 14))) == [-7, 7, 0]


def test_a_big_blind_whose_last_chip_went_on_the_ante():
    play = (
        "Ada: posts the ante 2; Bruno: posts the ante 1 and is all-in; Cleo: posts the ante 2; "
        "Ada: posts small blind 5; Cleo: calls 10; Ada: folds; Uncalled bet (5) returned to Cleo; "
        f"{BOARD}; Cleo: shows [Ks Kh]; Cleo collected 12 from side pot; Bruno: shows [As Ah]; "
        "Bruno collected 3 from main pot"
    )
    assert results(record_in(hand([99, 1, 99], play, 15))) == [-7, 2, 5]


@pytest.mark.parametrize("won", [25, 45])
def test_an_uncalled_bet_that_isnt_mentioned_is_returned_or_collected(won):
    play = (
        f"{BLINDS}; Cleo: raises 20 to 30; Ada: folds; Bruno: folds; Cleo collected {won} from pot"
    )
    assert results(record_in(hand([99] * 3, play, won))) == [-5, -10, 15]


def test_only_a_hand_that_needs_it_carries_a_raise_that_nobody_could_call():
    play = (
        f"{BLINDS}; Cleo: raises 40 to 50 and is all-in; Ada: raises 49 to 99 and is all-in; "
        f"Bruno: folds; Uncalled bet (49) returned to Ada; {BOARD}; Ada: shows [As Ah]; "
        "Ada collected 110 from pot"
    )
    record = record_in(hand([99, 30, 50], play, 110))
    assert (record.stakes.idle_raises, results(record)) == (True, [60, -10, -50])
    assert not record_in(hand([99, 60, 50], play, 110)).stakes.idle_raises


@pytest.mark.parametrize("goes", ["Bruno: folds", "Bruno leaves the table"])
def test_a_player_who_gives_up_out_of_turn(goes):
    play = f"{BLINDS}; {goes}; Cleo: raises 10 to 20; Ada: folds; Cleo collected 25 from pot"
    record = record_in(hand([99] * 3, play, 25))
    assert results(record) == [-5, -10, 15]
    assert [(step.seat, str(step.action)) for step in record.decisions()] == [
        (2, "raise 20"),
        (0, "fold"),
    ]


def test_a_dead_button():
    record = record_in(changed(TOURNAMENT, "Seat #3", "Seat #4"))
    assert record.names[record.button] == "Ada"


def test_a_player_who_cashes_out_has_the_price_and_not_the_pot():
    sold = changed(
        CASH,
        "Bruno collected $299 from main pot",
        "Bruno cashed out the hand for $210.25 | Cash Out Fee $2.12",
        "($299) with a pair of Aces",
        "($299) with a pair of Aces (pot not awarded as player cashed out)",
    )
    assert results(record_in(sold)) == money("-1000.50 110.25 798.50 0")


def test_a_double_bet_needs_an_open_pair_and_is_exactly_double():
    assert "can't bet 4.00: at fixed limit it must be 2.00" in error_in(changed(STUD, "9d", "Qd"))
    odd = changed(STUD, "Bruno: bets $4\nAda: calls $4", "Bruno: bets $3\nAda: calls $3")
    assert "it must be 2.00 or 4.00" in error_in(changed(odd, "$21", "$19"))


@pytest.mark.parametrize(
    ("first", "second", "by_suit"), [("Ada", "Bruno", False), ("Bruno", "Ada", True)]
)
def test_equal_up_cards_may_open_by_seat_or_by_suit(first, second, by_suit):
    play = (
        "*** 3rd STREET ***; Dealt to Ada [Kc]; Dealt to Bruno [Ks]; Ada: brings in for 2; "
        "Bruno: calls 2; *** 4th STREET ***; Dealt to Ada [Kc] [4c]; Dealt to Bruno [Ks] [4s]; "
        f"{first}: bets 5; {second}: folds; {first} collected 4 from pot"
    )
    assert (
        record_in(hand([99, 99], play, 4, "7 Card Stud Limit (5/10)")).stakes.suits_open == by_suit
    )


def test_short_deck_and_five_card_omaha():
    play = (
        "Bruno: posts button blind 5; Ada: posts the ante 5; Bruno: posts the ante 5; Ada: folds; "
        "Bruno collected 10 from pot"
    )
    record = record_in(hand([99, 99], play, 10, "6+ Hold'em No Limit (Button Blind 5 - Ante 5)"))
    assert (record.game.name, results(record)) == ("short-deck", [-5, 5])
    five = changed(RUN_TWICE, "Omaha", "5 Card Omaha", "Td Tc", "Td Tc 2h", "4c 4d", "4c 4d 4h")
    assert results(record_in(five)) == [-3, 3]


def test_mucked_cards_come_from_the_summary():
    dealt = [e.cards for e in record_in(STUD).events if isinstance(e, ev.Dealt) and e.seat == 1]
    assert sum(dealt, ()) == pn.parse_cards("Qs 7h 9c 9d 3c Kd 2s")


@pytest.mark.parametrize(("ada", "bruno", "fair"), [("1", "0.95", 1), ("1.30", "0.65", 0)])
def test_a_pot_may_be_split_in_nickels_but_not_unfairly(ada, bruno, fair):
    play = (
        "Bruno: posts small blind 0.50; Ada: posts big blind 1; Bruno: calls 0.50; "
        f"{BOARD}; Ada: shows [As Kh]; Bruno: shows [Ad Kc]; Ada collected {ada} from pot; "
        f"Bruno collected {bruno} from pot"
    )
    (result,) = replayed(hand([1, 1], play, "2 | Rake 0.05", "Hold'em No Limit (0.50/1)"))
    assert result.payoffs == (tuple(money("0 -0.05")) if fair else None)


def test_a_second_board_that_stops_at_the_flop_is_refused():
    split = "*** FIRST FLOP *** [2c 7d 9h]\n*** SECOND FLOP *** [4c 5d 6h]"
    assert "one board has five cards, and another three" in error_in(
        changed(CASH, "*** FLOP *** [2c 7d 9h]", split)
    )


def test_a_discard_that_is_shown_later_came_back_in_the_draw():
    text = changed(
        DRAW,
        "Dealt to Ada [2c 3d 5h 7s Kd]\n",
        "",
        "Dealt to Ada [2c 3d 5h 7s] [8c]\n",
        "",
        "Ada: shows [2c 3d 5h 7s 8c] (Lo: 8,7,5,3,2)",
        "Ada: shows [Kd 2c 3d 5h 7s]",
        "Ada collected",
        "Bruno collected",
    )
    first, drawn = (e.cards for e in record_in(text).events if type(e) is ev.Dealt and not e.seat)
    assert (sorted(first), drawn) == (sorted(pn.parse_cards("Kd 2c 3d 5h 7s")), (pn.Card("Kd"),))
