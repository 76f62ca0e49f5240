"""The longest that any page, a solve, a review, an upload or a backup holds up a move.

A large room is served on loopback. Some of its tables make one move after another, and each piece
of work is given the worst time, by the clock, from a move's sending until its whole table has it.
So waits for the database, the disk and Python's lock all count, and the machine must be quiet.
"""

import argparse
import asyncio
import gc
import re
import sqlite3
import sys
import time
from collections.abc import Awaitable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from starlette.routing import Route

from benchmarks.room import Player, choice, seat_table, started, told_to_all
from benchmarks.uploads import likely_action, write_season
from pokernight.games import game
from pokernight.room.room import Room
from pokernight.room.session import dealing, dispatch, seating
from pokernight.room.store import Store
from pokernight.room.web.app import ROUTES
from pokernight.room.web.solver_form import example
from pokernight.rules.writer import game_toml

TARGET = 50  # milliseconds
HANDS_A_NIGHT = 67
UNFINISHED = 0.2  # of the nights
UNCOUNTED = 5  # nights, whose statistics the room has yet to work out
MOVING_TABLES = 12  # so that one of them is always in a hand
REGULAR = {"pokernight": f"{0:043}"}  # the cookie of the first player at `seat_table`'s first table
QUERIES = (
    "/stats?position=BTN&cards=AK",
    "/stats/hands?by=lost",
    "/t/{id}/hands?by=pot",
    "/t/{id}/hands/download?format=pokerstars",
    "/odds?game=omaha&hand=AsAhKdQc&hand=9s8s7d6d",
    "/learn/charts?stack=90+80+70+120+50+20+150+60+110+40&prizes=5+3+2&position=BB&against=UTG",
    *(f"/learn/drill.json?kind={kind}" for kind in ("preflop", "push", "river", "mistakes")),
)
NAMES = {"rules": "telesina", "games": "house-1", "learn": "holdem"}  # by an address's first part


def served(folder: Path) -> Any:
    return started("-m", "pokernight", "serve", "--port", "0", "--data", str(folder))


def client(url: str) -> httpx.AsyncClient:
    return httpx.AsyncClient(base_url=url, trust_env=False, verify=False, timeout=600)


async def open_a_night(url: str) -> None:
    async with client(url) as http:
        for player in await seat_table(http, 0, "instant", []):
            await player.socket.close()


async def review(http: httpx.AsyncClient) -> None:
    while "<progress" in (await http.post("/review")).raise_for_status().text:
        pass


async def review_the_night(url: str) -> None:
    async with client(url) as http:
        http.cookies = httpx.Cookies(REGULAR)
        await review(http)


def build_room(folder: Path, nights: int) -> str:
    """One night is played, and the rest are copies of its rows. Gives its id."""
    with served(folder) as (url, _):
        asyncio.run(open_a_night(url))
    with closing(Store(folder)) as store:
        store.db.execute("PRAGMA synchronous = OFF")
        (id_,), rng = store.db.execute("SELECT id FROM tables")[0], Random(1)
        session = Room(store).table(id_).session
        session.state.started, table = True, session.tables[1]
        for _ in range(HANDS_A_NIGHT):
            dispatch.move_on(1, session)
            while table.hand and table.in_play:
                dealing.act(session, table, table.to_act()[0], likely_action(table.hand, rng))
            store.save(id_, session)
            session.new_notes, session.finished = [], None
        (unfinished,) = store.db.execute("SELECT state FROM tables")[0]
        seating.end_session(session, now=True)
        store.save(id_, session)
        store.save_house_game(None, game_toml(game("telesina")))
    with served(folder) as (url, _):
        asyncio.run(review_the_night(url))
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("CREATE TABLE copies (copy INTEGER PRIMARY KEY, night TEXT)")
        db.executemany("INSERT INTO copies VALUES (?1, 'night' || ?1)", zip(range(1, nights)))
        copy_rows(db, "tables", id="night", touched="touched - 86400 * copy")
        copy_rows(db, "nights", table_id="night", began="began - 86400 * copy")
        for name in ("hands", "notes", "results", "holders", "seats"):
            copy_rows(db, name, table_id="night")
        copy_rows(db, "grades", "copy BETWEEN 2 AND 40", source="night")  # one is left to grade
        counted = f"copy < {nights - UNCOUNTED}"
        earlier = "json_set(facts, '$[3]', json_extract(facts, '$[3]') - 86400 * copy)"  # its time
        copy_rows(db, "counted", counted, id="id + copy", source="night")
        copy_rows(db, "facts", counted, counted="counted + copy", key="key + copy", facts=earlier)
        last = f"(SELECT night FROM copies WHERE copy > {nights * (1 - UNFINISHED)})"
        db.execute(f"UPDATE tables SET over = 0, state = ? WHERE id IN {last}", (unfinished,))
        db.execute(f"UPDATE nights SET over = 0 WHERE table_id IN {last}")
    return id_


