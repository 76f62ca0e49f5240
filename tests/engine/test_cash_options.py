"""Straddles, running it twice, bomb pots, two boards, the bounty, and showing cards afterwards."""

from random import Random

import pytest

import pokernight as pn
from pokernight import events as ev
from pokernight.engine.state import State
from pokernight.history import Record
from pokernight.table import Commentator
from tests.engine import cash_hands
from tests.engine.test_state import check
from tests.helpers import call_down, dealt, happened, holdem, play, refusal, text, turn
from tests.history.hands import through
from tests.rules.inventor import invented_game, invented_home_game


def story(hand, kinds):
    voice = Commentator(dict(enumerate(["Ann", "Bob", "Cy", "Di"])), None)
    return [voice.event(event) for event in happened(hand, kinds)]


def test_straddles_are_offered_in_turn_before_any_card_is_dealt():
    hand = holdem([100] * 5, blinds=(1, 2), optional_straddles=2)
    assert (hand.to_act, turn(hand).question, hand.view(2).cards) == ((2,), "straddle", ())
    assert "waiting for a yes or a no" in refusal(hand.act, 2, "call")
    assert "waiting for a yes or a no" in refusal(hand.leave, 0)
    play(hand, "yes", "yes")
    assert hand.posts[2:] == (pn.Post(2, "straddle", 4), pn.Post(3, "straddle", 8))
    assert (hand.to_act, turn(hand).to_call, turn(hand).min_raise_to) == ((4,), 8, 16)
    play(hand, "call", "call", "call", "call")
    assert (hand.to_act, turn(hand).to_call) == ((3,), 0)


@pytest.mark.parametrize(
    ("stacks", "answers", "first"),
    [
        ([100, 100, 100, 100], ["no"], 2),
        ([100, 100, 3, 100], [], 2),
        ([100, 100, 4, 100], ["yes", "no"], 3),
        ([100, 100, 100], ["yes"], 0),  # the blinds can't straddle
        ([100, 100], [], 1),
    ],
)
def test_the_offers_stop_at_a_no_a_short_stack_or_the_blinds(stacks, answers, first):
    hand = play(holdem(stacks, blinds=(1, 2), optional_straddles=8), *answers)
    assert (hand.to_act, turn(hand).question) == ((first,), None)


def rule_book_all_in():
    """The pot is 201, with a folded small blind's chip in it."""
    hands, board = ["4h5h", "AsAh", "KsKh"], "2c7d9h 3sJc Kd4c"
    hand = holdem([100] * 3, hands=hands, board=board, blinds=(1, 2), run_twice=True)
    return play(hand, "call", "fold", "check", "raise 98", "call")


def test_the_rule_books_pot_run_twice():
    hand = rule_book_all_in()
    assert (hand.to_act, hand.legal(1).question, hand.view().step) == ((1, 2), "run twice", None)
    play(hand, "yes", "yes")
    assert hand.stacks == (99, 101, 100)
    assert story(hand, (ev.Turned, ev.RunAgain))[1:] == [
        "Turn: 3♠", "River: J♣", "The board is run again.", "Turn: K♦", "River: 4♣",
    ]  # fmt: skip
    first, second = story(hand, ev.Awarded)
    assert first.startswith("First run: Bob wins $101 of the pot")
    assert second.startswith("Second run: Cy wins $100 of the pot")


@pytest.mark.parametrize("answers", [["no"], ["yes", "no"]])
def test_one_no_runs_it_once(answers):
    assert play(rule_book_all_in(), *answers).stacks == (99, 201, 0)


def test_each_side_pot_is_halved_by_itself():
    hands, runs = ["AsAh", "KsKh", "QsQh"], "2c7d9h3s4c 2d7hQd3c5c"
    hand = holdem([11, 50, 50], hands=hands, board=runs, blinds=(1, 2), run_twice=True)
    play(hand, "raise 50", "call", "call", "yes", "yes", "yes")
    assert hand.stacks == (17, 39, 39 + 16)


def test_a_stud_hand_is_run_twice_with_each_players_own_cards():
    then = "2c3d 9h8h 4s5s " + "2dKd 9c8c 4d5d"
    hand = dealt(
        "five-card-stud", "AsAh", "KsKh", then=then, ante=1, limit="no-limit", run_twice=True
    )
    play(hand, *["call"] * turn(hand).bring_in, "raise 99", "call", "yes", "yes")
    shown = [sorted(map(str, event.cards)) for event in happened(hand, ev.Showed) if event.seat]
    assert shown == [["3d", "5s", "8h", "Kh", "Ks"], ["5d", "8c", "Kd", "Kh", "Ks"]]
    assert hand.stacks == (100, 100)


