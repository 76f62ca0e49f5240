"""The kitchen-table games, played by tapping on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.page import FAULTS, Tab
from tests.room.running import RunningRoom, Visitor, gather, whose_turn

pytestmark = pytest.mark.slow

PHONE = (390, 844)
NAMES = ["Ann", "Bob", "Cy", "Di"]
GAMES = [
    *("guts", "night-baseball", "batticuore", "jacks-or-better", "poker-italiano", "ascensore"),
    *("omaha-5", "omaha-5-hilo"),
]


def check_layout(me):
    assert me.page.evaluate(FAULTS) == []


def tap(me, player, label):
    turn = player.update["turn"]
    me.press(re.compile(label), "#lower")
    player.until(lambda update: update["turn"] != turn or not update["ask"])


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_its_end(browser, room, game):
    """Everyone is in, opens if they can and calls, so only a deal that nobody opens is redealt."""
    ann, *_ = people = gather(room, NAMES, game=game, stack=10**6)
    me = browser(size=PHONE, reduced_motion="reduce").sit_as(ann)
    while player := whose_turn(people):
        ask = player.update["ask"]
        if not (ask.get("why_no_bet") or ann.table["ending"]):
            ann.do("end", now=False)
        opens = ask["type"] == "bet" and ask["least"] and not ask["to_call"]
        if player is not ann:
            player.answer(f"raise {ask['least']}" if opens else None)
            continue
        me.wait_for_turn()
        check_layout(me)
        if ask.get("why_no_bet"):
            expect(me.page.locator("#upper")).to_contain_text("You can't open")
        tap(me, ann, "^(Bet|Raise)" if opens else "^(In|Check|Call|Stand pat)")
    expect(me.page.locator("#result")).to_be_visible()
    me.page.keyboard.press("Escape")
    expect(me.page.locator("#upper")).to_contain_text(re.compile(" (wins?|split) "))
    check_layout(me)
    assert sum(net for _, _, net in ann.table["standings"]) == 0
    me.page.goto(f"{ann.path}/hands/{ann.deal['number']}?at=9999")
    expect(me.page.locator("#said")).to_contain_text(re.compile(" (wins?|split) "))


def test_your_own_unseen_cards_are_backs(browser, room):
    people = gather(room, NAMES, game="batticuore")
    last = next(one for one in people if one.catch_up()["hand"]["cards"] == ["??"] * 5)
    me = browser(size=PHONE).sit_as(last)
    expect(me.page.locator(".seat.mine .card.back")).to_have_count(5)
    people[0].do("end", now=False)
    while player := whose_turn(people):
        player.answer("fold")
    me.page.keyboard.press("Escape")
    expect(me.button("Show my cards")).to_be_visible()
    expect(me.page.locator("button.card")).to_have_count(0)  # a back can't be shown by itself


def test_a_draw_with_a_price_says_what_it_comes_to(browser, room):
    host = Visitor(room)
    host.http.get("/", params={"key": room.key})
    steps = '[{ deal = 5 }, { bet = "small" }, { draw = 3, price = 2 }, { bet = "big" }]'
    file = f'title = "Priced"\nforced = "ante"\nsteps = {steps}'
    host.http.post("/games/upload?name=priced.toml", content=file)
    people = gather(room, NAMES[:2], game="house-1", ante=10)
    while (player := whose_turn(people)).update["ask"]["type"] != "cards":
        player.answer()
    me = browser(size=PHONE, reduced_motion="reduce").sit_as(player)
    for at in (0, 1):
        me.page.locator("button.card").nth(at).click(position={"x": 10, "y": 20})
    tap(me, player, r"^Replace 2 cards for \$40")


def test_a_carried_pot_survives_a_kill(chromium, tmp_path):
    with RunningRoom(tmp_path) as room:
        ann, bob, di = people = gather(room, ["Ann", "Bob", "Di"], game="guts", ante=10)
        me = Tab.fresh(chromium, room.url, PHONE).sit_as(ann)
        for other in (bob, di):
            other.until(lambda update: update["ask"])
            other.answer("declare out")
        me.wait_for_turn()
        tap(me, ann, "^Out")
        ann.do("pause", paused=True)
        room.kill()
        room.start()
        for person in people:
            person.connect(person.path)
        assert ann.table["carried"] == 30
        assert "A carried pot of $30" in ann.http.get(f"{ann.path}/ledger").text
        ann.do("pause", paused=False)
        for other in (bob, di):
            other.until(lambda update: update["ask"])
            other.answer("declare out")
        me.wait_for_turn()
        expect(me.page.locator("#pot")).to_contain_text("$60")
        check_layout(me)
        ann.do("end", now=False)
        tap(me, ann, "^In")
        ann.until(lambda _: ann.table["status"] == "over")
        nets = {name: net for name, _, net in ann.table["standings"]}
        assert nets == {"Ann": 40, "Bob": -20, "Di": -20}
        me.page.context.close()
