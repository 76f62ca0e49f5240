"""The house-game form, through Back, a reload and a double tap."""

from playwright.sync_api import expect

FIELDS = "[...new FormData(document.querySelector('#editor'))].filter(([name]) => name != 'over')"


def make_changes(page, title):
    steps = page.locator(".steps li")
    page.get_by_label("Title").fill(title)
    steps.first.get_by_label("Add a step after this one").click()
    steps.nth(1).get_by_label("Step", exact=True).select_option("Pass left")
    steps.nth(1).get_by_label("Number of cards").fill("2")
    expect(page.locator("#preview")).to_contain_text("passes two cards")
    return page.evaluate(FIELDS)


def test_back_after_saving_leads_to_the_saved_game(browser):
    me = browser("/games/edit?game=five-card-draw")
    typed = make_changes(me.page, "Saved")
    me.button("Save and play").dblclick()
    me.page.wait_for_url("**/new?game=house-*")
    me.page.go_back()
    expect(me.page.locator("h1")).to_have_text("Change Saved")
    assert me.page.evaluate(FIELDS) == typed

    me.page.get_by_label("Start from").select_option("Saved")
    expect(me.page.locator("h1")).to_have_text("A new house game")
    me.page.get_by_label("Title").fill("Saved again")
    me.press("Save")
    expect(me.page.locator("#house + ul strong")).to_have_text(
        ["Saved", "Saved again", "Your own rules"]
    )


def test_unsaved_changes_outlive_back_and_a_reload(browser):
    page = browser("/games/edit?game=five-card-draw").page
    typed = make_changes(page, "Unsaved")
    page.get_by_label("Start from").select_option("razz")
    page.wait_for_url("**/games/edit?from=razz")
    for leave in (page.go_back, page.reload):
        leave()
        expect(page.locator("#preview")).to_contain_text("passes two cards")
        assert page.evaluate(FIELDS) == typed
