from pokernight.table.commentary import Commentator
from pokernight.table.news import Busted, Won
from tests.helpers import call_down, holdem, play

NAMES = {0: "Ada", 1: "Bo", 2: "Cy"}


def log(hand, you):
    return list(filter(None, map(Commentator(NAMES, you).event, hand.events(you))))


def test_a_hand_as_one_of_its_players_hears_it():
    hands = ("KsKh", "QsQh", "AsAh")
    hand = holdem([1000, 1000, 100], hands=hands, board="2c 7d 9h 3s Jc", blinds=(25, 50))
    play(hand, "raise 100", "call", "call", "bet 200", "raise 900", "fold")
    assert log(hand, 1) == [
        "Ada posts the small blind, $25.",
        "You post the big blind, $50.",
        "You get Q♠ Q♥ face down.",
        "Cy raises to $100, all in.",
        "Ada calls $75.",
        "You call $50.",
        "Flop: 2♣ 7♦ 9♥",
        "Ada bets $200.",
        "You raise to $900, all in.",
        "Ada folds.",
        "You take back $700, uncalled.",
        "You turn up Q♠ Q♥.",
        "Cy turns up A♠ A♥.",
        "Turn: 3♠",
        "River: J♣",
        "You show Q♠ Q♥: a pair of queens (Q♠ Q♥ J♣ 9♥ 7♦).",
        "Cy shows A♠ A♥: a pair of aces (A♠ A♥ J♣ 9♥ 7♦).",
        "You win the side pot of $400: everyone else folded.",
        "Cy wins the main pot of $300: a pair of aces beats a pair of queens.",
    ]


def test_a_split_pot_gives_each_share():
    hand = holdem([9, 9, 9], hands=("2c3d", "2h3s", "4c5d"), board="As Ks Qd Jh Tc", blinds=(1, 2))
    assert log(call_down(play(hand, "call", "fold")), 2)[-1] == (
        "Bo and you split the pot of $5 ($3 and $2) with an ace-high straight: "
        "both play A K Q J 10."
    )


def test_news():
    voice = Commentator(NAMES, you=0)
    assert [voice.news(news) for news in (Busted(0, 3, True), Busted(1), Won(2))] == [
        "You are out, in joint third place.",
        "Bo is out of chips.",
        "Cy wins the tournament!",
    ]
