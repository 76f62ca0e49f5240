"""Whose a night with real cards is in the standings, and when it was."""

import time

import pytest

from pokernight.room.session import seat_transfer
from tests.room.past import browser_of
from tests.room.test_real_cards import RealNight, refused, started

HOUR = 3600


@pytest.fixture(autouse=True)
def without_waiting_for_the_disk(store):
    store.db.execute("PRAGMA synchronous = OFF")


def check_in(night, phone, name):
    night.do(browser_of(phone), "checkin", name=name)


def played(store, *typed, **phones):
    """A night at which Cy goes out, after these phones have given these names."""
    night = started([*typed, "Cy"], store=store) if typed else RealNight(["Cy"], store=store)
    for phone, name in phones.items():
        check_in(night, phone, name)
    if not typed:
        night.host("startclock")
    night.out("Cy")
    return night


def people(store):
    """Everyone but Cy, with their nights and how many browsers they have."""
    known = (one for one in store.people.known() if one.name != "Cy")
    return [(one.name, one.nights, len(one.browsers)) for one in known]


def claims(night, phone):
    return seat_transfer.shown_to(night.session, browser_of(phone), host=False)


def test_nobody_checks_in_once_the_night_is_over(store):
    with refused("the night is over"):
        check_in(played(store, "Ann"), "stranger", "Ann")


def test_a_phone_that_is_taken_off_a_name_keeps_nothing_and_must_ask_next_time(store):
    played(store, "Ann")
    night = started(["Ann", "Cy"], store=store)
    check_in(night, "stranger", "ann")
    night.host("detachphone", "Ann")
    check_in(night, "stranger", "ann")
    check_in(night, "ann", "Ann")
    assert night.person("Ann").browser == ""
    night.host("answercheckin", code=claims(night, "ann")[0][0], allow=True)
    assert claims(night, "stranger") == []
    night.out("Cy")
    assert people(store) == [("Ann", 2, 1)]
    assert store.people.name_of(browser_of("stranger")) == ""
    assert store.nights.latest(browser_of("stranger")) == []


@pytest.mark.parametrize("allow", [False, True])
def test_a_new_phone_needs_the_host_to_become_someone_who_has_one(store, allow):
    played(store, ann="Ann")
    night = started(["Ann", "Cy"], store=store)
    check_in(night, "new", "Ann")
    assert (night.person("Ann").browser, claims(night, "other")) == ("", [])
    night.host("answercheckin", code=claims(night, "new")[0][0], allow=allow)
    night.out("Cy")
    assert people(store) == [("Ann", 2, 1 + allow)]


def test_a_known_phone_is_its_own_person_whatever_was_guessed(store):
    played(store, one="Ann")
    played(store, two="Ann K")
    played(store, "Ann", two="Ann")
    assert people(store) == [("Ann", 1, 1), ("Ann", 2, 1)]
    played(store, "Annie", one="Annie")
    assert people(store) == [("Ann", 2, 1), ("Annie", 2, 1)]


def test_a_respelled_name_stays_the_same_person(store):
    played(store, "Ann")
    night = started(["ann", "Cy"], store=store)
    night.host("respell", "ann", name="Ann")
    night.out("Cy")
    assert people(store) == [("Ann", 2, 0)]


@pytest.mark.parametrize("kind", ["real-tournament", "real-cash"])
def test_a_night_is_dated_from_its_start_not_its_setting_up_or_end(store, monkeypatch, kind):
    now = start = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    now = start - 120 * HOUR
    night = RealNight("AB" if kind == "real-tournament" else "A", kind, store, stack=500)
    now = start
    if night.session.director:
        night.host("startclock")
    else:
        night.host("enter", name="B")
    now = start + 6 * HOUR
    night.count(A=700)
    now = start + 48 * HOUR
    night.count(B=300)
    night.host("finish")
    assert store.nights.latest()[0].began == start


def test_a_free_tournament_that_is_ended_by_chips_has_results(store):
    night = started("AB", store=store, buy_in=0)
    night.count(A=4000, B=16_000)
    night.host("finish")
    assert [(r.name, r.place) for r in store.nights.latest()[0].results] == [("B", 1), ("A", 2)]


def test_a_phone_that_is_dropped_while_the_standings_are_made_is_still_named(
    store, site, monkeypatch
):
    night = started(["Cy", "Di"], store=store)
    check_in(night, "ann", "Ann")
    check_in(night, "bob", "Bob")
    night.out("Cy")
    before = store.nights.latest()
    night.host("detachphone", "Ann")
    assert {one.alias for one in before[0].people} - store.people.aliases().keys()
    monkeypatch.setattr(store.nights, "latest", lambda _: [before[0]._replace(over=True)])
    assert "Ann" in site.get("key", "/standings.csv").text
