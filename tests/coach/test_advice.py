"""The coach's figures, its suggestions, and that it sees only its seat's view."""

import re
from random import Random

import pytest

import pokernight as pn
from pokernight.cards import FULL_DECK, parse_cards
from pokernight.coach import advise
from pokernight.coach.outs import outs_of
from pokernight.odds.result import percent
from tests.helpers import (
    call_round,
    dealt,
    holdem,
    mostly_slow,
    passive,
    play,
    random_action,
    refusal,
    text,
    turn,
)

# One of each thing that a game can ask or change; the slow run takes the rest.
UNLIKE = ["anaconda-roll", "27-triple-draw", "telesina-matte", "follow-the-queen", "baseball"]
ONE_DEAL = {"exact": None, "trials": 1}


def advice_for(hand):
    return advise(hand.view(hand.to_act[0]))


def flop(mine, theirs, board):
    """Heads-up, with 20 in the pot. Seat 0 is first to act, and seat 1 is ours."""
    return call_round(holdem([500, 500], hands=[theirs, mine], board=board, blinds=(5, 10)))


def percentages(words):
    return re.findall(r"[<>]?\d+%", words)


def outs(advice):
    return {group.makes: text(group.cards) for group in advice.outs}


def test_a_flush_draw_has_its_outs_its_chance_and_its_price():
    advice = advice_for(play(flop("9h 8h", "Ks Qd", "Kh 4h 2c"), "raise 10"))
    assert advice.holding == "king high"
    assert outs(advice) == {"a flush": "Ah Qh Jh Th 7h 6h 5h 3h 2h", "a pair": "9s 9d 9c 8s 8d 8c"}
    exact = pn.equity(["9h8h", "random"], board="Kh4h2c", exact=True).equity[0]
    assert advice.chance.equity == pytest.approx(exact, abs=0.002)
    assert (advice.to_call, advice.price) == (10, 10 / 40)
    assert advice.action != pn.Fold()


def test_a_folded_players_up_card_is_no_out_and_is_dead():
    hand = dealt("stud", "Ah Kh 9h", "3c 3d 5h", "7s 7d 2s", then="4h 6c")
    advice = advice_for(play(hand, "call", "call", "fold"))
    assert outs(advice)["a flush"] == "Qh Jh Th 8h 7h 6h 3h 2h"
    expected = pn.equity(["Ah Kh 9h 4h", "?? ?? 2s 6c"], game="stud", dead="5h", seed=3)
    assert advice.chance.equity == pytest.approx(expected.equity[0], abs=0.005)


def test_aces_raise_and_rubbish_folds():
    for cards, kind in (("As Ah", pn.Raise), ("7s 2h", pn.Fold)):
        hands = ["Kd 3c", "Qd 4c", cards, "Jd 5c", "Td 6c"]
        assert isinstance(advice_for(holdem([200] * 5, hands=hands, blinds=(1, 2))).action, kind)


def test_a_weak_hand_is_not_told_to_bluff_five_players():
    hands = [
        "Qs Qc 9d 9c",
        "Js Jc 8d 8c",
        "Ks 8h 7d 4h",
        "Ts Tc 6d 6c",
        "5s 5c 3d 3c",
        "As Ac 2d 2c",
    ]
    hand = holdem([200] * 6, hands=hands, game="omaha-hilo", blinds=(1, 2))
    assert advice_for(hand).action == pn.Fold()


def test_the_chance_is_against_hands_that_would_have_bet_so():
    hand = flop("7s 7d", "As Ks", "Ah Kd 9c 4s 2h")
    advice = advice_for(play(hand, "raise 20", "call", "raise 60", "call", "raise 180"))
    assert advice.action == pn.Fold()
    assert advice.chance.equity > advice.price > advice.read
    assert percentages(advice.reason) == [f"{advice.read:.0%}", f"{advice.need:.0%}"]


def facing_a_shove(cards):
    """Poker Night's first hand: the first player is all in, and three are to act after seat 3."""
    hands = ["2c 3d", "4c 5d", "6c 8d", cards, "2d 3c"]
    return play(
        holdem([10_000] * 5, hands=hands, game="poker-night", blinds=(100, 200)), "raise 10000"
    )


