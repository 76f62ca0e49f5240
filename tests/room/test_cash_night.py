"""Buy-ins, approval, seats, the host's changes, ticked payments and saved settings."""

import html
import re
from functools import partial

import pytest
from msgspec.structs import replace

import pokernight as pn
from pokernight.room.session import table_changes
from pokernight.room.web.table_form.reading import config_from
from pokernight.room.web.table_form.values import usual_values, values_of
from pokernight.table import CashOptions
from tests.helpers import refusal
from tests.room.evening import Evening
from tests.room.past import StoredEvening, browser_of, words_of
from tests.room.running import RunningRoom, Visitor, gather, whose_turn

CASH = {"kind": "cash", "currency": "EUR", "small_blind": "0.25", "big_blind": "0.50"}
CASH |= {"stack": "50", "least_buy_in": "20", "most_buy_in": "100"}


def test_each_player_chooses_a_buy_in_within_the_limits():
    night = Evening("Ann", "Bob", **CASH)
    for chips in (1_999, 10_001):
        why = refusal(lambda: night.do("Cy", "join", name="Cy", seat=True, chips=chips))  # noqa: B023
        assert why == "the buy-in must be from €20 to €100"
    night.do("Cy", "join", name="Cy", seat=True, chips=2_000)
    night.do("Ann", "changebuyin", chips=3_050)
    night.do("Bob", "rebuy", chips=99_999)
    assert night.stacks == {"Ann": 3_050, "Bob": 10_000, "Cy": 2_000}
    assert set(night.session.ledger.values()) == {0}
    night.deal()
    assert "first hand" in refusal(lambda: night.do("Ann", "changebuyin", chips=2_000))


def test_a_small_top_up_lapses_if_its_player_then_goes_broke():
    night = Evening("Ann", "Bob", **CASH)
    night.deal(Ann="As Ah", Bob="Kd Qd")
    night.do("Bob", "rebuy", chips=500)
    night.all_in("Ann", "Bob")
    night.deal()
    assert (night.stacks["Bob"], night.person("Bob").wants_chips) == (0, 0)
    assert "Bob's request for €5 more in chips lapses: the least buy-in is €20." in night.news
    assert refusal(lambda: night.do("Bob", "rebuy", chips=500)) == "the least buy-in is €20"


def test_the_host_approves_the_amount_that_was_shown_and_no_other():
    night = Evening("Ann", "Bob", approval="yes", **CASH)
    night.do("Ann", "rebuy", chips=100)
    night.do("Bob", "rebuy", chips=100)
    night.do("Bob", "rebuy", chips=700)
    assert night.stacks == {"Ann": 5_100, "Bob": 5_000}
    assert "no longer" in refusal(
        lambda: night.do("Ann", "approve", person=1, chips=100, allow=True)
    )
    night.do("Ann", "approve", person=1, chips=700, allow=True)
    night.do("Bob", "rebuy", chips=700)
    night.do("Ann", "approve", person=1, chips=700, allow=False)
    assert (night.stacks["Bob"], night.person("Bob").wants_chips) == (5_700, 0)


def test_leaving_and_sitting_down_again_is_no_way_round_approval():
    night = Evening("Ann", "Bob", approval="yes", **CASH)
    night.deal()
    night.do("Bob", "leave")
    night.fold_round()
    night.deal()
    night.do("Bob", "sit", chips=9_000)
    assert "Bob" not in night.stacks
    night.do("Ann", "approve", person=1, chips=9_000, allow=True)
    assert night.stacks["Bob"] == 9_000


def test_a_change_of_seat_waits_for_the_hand_and_one_seat_goes_to_one_player():
    night = Evening("Ann", "Bob", "Cy", **CASH)
    night.deal()
    assert "not free" in refusal(lambda: night.do("Ann", "moveseat", seat=1))
    night.do("Ann", "moveseat", seat=5)
    night.do("Bob", "moveseat", seat=5)
    night.fold_round()
    assert sorted(night.table.players) == [0, 1, 2]
    night.deal()
    assert night.session.tables[1].state.hand.names == ("Bob", "Cy", "Ann")
    assert "Bob's request to change seats lapses: that seat is not free." in night.news


