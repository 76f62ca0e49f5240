"""What the pages share: links to copy, lists that lead elsewhere, and this device's settings."""

import pytest
from playwright.sync_api import expect

from tests.browser.page import Tab
from tests.room.running import gather, whose_turn


@pytest.mark.parametrize(
    ("page", "opener"), [("", "Invite"), ("/invite", None), ("/hands/1", "Share")]
)
def test_a_link_is_copied_wherever_it_is_offered(browser, room, page, opener):
    people = gather(room, ["Ann", "Bob"], game="holdem")
    whose_turn(people).answer("fold")
    me = browser(people[0].path + page, permissions=["clipboard-read", "clipboard-write"])
    if not page:
        me.press("Close", "#join")
    if opener:
        me.press(opener, "#bar")
    me.press("Copy")
    expect(me.button("Copied")).to_be_visible()
    link = me.page.locator("input[readonly]").input_value()
    assert me.page.evaluate("navigator.clipboard.readText()") == link


def test_a_setting_that_is_changed_in_one_tab_shows_in_another(browser, room):
    me = browser().sit_as(gather(room, ["Ann", "Bob"], game="holdem")[0])
    other = Tab(me.page.context.new_page())
    other.page.goto("/learn/words")
    other.page.get_by_label("Explain them").uncheck()
    me.menu()
    expect(me.page.get_by_label("Explain poker words")).not_to_be_checked()
    me.page.get_by_label("Explain poker words").check()
    expect(other.page.get_by_label("Explain them")).to_be_checked()


@pytest.mark.parametrize(
    ("path", "name", "choice"),
    [
        ("/new?game=holdem", "game", "razz"),
        ("/games/edit?game=holdem", "from", "razz"),
        ("/odds?game=holdem", "game", "razz"),
        ("/odds?game=telesina", "players", "8"),
    ],
)
def test_after_back_a_list_that_led_away_matches_its_page_again(browser, path, name, choice):
    page = browser(path).page
    choices = page.locator(f"select[name={name}]")
    before = choices.input_value()
    choices.select_option(choice)
    page.wait_for_url(lambda url: f"{name}={choice}" in url)
    page.go_back()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert choices.input_value() == before


def test_what_was_typed_goes_along_to_another_games_form(browser):
    page = browser("/new?game=holdem").page
    page.get_by_label("Starting stack").fill("777")
    page.locator("[name=bots]").fill("3")
    page.locator("select[name=game]").select_option("razz")
    page.wait_for_url("**/new?game=razz&*")
    expect(page.locator("[name=bots]")).to_have_value("3")
    expect(page.get_by_label("Starting stack")).to_have_value("777")


def test_with_shortcuts_off_no_letter_does_anything_on_any_page(browser, room):
    people = gather(room, ["Ann", "Bob"], game="holdem")
    for _ in range(2):
        whose_turn(people).answer("fold")
    tab = browser()
    tab.page.add_init_script("localStorage.pokernight = JSON.stringify({keys: false})")
    tab.page.goto(f"{people[0].path}/hands/1")
    tab.page.keyboard.press("n")
    tab.page.keyboard.press("End")
    expect(tab.page.locator("#log")).to_contain_text("folds")
    assert "/hands/1" in tab.page.url

    tab.page.goto("/learn/drill")
    answers = tab.page.locator("[aria-keyshortcuts=A]")
    expect(answers).to_be_enabled()
    tab.page.keyboard.press("a")
    expect(answers).to_be_visible()
