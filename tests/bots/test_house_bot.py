import random
import statistics
from collections import Counter

import pytest

import pokernight as pn
from pokernight.bots import HouseBot, warm_up
from pokernight.bots.house_bot import house_bots
from pokernight.bots.loader import named
from pokernight.bots.profile import LEVELS, STYLES
from pokernight.bots.strategy.player import Strategy
from pokernight.bots.strategy.showdowns import deal_out
from pokernight.coach import advise
from pokernight.coach.chance import ChanceEstimate
from pokernight.engine import events
from pokernight.odds.deals import subsets
from tests.helpers import (
    call_down,
    call_round,
    dealt,
    each_game,
    holdem,
    mostly_slow,
    passive,
    play,
    refusal,
    text,
    turn,
)
from tests.rules.inventor import invented_game, invented_home_game

SEEDS = range(10)


def expert(seed=0):
    return HouseBot(seed, level="expert")


def decisions(hand, seeds=SEEDS):
    return [expert(seed)(hand.view(hand.to_act[0])) for seed in seeds]


def how_often(kind, hand, bot=None):
    mix = (bot or expert()).policy(hand.view(hand.to_act[0]))
    return sum(often for action, often in mix.items() if isinstance(action, kind))


def on_the_river(own, board, *actions):
    hand = holdem([5000, 5000], hands=("????", own), board=board, blinds=(50, 100))
    return play(call_round(call_round(call_round(hand))), *actions)