def test_a_draw_for_seats_moves_people_with_their_chips():
    night, orders = Evening("Ann", "Bob", "Cy", **CASH), set()
    night.do("Bob", "rebuy", chips=1)
    for _ in range(20):
        night.do("Ann", "drawseats", draw=True)
        orders.add(tuple(night.table.players[seat].name for seat in range(3)))
    assert (len(orders) > 1, night.stacks) == (True, {"Ann": 5_000, "Bob": 5_001, "Cy": 5_000})


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("holdem", CASH | {"straddles": "2", "seven_deuce": "1.50", "approval": "yes"}),
        ("telesina", {"currency": "GBP", "buy_in": "7.50", "jokers": "1", "level_unit": "minutes"}),
        ("horse", CASH | {"allow": "razz holdem", "order": "dealer", "bomb_boards": "2"}),
    ],
)
def test_the_form_for_a_tables_settings_gives_those_settings(name, typed):
    game = pn.mix(name) if name == "horse" else pn.game(name)
    config = config_from(game, usual_values(game, alone=False) | typed, {})
    assert config_from(config.plays, values_of(config), {}) == config


def change(site, night, phone="Ann", **form):
    return site.request(phone, "POST", f"{night.path}/settings", data=form)


def test_the_hosts_change_is_stored_and_made_when_the_hand_is_over(site):
    night = StoredEvening(site.room.store, "Ann", "Bob", "Cy", **CASH)
    night.deal()
    assert change(site, night, "Bob", big_blind="1").status_code == 403
    assert "too many for 2 seats" in words_of(change(site, night, seats="2"))
    assert "finer than €0.01" in words_of(change(site, night, ante="0.005"))
    form = values_of(night.session.config) | {"game": "omaha", "limit": "pot-limit", "seats": "4"}
    form |= {"small_blind": "0.50", "big_blind": "1", "run_twice": "yes"}
    assert change(site, night, **form).status_code == 303
    night.session = site.room.table(night.id).session
    assert night.session.tables[1].hand.stakes.blinds == (25, 50)
    night.fold_round()
    night.deal()
    told = "Omaha; blinds €0.50/€1; pot limit; four seats; all-ins may be run twice."
    assert f"The host changes the table: {told}" in night.news
    stored = site.room.table(night.id).session
    assert (stored.tables[1].hand.game.name, stored.tables[1].hand.stakes.blinds) == (
        "omaha",
        (50, 100),
    )
    assert (stored.cash_game.seats, stored.cash_game.options) == (4, CashOptions(run_twice=True))


def test_a_change_to_fewer_seats_lapses_if_somebody_sits_down_meanwhile(site):
    night = StoredEvening(site.room.store, "Ann", "Bob", **CASH)
    night.deal()
    change(site, night, seats="2")
    night.session = site.room.table(night.id).session
    night.join("Cy")
    night.fold_round()
    night.deal()
    assert (night.table.seats, len(night.table.players)) == (8, 3)
    assert any("change to the table lapses" in news for news in night.news)


def tick(site, night, phone, amount=5_000, paid="yes"):
    form = {"payer": 1, "payee": 0, "amount": amount, "paid": paid}
    return site.request(phone, "POST", f"{night.path}/ledger", data=form).status_code


def chat_text(site, night):
    page = site.get("Cy", f"{night.path}/ledger").text
    return html.unescape(re.search(r"<textarea[^>]*>(.*)</textarea>", page, re.DOTALL)[1])


def test_a_payment_is_ticked_by_those_it_concerns_even_after_the_night(site):
    night = StoredEvening(site.room.store, "Ann", "Bob", **CASH)
    night.bust("Ann", "Bob")
    night.join("Cy", seat=False)
    night.end()
    assert (tick(site, night, "Cy"), tick(site, night, "Bob", 4_999)) == (400, 400)
    assert [tick(site, night, "Bob") for _ in range(2)] == [303, 303]
    lines = ["Ann +€50", "Bob \N{MINUS SIGN}€50", "", "Bob pays Ann €50 (paid)"]
    assert chat_text(site, night).split("\n")[1:] == lines
    assert ",50 to Ann (paid)" in site.get("Cy", f"{night.path}/ledger.csv").text
    stale = site.request("Bob", "POST", f"{night.path}/ledger", data={"amount": 1}).text
    assert ("That payment has changed" in stale, "Bob pays Ann €50" in stale) == (True, True)
    tick(site, night, "key", paid="no")
    assert "(paid)" not in chat_text(site, night)


