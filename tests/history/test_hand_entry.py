"""A hand that is entered by its answers must come out as the hand that was really dealt."""

import random
from decimal import Decimal

import pytest

import pokernight as pn
from pokernight import events as ev
from pokernight.bots import named
from pokernight.cards import cards_text
from pokernight.engine.state import State
from pokernight.history import Record
from pokernight.history.hand_entry import MUCK, HandEntry
from pokernight.history.header import Header, header_of
from pokernight.rules.stakes import stakes_for


def header_like(record, hero):
    return Header(**header_of(record) | {"hero": hero, "outside": ()})


def really_played(game, seed):
    """With short stacks, so that many hands are all in. Each action is noted for its seat."""
    rng, bot, stakes = (
        random.Random(seed),
        named("random", seed),
        stakes_for(pn.game(game), None, 5),
    )
    stacks = [rng.choice([4, 10, 60]) * stakes.min_bet for _ in range(rng.randint(2, 4))]
    hand, actions = pn.Hand(game, stacks, stakes, seed=seed), [[] for _ in stacks]
    while not hand.over:
        view = hand.view(hand.to_act[0])
        calls = view.legal.to_call is not None and rng.random() < 0.7
        actions[view.seat].append((view.step_number, action := pn.Call() if calls else bot(view)))
        hand.act(view.seat, action)
    return hand, actions


def answers(entry, hand, actions):
    """What somebody who watched from the hero's seat would tap."""
    told, hero = hand.all_events(), entry.header.hero

    def next_of(kind, seat=None):
        def alike(events):
            return [e for e in events if type(e) is kind and getattr(e, "seat", None) == seat]

        return alike(told)[len(alike(entry.events))].cards

    while ask := entry.ask:
        if ask.kind in ("act", "choose", "draw"):
            step = entry.hand.view().step_number
            while (taken := actions[ask.seat].pop(0))[0] != step:
                pass  # a choice that the hero didn't see
            action = taken[1]
            if ask.kind == "act":
                yield str(action)
            else:
                yield str(len(action.cards)) if ask.kind == "draw" else cards_text(action.cards)
        elif ask.kind == "show":
            end, known = State([0] * len(actions)).after(told), entry.hand.view(ask.seat).cards
            hidden = list(hand.view(ask.seat).cards)
            for card in known:
                if card in hidden:
                    hidden.remove(card)
            yield MUCK if ask.seat != hero and not end.seats[ask.seat].shown else cards_text(hidden)
        elif ask.kind == "board":
            yield cards_text(next_of(ev.Turned))
        else:
            kind = {"turn": ev.Exposed, "openers": ev.ShowedOpeners}.get(ask.kind, ev.Dealt)
            yield cards_text(next_of(kind, ask.seat))


@pytest.mark.parametrize("game", pn.game_names())
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 25), marks=pytest.mark.slow)])
def test_any_game_comes_out_as_it_was_played(game, seeds):
    for seed in seeds:
        hand, actions = really_played(game, seed)
        real, hero = Record.of(hand), seed % len(actions)
        entry = HandEntry(header_like(real, hero))
        for answer in answers(entry, hand, actions):
            entry.tell(answer)
        record = entry.record()
        assert record.payoffs == real.payoffs, seed
        ours, theirs = (
            [
                (sorted(d.view.cards), d.view.board, d.view.pot)
                for d in r.decisions()
                if d.seat == hero
            ]
            for r in (record, real)
        )
        assert ours == theirs, seed


@pytest.fixture
def entry():
    hand = pn.Hand("holdem", [100, 100], pn.Stakes(blinds=(1, 2)), names=["Ann", "Bob"])
    hand.act(1, "fold")
    header = header_of(Record.of(hand)) | {"hero": 0, "chip": Decimal("0.01"), "currency": "EUR"}
    return HandEntry(Header(**header))


@pytest.mark.parametrize(
    ("before", "answer", "why"),
    [
        ([], "As", "pick two cards"),
        ([], "As ??", "can't be there"),
        (["As Kd"], "check", "can't check"),
        (["As Kd"], "raise 3", "the least is 4"),
        (["As Kd", "call", "check"], "As 2c 3c", "A♠ can't be there"),
        (["As Kd", "fold"], "call", "the hand is over"),
    ],
)
def test_a_wrong_answer_is_refused_and_changes_nothing(entry, before, answer, why):
    for earlier in before:
        entry.tell(earlier)
    was = entry.ask, entry.events
    with pytest.raises(pn.PokerError, match=why):
        entry.tell(answer)
    assert (entry.ask, entry.events) == was


def test_a_folded_hand_is_not_offered_again_in_a_game_that_never_reshuffles():
    hand = pn.Hand("ascensore", [200] * 5, seed=0)
    while not hand.over:
        hand.act(hand.to_act[0], "fold")
    entry = HandEntry(header_like(Record.of(hand), 0))
    own = entry.ask.cards[:5]
    entry.tell(cards_text(own))
    while ask := entry.ask:
        assert not {*own} & {*ask.cards}
        if ask.kind == "act":
            entry.tell("call" if ask.seat else "fold")
        else:
            entry.tell(cards_text(ask.cards[: ask.counts[0]]))


def test_nobody_is_said_to_win_until_the_rival_has_shown_or_mucked(entry):
    for answer in ("As Kd", "raise 100", "call", "2c 7d 9h", "3s", "Jc"):
        entry.tell(answer)
    assert not any(isinstance(event, ev.Awarded) for event in entry.events)
    with pytest.raises(pn.PokerError, match="isn't finished"):
        entry.record()
    entry.tell("Qh Qd")
    record = entry.record()
    assert (record.payoffs, record.money(100), record.currency) == ((-100, 100), 1, "EUR")
