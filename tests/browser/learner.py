"""Someone at a lesson, who answers by tapping what is on the page."""

import re

from playwright.sync_api import expect

from pokernight.room.night.asks import AskBet
from tests.learning.answers import update_at

# Leaves out the dealer's pauses and the buttons' guard, but not the seconds that a socket waits.
NO_PAUSES = """{
  const later = setTimeout;
  window.setTimeout = (go, wait, ...rest) => later(go, wait < 3000 ? 0 : wait, ...rest);
}"""


def hurried(browser, path, size):
    tab = browser("about:blank", size, reduced_motion="reduce")
    tab.page.add_init_script(NO_PAUSES)
    tab.page.goto(path)
    return tab


def at_step(tab, number):
    tab.page.wait_for_selector(f"#room[data-step='{number}']")


def tap(tab, target):
    """A real touch at the left of the target, where even an overlapped card shows."""
    box = target.bounding_box()
    tab.page.touchscreen.tap(box["x"] + min(10, box["width"] / 2), box["y"] + box["height"] / 2)


def press(tab, name, within="#lower"):
    tap(tab, tab.button(name, within).and_(tab.page.locator(":not([aria-disabled])")))


def give(tab, now, answer):
    verb, _, rest = answer.partition(" ")
    ask = update_at(now).ask
    if ask is None:
        press(tab, answer or "Next")
    elif not isinstance(ask, AskBet):
        for card in rest.split():
            tap(tab, tab.page.locator(f"button.card[data-card='{card}']"))
        press(tab, re.compile(f"^{ask.verb}|Stand pat"))
    elif verb == "raise":
        if label := next((label for label, chips in ask.presets if chips == int(rest)), None):
            press(tab, label, "#upper")
        press(tab, re.compile(rf"^(Bet|Raise to|All in) \${int(rest):,}$"))
    else:
        press(tab, re.compile(f"^{verb.title()}"))
        if verb == "fold" and not ask.to_call:
            tab.press("Fold anyway")
            expect(tab.page.locator("#question")).to_be_hidden()
