"""A cash night in cents, on phones."""

import math

from playwright.sync_api import expect

from tests.amounts import CENTS, ITALIAN_CENTS, ITALIAN_REFUSED, REFUSED, WRITTEN
from tests.browser.page import PHONE


def test_the_page_reads_amounts_as_the_room_does(browser):
    read = """async (texts) => {
        const { countIn, readChips } = await import("/static/js/shared/format.js");
        countIn({ sign: "€", decimals: 2 });
        return texts.map(readChips);
    }"""
    page = browser("/").page
    assert page.evaluate(read, list(CENTS)) == list(CENTS.values())
    assert all(map(math.isnan, page.evaluate(read, list(REFUSED))))
    write = """async (amounts) => {
        const { money } = await import("/static/js/shared/format.js");
        return amounts.map((cents) => money(cents));
    }"""
    english = page.evaluate(write, list(WRITTEN))
    page.get_by_role("link", name="Italiano").click()
    expect(page.locator("html")).to_have_attribute("lang", "it")
    page.wait_for_load_state()
    assert page.evaluate(read, list(ITALIAN_CENTS)) == list(ITALIAN_CENTS.values())
    assert all(map(math.isnan, page.evaluate(read, ITALIAN_REFUSED)))
    italian = page.evaluate(write, list(WRITTEN))
    assert [*zip(english, italian, strict=True)] == [*WRITTEN.values()]


def test_a_night_from_a_preset_to_a_paid_ledger(browser):
    host = browser("/new?game=holdem", PHONE)
    host.page.get_by_role("link", name="Cash, 0.25/0.50").click()
    host.page.get_by_label("Your name").fill("Ann")
    host.page.get_by_label("Currency").select_option("EUR")
    host.page.get_by_text("Buy-ins and top-ups").click()
    host.page.get_by_label("Least buy-in").fill("20")
    host.page.get_by_label("Most buy-in").fill("100")
    host.page.get_by_label("You approve top-ups").select_option("Yes")
    host.send_table_form()
    bob = browser(host.page.url, PHONE)
    bob.page.locator("#join").get_by_label("Your buy-in").fill("20,50")
    bob.join("Bob")
    expect(bob.page.locator(".seat.mine")).to_contain_text("€20.50")
    host.press("Start")

    bob.menu("Top up")
    bob.page.locator("#question input").fill("80")
    bob.press("Add them")
    expect(bob.page.locator("#question")).to_contain_text("from €0.01 to €79.50")
    bob.page.locator("#question input").fill("9.50")
    bob.press("Add them")
    host.press("Approve")

    host.menu("Change the table")
    host.page.get_by_label("Small blind").fill("1.505")
    host.page.get_by_label("Big blind").first.fill("1")
    host.press("Change the table", "#article")
    expect(host.page.locator("#article")).to_contain_text("The small blind could be read in two")
    host.page.get_by_label("Small blind").fill("0,50")
    host.press("Change the table", "#article")
    expect(host.page.locator("#article")).to_be_hidden()

    expect(host.page.locator(".seat.to-act")).to_have_count(1)
    first, second = (host, bob) if host.page.locator(".mine.to-act").count() else (bob, host)
    first.page.locator("#amount").fill("1,75")
    first.press("Raise to €1.75")
    second.press("Fold")
    expect(bob.page.locator("#stakes")).to_have_text("Blinds 0.50/1")
    expect(bob.page.locator("#notes")).to_contain_text("You buy €9.50 more in chips.")

    bob.menu("Ledger")
    expect(bob.page.locator(".payments")).to_contain_text("€0.50")
    host.menu("Ledger")
    expect(host.page.locator(".payments").get_by_role("checkbox")).not_to_be_checked()
    apart = host.page.context.new_page()
    apart.goto(f"{host.page.url}/ledger")
    bob.page.locator(".payments").get_by_role("checkbox").click()
    for page in (bob.page, host.page, apart):
        expect(page.locator(".payments").get_by_role("checkbox")).to_be_checked()
    apart.close()
    host.page.keyboard.press("Escape")
    bob.press("Copy for a chat")
    expect(bob.button("Copied")).to_be_visible()

    host.menu("Save these settings")
    host.page.locator("#question input").fill("Friday")
    host.press("Save")
    expect(host.button("Saved in the lobby")).to_be_visible()
    host.page.goto("/")
    host.press("Open Friday")
    expect(host.page.locator("#stakes")).to_have_text("Blinds 0.50/1")
    expect(host.page.locator(".seat.mine")).to_contain_text("€50")