@pytest.mark.parametrize("then", ["Jk3d 9h8h 4s5s 2dKd 9c8c 4d5d", "2dKd 9h8h 4s5s Jk3d 9c8c 4d5d"])
def test_a_joker_in_one_run_does_not_hide_the_other_in_a_spectators_record(then):
    game = pn.game("five-card-stud", jokers=2)
    hand = dealt(game, "JkAh", "KsKh", then=then, ante=1, limit="no-limit", run_twice=True)
    play(hand, *["call"] * turn(hand).bring_in, "raise 99", "call", "yes", "yes")
    assert Record.of(hand).seen_by(None).replay().stacks == hand.stacks


def questions_when_all_in(game, players):
    hand = pn.Hand(game, [1] * players, pn.Stakes(ante=1, run_twice=True), seed=1)
    return len(happened(call_down(hand), ev.Answered))


def test_it_is_offered_only_with_cards_to_come_and_enough_of_them():
    assert questions_when_all_in("stud", 4) == 1  # 12 cards are out, and twice 16 are left
    assert questions_when_all_in("stud", 5) == 0
    assert questions_when_all_in("27-triple-draw", 2) == questions_when_all_in("anaconda", 2) == 0
    hand = pn.Hand("crazy-pineapple", [2, 2], pn.Stakes(blinds=(2, 2), run_twice=True), seed=1)
    while not turn(hand).question:
        play(hand, pn.Choose(turn(hand).choose_from[:1]))
    assert len(hand.board) == 3


def bomb_pot(*hands, stacks=None, game="holdem"):
    boards = "2c7d9h Kd8c8d 3s 4c Jc 5d"
    return dealt(game, *hands, then=boards, stacks=stacks, ante=5, bomb_pot=True, boards=2)


def test_a_bomb_pot_begins_on_the_flops_and_each_board_takes_half():
    hand = bomb_pot("AsAh", "KsKh", "QsQh")
    assert ([*map(text, hand.boards)], hand.pot) == (["2c 7d 9h", "Kd 8c 8d"], 15)
    assert (hand.to_act, turn(hand).to_call) == ((0,), 0)
    assert call_down(hand).payoffs == (3, 2, -5)
    assert happened(hand, ev.Mucked) == [ev.Mucked(2)]  # beaten on both
    assert [award.pot for award in happened(hand, ev.Awarded)] == [
        "pot (first board)", "pot (second board)",
    ]  # fmt: skip


def test_a_bomb_pots_ante_that_nobody_can_match_goes_back():
    assert bomb_pot("AsAh", "KsKh", stacks=[100, 3]).stacks == (100, 3)


def test_a_pot_on_two_boards_that_is_not_called_is_paid_whole():
    hand = play(bomb_pot("AsAh", "KsKh"), "raise 10", "fold")
    assert [(award.pot, award.amount) for award in happened(hand, ev.Awarded)] == [("pot", 10)]


@pytest.mark.parametrize(
    ("game", "players", "stakes", "why"),
    [
        ("stud", 2, {"boards": 2}, "can't have two boards"),
        ("cincinnati", 9, {"boards": 2}, "too small for 9 players and two boards"),
        ("omaha", 2, {"seven_deuce": 5}, "is for hold'em"),
        ("kuhn", 2, {"bomb_pot": True, "ante": 1}, "only one betting round"),
        ("holdem", 2, {"bomb_pot": True, "blinds": (1, 2)}, "no other forced bet"),
        ("holdem", 2, {"boards": 3}, "one board or two"),
        ("stud", 3, {"ante": 1, "optional_straddles": 1}, "needs blinds"),
    ],
)
def test_an_option_that_makes_no_sense_is_refused(game, players, stakes, why):
    assert why in refusal(lambda: pn.Hand(game, [9] * players, pn.Stakes(**stakes)))


def with_bounty(board, *hands, **stakes):
    stacks = [100, 8, 100]
    return holdem(stacks, hands=hands, board=board, blinds=(1, 2), seven_deuce=10, **stakes)


def test_seven_deuce_is_shown_and_takes_the_bounty_or_what_is_left():
    hand = play(with_bounty("", "AsAh", "KsKh", "7c2c"), "raise 6", "fold", "fold")
    assert hand.stacks == (100 - 1 - 10, 0, 100 + 3 + 10 + 6)
    assert story(hand, (ev.Tabled, ev.PaidOutside)) == [
        "Cy turns up 7♣ 2♣.",
        "Ann pays $10 for the seven-deuce bounty.",
        "Bob pays $6 for the seven-deuce bounty.",
        "Cy collects $16 for the seven-deuce bounty.",
    ]
    record = Record.of(hand).seen_by(0)
    assert (record.outside, record.replay().stacks) == ((-10, -6, 16), hand.stacks)


