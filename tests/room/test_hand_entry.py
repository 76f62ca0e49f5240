"""Entering a hand from a live game, as the page's forms send it."""

import html
import re
from urllib.parse import parse_qsl, urlencode

import pytest

from tests.helpers import each_game
from tests.room.past import StoredEvening, words_of

SETUP = {
    "game": "holdem", "players": "3", "currency": "EUR", "small_blind": "0.25", "big_blind": "0.50",
    "stack": "40", "stack0": "20.50", "name0": "<i>Bob", "you": "2", "time": "1700000000",
    "begun": "1",
}  # fmt: skip
ALL_IN = ["Ah Kh", "raise 150", "raise 2050", "fold", "call", "Kd 7c 2s", "3d", "9c", "Qs Qd"]


@pytest.fixture(autouse=True)
def seated(store):
    StoredEvening(store, "Ann")


def fields(*answers, **changes):
    return urlencode([*(SETUP | changes).items(), *(("a", answer) for answer in answers)])


def test_a_saved_hand_is_paid_by_the_rules_and_kept_once_for_anyone_with_its_link(site):
    saved = [site.request("Ann", "POST", "/enter", content=fields(*ALL_IN)) for _ in range(2)]
    (address,) = {response.headers["location"] for response in saved}
    told = [line for _, line, *_ in site.replay("stranger", address)["told"]]
    assert "€41.50" in told[-1]  # two stacks of 20.50, and the big blind
    assert "1 hand" in words_of(site.get("Ann", "/stats/hands")).replace("One", "1")


@pytest.mark.parametrize(("wild", "winner"), [("K", "You win"), ("T", "P2 wins")])
def test_the_rank_that_the_dealer_named_is_wild(site, wild, winner):
    form = {"game": "telesina-matte", "players": "2", "you": "0", "wild": wild, "ante": "1"}
    form |= {"small_blind": "", "big_blind": "", "name0": ""}
    assert 'name="wild"' in site.get("Ann", "/enter?game=telesina-matte").text
    streets = [("Kh", "Th"), ("Qc", "Ts"), ("Jc", "9h"), ("Ac", "Jh")]
    answers = ["Ks", *(answer for ups in streets for answer in (*ups, "check", "check")), "Ad"]
    assert winner in words_of(site.get("Ann", "/enter?" + fields(*answers, **form)))


def test_a_refused_amount_is_named_in_money_and_undo_takes_back_one_answer(site):
    page = site.get("Ann", "/enter?" + fields("Ah Kh", "call", to="0.75"), 400)
    assert "the least is €1" in words_of(page)
    assert "What did <i>Bob do?" in words_of(page)
    assert "<i>" not in page.text
    undo = html.unescape(re.search(r'href="/enter\?([^"]*)"', page.text)[1])
    assert [value for key, value in parse_qsl(undo) if key == "a"] == ["Ah Kh"]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"you": "3"}, "Say which seat was yours"),
        ({"big_blind": ""}, "Give the big blind"),
        ({"stack0": "lots"}, "The stack of <i>Bob must be"),
        ({"name0": "BB"}, "Two players are called BB"),
    ],
)
def test_a_bad_form_comes_back_with_what_was_typed(site, changes, why):
    page = site.get("Ann", "/enter?" + fields(**changes), 400)
    assert why in words_of(page)
    assert 'value="0.25"' in page.text


def test_an_unfinished_or_endless_hand_is_not_saved(site):
    for answers, why in ((ALL_IN[:-1], "isn't finished"), (["call"] * 301, "300 steps at most")):
        assert why in words_of(site.request("Ann", "POST", "/enter", content=fields(*answers)))
    site.get("stranger", "/enter", 403)


@pytest.mark.slow
@pytest.mark.parametrize("game", each_game())
def test_every_game_can_be_tapped_to_its_end_and_saved(site, game):
    """The last of the plain buttons is a check, a call, a whole draw or a yes."""
    stakes = {"small_blind": "", "big_blind": "", "ante": "1"}
    changes = {"game": game} | (
        {} if "big_blind" in site.get("Ann", f"/enter?game={game}").text else stakes
    )
    answers = []
    while "Save and" not in (text := site.get("Ann", "/enter?" + fields(*answers, **changes)).text):
        if cards := re.search(r'data-cards="([^"]*)" data-least="\d+" data-most="(\d+)"', text):
            answers.append(" ".join(cards[1].split()[: int(cards[2])]))
        else:
            plain = text.partition('<div class="answers">')[2].partition("</div>")[0]
            offered = re.findall(r'value="([^"]*)"', plain)
            answers.append("declare in" if "declare in" in offered else offered[-1])
    saved = site.request("Ann", "POST", "/enter", content=fields(*answers, **changes))
    assert site.replay("Ann", saved.headers["location"])["told"]
