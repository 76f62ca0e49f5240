"""Random commands from everyone, with the night stored and loaded again after each."""

import random
from contextlib import suppress

import pytest

import pokernight as pn
from pokernight.room.night import scene
from pokernight.room.night.chores import answer_for, move_on
from pokernight.room.night.pace import Pace
from tests.helpers import random_action
from tests.room.evening import Evening

GAMES = ["dealers-choice", "horse", "telesina-matte", "anaconda-roll", *pn.game_names()]
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


def random_command(night, rng):
    state, yes = night.state, rng.random() < 0.5
    person, hand = rng.randrange(len(state.people)), state.hand.number if state.hand else 0
    anyone = [
        ("join", {"name": rng.choice(NAMES), "seat": True}),
        ("rename", {"name": rng.choice([*NAMES, "Cleo", "Zed"])}),
        ("sitout", {"out": rng.random() < 0.3}),
        *((verb, {}) for verb in ("sit", "sit", "rebuy", "rebuy", "leave", "stopwaiting")),
        ("dropclaim", {}),
        *((verb, {"hand": hand}) for verb in ("show", "skip")),
        ("claim", {"person": person}),
    ]
    host = [
        ("addbot", {}),
        ("pause", {"paused": rng.random() < 0.2}),
        ("bench", {"person": person}),
        ("remove", {"person": person, "barred": rng.random() < 0.3}),
        ("correct", {"person": person, "chips": rng.randint(-1500, 1500)}),
        *(("handback", {"code": claim.code, "allow": yes}) for claim in state.claims),
    ]
    if rng.random() < 0.3:
        return state.host, *rng.choice(host)
    return rng.choice(NAMES), *rng.choice(anyone)


def do_what_is_due(evening, rng):
    night = evening.night
    if night.state.calling:
        dealer, rank = (
            night.to_act()[0],
            rng.choice(night.table.game_choices or night.table.wild_choices),
        )
        evening.change(lambda night: answer_for(dealer.id, rank, night))
    elif night.in_play:
        evening.answer(random_action(night.hand.legal(night.hand.to_act[0]), rng))
    elif Pace(night, 0).due(night):
        evening.change(move_on)
    else:
        assert night.holdup(), "a table that stands still must say why"


def check(night):
    table = night.table
    assert sum(table.ledger.values()) == 0
    if not night.plan.tournament:
        everyone = [*table.players.values(), *table.departed]
        assert sum(p.stack for p in everyone) == sum(p.bought for p in everyone)
    else:
        places = [account.place for account in table.accounts]
        assert [places.index(place) + 1 for place in places] == places
    assert len(night.seated()) == len(table.players) <= table.seats
    assert all(night.player(person) for person in night.to_act())
    browsers = [person.browser for person in night.state.people if person.browser]
    assert len(set(browsers)) == len(browsers)
    scene.table_scene(night, set(), "")


@pytest.mark.parametrize(
    "seed", [*range(16), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(16, 80))]
)
def test_the_books_balance_and_the_table_never_sticks(seed):
    rng = random.Random(seed)
    evening = Evening(
        *NAMES[:2],
        game=GAMES[seed // 2 % len(GAMES)],
        kind=["cash", "tournament"][seed % 2],
        seats=4,
        bots=rng.randrange(3),
        stack=2500,
        rebuys=rng.choice(["yes", "no"]),
        prizes="50 30 20",
        level_length=4,
    )
    for _ in range(300):
        if evening.night.running and rng.random() < 0.65:
            do_what_is_due(evening, rng)
        else:
            browser, verb, fields = random_command(evening.night, rng)
            with suppress(pn.PokerError):
                evening.do(browser, verb, **fields)
        check(evening.night)
    assert not any("called off" in line for line in evening.news)
