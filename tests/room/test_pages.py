import csv
import html
import io
import re
from itertools import groupby

import pytest

import pokernight as pn
from pokernight.rules.hand_chart import chart
from pokernight.rules.setup import setup_for
from tests.room.running import RunningRoom, Visitor, gather, starting_stacks, whose_turn


def test_one_click_is_poker_night_against_four_bots(room):
    me = Visitor(room)
    me.connect(me.open_table(game="poker-night")).until(lambda update: update["hand"])
    assert (me.table["stakes"], me.table["rise"]) == ("Blinds 100/200", "up in ten hands")
    assert [person["bot"] for person in me.table["people"]] == [False, True, True, True, True]
    assert starting_stacks(me.deal) == [10_000] * 5


def test_the_form_sets_the_game_and_the_stakes(room):
    form = {"vela": "private", "wild": "K", "ante": "$25", "limit": "no-limit", "stack": "1,500"}
    levels = {"kind": "tournament", "level_length": 12, "level_unit": "minutes"}
    ann, _ = gather(room, ["Ann", "Bob"], game="telesina", **form, **levels)
    assert (ann.deal["start"]["wild"], starting_stacks(ann.deal)) == (["K"], [1500, 1500])
    assert (len(ann.update["hand"]["cards"]), ann.update["hand"]["pot"]) == (3, 50)
    assert (ann.table["limit"], ann.table["rise"]) == ("No limit", "up in 12 minutes")


@pytest.mark.parametrize(
    ("form", "why"),
    [
        (
            {"game": "anaconda", "kind": "cash", "seats": 8},
            "seats must be a whole number from 2 to 7",
        ),
        ({"seats": 101}, "seats must be a whole number from 2 to 100, not '101'"),
        ({"game": "anaconda", "table_size": 8}, "at a table must be a whole number from 2 to 7"),
        ({"bots": 5}, "With these seats, the number of bots must be a whole number from 0 to 4"),
        ({"stack": "10.000"}, "starting stack could be read in two ways"),
        ({"stack": "9" * 40}, "starting stack must be from $1 to $1,000,000,000"),
        ({"small_blind": 300}, "can't be more than the big blind"),
        ({"small_blind": 0, "big_blind": ""}, "needs blinds or an ante"),
        ({"prizes": "60 30"}, "add up to 100"),
        ({"prizes": "lots"}, "as in 70 30"),
        ({"limit": "sky"}, "no limit 'sky'"),
        ({"wild": "<b>"}, "'<b>' is not a rank"),
        ({"game": "telesina", "wild": "2"}, "Deuces can't be wild"),
        ({"kind": "freeroll"}, "try cash, tournament, real-cash or real-tournament"),
        ({"name": "you"}, "choose another name"),
    ],
)
def test_a_wrong_field_is_named_and_the_rest_are_kept(room, form, why):
    response = Visitor(room).http.post("/new", data={"buy_in": 37} | form)
    assert response.status_code == 400
    assert why in html.unescape(response.text)
    assert 'value="37"' in response.text
    assert "<b>" not in response.text