@pytest.mark.parametrize("cards", ["Ah 7h", "Ah 9h", "Kh Qh", "Qh Jh", "7h 7s"])
def test_players_behind_are_no_reason_to_call_a_shove(cards):
    hand = facing_a_shove(cards)
    for gone in (None, 4, 0, 1):
        if gone is not None:
            hand.leave(gone)
        advice = advise(hand.view(3))
        assert advice.action == pn.Fold()
        assert advice.read < advice.need
    assert advice.need == advice.price == 10_000 / 20_300


def test_kings_call_a_shove_though_they_beat_four_hands_less_than_half_the_time():
    advice = advise(facing_a_shove("Kh Ks").view(3))
    assert advice.action == pn.Call()
    assert advice.price == 1 / 5 <= advice.need < advice.read < 0.5


@pytest.mark.parametrize("name", mostly_slow(["holdem", "telesina", "five-card-draw"], 3))
def test_more_players_behind_never_turn_a_fold_into_a_call(name):
    folds = 0
    for seed in range(12):
        hand = pn.Hand(name, [200] * 5, seed=seed)
        play(hand, pn.Raise(turn(hand).max_raise_to))
        first, (seat,) = hand.view().events[-1].seat, hand.to_act
        crowded = advise(hand.view(seat))
        for other in {*range(5)} - {first, seat}:
            hand.leave(other)
        if advise(hand.view(seat)).action == pn.Fold():
            folds += 1
            assert crowded.action == pn.Fold()
    assert folds


def test_a_side_pot_counts_though_the_main_pot_is_lost():
    # The short stack shows four aces, and the other player can't beat kings full.
    hand = dealt(
        "stud", "2c 3d Ah", "Ks Kh Kd", "2d 7c 8h", stacks=[2, 200, 200], ante=2,
        then="As 9c Jd  Ad 9d 4s  Ac 5h 6c  3c 5s 3h",
    )  # fmt: skip
    while hand.view().step_number < len(hand.game.steps) - 1:
        legal = turn(hand)
        play(hand, pn.Raise(legal.min_raise_to) if not legal.to_call else "call")
    pot = hand.pot
    assert advise(hand.view(1)).read == pytest.approx((pot - 6) / pot, abs=0.01)


def test_a_draw_keeps_four_to_a_royal_flush_and_stands_on_a_full_house():
    hand = call_round(dealt("five-card-draw", "As Ks Qs Js 4d", "9c 9d 9h 2c 2d", blinds=(1, 2)))
    advice = advice_for(hand)
    assert advice.suggestion == "Replace 4♦"
    assert (outs(advice)["a royal flush"], outs(advice)["a straight"]) == ("Ts", "Th Td Tc")
    assert advice_for(play(hand, advice.action)).suggestion == "Stand pat"


def test_a_pass_keeps_four_of_a_kind():
    hand = dealt("anaconda", "9s 9h 9d 9c Kd 4h 2s", "As Ah 3d 5c 6c Jd Qh")
    assert advice_for(hand).suggestion == "Pass K♦ 4♥ 2♠"


def test_the_cards_that_help_are_those_that_help_the_cards_kept():
    view = dealt("anaconda", "Ad Th 7s 7h 6h 5h 3h", "As Ac 3d 5c 6c Jd Qs").view(0)
    assert {
        group.makes: text(group.cards) for group in outs_of(view, parse_cards("7h 6h 5h 3h"))
    } == {
        "a straight flush": "4h",
        "a flush": "Ah Kh Qh Jh 9h 8h 2h",
        "a straight": "4s 4d 4c",
    }


def test_outs_to_a_low_are_low_cards_that_pair_nothing():
    hand = call_round(dealt("razz", "As 2d 3c", "Ks Qd Jc", then="4h Th"))
    ranks = {card.rank for group in advice_for(hand).outs for card in group.cards}
    assert ranks == {5, 6, 7, 8, 9}


