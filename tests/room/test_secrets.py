"""No hidden card is in the bytes that a socket or a page receives."""

import json
import random
import re
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

import pokernight as pn
from tests.room.running import Visitor, gather, passive, whose_turn

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b|(?:10|[2-9JQKA])[♣♦♥♠]|\bJk\b")
HANDS = 3


def cards_in(value):
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return {str(pn.Card(found)) for found in CARD.findall(text)}


def may_know(record, person, told=None):
    """The cards that this person has held or seen turned up, by the hand's first `told` events."""
    seat = record["ids"].index([str(person)]) if [str(person)] in record["ids"] else None
    known = set()
    for event in record["events"][:told]:
        hidden = event["type"] in ("Passed", "Discarded") or (
            event["type"] == "Dealt" and not event["face_up"]
        )
        own = hidden and seat is not None and seat in (event["seat"], event.get("to"))
        if not hidden or (own and not event.get("unseen")):
            known |= set(event.get("cards", ()))
    return known


def stored_hands(room, path):
    with closing(sqlite3.connect(room.data / "room.sqlite")) as db:
        rows = db.execute("SELECT number, record FROM hands WHERE table_id = ?", (path[3:],))
        return {number: json.loads(record) for number, record in rows}


def check_socket(visitor, hands, records=None):
    records = records or hands
    number, seat, told, seen = None, None, 0, set()
    for raw in visitor.heard:
        message = json.loads(raw)
        if message["type"] != "update":
            assert not cards_in(raw)
            continue
        person = message["you"]["id"]
        for heading, *lines in message.pop("earlier", ()):
            assert cards_in(lines) <= may_know(records[int(heading.split()[1])], person)
        if "deal" in message:
            number, seat, told = message["deal"]["number"], message["deal"]["you"], 0
        told += len(message["told"])
        for lost, loss in message.pop("losses", ()):
            ended_now = lost == number and seat is not None
            record = hands[lost] if ended_now else records[lost]
            assert cards_in(loss) <= may_know(record, person, told if ended_now else None)
        allowed = may_know(hands[number], person, told) if message["hand"] is not None else set()
        assert cards_in(message) <= allowed, raw
        seen |= {(number, card) for card in cards_in(message)}
    return seen


def check_past_hands(visitor, hands):
    """The replays, the list of hands and the download."""
    known = {n: may_know(hand, visitor.update["you"]["id"]) for n, hand in hands.items()}
    saved = visitor.http.get(f"{visitor.path}/hands/download", params={"format": "json"})
    for number, line in zip(sorted(hands), saved.text.splitlines(), strict=True):
        assert cards_in(json.loads(line)["events"]) == known[number]
        page = visitor.http.get(f"{visitor.path}/hands/{number}").text
        assert cards_in(re.sub(r"(?s)<svg.*?</svg>", "", page)) == known[number]
    listed = visitor.http.get(f"{visitor.path}/hands").text
    assert set(re.findall(r'href="#card-(\w\w)"', listed)) <= set().union(*known.values())


def check_pages(visitor):
    for page in ("/", *(visitor.path + end for end in ("", "/ledger", "/ledger.csv", "/invite"))):
        text = re.sub(r"(?s)<svg.*?</svg>", "", visitor.http.get(page).text)
        assert not cards_in(text), page


# One of each way to hide a card, and the rest in the slow run.
QUICK = ("poker-night", "anaconda-roll", "27-triple-draw")


@pytest.mark.parametrize(
    "game", [pytest.param(n, marks=() if n in QUICK else pytest.mark.slow) for n in pn.game_names()]
)
def test_nobody_is_sent_a_card_that_they_may_not_see(room, game):
    rng = random.Random(game)
    people = gather(room, ["Host", "Bob", "Cy"], game=game, bots=1, jokers=2, stack=10**6)
    host, path = people[0], people[0].path
    watchers = [Visitor(room).join(path, "Di", seat=False), Visitor(room).connect(path)]
    while player := whose_turn(people):
        ask = player.update["ask"]
        if ask["type"] != "wild" and host.deal["number"] >= HANDS and not host.table["ending"]:
            host.do("end", now=False)
            for visitor in (host, *watchers):
                check_pages(visitor)
            # Even the rules card, with its pictures of cards, is the same for all.
            assert len({v.http.get(f"{path}/rules").text for v in (*people, *watchers)}) == 1
        folds = ask["type"] == "bet" and rng.random() < 0.15
        drawn = ask["type"] == "cards" and " ".join(
            ask["cards"][: rng.randint(ask["least"], ask["most"])]
        )
        player.answer("fold" if folds else f"choose {drawn}" if drawn else passive(ask))
        if folds or rng.random() < 0.15:
            rng.choice([player, *people, *watchers]).connect(path)
    hands = stored_hands(room, path)
    for visitor in (*people, *watchers):
        visitor.connect(path)
        seen = check_socket(visitor, hands)
        # The search does find cards: all those of the last hand that this person may know.
        last = max(hands)
        assert {c for n, c in seen if n == last} == may_know(
            hands[last], visitor.update["you"]["id"]
        )
        if visitor in (host, watchers[0]):
            check_past_hands(visitor, hands)
        visitor.close()


@pytest.mark.slow
def test_nor_at_several_tables_by_watching_another_or_being_moved(room):
    rng, names = random.Random(1), ["Host", "Bob", "Cy", "Di", "Ed", "Flo", "Gil"]
    form = {"kind": "tournament", "seats": 7, "table_size": 3, "stack": 2000}
    people = gather(room, names, game="holdem", **form)
    everyone = [*people, Visitor(room).connect(people[0].path)]
    for visitor in everyone:
        visitor.do("watch", table=visitor.table["number"] % 3 + 1)
    while player := whose_turn(people):
        most = player.update["ask"]["most"]
        player.answer(f"raise {most}" if most and rng.random() < 0.25 else None)
        if len(tables_shown(player)) == 1:  # since nobody can look away during their own turn
            player.ask("watch", table=player.table["number"] % 3 + 1)
        if rng.random() < 0.3:
            rng.choice(everyone).ask("watch", table=rng.randint(1, 3))
        elif rng.random() < 0.1:
            rng.choice(everyone).connect(player.path)
    records = stored_hands(room, people[0].path)
    # Pages know hands by the order of dealing, and the records by that of ending.
    in_order = sorted(records.values(), key=lambda r: datetime.fromisoformat(r["time"]))
    for visitor in everyone:
        visitor.catch_up()
        assert check_socket(visitor, dict(enumerate(in_order, 1)), records)
        assert len(tables_shown(visitor)) > 1
        visitor.close()


def tables_shown(visitor):
    return {json.loads(raw).get("table", {}).get("number") for raw in visitor.heard} - {None}


def test_a_hand_won_without_a_showdown_is_seen_only_if_its_player_shows_it(room):
    people = gather(room, ["Host", "Bob"], game="holdem")
    folder = whose_turn(people)
    winner = people[folder is people[0]]
    cards = set(winner.update["hand"]["cards"])
    people[0].do("end", now=False)
    folder.answer("fold")
    assert not cards & cards_in("".join(folder.connect(folder.path).heard))
    winner.do("show", hand=1)
    assert cards <= cards_in(folder.catch_up())