def copy_rows(db: sqlite3.Connection, table: str, where: str = "1", **changes: str) -> None:
    """Once for each `copy` of the night, whose id is `night`."""
    columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    values = ", ".join(changes.get(name, name) for name in columns)
    db.execute(f"CREATE TEMP TABLE once AS SELECT * FROM {table}")
    db.execute(f"REPLACE INTO {table} SELECT {values} FROM copies CROSS JOIN once WHERE {where}")
    db.execute("DROP TABLE once")


def addresses(**parts: str) -> Iterator[str]:
    for route in ROUTES:
        if isinstance(route, Route) and "GET" in (route.methods or ()):
            yield route.path.format(name=NAMES.get(route.path.split("/")[1]), **parts)
    yield from (query.format(**parts) for query in QUERIES)


class Moves:
    def __init__(self, tables: list[list[Player]], pause: float) -> None:
        self._tables, self._pause = tables, pause
        self.worst: dict[str, float] = {}

    async def during(self, name: str, work: Awaitable[object]) -> None:
        task, began, waits = asyncio.ensure_future(work), time.perf_counter(), list[float]()
        while not (task.done() and waits):
            asked = ((t, p) for t in self._tables for p in t if p.update.get("ask"))
            if found := next(asked, None):
                update = found[1].update
                answer = {"turn": update["turn"], "text": choice(update["ask"])}
                waits.append(1000 * await told_to_all(*found, "answer", **answer))
            await asyncio.sleep(self._pause)
        status = getattr(task.result(), "status_code", "")
        assert not status or status < 400, f"{name} was refused with {status}, so wasn't timed"
        self.worst[name], seconds = max(waits), time.perf_counter() - began
        print(f"{max(waits):6.0f} ms {len(waits):6} moves {seconds:6.1f} s {status:4} {name}")


async def measure(url: str, folder: Path, id_: str, options: argparse.Namespace) -> None:
    async with client(url) as http:
        tasks: list[Any] = []
        numbers = range(1, 1 + MOVING_TABLES)
        tables = await asyncio.gather(*(seat_table(http, n, "instant", tasks) for n in numbers))
        for table in tables:
            await told_to_all(table, table[0], "start")
        moves = Moves(tables, options.pause)
        with closing(sqlite3.connect(folder / "room.sqlite")) as db:
            ((key,),) = db.execute("SELECT value FROM room WHERE name = 'host key'")
        http.cookies = httpx.Cookies(REGULAR)
        home = "/uploads/none"

        async def upload() -> None:
            nonlocal home
            sent = await http.post("/uploads", content=(folder / "season.txt").read_bytes())
            home = sent.headers["location"].removesuffix("/hands")

        async def solve() -> None:
            form = str(example("holdem", game("holdem")))
            kind = {"content-type": "application/x-www-form-urlencoded"}
            path = (await http.post("/solver", content=form, headers=kind)).headers["location"]
            while "<progress" in (await http.get(path)).raise_for_status().text:
                await asyncio.sleep(0.5)

        async def back_up() -> None:
            command = "-m", "pokernight", "backup", folder / "backup", "--data", folder
            quiet = asyncio.subprocess.DEVNULL
            process = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=quiet)
            assert await process.wait() == 0

        async def step(name: str, work: Any, *arguments: object) -> None:
            if re.search(options.only, name):
                await moves.during(name, work(*arguments))

        await step("nothing else", asyncio.sleep, 3)
        for address in ("/", "/standings", "/nights"):
            await step(f"{address} without the host's key", http.get, address)
        await http.get("/", params={"key": key})
        await step("a review of every night", review, http)
        await step(f"an upload of {options.upload:,} hands", upload)
        upload_id = home.removeprefix("/uploads/")
        for address in addresses(id=id_, upload=upload_id, number="1", language="it"):
            address = address.replace(f"/seasons/{id_}", "/seasons/new")
            address = address.replace(f"{id_}/settings", f"night{options.nights - 1}/settings")
            await step(address.replace(id_, "ID").replace(upload_id, "ID"), http.get, address)
        await step("a solve", solve)
        await step("deleting the upload", http.post, f"{home}/delete")
        await step("a backup", back_up)
        await asyncio.gather(*(player.socket.close() for table in tables for player in table))
    over = [name for name, worst in moves.worst.items() if worst > TARGET]
    print(f"{len(over)} of {len(moves.worst)} held a move for over {TARGET} ms", *over, sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=1_500)
    parser.add_argument("--upload", type=int, default=5_000, help="hands")
    parser.add_argument("--pause", type=float, default=0.005, help="seconds between moves")
    parser.add_argument("--only", default="", help="a pattern for the names of the work to time")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        id_ = build_room(folder := Path(name), options.nights)
        write_season(folder / "season.txt", options.upload)
        megabytes = (folder / "room.sqlite").stat().st_size / 1e6
        print(f"{options.nights:,} nights of {HANDS_A_NIGHT} hands, in {megabytes:.0f} MB")
        gc.disable()  # or the client's pauses would count as the room's
        with served(folder) as (url, _):
            asyncio.run(measure(url, folder, id_, options))


if __name__ == "__main__":
    main()