def test_a_page_cannot_name_a_file_or_send_a_huge_form(room, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "holdem"')
    http = Visitor(room).http
    assert "There is no game" in http.post("/new", data={"game": str(tmp_path / "ours.toml")}).text
    assert "8,192 bytes at most" in http.post("/new", data={"name": "x" * 9000}).text
    assert http.get("/static/%2e%2e/store.py").status_code == 404


def test_the_lobby_offers_your_own_unfinished_games(room):
    me, other = Visitor(room), Visitor(room)
    path = me.open_table()
    assert f'href="{path}">Resume' in me.http.get("/").text
    assert path not in other.http.get("/").text
    me.http.post(f"{path}/end")
    assert path not in me.http.get("/").text


def test_playing_again_opens_one_new_table_and_shows_friends_the_way(room):
    ann, bob, cy = gather(room, ["Ann", "Bob", "Cy"], game="anaconda", stack=700)
    ann.do("remove", person=2, barred=True)
    first, second = (ann.http.post(f"{ann.path}/again").headers["location"] for _ in range(2))
    bob.catch_up()
    assert (bob.table["status"], f"/t/{bob.table['sequel']}", second) == ("over", first, first)
    assert (bob.connect(first).table["status"], bob.table["stack"]) == ("gathering", 700)
    assert [(p["name"], p["seat"]) for p in bob.table["people"]] == [
        ("Ann", 0),
        ("Bob", 1),
        ("Cy", None),
    ]
    assert [note["text"] for note in bob.update["notes"]] == ["Ann sits down.", "You sit down."]
    assert (bob.update["you"]["id"], bool(cy.connect(first).ask("sit"))) == (1, True)


def test_the_ledger_and_its_csv_keep_names_as_text(room):
    names = ["=1+1", '<b>"Bo", é</b>', "@小明"]
    people = gather(room, names, game="holdem")
    people[0].do("end", now=False)
    button = whose_turn(people)
    small, big = (names[(people.index(button) + step) % 3] for step in (1, 2))
    while player := whose_turn(people):
        player.answer("fold")

    page = button.http.get(f"{button.path}/ledger").text
    assert "<b>" not in page + people[0].http.get("/").text
    assert f"{small} pays {big} $100" in html.unescape(re.sub("<[^>]+>", "", page))
    response = button.http.get(f"{button.path}/ledger.csv")
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert sorted(row["name"] for row in rows) == ["'=1+1", "'@小明", names[1]]
    assert [(row["paid_in"], row["taken_out"], row["net"], row["pays"]) for row in rows] == [
        ("10000", "10100", "100", ""),
        ("10000", "10000", "0", ""),
        ("10000", "9900", "-100", f"100 to {big}"),
    ]


@pytest.mark.parametrize("name", pn.game_names())
def test_every_game_has_a_form_and_a_rules_card(room, name):
    http = Visitor(room).http
    assert "Open the table" in http.get("/new", params={"game": name}).text
    assert "What beats what" in http.get(f"/rules/{name}").text


@pytest.mark.parametrize(
    ("game", "players", "top"),
    [
        (pn.game("holdem"), 9, "royal flush, straight flush, four of a kind, full house, flush"),
        (pn.game("telesina"), 2, "royal flush, straight flush, four of a kind, flush, full house"),
        (pn.game("anaconda", jokers=1), 4, "five of a kind, royal flush, straight flush"),
        (pn.game("telesina", wild="A"), 5, "five of a kind, royal flush, straight flush"),
    ],
)
def test_the_chart_runs_from_best_to_worst_with_cards_from_the_deck(game, players, top):
    rows = chart(setup_for(game, players))["high"]
    assert ", ".join(name for name, _ in rows).startswith(top)
    assert [name for name, _ in rows[-2:]] == ["one pair", "high card"]
    scores = [pn.rank(cards, game=game, players=players) for _, cards in rows]
    assert scores == sorted(scores, reverse=True)


def test_a_wild_card_in_an_example_stands_in_its_own_place():
    rows = dict(chart(setup_for(pn.game("telesina", wild="T"), 5))["high"])
    assert rows["straight flush"] == pn.parse_cards("Kh Qh Jh Th 9h")


def test_house_games_are_the_hosts_alone_and_a_table_outlives_its_game(tmp_path):
    with RunningRoom(tmp_path, "--public-url", "https://poker.example") as room:
        host, guest = Visitor(room), Visitor(room)
        host.http.get("/", params={"key": room.key})
        file = b'extends = "razz"\njokers = 1'
        assert host.http.post("/games/upload?name=Our Razz.toml", content=file).status_code == 303
        assert "64,000 bytes" in host.http.post("/games/upload", content=b"#" * 70_000).text
        for path in ("upload", "preview", "edit", "house-1/delete"):
            assert guest.http.post(f"/games/{path}", content=file).status_code == 403
        assert [guest.http.get(p).status_code for p in ("/games/edit", "/rules/house-1")] == [
            403,
            404,
        ]
        path = host.open_table(
            game="horse", listed="yes", allow=["house-1", "razz"], bots=1, seats=2
        )
        host.http.post("/games/house-1/delete")
        assert "Our Razz" not in host.http.get("/").text
        assert host.connect(path).table["title"] == "Mixed Games"
        assert (
            "Tick at least one"
            in host.http.post("/new", data={"game": "horse", "listed": "yes"}).text
        )


def test_bots_and_the_clock_call_games_too(room):
    me = Visitor(room)
    me.connect(me.open_table(game="dealers-choice", kind="cash", bots=1, seats=3))
    me.do("setspeed", speed="instant")
    Visitor(room).join(me.path, "Bob").close()
    me.do("setclock", seconds=1)
    me.do("start")
    me.until(lambda update: update["hand"])
    assert len(me.deal["briefing"]) == 3


def test_a_dealer_is_offered_the_games_by_family(room):
    people = gather(room, ["Ann", "Bob"], game="dealers-choice")
    offered = whose_turn(people).update["ask"]["games"]
    assert [game["title"] for game in offered[:2]] == ["Poker Night", "Texas Hold'em"]
    assert [family.split()[0] for family, _ in groupby(game["family"] for game in offered)] == [
        "Hold'em", "Stud", "Draw", "Kitchen-table", "Italian",
    ]  # fmt: skip


def test_the_rules_of_a_game_that_is_not_there_are_not_found(room):
    assert Visitor(room).http.get("/rules/snap").status_code == 404
