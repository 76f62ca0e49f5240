"""A command that changes money or seats takes effect once, however often it arrives."""

import re

import pytest

from pokernight.room.live_table import LiveTable
from tests.room.past import StoredEvening
from tests.room.running import Visitor, gather


def stack_of(visitor, person):
    visitor.catch_up()
    return visitor.table["people"][person]["stack"]


def test_a_correction_is_made_once_after_a_second_tap_a_new_line_and_a_restart(room):
    ann, _ = gather(room, ["Ann", "Bob"], start=False, game="holdem")
    correct = {"person": 1, "chips": -500, "seen": ann.table["changes"]}
    ann.do("correct", **correct)
    assert "already been done" in ann.ask("correct", **correct)
    for _ in range(41):  # so that its id is forgotten
        ann.do("setspeed", speed="fast")
    assert "already been done" in ann.connect(ann.path).ask("correct", **correct)
    room.kill()
    room.start()
    assert "already been done" in ann.connect(ann.path).ask("correct", **correct)
    assert stack_of(ann, 1) == 9_500

    ann.do("correct", **correct | {"person": 0})
    ann.do("correct", **correct | {"seen": ann.table["changes"]})
    assert (stack_of(ann, 0), stack_of(ann, 1)) == (9_500, 9_000)


def test_a_late_copy_does_not_undo_what_came_after_it(room):
    ann, bob = gather(room, ["Ann", "Bob"], start=False, game="holdem")
    seen = bob.table["changes"]
    bob.do("leave", seen=seen)
    bob.do("sit", seen=bob.table["changes"])
    assert [bool(ann.ask("addbot", seen=seen)) for _ in range(2)] == [False, True]
    assert bob.ask("leave", seen=seen)
    bob.catch_up()
    assert [person["seat"] for person in bob.table["people"]] == [0, 1, 2]


@pytest.mark.parametrize("path", ["/", "/new"])
def test_a_form_that_is_sent_twice_opens_one_table_and_a_fresh_one_another(room, path):
    me = Visitor(room)
    pages = [me.http.get(path).text for _ in range(2)]
    first, second = (re.search(r'name="once" value="(\w+)"', page)[1] for page in pages)
    table = me.open_table(game="holdem", once=first)
    assert me.open_table(game="holdem", once=first) == table
    assert me.open_table(game="holdem", once=second) != table
    assert me.open_table(game="razz", once=first) != table
    assert Visitor(room).open_table(game="holdem", once=first) != table


def test_playing_again_after_a_try_that_was_cut_short_opens_no_second_table(site, monkeypatch):
    store = site.room.store
    again = f"{StoredEvening(store, 'Ann', 'Bob').path}/again"
    with monkeypatch.context() as patch:
        patch.setattr(LiveTable, "change", lambda *_: None)  # the old table never hears of it
        site.request("key", "POST", again)
    assert site.request("key", "POST", again).status_code == 303
    assert store.open_tables() == 1
