"""Write then read gives the same hand."""

import pytest

import pokernight as pn
from pokernight.history.formats.phh import VARIANTS
from tests.history.hands import random_record, story, through
from tests.rules.inventor import invented_game

GAMES = [*pn.game_names(), *map(invented_game, range(12))]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: getattr(game, "name", game))
def test_our_own_format_keeps_every_game_as_anyone_saw_it(game):
    for seed in range(8):
        whole = random_record(game, seed)
        for record in (whole, *map(whole.seen_by, (None, 0, len(whole.names) - 1))):
            assert through("json", record) == record


@pytest.mark.parametrize("variant", VARIANTS)
def test_phh(variant):
    game, limit = VARIANTS[variant]
    for seed in range(20):
        whole = random_record(game, seed, limit)
        for record in (whole, whole.seen_by(0)):
            assert story(through("phh", record)) == story(record)
