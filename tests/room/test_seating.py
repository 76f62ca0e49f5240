import pytest

import pokernight as pn
from tests.helpers import refusal
from tests.room.evening import Evening

ACES, KINGS, RAGS = "AsAh", "KsKh", "4d5h"


def test_a_late_arrival_has_a_seat_at_once_and_cards_from_the_next_hand():
    night = Evening("Ann", "Bob", kind="cash")
    night.deal()
    night.join("Cy")
    assert night.stacks["Cy"] == 10_000
    assert night.night.state.hand.names == ("Ann", "Bob")
    night.fold_round()
    night.deal()
    assert night.night.state.hand.names == ("Ann", "Bob", "Cy")


def test_a_cash_games_bot_cashes_out_for_a_person_once_the_hand_is_over():
    night = Evening("Ann", kind="cash", seats=2, bots=1)
    night.deal()
    night.join("Bob")
    assert list(night.stacks) == ["Ann", "Ada"]
    night.fold_round()
    night.deal()
    assert night.night.state.hand.names == ("Ann", "Bob")
    ledger = night.table.ledger
    assert (ledger["Bob"], abs(ledger["Ada"]), ledger["Ann"] + ledger["Ada"]) == (0, 100, 0)


def test_a_tournaments_bot_hands_over_its_chips_and_its_entry():
    night = Evening("Ann", seats=2, bots=1)
    night.deal()
    night.join("Bob")
    night.fold_round()
    chips = night.stacks["Ada"]
    night.deal()
    assert night.stacks["Bob"] == chips != 10_000
    assert sorted(night.table.ledger) == ["Ann", "Bob"]


def test_at_a_full_table_of_people_a_newcomer_waits_for_a_seat():
    night = Evening("Ann", "Bob", "Cy", kind="cash", seats=2)
    assert list(night.stacks) == ["Ann", "Bob"]
    night.do("Bob", "leave")
    assert list(night.stacks) == ["Ann", "Cy"]


def test_late_entry_closes_after_its_level():
    night = Evening("Ann", "Bob", level_length=1, late_levels=2)
    for name in ("Cy", None):
        night.deal()
        night.fold_round()
        if name:
            night.join(name)
    assert "too late to enter" in refusal(night.join, "Di")
    assert "too late to enter" in refusal(night.do, "Ann", "addbot")
    night.join("Di", seat=False)
    assert sum(account.paid_in for account in night.table.accounts) == 300


@pytest.mark.parametrize("rebuys", ["yes", "no"])
def test_a_player_who_is_out_returns_only_if_the_tournament_has_rebuys(rebuys):
    night = Evening("Ann", "Bob", "Cy", rebuys=rebuys)
    night.deal(Ann=ACES, Bob=KINGS, Cy=RAGS)
    night.all_in("Ann", "Bob")
    assert "Bob is out, in third place." in night.news
    if rebuys == "no":
        assert "no rebuys" in refusal(night.do, "Bob", "rebuy")
        night.do("Bob", "leave")
        night.deal()
        assert "out of this tournament" in refusal(night.do, "Bob", "sit")
        return
    night.do("Bob", "rebuy")
    night.do("Bob", "rebuy")
    night.deal()
    assert night.stacks["Bob"] == 10_000
    assert {a.name: a.paid_in for a in night.table.accounts} == {"Ann": 100, "Bob": 200, "Cy": 100}


def test_in_a_cash_game_bots_buy_in_again_and_people_choose_to():
    night = Evening("Ann", "Bob", kind="cash", bots=1)
    night.deal(Ann=ACES, Bob=KINGS, Ada=RAGS)
    night.all_in("Ann", "Bob", "Ada")
    night.deal()
    assert night.stacks == {"Ann": 30_000, "Ada": 10_000, "Bob": 0}
    night.do("Bob", "rebuy")
    assert night.table.ledger == {"Ann": 20_000, "Ada": -10_000, "Bob": -10_000}
    assert "full stack" in refusal(night.do, "Bob", "rebuy")


@pytest.mark.parametrize(("kind", "dealt"), [("cash", 2), ("tournament", 3)])
def test_sitting_out_skips_a_cash_games_hands_but_not_a_tournaments_blinds(kind, dealt):
    night = Evening("Ann", "Bob", "Cy", kind=kind)
    night.deal()
    night.do("Cy", "sitout", out=True)
    assert not night.person("Cy").away
    night.fold_round()
    night.deal()
    assert (night.person("Cy").away, len(night.night.state.hand.names)) == (True, dealt)


def test_no_hand_is_dealt_while_every_person_is_away():
    night = Evening("Ann", bots=3)
    night.do("Ann", "sitout", out=True)
    night.deal()
    assert (night.night.hand, night.night.holdup()) == (
        None,
        "Waiting for somebody to sit back in.",
    )


def test_a_correction_waits_for_the_hand_is_announced_and_keeps_the_ledger_level():
    night = Evening("Ann", "Bob", kind="cash")
    night.deal()
    night.do("Ann", "correct", person=1, chips=-2_500)
    night.fold_round()
    before, ledger = night.stacks["Bob"], night.table.ledger
    night.deal()
    assert f"The host corrects Bob's stack from ${before:,} to ${before - 2500:,}." in night.news
    assert (night.stacks["Bob"], night.table.ledger) == (before - 2_500, ledger)


