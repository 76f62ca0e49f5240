"""A decision that is half made outlasts a dropped connection and a pause."""

from playwright.sync_api import expect

from tests.browser.page import PHONE
from tests.room.running import gather, whose_turn

KEEP_SOCKET = """{
  const send = WebSocket.prototype.send;
  WebSocket = class extends WebSocket {
    constructor(url) { super(url); window.socket = this; }
    send(text) { window.failing ? this.close() : send.call(this, text); }
  };
}"""


def seated(browser, player):
    me = browser(size=PHONE)
    me.page.add_init_script(KEEP_SOCKET)
    me.sit_as(player).wait_for_turn()
    return me


def lose_the_connection(me, how="socket.close()"):
    me.page.evaluate(f"() => {{ window.old = socket; {how} }}")
    me.page.wait_for_function("() => socket !== old && socket.readyState === WebSocket.OPEN")
    me.page.evaluate("window.failing = false")
    me.wait_for_turn()


def test_cards_chosen_for_a_pass_stay_chosen(browser, room):
    ann, bob = gather(room, ["Ann", "Bob"], game="anaconda")
    me = seated(browser, bob)
    for at in (0, 2, 4):
        me.page.locator("button.card").nth(at).click(position={"x": 10, "y": 20})
    chosen = ".seat.mine .fan > [aria-pressed=true]"

    def picked():
        return me.page.locator(chosen).evaluate_all("all => all.map(card => card.dataset.card)")

    before = picked()
    lose_the_connection(me)
    assert (len(before), picked()) == (3, before)

    ann.do("pause", paused=True)
    expect(me.page.locator("#upper")).to_have_text("The game is paused.")
    ann.do("pause", paused=False)
    me.wait_for_turn()
    assert picked() == before

    expect(me.button("Pass 3 cards")).to_be_enabled()
    lose_the_connection(
        me, "window.failing = true; document.querySelector('#lower button').click()"
    )
    assert picked() == before
    me.press("Pass 3 cards")
    assert sorted(bob.until(lambda u: u["hand"]["chosen"])["hand"]["chosen"]) == sorted(before)


def test_an_amount_that_was_typed_stays(browser, room):
    me = seated(browser, whose_turn(gather(room, ["Ann", "Bob"], game="holdem")))
    me.page.locator("#amount").fill("750")
    lose_the_connection(me)
    expect(me.button("Raise to $750")).to_be_visible()
