"""Random hands to record, and what two records of one hand must agree on."""

import io
from random import Random

import pokernight as pn
from pokernight.engine import events as ev
from pokernight.history import Record, as_text, replay_file
from tests.helpers import passive, random_action

AWKWARD_NAMES = ("pennyfolds", "calls 20", "a: b", "Ace (2)", "x @ y", "小明", "O'Neil", "Zoë")
NAMES = (*AWKWARD_NAMES, 'the "kid"', "[b]ob\\")


def random_record(game, seed, limit=None, players=None, deep=False, **labels):
    """Short stacks and deep ones, with antes and straddles, played loosely or to the end."""
    rng, game = Random(seed), pn.game(game)
    players = players or rng.randint(2, game.max_players)
    while game.wild_ranks and game.wild_ranks[0] < game.lowest_rank(players):
        players += 1
    stakes = {"ante": rng.choice([1, 2]), "min_bet": 4}
    if game.forced == "blinds":
        extras = [{}, {}, {"ante": 1}, {"big_blind_ante": 4}, {"straddles": (8,) * (players > 2)}]
        stakes = {"blinds": (2, 4), **rng.choice(extras)}
    stacks = [rng.choice([rng.randint(1, 30), rng.randint(30, 400), 400]) for _ in range(players)]
    hand = pn.Hand(
        game,
        [4000] * players if deep else stacks,
        pn.Stakes(limit=limit, **stakes),
        button=rng.randrange(players),
        seed=seed,
        names=rng.sample(NAMES, players),
    )
    calm = rng.choice([0, 0.5, 0.9])
    while not hand.over:
        seat = rng.choice(hand.to_act)
        legal = hand.legal(seat)
        # No other format can hold a fold at the bring-in, and only they are given a limit.
        quiet = (rng.random() < calm and not legal.choose) or (limit and legal.bring_in)
        hand.act(seat, passive(legal) if quiet else random_action(legal, rng))
    return Record.of(hand, number=seed + 1, **labels)


def replayed(text, encoding="utf-8"):
    return list(replay_file(io.BytesIO(text.encode(encoding))))


def through(format_, record):
    """The record, written and read again."""
    (result,) = replayed(as_text(record, format_))
    assert result.error is None
    return result.record


def story(record):
    """Who had what, did what and won what: by name and in money, as any format can tell it."""
    names, money = record.names, record.money
    cards, told = dict.fromkeys(names, frozenset()), []
    for event in record.events:
        match event:
            case ev.Dealt(seat, _, dealt):
                cards[names[seat]] |= set(dealt) - set(pn.parse_cards("??"))
            case ev.Showed(seat, shown):
                cards[names[seat]] |= set(shown)
            case ev.Turned(_, board):
                told.append(board)
            case ev.Folded(seat) | ev.Checked(seat):
                told.append((names[seat], type(event)))
            case ev.Called(seat, chips) | ev.Raised(seat, chips) | ev.Returned(seat, chips):
                told.append((names[seat], type(event), money(chips)))
            case ev.Discarded(seat, count):
                told.append((names[seat], count))
    stacks = zip(names, record.stacks, record.payoffs, strict=True)
    result = {name: (stack and money(stack), money(won)) for name, stack, won in stacks}
    return names[record.button], cards, told, result
