"""The coach's figures, its suggestions, and that it sees only its seat's view."""

import re
from random import Random

import pytest

import pokernight as pn
from pokernight.cards import FULL_DECK
from pokernight.coach import advise
from tests.helpers import call_round, dealt, holdem, passive, play, random_action, refusal, text

# One of each thing that a game can ask or change; the slow run takes the rest.
UNLIKE = ["anaconda-roll", "27-triple-draw", "telesina-matte", "follow-the-queen", "baseball"]


def advice_for(hand):
    return advise(hand.view(hand.to_act[0]))


def flop(mine, theirs, board):
    """Heads-up, with 20 in the pot. Seat 0 is first to act, and seat 1 is ours."""
    return call_round(holdem([500, 500], hands=[theirs, mine], board=board, blinds=(5, 10)))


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
        "Ks Kh 7d 4d",
        "Ts Tc 6d 6c",
        "5s 5c 3d 3c",
        "As Ac 2d 2c",
    ]
    hand = holdem([200] * 6, hands=hands, game="omaha-hilo", blinds=(1, 2))
    assert advice_for(hand).action == pn.Fold()


def test_a_fold_against_the_figures_says_what_outweighs_them():
    hand = flop("7s 7d", "As Ks", "Ah Kd 9c 4s 2h")
    advice = advice_for(play(hand, "raise 20", "call", "raise 60", "call", "raise 180"))
    assert advice.action == pn.Fold()
    assert advice.chance.equity > advice.price > advice.read
    assert f"{advice.chance.equity:.0%} chance to {advice.read:.0%}" in advice.reason


def test_a_draw_keeps_four_to_a_royal_flush_and_stands_on_a_full_house():
    hand = call_round(dealt("five-card-draw", "As Ks Qs Js 4d", "9c 9d 9h 2c 2d", blinds=(1, 2)))
    advice = advice_for(hand)
    assert advice.suggestion == "Replace 4♦"
    assert (outs(advice)["a royal flush"], outs(advice)["a straight"]) == ("Ts", "Th Td Tc")
    assert advice_for(play(hand, advice.action)).suggestion == "Stand pat"


def test_a_pass_keeps_four_of_a_kind():
    hand = dealt("anaconda", "9s 9h 9d 9c Kd 4h 2s", "As Ah 3d 5c 6c Jd Qh")
    assert advice_for(hand).suggestion == "Pass K♦ 4♥ 2♠"


def test_outs_to_a_low_are_low_cards_that_pair_nothing():
    hand = call_round(dealt("razz", "As 2d 3c", "Ks Qd Jc", then="4h Th"))
    ranks = {card.rank for group in advice_for(hand).outs for card in group.cards}
    assert ranks == {5, 6, 7, 8, 9}


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=() if n in UNLIKE else pytest.mark.slow) for n in pn.game_names()],
)
def test_advice_is_legal_matches_equity_and_agrees_with_its_own_figures(name):
    rng, game = Random(name), pn.game(name)
    for players in (2, game.max_players):
        hand = pn.Hand(game, [200] * players, seed=players)
        while not hand.over:
            view = hand.view(seat := hand.to_act[0])
            if seat:
                play(hand, (random_action(view.legal, rng) if seat > 1 else passive(view.legal)))
                continue
            advice = advise(view)
            hand.copy().act(seat, advice.action)
            assert advice.chance.equity == pn.equity(**advice.chance.question).equity[0]
            assert len(re.findall(r"\.( |$)", advice.reason)) == 1
            chance, price = round(100 * advice.chance.equity), round(100 * advice.price)
            if "more than" in advice.reason:
                assert chance > price
            if advice.action == pn.Fold():
                assert advice.to_call
                assert chance < price or re.search("cut|but", advice.reason)
            if advice.action == pn.Call() and chance < price:
                assert re.search("but|lift", advice.reason)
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
