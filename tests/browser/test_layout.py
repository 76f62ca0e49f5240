"""Nothing overlaps or leaves the screen, in any game, from two seats to ten."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import pokernight as pn
from pokernight.rules.steps import Bet
from tests.browser.page import DESKTOP, PHONE
from tests.room.running import gather, whose_turn

NAMES = ["Marta", "Giuseppe", "W" * 24, "Li", "Oluwaseun", "小明", "Tom", "Charlotte", "Sam", "Xi"]
SIZES = [PHONE, (412, 840), (740, 360), (820, 1100), DESKTOP]


def looks(game):
    """Games that are alike in these fill the felt alike."""
    return game.max_players, game.most_held, game.board_size, game.grid, game.opens_with_up_cards


# Of games that look alike, the one with most to say about its wild cards and its deck.
GAMES = sorted(
    map(pn.game, pn.game_names()), key=lambda game: (game.has_wilds, game.deck != "full")
)
TABLES = {
    *((game.name, game.max_players) for game in {looks(game): game for game in GAMES}.values()),
    *(("holdem", seats) for seats in range(2, 10)),
    *(("iron-cross", seats) for seats in (4, 6, 8)),
    ("stud", 7),
    *(("telesina", seats) for seats in (6, 8)),
}
TIGHTEST = [("holdem", 10), ("anaconda", 7), ("telesina-vela", 10), ("iron-cross", 10)]

FAULTS = Path(__file__).with_name("overlaps.js").read_text()


def check_every_size(me):
    for width, height in SIZES:
        me.page.set_viewport_size({"width": width, "height": height})
        me.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        faults = me.page.evaluate(FAULTS)
        assert not faults, (width, height, faults)


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        pytest.param(*t, marks=() if t in TIGHTEST else pytest.mark.slow)
        for t in sorted({*TABLES, *TIGHTEST})
    ],
)
def test_the_fullest_moment_of_a_hand_and_its_showdown_fit(browser, room, game, seats):
    people = gather(room, NAMES[:seats], game=game, seats=seats, stack=500_000, ante=500, clock=30)
    last_bet = max(at for at, step in enumerate(pn.game(game).steps) if isinstance(step, Bet))
    checked = False
    me = browser(reduced_motion="reduce")
    while player := whose_turn(people):
        ask, hand = player.update["ask"], player.update["hand"]
        if hand and not player.table["ending"]:
            people[0].do("end", now=False)
        last_round = hand and hand["step"] == last_bet
        if last_round and not ask["to_call"]:
            player.answer(f"raise {min(ask['most'], 12_500)}")
            continue
        if last_round and sum(bool(seat["bet"]) for seat in hand["seats"]) == seats - 1:
            me.sit_as(player).wait_for_turn()
            check_every_size(me)
            checked = True
        player.answer()
    expect(me.page.locator("#result")).to_be_visible()
    me.page.keyboard.press("Escape")
    check_every_size(me)
    assert checked


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/new?game=telesina",
        "/new?game=horse",
        "/rules/omaha-hilo",
        "/games/edit?game=iron-cross",
    ],
)
def test_no_page_is_wider_than_a_phone(browser, path):
    assert browser(path, PHONE).page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