def test_what_has_been_paid_is_not_asked_for_again(site):
    night = StoredEvening(site.room.store, "Ann", "Bob", **CASH)
    night.bust("Ann", "Bob")
    night.do(browser_of("Bob"), "leave")
    night.join("Cy")
    tick(site, night, "Ann")
    night.session = site.room.table(night.id).session
    night.bust("Cy", "Ann")
    assert chat_text(site, night).split("\n")[-2:] == ["Ann pays Cy €50", "Bob pays Ann €50 (paid)"]


def test_nobody_takes_winnings_off_the_table_by_leaving_and_coming_back():
    night = Evening("Ann", "Bob", "Cy", **CASH)
    night.deal(Ann="As Ah", Bob="Kd Qd", Cy="4c 5d")
    night.all_in("Ann", "Bob")
    won = night.stacks["Ann"]
    night.do("Ann", "leave")
    night.deal()
    assert "you left with" in refusal(lambda: night.do("Ann", "sit", chips=2_000))
    night.do("Ann", "sit")
    assert night.stacks["Ann"] == won >= 10_000


def test_a_table_with_one_buy_in_sells_no_other():
    night = Evening("Ann", "Bob", kind="cash", stack=5_000)
    assert "same buy-in" in refusal(lambda: night.do("Bob", "changebuyin", chips=5_000))
    night.deal(Ann="As Ah", Bob="Kd Qd")
    night.all_in("Ann", "Bob")
    assert refusal(lambda: night.do("Bob", "rebuy", chips=1)) == "the least buy-in is $5,000"


def test_a_buy_in_that_was_waiting_lapses_if_the_least_rises_above_it():
    night = Evening("Ann", "Bob", **CASH, seats=2)
    night.do("Cy", "join", name="Cy", seat=True, chips=2_000)
    config = replace(night.session.config, seats=3, least_buy_in=3_000)
    night.change(partial(table_changes.ask, config=config))
    night.deal()
    assert "Cy" not in night.stacks
    assert "Cy's request for a seat lapses: the least buy-in is now €30." in night.news


def test_saved_settings_open_with_one_tap_and_are_their_hosts_own(site):
    night = StoredEvening(site.room.store, "Ann", "Bob", game="horse", straddles=1, **CASH)
    night.do(browser_of("Ann"), "setclock", seconds=60)

    def post(phone, path, **form):
        return site.request(phone, "POST", path, data=form)

    assert post("Bob", f"{night.path}/preset", name="Mine").status_code == 403
    assert "1 to 40 characters" in words_of(post("key", f"{night.path}/preset", name=" "))
    for _ in range(2):
        post("key", f"{night.path}/preset", name="<Friday>")
    assert words_of(site.get("key", "/")).count("<Friday>") == 1
    assert 'name="small_blind" value="0.25"' in site.get("key", "/new?preset=1").text
    assert post("Bob", "/new", preset=1).status_code == 403
    path = post("key", "/new", preset=1, bot_level="easy").headers["location"]
    opened = site.room.table(path[3:]).session.config
    assert values_of(opened) == values_of(night.session.config) | {"clock": "60"}
    post("key", "/presets/1/delete")
    assert post("key", "/new", preset=1).status_code == 404


def test_a_built_in_preset_suits_a_game_with_antes(site):
    page = site.get("key", "/new?game=stud&like=cash").text
    assert 'name="ante" value="0.25"' in page
    assert 'name="big_blind" value="0"' in page


@pytest.mark.slow
def test_a_waiting_change_and_then_the_changed_table_survive_a_kill(tmp_path):
    def killed():
        room.kill()
        room.start()
        return [person.connect(person.path) for person in people]

    with RunningRoom(tmp_path) as room:
        ann, _ = people = gather(room, ["Ann", "Bob"], game="holdem", **CASH)
        whose_turn(people)
        ann.http.post(f"{ann.path}/settings", data={"small_blind": "1/2"})
        whose_turn(killed()).answer("fold")
        whose_turn(people)
        killed()
        assert (ann.table["stakes"], ann.table["changing"]) == ("Blinds 1/2", "")
        assert Visitor(room).connect(ann.path).deal["number"] == 2
