import subprocess
import sys
import threading
from random import Random

import pytest

import pokernight as pn
from pokernight.bots.guard import Guarded
from pokernight.bots.sparring import SPARRING
from tests.helpers import dealt, holdem, play, random_action, refusal

FACING_A_BET = holdem([200, 200]).view(1)
FREE_TO_CHECK = play(holdem([200, 200]), "call").view(0)


def guarded(bot, seconds=5):
    faults = []
    return Guarded(bot, faults.append, seconds), faults


def bot_threads(name):
    return [thread for thread in threading.enumerate() if name in thread.name]


def test_a_legal_action_goes_through_as_an_action_or_as_text():
    for answer in (pn.Raise(6), "raise 6"):
        bot, faults = guarded(lambda view, answer=answer: answer)
        assert (bot(FACING_A_BET), faults) == (pn.Raise(6), [])


def test_over_an_open_pair_a_bet_between_the_two_sizes_is_a_fault_that_random_never_makes():
    hand = dealt("stud", "As Ah 4d Jc", "Qs 7h 9c 9d", ante=1, open_pair_doubles=True)
    view = play(hand, "call", "call").view(hand.to_act[0])
    bot, faults = guarded(lambda view: "bet 3")
    assert bot(view) == pn.Check()
    assert "only to 2 or 4" in faults[0]
    answers = {SPARRING["random"](seed)(view) for seed in range(30)}
    assert answers == {pn.Check(), pn.Raise(2), pn.Raise(4)}


@pytest.mark.parametrize("error", [ValueError("two\nlines"), SystemExit(1), KeyboardInterrupt()])
def test_a_bot_that_raises_checks_or_folds(error):
    def broken(view):
        raise error

    bot, faults = guarded(broken)
    assert (bot(FACING_A_BET), bot(FREE_TO_CHECK)) == (pn.Fold(), pn.Check())
    assert len(faults) == 2
    assert faults[0].startswith(f"failed with {type(error).__name__}")
    assert "(test_guard.py, line" in faults[0]
    assert "\n" not in faults[0]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (None, "None is not an action"),
        ("cal", "did you mean 'call'"),
        ("check", "it is 1 to call"),
        (pn.Raise(3), "the least is 4 and the most 200"),
        (pn.Choose("As"), "must fold, check, call or raise"),
    ],
)
def test_an_illegal_action_is_reported_and_folds(answer, said):
    bot, faults = guarded(lambda view: answer)
    assert bot(FACING_A_BET) == pn.Fold()
    assert [said in fault for fault in faults] == [True]


@pytest.mark.parametrize("game", ["holdem", "razz", "anaconda-roll", "badugi"])
def test_the_guard_refuses_just_what_the_engine_does(game):
    rng, verdicts = Random(game), set()
    for seed in range(4):
        hand = pn.Hand(game, [9, 30, 30], seed=seed)
        while not hand.over:
            seat = hand.to_act[0]
            view = hand.view(seat)
            cards = rng.choices([*view.cards, pn.Card("As")], k=rng.randrange(5))
            word, to = rng.choice(["low", "both", "middle"]), rng.randrange(33)
            tries = [pn.Fold(), pn.Check(), pn.Raise(to), pn.Choose(cards), pn.Declare(word)]
            for action in rng.sample(tries, 2):
                bot, faults = guarded(lambda view, action=action: action)
                hand.copy().act(seat, bot(view))
                try:
                    hand.copy().act(seat, action)
                except pn.IllegalAction:
                    assert faults, action
                else:
                    assert not faults
                verdicts.add(bool(faults))
            hand.act(seat, random_action(view.legal, rng))
    assert verdicts == {True, False}


def test_a_late_bot_misses_decisions_until_it_has_finished():
    release = threading.Event()

    def dawdler(view):
        release.wait()
        return "call"

    bot, faults = guarded(dawdler, 0.5)
    assert [bot(FACING_A_BET) for _ in range(20)] == [pn.Fold()] * 20
    assert faults[:2] == ["took longer than its 0.5 s", "is still busy with an earlier decision"]
    (thread,) = bot_threads("dawdler")
    release.set()
    thread.join()
    assert bot(FACING_A_BET) == pn.Call()


def test_a_bot_stuck_at_many_tables_holds_only_a_few_threads():
    release = threading.Event()

    def sleeper(view):
        release.wait()

    try:
        answers = [guarded(sleeper, 0.01)[0](FACING_A_BET) for _ in range(30)]
        assert (answers, len(bot_threads("sleeper"))) == ([pn.Fold()] * 30, 4)
    finally:
        release.set()


def test_an_endless_loop_is_stopped_for_good():
    def spinner(view):
        while True:
            pass

    bot, faults = guarded(spinner, 0.02)
    bot(FACING_A_BET)
    for thread in bot_threads("spinner"):
        thread.join(10)
    assert not bot_threads("spinner")
    assert bot(FACING_A_BET) == pn.Fold()
    assert faults[-1].startswith("was stopped")


def test_a_stuck_bot_does_not_keep_the_program_from_ending():
    program = """if True:
        import time, pokernight as pn
        from pokernight.bots.guard import Guarded
        print(Guarded(lambda view: time.sleep(999), print, 0.01)(pn.Hand("holdem", [9, 9]).view(1)))
    """
    said = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=30)
    assert said == "took longer than its 0.01 s\nfold\n"


GAMES = (pn.game("holdem"), pn.game("razz"))


class Dealer:
    def __init__(self, game, wild):
        self.name_game, self.name_wild = lambda choices: game, lambda choices: wild
        self.seen = []
        self.hand_over = self.seen.append

    def __call__(self, view):
        return "call"


def test_optional_methods_are_passed_on():
    dealer = Dealer("razz", 14)
    bot, faults = guarded(dealer)
    bot.hand_over(FACING_A_BET)
    assert (bot.name_game(GAMES), bot.name_wild((13, 14))) == (GAMES[1], 14)
    assert (dealer.seen, faults) == ([FACING_A_BET], [])


def test_without_them_the_games_come_in_turn_and_no_rank_is_named():
    bot, faults = guarded(lambda view: "call")
    bot.hand_over(FACING_A_BET)
    assert (bot.name_game(GAMES), bot.name_game(GAMES)) == GAMES
    assert (bot.name_wild((13, 14)), faults) == (None, [])


def test_optional_methods_are_guarded_too():
    dealer = Dealer("snap", 2)
    dealer.hand_over = lambda view: 1 / 0
    bot, faults = guarded(dealer)
    bot.hand_over(FACING_A_BET)
    assert (bot.name_game(GAMES), bot.name_wild((13, 14))) == (GAMES[0], None)
    for said, fault in zip(["ZeroDivision", "try holdem or razz", "13 or 14"], faults, strict=True):
        assert said in fault


def test_no_time_at_all_is_refused():
    assert "above 0" in refusal(guarded, print, 0)
