"""Backups and pages read the database while the tables go on writing to it."""

import asyncio
import os
import sqlite3
import threading
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import httpx
import pytest

from pokernight.history.hand_filter import HandFilter
from pokernight.room import workers
from pokernight.room.replay import own_hands
from pokernight.room.replay.own_hands import OwnHands
from pokernight.room.storage import backups, data_folder
from pokernight.room.storage.database import Write
from pokernight.room.web import access
from tests.room.past import StoredEvening, browser_of, cookie_of
from tests.room.running import Visitor
from tests.room.test_backups import contents
from tests.room.test_codes import code_in


def test_commits_go_on_during_a_backup_which_ends_with_all_of_them(store, monkeypatch):
    pages, steps = store.db.execute("PRAGMA page_count")[0][0], count(1)
    store.db.execute("PRAGMA synchronous = OFF")

    def between_steps(_):
        if (step := next(steps)) < pages:
            store.remember("step", str(step))

    monkeypatch.setattr(backups, "_PAGES_A_STEP", 1)
    monkeypatch.setattr(os, "fsync", between_steps)
    name, sound = store.backups.on_request().result()
    copy = contents(backups.backups_folder(store.path) / name)
    assert sound
    assert f"""INSERT INTO "room" VALUES('step','{pages - 1}');""" in copy
    assert copy == contents(store.path)
    assert next(steps) < pages + 5, "the copy began again"


def test_a_running_room_makes_the_copy_for_a_backup_and_only_for_its_host(
    room, tmp_path, monkeypatch
):
    path, copied, back_up = room.data / "room.sqlite", [], backups.back_up
    assert Visitor(room).http.post("/backup").status_code == 403
    monkeypatch.setattr(backups, "back_up", lambda *how: copied.append(how[0]) or back_up(*how))
    assert data_folder.back_up(path, tmp_path / "backup")
    assert not copied, "the command made the copy itself"
    assert contents(tmp_path / "backup") == contents(path)
    assert not list((room.data / "backups").iterdir())


def test_a_room_that_cannot_be_asked_is_still_backed_up(store, tmp_path):
    assert data_folder.back_up(store.path, tmp_path / "backup")
    assert contents(tmp_path / "backup") == contents(store.path)


def test_a_worker_reads_every_earlier_write_while_the_loop_goes_on(store):
    db, threads = store.db, set()
    db.connection.create_function("note", 0, lambda: threads.add(threading.current_thread()))

    def write(name):
        db.queue(Write(lambda: db.execute("INSERT INTO room VALUES (?, 'ours')", (name,))))

    async def evening():
        with closing(sqlite3.connect(store.path)) as reader:  # no commit can end while it reads
            reader.executescript("BEGIN; SELECT * FROM room")
            write("being committed")
            await asyncio.sleep(0)
            write("queued")
            query = "SELECT name, note() FROM room WHERE value = 'ours' ORDER BY 1"
            rows = asyncio.create_task(workers.for_listings.run(lambda: db.execute(query)))
            assert not (await asyncio.wait([rows], timeout=0.05))[0]
        return [name for name, _ in await rows]

    assert asyncio.run(evening()) == ["being committed", "queued"]
    assert threads == {threading.current_thread()}
    with pytest.raises(AssertionError, match="may only read"):
        asyncio.run(workers.for_listings.run(lambda: store.remember("name", "value")))


def test_the_work_of_listing_a_guests_nights_grows_no_faster_than_they_do(store):
    def steps_for(nights):
        with store.db.writing():
            for number in range(nights):
                run, night = store.db.execute, (f"night {number}",)
                run("REPLACE INTO nights VALUES (?, 'Razz', 0, 1, 0, 1, '', 0, 0, 0)", night)
                run("REPLACE INTO results VALUES (?, 0, 1, 'Ann', 5, 5, NULL, 0, 1, 1)", night)
                run("REPLACE INTO holders VALUES (?, 0, 'Ann')", night)
        steps = count()
        store.db.connection.set_progress_handler(lambda: next(steps) < 0, 10)
        assert len(store.nights.latest("Ann")) == nights
        return next(steps)

    assert 5 * steps_for(110) > steps_for(440)


def test_a_new_night_is_counted_however_long_the_earlier_ones_take_to_read(store, monkeypatch):
    def chosen():
        return len(asyncio.run(OwnHands(store, browser_of("Ann")).select(HandFilter(), 2)))

    def slowly(*span, between=store.facts.between):
        clock.now += 10
        return between(*span)

    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(own_hands, "time", clock)
    monkeypatch.setattr(store.facts, "between", slowly)
    for nights in (1, 2):
        StoredEvening(store, "Ann", "Bob").play(1)
        assert chosen() == nights


def test_two_tabs_that_ask_at_once_for_a_first_code_are_shown_the_same(store, site):
    StoredEvening(store, "Ann", "Bob").play(1)

    async def both():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(site.app),
            base_url="http://localhost:7452",
            cookies={"pokernight": cookie_of("Bob")},
        ) as client:
            return await asyncio.gather(client.get("/code"), client.get("/code"))

    first, second = map(code_in, asyncio.run(both()))
    assert first == second


@pytest.mark.parametrize(("rows", "query"), [("logins", "browser_of"), ("people", "name_of")])
def test_the_loop_never_waits_for_a_worker_that_is_asking_who_a_visitor_is(
    store, monkeypatch, rows, query
):
    """The worker's query needs the loop, so the room would stop for good."""
    ann, bob = (access.Visitor(cookie, "", False, False, store) for cookie in ("Ann", "Bob"))
    asking, answered = threading.Event(), threading.Event()
    read = getattr(getattr(store, rows), query)

    def held(who):
        if who == "Ann":
            asking.set()
            assert answered.wait(10), "the loop was waiting for this thread"
        return read(who)

    async def both():
        page = asyncio.create_task(workers.for_listings.run(lambda: (ann.browser, ann.name)))
        await asyncio.to_thread(asking.wait)
        assert (bob.browser, bob.name) == ("Bob", "")
        answered.set()
        return await page

    monkeypatch.setattr(getattr(store, rows), query, held)
    assert asyncio.run(both()) == ("Ann", "")
