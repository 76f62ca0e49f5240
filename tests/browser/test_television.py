"""The television, at a night on screens."""

import pytest
from playwright.sync_api import expect

from tests.room.running import RunningRoom


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with RunningRoom(tmp_path_factory.mktemp("room"), "--public-url", "https://poker.test") as room:
        yield room


@pytest.mark.parametrize(
    "form", [{"lasts": 120}, pytest.param({"kind": "cash"}, marks=pytest.mark.slow)]
)
def test_the_hosts_own_browser_shows_no_hidden_card_and_no_key(browser, room, form):
    host = browser(f"/?key={room.key}")
    table = host.open_table("holdem", seats=6, bots=5, **form)
    host.wait_for_turn()
    own, frames = host.cards(), []
    host.page.on("websocket", lambda s: s.on("framereceived", lambda text: frames.append(text)))
    host.page.goto(f"{table}/tv")
    expect(host.page.locator(".seat")).to_have_count(6)
    expect(host.page.locator("#figures")).to_contain_text("6")
    assert len(own) == 2
    assert not any(f'"{card}"' in frame for card in own for frame in frames)
    assert room.key not in host.page.content()
    link = host.page.locator("#join div").get_attribute("data-link")
    assert link == table.replace(room.url, "https://poker.test")


def test_the_television_follows_the_host_to_the_next_game(browser, room):
    host = browser(f"/?key={room.key}")
    table = host.open_table("holdem", seats=2, bots=1)
    tv = browser(f"{table}/tv")
    expect(tv.page.locator(".seat")).to_have_count(2)
    sequel = host.page.request.post(f"{table}/again").url
    assert sequel != table
    expect(tv.page).to_have_url(f"{sequel}/tv")


@pytest.mark.slow
def test_the_television_asks_for_a_tap_only_until_it_has_had_one(browser, room):
    host = browser(f"/?key={room.key}")
    table = host.open_table("holdem", seats=6, bots=5, table_size=3)
    tv = browser(size=(1920, 1080))
    tv.page.add_init_script(NEEDS_A_TAP)
    tv.page.goto(f"{table}/tv?table=2")
    expect(tv.page.locator("#tables [aria-current]")).to_have_text("Table 2")
    expect(tv.page.locator(".seat")).to_have_count(3)
    expect(tv.page.locator("#sound")).to_be_visible()
    tv.page.locator("#clock").click()
    expect(tv.page.locator("#sound")).to_be_hidden()
    host.menu("Levels")
    host.press("Next level")
    expect(tv.page.locator("#blinds")).to_contain_text("200 / 400")
    assert tv.page.evaluate("window.tones") > 0


# A browser that is driven by a test allows sound at once, so this stands in for the usual rule.
NEEDS_A_TAP = """
let tapped = false;
addEventListener("click", () => (tapped = true), true);
const get = () => (tapped ? "running" : "suspended");
Object.defineProperty(AudioContext.prototype, "state", { get });
window.tones = 0;
OscillatorNode.prototype.start = () => window.tones++;
OscillatorNode.prototype.stop = () => {};
"""
