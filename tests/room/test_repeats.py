"""A command that changes money or seats takes effect once, however often it arrives."""

from tests.room.running import gather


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