def session(bots, game, hands, stack=10_000):
    """Each hand, once it is over and the bots have learnt from it."""
    stakes = pn.Stakes(blinds=(50, 100)) if pn.game(game).forced == "blinds" else pn.Stakes(ante=50)
    for seed in range(hands):
        hand = pn.Hand(game, [stack] * len(bots), stakes, button=seed % len(bots), seed=seed // 2)
        while not hand.over:
            play(hand, bots[hand.to_act[0]](hand.view(hand.to_act[0])))
        for seat, bot in enumerate(bots):
            if isinstance(bot, HouseBot):
                bot.hand_over(hand.view(seat))
        yield hand


def test_its_equity_against_random_cards_is_near_the_published_figure():
    view = holdem([100, 100], hands=("????", "AsAh"), blinds=(1, 2)).view(1)
    bot = expert()
    # Aces win 85.2% against one random hand.
    assert statistics.mean(bot.equity(view) for _ in range(8)) == pytest.approx(0.852, abs=0.012)


def test_it_raises_aces_and_folds_trash_to_a_shove():
    def facing_a_raise(own, to):
        return play(holdem([5000, 5000], hands=(own, "????"), blinds=(50, 100)), f"raise {to}")

    assert {type(action) for action in decisions(facing_a_raise("AsAh", 300))} == {pn.Raise}
    assert set(decisions(facing_a_raise("AsAh", 5000))) == {pn.Call()}
    assert set(decisions(facing_a_raise("7s2h", 5000))) == {pn.Fold()}


def test_it_opens_more_hands_from_later_seats_and_doesn_t_limp():
    def first_in(own, folds):
        hands = ["????"] * 6
        hands[2 + folds] = own
        return play(holdem([10_000] * 6, hands=hands, blinds=(50, 100)), *["fold"] * folds)

    for own, under_the_gun, on_the_button in (("AsQd", 1, 1), ("Kd9c", 0, 1), ("9d3c", 0, 0)):
        for folds, raises in ((0, under_the_gun), (3, on_the_button)):
            assert how_often(pn.Raise, first_in(own, folds)) == pytest.approx(raises, abs=0.1)
            assert how_often(pn.Fold, first_in(own, folds)) == pytest.approx(1 - raises, abs=0.1)


def test_with_a_short_stack_it_pushes_or_folds():
    def short(small_blind, big_blind):
        return holdem([1000, 1000], hands=(big_blind, small_blind), blinds=(50, 100))

    assert set(decisions(short("6s5s", "????"))) == {pn.Raise(1000)}
    assert set(decisions(short("7s2h", "????"))) == {pn.Fold()}
    assert set(decisions(play(short("????", "As2h"), "raise 1000"))) == {pn.Call()}
    assert set(decisions(play(short("????", "6s5s"), "raise 1000"))) == {pn.Fold()}


@pytest.mark.parametrize(
    ("players", "before"), [(10, ["fold"] * 7), (9, ["raise 200", *["fold"] * 7])]
)
def test_it_plays_aces_after_more_folds_than_its_solution_expects(players, before):
    stacks, hands = [200] * players, ["????"] * players
    hands[(2 + len(before)) % players] = "AsAh"
    hand = play(holdem(stacks, hands=hands, blinds=(50, 100)), *before)
    assert how_often(pn.Fold, hand) == 0
    assert max(option.chips for option in advise(hand.view(hand.to_act[0])).options) > 100


def test_the_same_hand_calls_a_small_bet_and_folds_to_a_huge_one():
    def facing(bet):
        hand = holdem(
            [50_000] * 2, hands=("????", "4s3h"), board="Kc 9d 4h Js 2c", blinds=(50, 100)
        )
        play(hand, "raise 1000", "call", *["check"] * 4, f"bet {bet}")
        return decisions(hand)

    assert pn.Fold() not in facing(100)
    assert set(facing(40_000)) == {pn.Fold()}


def test_it_bluffs_with_its_worst_hands_and_never_folds_for_free():
    hand = on_the_river("8s7h", "Kc 9d 4h Js 2c", "check")
    assert how_often(pn.Raise, hand) > 0.05
    assert how_often(pn.Fold, hand) == 0


def test_it_folds_when_the_cards_showing_have_it_beaten():
    hand = dealt("telesina", "9c As Ad Ac Kc", "Kh Qd Js 9s 9h")
    play(call_round(call_round(call_round(hand))), "bet 2")
    assert set(decisions(hand)) == {pn.Fold()}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("bet", [600, 4900])
def test_it_never_folds_when_the_board_is_the_nuts(level, bet):
    hand = on_the_river("7d2c", "As Ks Qs Js Ts", f"bet {bet}")
    assert how_often(pn.Fold, hand, HouseBot(0, level=level)) == 0


@pytest.mark.parametrize("level", ["normal", "expert"])
@pytest.mark.parametrize(
    ("stacks", "hands", "actions"),
    [
        ([51, 1000, 1000], ("Ks9h", "????", "????"), ["raise 1000"]),
        ([1000, 101, 1000], ("????", "7s2h", "????"), ["raise 1000", "call"]),
    ],
)
def test_it_doesn_t_fold_for_its_last_chip(level, stacks, hands, actions):
    hand = play(holdem(stacks, hands=hands, blinds=(50, 100)), *actions)
    assert how_often(pn.Call, hand, HouseBot(0, level=level)) == 1


@pytest.mark.parametrize("style", ["balanced", "tight"])
@pytest.mark.parametrize("players", [2, 4])
def test_it_never_folds_its_part_of_a_board_that_plays_for_all(players, style):
    hands = ["????"] * players
    hands[1] = "3h2h"
    hand = holdem([1000] * players, hands=hands, board="As Kd Qh Jc Ts", blinds=(5, 10))
    play(call_round(call_round(call_round(hand))), "raise 100")
    bot = HouseBot(0, level="expert", style=style)
    assert how_often(pn.Fold, hand, bot) == 0
    assert bot.confidence == pytest.approx(1 / players, abs=0.01)


def test_even_the_wildest_doesn_t_call_a_deep_shove_with_the_worst_hand():
    hand = play(dealt("holdem", "7d 2c", "As Ah", stacks=[1000] * 2, blinds=(5, 10)), "raise 1000")
    assert how_often(pn.Fold, hand, HouseBot(0, level="easy", style="wild")) == 1


@pytest.mark.parametrize("stacks", [[1000, 1000, 1000, 60], [60, 1000, 1000, 1000]])
def test_it_plays_its_own_seat_after_the_raiser_walks_away(stacks):
    hand, bot = play(holdem(stacks, blinds=(5, 10)), "raise 100"), expert()
    hand.leave(2)
    hand.copy().act(3, bot(hand.view(3)))
    assert bot._strategy._reading.turn.node.decision.seat == 3


def test_it_doesn_t_give_the_nuts_away_with_a_huge_shove():
    hand = on_the_river("QsTh", "Kc 9d 4h Js 2c", "check")
    assert pn.Raise(4900) not in decisions(hand)


def test_a_hand_like_the_last_is_read_afresh_and_none_is_learnt_from_twice():
    bot, stakes = expert(), pn.Stakes(blinds=(50, 100))
    bot(pn.Hand("holdem", [10_000] * 2, stakes, deck="?? 7s ?? 2h").view(1))
    wild = pn.Hand(pn.game("holdem", wild="2,7"), [10_000] * 2, stakes, deck="?? 7s ?? 2h")
    assert how_often(pn.Fold, wild, bot) == 0

    shoved = play(holdem([10_000] * 2, blinds=(50, 100)), "call", "raise 10000", "fold")
    for _ in range(60):
        bot.hand_over(shoved.view(1))
    facing = holdem([10_000] * 2, hands=("????", "Kd9c"), blinds=(50, 100))
    assert how_often(pn.Fold, play(facing, "call", "raise 10000"), bot) == 1


def test_bets_narrow_what_a_rival_may_hold():
    def confidence(*actions):
        hand = holdem([9000] * 2, hands=("????", "9s8s"), board="Kc 9d 4h", blinds=(50, 100))
        bot = expert()
        bot(play(hand, "call", "check", *actions).view(1))
        return bot.confidence

    assert (
        confidence("check")
        > confidence("bet 150") + 0.05
        > confidence("bet 150", "raise 500", "raise 1500") + 0.2
    )


def test_a_rival_who_stands_pat_is_given_a_better_hand_than_one_who_draws_three():
    def confidence(drawn):
        hand = call_round(
            dealt("five-card-draw", "2c 3d 4h 5s 6c", "Ks Kh 9d 9c Jd", blinds=(1, 2))
        )
        bot = expert()
        bot(play(hand, f"choose {drawn}", "choose", "check").view(1))
        return bot.confidence

    assert confidence("") < confidence("2c 3d 4h") - 0.25


def test_a_rival_who_has_drawn_is_not_given_another_draw():
    hand = call_round(dealt("27-single-draw", "9c 7d Kh Ks Ac", "Qs 7h 5d 3c 2d", blinds=(1, 2)))
    view = play(hand, "choose Kh Ks Ac").view(1)
    ranges = ChanceEstimate(view).ranges
    ends = deal_out(ranges, ranges.rollout(view.step_number - 1), 1024)
    assert (ends.kept[0] == ends.hidden[0]).all()


def test_it_remembers_the_cards_that_it_passed():
    def confidence(passed):
        hand = dealt("anaconda", f"Qs Qh 7c 7d {passed}", "2c 3d 4h 6s 8h 9c Jd")
        bot = expert()
        bot(play(hand, f"choose {passed}", "choose 2c 3d 9c").view(0))
        return bot.confidence

    assert confidence("As Ah Ad") < confidence("2s 5h Tc") - 0.2


def taught_by(rival):
    bot = expert()
    list(session([named(rival, 1) if isinstance(rival, str) else rival, bot], "holdem", 60))
    return bot


@pytest.mark.slow
def test_it_stops_bluffing_a_caller_and_bets_thinner_for_value():
    bot, board = taught_by("caller"), "Kc 9d 4h Js 2c"
    assert how_often(pn.Raise, on_the_river("8s7h", board, "check"), bot) == 0
    assert how_often(pn.Raise, on_the_river("9s7h", board, "check"), bot) == 1


def test_it_calls_a_shover_with_hands_that_it_would_fold_to_a_stranger():
    hand = play(
        holdem([10_000] * 2, hands=("????", "Kd9c"), blinds=(50, 100)), "call", "raise 10000"
    )
    assert how_often(pn.Fold, hand) == 1
    assert how_often(pn.Call, hand, taught_by("shover")) == 1


def test_it_raises_anything_at_a_player_who_always_folds():
    hand = holdem([10_000] * 2, hands=("????", "7s2h"), blinds=(50, 100))
    assert how_often(pn.Fold, hand) > 0.9
    folder = taught_by(lambda view: "fold" if view.legal.to_call else "check")
    assert how_often(pn.Raise, hand, folder) > 0.9


def test_a_few_hands_undo_a_habit_that_was_put_on_as_a_trap():
    bot = taught_by(lambda view: "fold" if view.legal.to_call else "check")
    trash = holdem([10_000] * 2, hands=("????", "7s2h"), blinds=(50, 100))
    assert how_often(pn.Raise, trash, bot) > 0.9
    list(session([named("shover", 1), bot], "holdem", 10))
    assert how_often(pn.Raise, trash, bot) < 0.1


def test_it_stops_leaning_against_a_player_who_makes_it_pay():
    """The rival's habits stay as they were, but each hand costs the bot ten big blinds."""
    model = taught_by("shover")._strategy.opponents["seat 0"]
    hands = 0
    while model.leaning:
        model.settle(-10)
        model.lean(1)
        hands += 1
        assert hands < 40
    assert hands > 1


def test_it_leans_only_in_the_rounds_in_which_a_habit_has_shown():
    """This rival is all in before every flop, which says nothing of how it would play one."""
    leaning = taught_by("shover")._strategy.opponents["seat 0"].leaning
    assert (leaning.parts.max(axis=1) > 0).tolist() == [False, False, False, True]


def test_each_style_departs_from_sound_play_as_it_is_described():
    def how_often_by_style(action, *before):
        hand = play(holdem([10_000] * 4, blinds=(50, 100)), *before)
        view, often = hand.view(hand.to_act[0]), {}
        for style in STYLES:
            mix = HouseBot(0, level="expert", style=style)._policies(view, subsets(range(52), 2))
            often[style] = mix.often[mix.actions.index(action)].mean()
        return often

    opens = how_often_by_style(pn.Raise(250))
    assert opens["wild"] > opens["aggressive"] > opens["balanced"] > opens["tight"]
    calls = how_often_by_style(pn.Call(), "raise 250", "fold", "fold")
    assert max(calls, key=calls.get) == "hard to bluff"


def test_it_knows_players_by_name():
    bot = taught_by("shover")
    hand = pn.Hand(
        "holdem",
        [10_000] * 2,
        pn.Stakes(blinds=(50, 100)),
        deck="?? Kd ?? 9c",
        names=["Ann", "seat 1"],
    )
    assert how_often(pn.Fold, play(hand, "call", "raise 10000"), bot) == 1


@pytest.mark.slow
def test_the_regulars_play_in_their_styles():
    cast = house_bots(4, seed=1)
    done = {name: Counter() for name in cast}
    for hand in session([*cast.values()], "holdem", 400):
        for event in hand.events():
            if isinstance(event, (events.Folded, events.Called, events.Raised)):
                done[[*cast][event.seat]][type(event)] += 1
    folds = {name: kinds[events.Folded] / kinds.total() for name, kinds in done.items()}
    raises = {name: kinds[events.Raised] for name, kinds in done.items()}
    calls = {name: kinds[events.Called] / kinds.total() for name, kinds in done.items()}
    assert max(folds, key=folds.get) == "Ada"
    assert max(calls, key=calls.get) == "Cleo"
    assert raises["Dario"] > raises["Bruno"] > 1.5 * max(raises["Ada"], raises["Cleo"])


@pytest.mark.parametrize("level", ["normal", "expert"])
@pytest.mark.parametrize(
    ("own", "kept"),
    [("Ks Kd Kc 9h 7d 4c 2s", "Ks Kd Kc"), ("Qs Qd 8c 8h Jk 3d 2s", "Qs Qd Jk")],
)
def test_it_passes_its_worst_cards(own, kept, level):
    view = dealt(pn.game("anaconda", jokers=1), own, "??" * 7).view(0)
    for seed in SEEDS:
        assert set(HouseBot(seed, level=level)(view).cards).isdisjoint(pn.parse_cards(kept))


@pytest.mark.parametrize(
    ("game", "own", "thrown"),
    [
        ("five-card-draw", "As Ks Qs Js 3d", "3d"),
        ("five-card-draw", "9s 8h 7d 6c 5c", ""),
        ("27-triple-draw", "2s 3h 4d 7c Kc", "Kc"),
        ("badugi", "As 2h 3d 4d", "4d"),
        ("pineapple", "As Ah 7d", "7d"),
    ],
)
def test_it_draws_and_discards_as_anyone_would(game, own, thrown):
    hand = call_round(dealt(game, own, "??" * len(own.split()), blinds=(1, 2)))
    assert {text(action.cards) for action in decisions(hand)} == {thrown}


@pytest.mark.parametrize(
    ("own", "word"),
    [("Ks Kh Kd Kc 9s", "high"), ("As 2h 3d 4c 6s", "low"), ("As 2s 3s 4s 5s", "both")],
)
def test_it_declares_for_what_it_holds(own, word):
    hand = dealt("anaconda-roll", f"7c 8c Tc Jd Qd {own[:5]}", f"{own[6:]} 7h 8h 9d Jh")
    play(call_round(hand), "choose 7c 8c Tc", f"choose {own[6:]}")
    play(call_round(hand), "choose Jd Qd", "choose 7c 8c")
    while not turn(hand).declare:
        play(hand, passive(turn(hand)))
    assert set(decisions(hand, range(3))) == {pn.Declare(word)}


def test_it_usually_keeps_its_wild_card_hidden():
    hand = dealt(pn.game("telesina-coperte", wild="9"), "9h Js", "Ah Kd")
    shown = [text(action.cards) for action in decisions(hand, range(50))]
    assert 35 <= shown.count("Js") < 50


def plays_legally(game, bots, rng, sizes):
    for players in sizes:
        stacks = rng.choices([1, 3, 30, 300], k=players)
        limit = rng.choice(["no-limit", "pot-limit", "fixed-limit"])
        hand = pn.Hand(game, stacks, pn.Stakes(limit=limit), seed=rng.getrandbits(30))
        while not hand.over:
            play(hand, bots[hand.to_act[0] % len(bots)](hand.view(hand.to_act[0])))
        bots[0].hand_over(hand.view(0))
        assert sum(hand.stacks) + (hand.carried.chips if hand.carried else 0) == sum(stacks)


@pytest.mark.parametrize("every_size", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", each_game())
def test_every_level_plays_every_game_legally(name, every_size):
    game = pn.game(name, jokers=2 * (len(name) % 4 == 0))
    bots = [HouseBot(1, level=level) for level in reversed(LEVELS)]
    sizes = range(2, game.max_players + 1)
    plays_legally(game, bots, random.Random(name), sizes if every_size else sizes[:2])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("invented", [invented_game, invented_home_game])
def test_it_plays_games_that_it_has_never_seen(invented, seed):
    game = invented(seed)
    sizes = [
        n
        for n in (2, 3, game.max_players)
        if n <= game.max_players and min(game.wild_ranks, default=14) >= game.lowest_rank(n)
    ]
    plays_legally(game, [expert(seat) for seat in range(3)], random.Random(seed), sizes)


@pytest.mark.parametrize("name", mostly_slow(pn.game_names(), 3))
def test_until_its_kernels_are_ready_it_plays_roughly_but_legally(name, monkeypatch):
    monkeypatch.setattr(warm_up, "is_ready", lambda game: False)
    monkeypatch.setattr(Strategy, "policy", lambda *_: pytest.fail("it waited for the kernels"))
    bot, game = HouseBot(1, waits=False), pn.game(name)
    plays_legally(game, [bot], random.Random(name), (2, game.max_players))


@pytest.mark.parametrize("name", ["holdem", "stud", "telesina", "five-card-draw", "anaconda"])
def test_a_decision_doesn_t_change_with_cards_that_it_can_t_see(name):
    first = call_down(pn.Hand(name, [200] * 4, seed=3))
    told = first.events(0)
    seen = {
        card
        for e in told
        if not isinstance(e, (events.Showed, events.Awarded))
        for card in getattr(e, "cards", ())
    }
    others = iter(reversed([card for card in first.deck if card not in seen]))
    decks = first.deck, [card if card in seen else next(others) for card in first.deck]
    assert decks[0] != tuple(decks[1])
    minds = []
    for deck in decks:
        hand, bot, mind = pn.Hand(name, [200] * 4, deck=deck), expert(), []
        while not hand.over:
            if hand.to_act[0] == 0:
                mind.append((bot.policy(hand.view(0)), bot.confidence))
            play(hand, passive(turn(hand)))
        minds.append(mind)
    assert minds[0] == minds[1] != []


@pytest.mark.slow
@pytest.mark.parametrize("name", pn.game_names())
def test_it_beats_a_player_who_chooses_well_but_always_calls(name):
    count = 1500 if pn.game(name).in_or_out else 120  # where one decision wins little
    hands = session([expert(1), named("caller", 1)], name, count, 2000)
    won = [hand.payoffs[0] + (hand.carried.chips / 2 if hand.carried else 0) for hand in hands]
    pairs = [one + other for one, other in zip(won[::2], won[1::2], strict=True)]
    assert statistics.mean(pairs) > 2 * statistics.stdev(pairs) / len(pairs) ** 0.5


def test_what_the_house_refuses():
    assert "no decision" in refusal(HouseBot(), pn.Hand("holdem", [9, 9]).view(0))
    assert "hand.view(seat)" in refusal(HouseBot(), pn.Hand("holdem", [9, 9]))
    assert "did you mean 'expert'?" in refusal(HouseBot, level="expret")
    assert "there is no style called" in refusal(HouseBot, style=3)
    assert "has 10 bots" in refusal(house_bots, 11)


@pytest.mark.parametrize("cards", ["Ks Ts", "Kh Jd", "Qs Js", "7d 7c", "Ad Tc", "Ts 9s"])
def test_first_in_it_raises_or_folds_and_does_not_limp(cards):
    hand = holdem([200] * 6, hands=["????", "????", cards, *["????"] * 3], blinds=(1, 2))
    assert expert(1).policy(hand.view(2)).get(pn.Call(), 0) < 0.05