def test_there_is_no_bounty_for_part_of_the_main_pot():
    split = call_down(with_bounty("AsKsQsJsTs", "3h4h", "5h6h", "7c2c"))
    once = with_bounty("7d7h2d9s9c 3d4dJhTd8s", "AsAh", "KsKh", "7c2c", run_twice=True)
    play(once, "raise 100", "call", "fold", "yes", "yes")
    assert not happened(split, ev.PaidOutside)
    assert (once.stacks, happened(once, ev.PaidOutside)) == ((101, 6, 101), [])


def test_one_card_can_be_shown_and_then_the_other():
    hand = play(holdem([100, 100], hands=["AsKh", "7c2d"], blinds=(1, 2)), "fold")
    assert "the hidden cards are As Kh" in refusal(hand.show, 0, "7c")
    hand.show(0, "Kh")
    assert (text(hand.view(1).seats[0].up), hand.view(1).seats[0].hidden) == ("Kh", 1)
    assert pn.Card("As") not in State.of(hand.view(1)).seats[0].cards
    hand.show(0)
    assert text(hand.view(1).seats[0].up) == "Kh As"


def test_the_cards_that_would_have_come_are_the_real_ones():
    hand = play(holdem([100, 100], hands=["AsKh", "7c2d"], board="3c4c5c6d9s"), "call", "check")
    assert "the hand isn't over" in refusal(hand.rabbit_hunt)
    play(hand, "raise 4", "fold").rabbit_hunt()
    assert story(hand, ev.WouldHaveCome) == [
        "The turn would have been 6♦.", "The river would have been 9♠.",
    ]  # fmt: skip
    assert (text(hand.board), hand.can_rabbit_hunt) == ("3c 4c 5c", False)


@pytest.mark.parametrize("game", ["telesina-vela", "baseball", "stud"])
def test_without_a_board_they_are_what_the_last_two_would_have_got(game):
    for seed in range(6):
        hand = pn.Hand(game, [100] * 3, pn.Stakes(ante=1), seed=seed)
        called = call_down(play(hand, "fold").copy())
        play(hand, "fold").rabbit_hunt()
        would = [
            pair
            for event in happened(hand, ev.WouldHaveCome)
            for pair in zip(event.cards, event.seats or [None], strict=True)
        ]
        dealing = [e for e in called.all_events() if isinstance(e, (ev.Dealt, ev.Turned))]
        came = [(card, getattr(e, "seat", None)) for e in dealing for card in e.cards]
        assert would == came[-len(would) :]
        assert len(would) == sum(called.dealt) + len(called.board) - sum(hand.dealt)


GAMES = [*pn.game_names(), *map(invented_game, range(12)), *map(invented_home_game, range(8))]


@pytest.mark.parametrize(("game", "seed"), [(0, 3), (4, 9)], ids=["a card shown", "run twice"])
def test_unseen_cards_stay_unseen_after_the_pots(game, seed):
    test_random_hands_are_followed_by_the_state_the_records_and_a_redeal(
        invented_home_game(game), [seed]
    )


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 40), marks=pytest.mark.slow)], ids=["one", "many"]
)
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_random_hands_are_followed_by_the_state_the_records_and_a_redeal(game, seeds):
    game = pn.game(game)
    for seed in seeds:
        rng = Random(f"{game} {seed}")
        players = rng.randint(2, min(5, game.max_players))
        stacks = [rng.choice([1, 4, 9, 9, 20, 20, 400]) for _ in range(players)]
        hand = pn.Hand(game, stacks, cash_hands.random_stakes(game, players, rng), seed=seed)
        while not hand.over:
            view = hand.view(seat := rng.choice(hand.to_act))
            check(State(stacks, game.wild_ranks).after(view.events), view, hand)
            hand.act(seat, cash_hands.eager_action(view.legal, rng))
        cash_hands.after_the_hand(hand, rng)
        cash_hands.check_chips_and_cards(hand)
        view = hand.view(0)
        check(State(stacks, game.wild_ranks).after(view.events), view, hand)
        assert pn.Hand.from_view(view, seed).view(0) == view
        for record in (whole := Record.of(hand), whole.seen_by(None)):
            assert through("json", record) == record
            assert record.replay().payoffs == hand.payoffs
