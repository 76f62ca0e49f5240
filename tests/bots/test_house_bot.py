import random
import statistics

import pytest
from pokernight.bots.chances import winning_chance

import pokernight as pn
from pokernight.bots import HouseBot, house_bots
from pokernight.rules.steps import Draw
from tests.helpers import call_round, dealt, holdem, play, refusal, text

SEEDS = range(10)


def decisions(hand, seeds=SEEDS):
    return [HouseBot(seed)(hand.view(hand.to_act[0])) for seed in seeds]


def on_the_river(own, board, *actions):
    hand = holdem([5000, 5000], hands=("????", own), board=board, blinds=(50, 100))
    return play(call_round(call_round(call_round(hand))), *actions)


def test_the_chance_of_winning_is_near_the_published_figure():
    view = holdem([100, 100], hands=("????", "AsAh"), blinds=(1, 2)).view(1)
    # Aces win 85.2% against one random hand.
    assert winning_chance(view, [0], random.Random(1), 6000) == pytest.approx(0.852, abs=0.015)


def test_it_raises_aces_and_folds_trash_to_a_shove():
    def facing_a_raise(own, to):
        return play(holdem([5000, 5000], hands=(own, "????"), blinds=(50, 100)), f"raise {to}")

    assert {type(action) for action in decisions(facing_a_raise("AsAh", 300))} == {pn.Raise}
    assert set(decisions(facing_a_raise("AsAh", 5000))) == {pn.Call()}
    assert set(decisions(facing_a_raise("7s2h", 5000))) == {pn.Fold()}


def test_the_same_hand_calls_a_small_bet_and_folds_to_a_huge_one():
    def facing(bet):
        hand = holdem(
            [50_000] * 2, hands=("????", "4s3h"), board="Kc 9d 4h Js 2c", blinds=(50, 100)
        )
        play(hand, "raise 1000", "call", *["check"] * 4, f"bet {bet}")
        return decisions(hand)

    assert pn.Fold() not in facing(100)
    assert set(facing(40_000)) == {pn.Fold()}


def test_it_bluffs_now_and_then_and_never_folds_for_free():
    actions = decisions(on_the_river("8s7h", "Kc 9d 4h Js 2c", "check"), range(150))
    assert 5 <= sum(isinstance(action, pn.Raise) for action in actions) <= 45
    assert pn.Fold() not in actions


def test_it_folds_when_the_cards_showing_have_it_beaten():
    hand = dealt("telesina", "9c As Ad Ac Kc", "Qh Qd Js Ts Kh")
    play(call_round(call_round(call_round(hand))), "bet 2")
    assert set(decisions(hand)) == {pn.Fold()}


@pytest.mark.parametrize(
    ("own", "kept"),
    [("Ks Kd Kc 9h 7d 4c 2s", "Ks Kd Kc"), ("Qs Qd 8c 8h Jk 3d 2s", "Qs Qd Jk")],
)
def test_it_passes_its_worst_cards(own, kept):
    hand = dealt(pn.game("anaconda", jokers=1), own, "??" * 7)
    for action in decisions(hand):
        assert set(action.cards).isdisjoint(pn.parse_cards(kept))


def test_it_usually_keeps_its_wild_card_hidden():
    hand = dealt(pn.game("telesina-coperte", wild="9"), "9h Js", "Ah Kd")
    shown = [text(action.cards) for action in decisions(hand, range(50))]
    assert 35 <= shown.count("Js") < 50


@pytest.mark.parametrize("name", pn.game_names())
def test_it_plays_every_game_legally_at_every_size(name):
    bot = HouseBot(1, trials=5)
    for players in range(2, pn.game(name).max_players + 1):
        for jokers, limit in enumerate(("no-limit", "pot-limit", "fixed-limit")):
            stacks = random.Random(players).choices([1, 3, 30, 300], k=players)
            hand = pn.Hand(
                pn.game(name, jokers=jokers), stacks, pn.Stakes(limit=limit), seed=jokers
            )
            while not hand.over:
                play(hand, bot(hand.view(hand.to_act[0])))
            assert sum(hand.stacks) == sum(stacks)


@pytest.mark.slow
@pytest.mark.parametrize("name", pn.game_names())
def test_it_beats_a_player_who_chooses_as_well_but_always_calls(name):
    bot, won = HouseBot(1, trials=40), []
    # Three draws take ten times as long to play, and have more rounds in which to show an edge.
    draws = sum(isinstance(step, Draw) for step in pn.game(name).steps)
    for seed in range(120 if draws > 1 else 400):
        hand = pn.Hand(name, [100, 100], button=seed % 2, seed=seed)
        while not hand.over:
            view = hand.view(hand.to_act[0])
            play(hand, bot(view) if view.seat == 0 or view.legal.to_call is None else "call")
        won.append(hand.payoffs[0])
    assert statistics.mean(won) > 2 * statistics.stdev(won) / len(won) ** 0.5


def test_what_the_house_refuses():
    assert "no decision" in refusal(HouseBot(), pn.Hand("holdem", [9, 9]).view(0))
    assert "hand.view(seat)" in refusal(HouseBot(), pn.Hand("holdem", [9, 9]))
    assert "above 0" in refusal(HouseBot, boldness=0)
    assert "has 10 bots" in refusal(house_bots, 11)