@pytest.mark.parametrize(
    ("name", "full"),
    [
        *((name, False) for name in UNLIKE),
        *(pytest.param(name, True, marks=pytest.mark.slow) for name in pn.game_names()),
    ],
)
def test_advice_is_legal_matches_equity_and_agrees_with_its_own_figures(name, full):
    rng, game = Random(name), pn.game(name)
    for players in (2, game.max_players) if full else (3,):
        hand = pn.Hand(game, [200] * players, seed=players)
        while not hand.over:
            view = hand.view(seat := hand.to_act[0])
            if seat:
                play(hand, (random_action(view.legal, rng) if seat > 1 else passive(view.legal)))
                continue
            advice = advise(view)
            hand.copy().act(seat, advice.action)
            assert len(re.findall(r"\.( |$)", advice.reason)) == 1
            quoted = percentages(advice.reason)
            assert quoted[0] == percent(advice.read, 0)
            gives_up = str(advice.action) in ("fold", "declare out", "declare no")
            assert gives_up == (advice.read < advice.need)
            # Only betting or a pot to come can make up for a chance that is short of the price.
            to_come = re.search("betting isn't over|also allows for", advice.why_need)
            assert advice.need >= advice.price or to_come
            assert advice.action in [option.action for option in advice.options]
            assert bool(advice.need) == bool(advice.to_call)
            if advice.action in (pn.Fold(), pn.Call()):
                assert set(quoted) <= {quoted[0], percent(advice.need, 0)}
            if players == 2:
                # Heads-up in Guts, a player risks as much as the pot holds.
                price = 1 / 2 if game.in_or_out else view.price * (not view.legal.bring_in)
                assert advice.price == pytest.approx(price)
                assert advice.chance.equity == pn.equity(**advice.chance.question).equity[0]
            else:
                assert 0 <= pn.equity(**advice.chance.question | ONE_DEAL).equity[0] <= 1
            play(hand, passive(view.legal))


@pytest.mark.parametrize("name", ["holdem", "five-card-draw", "anaconda", "telesina-matte"])
def test_advice_does_not_change_when_hidden_cards_do(name):
    first = pn.Hand(name, [200] * 3, seed=5)
    moves, compared = [], 0
    while not first.over:
        view = first.view(first.to_act[0])
        if view.seat == 0:
            seen = {card for event in view.events for card in getattr(event, "cards", ())}
            unseen = [card for card in FULL_DECK if card in first.deck and card not in seen]
            swap = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
            other = pn.Hand(name, [200] * 3, deck=[swap.get(card, card) for card in first.deck])
            for seat, move in moves:
                cards = [swap.get(card, card) for card in getattr(move, "cards", ())]
                other.act(seat, pn.Choose(cards) if cards else move)
            compared += other.view(1).cards != first.view(1).cards
            assert advise(other.view(0)) == advise(view)
        moves.append((view.seat, passive(view.legal)))
        first.act(*moves[-1])
    assert compared > 1


def test_a_view_with_no_decision_is_refused():
    hand = holdem([200] * 3, blinds=(1, 2))
    assert "no decision" in refusal(advise, hand.view(0))
    assert "a seat's view" in refusal(advise, hand.view())
    assert "a seat's view" in refusal(advise, hand)


def test_a_card_that_only_equals_the_low_in_hand_does_not_make_a_better_one():
    view = dealt("27-single-draw", "9s 8s 6c 5c 3h", "Ks Kh Qd Jc Tc").view(0)
    better = next(o for o in outs_of(view, parse_cards("8s 6c 5c 3h")) if "better" in o.makes)
    assert {card.rank for card in better.cards} == {2, 4, 7}


def test_wild_cards_that_are_kept_alone_have_no_outs_since_any_card_would_be_one():
    game = pn.game("five-card-draw", wild="Jh,Js")
    view = dealt(game, "Jh 8s 7d 6s 4s", "Ks Kh 9d 3c 2c").view(0)
    assert "Jh" in map(str, view.cards)
    assert outs_of(view, parse_cards("Jh")) == ()
    assert outs_of(view, parse_cards("Jh 8s"))


@pytest.mark.parametrize(
    ("cards", "broken"), [("Jc 6c 5d 4c 3s 3d 2d", True), ("Jc 7c 5d 4c 3s 3d 2d", False)]
)
def test_a_pass_that_must_break_up_a_straight_says_so(cards, broken):
    theirs = ["Ah", "Kh", "Qh", "Th", "9s", "8s", "8d"]
    deck = [card for pair in zip(cards.split(), theirs, strict=True) for card in pair]
    view = pn.Hand("anaconda", [100, 100], deck=" ".join(deck), seed=0).view(0)
    assert sorted(map(str, view.cards)) == sorted(cards.split())
    assert advise(view).reason.startswith("You can't keep all five cards") == broken