def test_a_removed_player_can_neither_sit_nor_chat_until_let_back():
    night = Evening("Ann", "Bob", kind="cash")
    night.do("Ann", "remove", person=1, barred=True)
    assert list(night.stacks) == ["Ann"]
    assert "taken you off" in refusal(night.do, "Bob", "sit")
    assert "taken you off" in refusal(night.do, "Bob", "chat", text="hey")
    night.do("Ann", "remove", person=1, barred=False)
    night.do("Bob", "sit")
    assert list(night.stacks) == ["Ann", "Bob"]


def test_ending_the_night_lets_the_hand_finish_or_calls_it_off():
    for now, moved in ((False, 100), (True, 0)):
        night = Evening("Ann", "Bob", kind="cash")
        night.deal()
        night.do("Ann", "end", now=now)
        assert night.night.state.over is now
        night.fold_round()
        assert night.night.state.over
        assert sorted(night.table.ledger.values()) == [-moved, moved]


def test_the_last_player_left_wins_even_if_the_others_walk_away():
    night = Evening("Ann", "Bob", buy_in=20)
    night.deal()
    night.do("Bob", "leave")
    night.fold_round()
    night.deal()
    assert (night.night.state.over, night.table.ledger) == (True, {"Ann": 20, "Bob": -20})


def test_a_new_name_keeps_the_seat_and_the_ledger():
    night = Evening("Ann", "Bob", kind="cash")
    night.deal()
    night.do("Bob", "rename", name="  Roberto\n ")
    night.fold_round()
    assert sorted(night.table.ledger) == ["Ann", "Roberto"]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("ann", "already called 'Ann'"),
        ("\uff21nn", "already called 'Ann'"),
        ("A\u202enn\u200b", "already called 'Ann'"),
        ("ADA", "a bot here"),
        ("You", "choose another"),
        (" \u200b\t", "type a name"),
        ("x" * 25, "24 characters at most"),
    ],
)
def test_names_that_would_confuse_are_refused(name, why):
    assert why in refusal(Evening("Ann", bots=1).join, name)


def test_only_a_hand_that_is_left_to_the_bots_can_be_skipped():
    night = Evening("Ann", "Bob", bots=2)
    night.deal()
    folded = set()
    while len(folded) < 2:
        assert "only when no person" in refusal(night.do, "Ann", "skip", hand=1)
        person = night.night.to_act()[0]
        folded |= set() if person.bot else {person.name}
        night.answer(pn.Call() if person.bot else "fold")
    night.do("Ann", "skip", hand=1)
    assert night.night.state.skipping
    night.fold_round()
    night.deal()
    assert not night.night.state.skipping


def test_a_skip_ends_with_its_hand_even_for_a_player_who_goes_out_in_it():
    night = Evening("Ann", bots=2, rebuys="yes")
    night.deal(Ann=KINGS, Ada=ACES, Bruno=RAGS)
    night.all_in("Ann", "Ada")
    night.do("Ann", "skip", hand=1)
    night.deal()
    assert not night.night.state.skipping
    night.do("Ann", "skip", hand=2, to_end=True)
    night.fold_round()
    night.deal()
    assert night.night.state.skipping
    night.do("Ann", "rebuy")
    assert not night.night.state.skipping


def test_a_tournament_won_by_walkover_ends_though_somebody_is_waiting():
    night = Evening("Ann", "Bob", "Cy", seats=2)
    night.deal()
    night.do("Bob", "leave")
    night.fold_round()
    night.deal()
    assert (night.night.state.over, night.table.ledger) == (True, {"Ann": 100, "Bob": -100})


def test_of_two_who_leave_together_the_larger_stack_finishes_higher():
    for richer in (0, 1):
        night = Evening("Ann", "Bob")
        night.do("Ann", "correct", person=richer, chips=5_000)
        night.deal()
        for name in ("Ann", "Bob"):
            night.do(name, "leave")
        night.fold_round()
        night.deal()
        assert night.table.accounts[0].name == ["Ann", "Bob"][richer]


def test_the_wild_call_is_asked_afresh_when_the_players_change():
    night = Evening("Ann", "Bob", "Cy", game="telesina", wild=7, seats=5)
    night.deal()
    assert night.night.state.calling  # three players have no sevens, but four do
    night.do("Ann", "addbot")
    night.deal()
    assert night.night.hand.game.wild_ranks == (7,)


def test_ceasing_to_wait_never_costs_a_seat_that_has_just_come():
    night = Evening("Ann", "Bob")
    night.do("Bob", "stopwaiting")
    assert "Bob" in night.stacks


def test_corrections_and_removals_that_were_waiting_count_when_the_night_ends():
    night = Evening("Ann", "Bob", "Cy", prizes="50 30 20")
    night.deal()
    night.do("Ann", "correct", person=2, chips=5_000)
    night.do("Ann", "remove", person=1, barred=True)
    night.do("Di", "claim", person=2)
    night.do("Ann", "end", now=True)
    assert list(night.table.ledger.items()) == [("Cy", 50), ("Ann", -10), ("Bob", -40)]
    assert night.night.state.claims == []


def test_a_friend_who_is_out_is_not_kept_waiting_by_the_last_person_in():
    night = Evening("Ann", "Bob", bots=1)
    night.deal(Ann=ACES, Bob=KINGS, Ada=RAGS)
    night.all_in("Ann", "Bob")
    night.do("Ann", "sitout", out=True)
    night.deal()
    assert night.night.state.hand.number == 2
