"""Nobody pays for a tournament, or wins in one, without playing in it."""

import pytest

from pokernight.room.session import dealing, seat_requests, seating
from pokernight.room.session.holdups import holdup
from pokernight.room.session.timing import Scheduler
from tests.helpers import refusal
from tests.room.evening import Evening
from tests.room.running import Visitor, gather

ACES, KINGS, RAGS = "AsAh", "KsKh", "4d5h"


def bob_out(*others, **form):
    evening = Evening("Ann", "Bob", "Cy", *others, **form)
    evening.deal(Ann=ACES, Bob=KINGS, Cy=RAGS)
    evening.all_in("Ann", "Bob")
    return evening


@pytest.mark.parametrize("now", [False, True])
def test_someone_who_joins_during_the_last_hand_neither_pays_nor_wins(now):
    evening = Evening("Ann", "Bob", prizes="70 30")
    evening.deal(Ann=ACES, Bob=KINGS)
    evening.join("Cy")
    assert list(seat_requests.if_ended_now(evening.session).ledger) == ["Ann", "Bob"]
    evening.do("Ann", "end", now=now)
    evening.all_in("Ann", "Bob")
    assert evening.session.state.over
    assert evening.session.ledger == ({"Ann": 0, "Bob": 0} if now else {"Ann": 40, "Bob": -40})
    assert "Cy's buy-in is given back, since no hand was played for it." in evening.news


def test_nobody_enters_or_buys_once_the_last_hand_is_called():
    evening = bob_out(rebuys="yes")
    evening.deal()
    evening.do("Ann", "end", now=False)
    assert "last hand" in refusal(evening.join, "Di")
    assert "last hand" in refusal(evening.do, "Ann", "addbot")
    assert "last hand" in refusal(evening.do, "Bob", "rebuy")


@pytest.mark.parametrize("then", [("Ann", "end", {"now": True}), ("Bob", "leave", {})])
def test_a_rebuy_that_plays_no_hand_is_not_paid_for_and_gains_no_place(then):
    evening = bob_out(rebuys="yes", prizes="70 30")
    evening.deal()
    evening.do("Bob", "rebuy")
    assert evening.stacks["Bob"] == 10_000
    evening.do(*then[:2], **then[2])
    assert evening.session.ledger == {"Ann": 110, "Cy": -10, "Bob": -100}


def test_a_late_entry_whose_only_hand_is_called_off_is_given_back():
    evening = bob_out()
    evening.join("Di")
    evening.deal()
    evening.do("Ann", "end", now=True)
    assert evening.session.ledger == {"Ann": 200, "Cy": -100, "Bob": -100}


def test_a_newcomer_does_not_win_by_everyone_else_leaving():
    evening = Evening("Ann", "Bob")
    evening.do("Ann", "correct", person=1, chips=5_000)
    evening.deal()
    evening.join("Cy")
    for name in ("Ann", "Bob"):
        evening.do(name, "leave")
    evening.fold_round()
    evening.deal()
    assert evening.session.ledger == {"Bob": 100, "Ann": -100}
    assert "Bob wins the tournament!" in evening.news


def test_a_bot_takes_its_entry_back_from_someone_who_played_no_hand_with_it():
    evening = Evening("Ann", game="telesina-matte", seats=2, bots=1)
    evening.change(lambda session: dealing.deal(session, session.tables[1]))
    evening.join("Bob")
    evening.fold_round()
    evening.deal()
    assert evening.session.tables[1].state.calling
    assert "Bob" in evening.stacks
    evening.do("Ann", "end", now=True)
    assert sorted(evening.session.ledger) == ["Ada", "Ann"]


def test_a_player_who_goes_out_may_rebuy_before_the_queue_gets_their_seat():
    evening = bob_out("Di", seats=3, rebuys="yes")
    evening.deal()
    evening.do("Bob", "rebuy")
    assert (evening.stacks["Bob"], "Di" in evening.stacks) == (10_000, False)


def test_the_queue_gets_the_seat_after_a_minute_of_play_or_when_it_is_given_up():
    for seconds, leaves in ((60, False), (59, True)):
        evening = bob_out("Di", seats=3, rebuys="yes")
        evening.session.state.seconds_played += seconds
        evening.deal()
        assert ("Di" in evening.stacks) is not leaves
        evening.do("Bob", "leave")
        assert "Di" in evening.stacks


@pytest.mark.parametrize("seconds", [59, 60])
def test_a_player_who_goes_out_in_the_last_hand_of_the_rebuys_has_a_minute_too(seconds):
    evening = bob_out(rebuys="yes", level_length=1, late_levels=1)
    evening.session.state.seconds_played += seconds
    if seconds < 60:
        evening.do("Bob", "rebuy")
        evening.deal()
        assert evening.stacks["Bob"] == 10_000
    else:
        assert "rebuys are over" in refusal(evening.do, "Bob", "rebuy")


def bob_out_heads_up():
    evening = Evening("Ann", "Bob", "Cy", seats=2, rebuys="yes")
    evening.deal(Ann=ACES, Bob=KINGS)
    evening.all_in("Ann", "Bob")
    evening.deal()
    assert (
        holdup(evening.session, evening.session.tables[1])
        == "Waiting for Bob to buy in again, or not."
    )
    return evening


def test_the_last_player_to_go_out_may_rebuy_before_the_tournament_ends():
    evening = bob_out_heads_up()
    evening.do("Bob", "rebuy")
    evening.deal()
    assert (evening.session.tables[1].state.hand.number, evening.session.director.places) == (2, {})
    assert not any("wins the tournament" in line for line in evening.news)


def test_a_bot_is_refused_for_the_true_reason_while_that_player_decides():
    assert "waiting for a rebuy" in refusal(bob_out_heads_up().do, "Ann", "addbot")


@pytest.mark.parametrize(
    "then",
    [None, ("Bob", "declinerebuy"), ("Bob", "leave"), ("Ann", "leave"), ("Ann", "end")],
    ids=str,
)
def test_without_that_rebuy_the_tournament_is_won(then):
    evening = bob_out_heads_up()
    if then:
        evening.do(*then, **({"now": False} if "end" in then else {}))
    else:
        assert (
            Scheduler(evening.session, evening.session.tables[1], 0)
            .due(evening.session, evening.session.tables[1])
            .when
            == 60
        )
        evening.deal()
    assert (evening.session.state.over, evening.session.ledger) == (True, {"Ann": 100, "Bob": -100})
    assert evening.news.count("Ann wins the tournament!") == 1


@pytest.mark.parametrize("offline", [set(), {1}])
def test_a_tournament_does_not_play_itself_for_two_who_sit_out(offline):
    evening = bob_out()
    evening.offline = offline
    for name in ("Ann", "Cy"):
        evening.do(name, "sitout", out=True)
    evening.deal()
    assert evening.session.tables[1].hand is None
    assert (
        holdup(evening.session, evening.session.tables[1]) == "Waiting for somebody to sit back in."
    )


def test_nor_for_the_last_person_in_once_the_friend_who_is_out_has_gone():
    evening = Evening("Ann", "Bob", bots=1)
    evening.deal(Ann=ACES, Bob=KINGS, Ada=RAGS)
    evening.all_in("Ann", "Bob")
    evening.offline = {evening.person("Bob").id}
    evening.do("Ann", "sitout", out=True)
    evening.deal()
    assert evening.session.tables[1].hand is None


def again(evening):
    everyone = {person.id for person in evening.session.state.people}
    evening.session = seating.open_again(evening.session, "Ann", everyone)
    return evening


@pytest.mark.parametrize("kind", ["cash", "tournament"])
@pytest.mark.parametrize("mid_hand", [False, True])
def test_playing_again_does_not_seat_someone_who_had_left(kind, mid_hand):
    evening = Evening("Ann", "Bob", "Cy", kind=kind)
    evening.deal()
    evening.do("Cy", "leave")
    if not mid_hand:
        evening.fold_round()
        evening.deal()
    assert list(again(evening).session.ledger) == ["Ann", "Bob"]


def test_playing_again_seats_those_who_went_out_or_came_too_late():
    evening = bob_out()
    evening.join("Di")
    evening.do("Ann", "end", now=True)
    assert list(again(evening).stacks) == ["Ann", "Bob", "Cy", "Di"]


def test_playing_again_keeps_a_seat_for_a_phone_that_is_asleep_unless_it_sat_out():
    evening = Evening("Ann", "Bob", "Cy", kind="cash")
    evening.do("Cy", "sitout", out=True)
    evening.session = seating.open_again(evening.session, "Ann", online=set())
    assert list(evening.stacks) == ["Ann", "Bob"]


def test_a_kept_seat_is_not_paid_for_by_someone_who_never_comes_to_the_new_table():
    evening = again(bob_out())
    assert "wait for Bob and Cy" in refusal(evening.do, "Ann", "start")
    evening.change(lambda session: seating.welcome(session, evening.person("Cy")))
    evening.do("Ann", "start")
    assert list(evening.session.ledger) == ["Ann", "Cy"]
    evening.do("Bob", "sit")
    assert "Bob" in evening.stacks


def test_a_kept_seat_stays_with_someone_who_came_to_it_and_whose_phone_then_slept(room):
    ann, bob, _ = gather(room, ["Ann", "Bob", "Cy"], start=False, game="holdem")
    again = ann.http.post(f"{ann.path}/again").headers["location"]
    bob.connect(again).close()
    ann.connect(again).until(lambda _: not ann.table["people"][1]["online"])
    ann.do("start")
    assert [person["seat"] for person in ann.table["people"]] == [0, 1, None]


def test_a_kept_seat_stays_with_the_browser_that_the_host_moves_it_to():
    evening = again(bob_out())
    evening.do("new phone", "claim", person=1)
    evening.do("Ann", "handback", code=evening.session.state.claims[0].code, allow=True)
    evening.do("Ann", "start")
    assert list(evening.session.ledger) == ["Ann", "Bob"]


def test_a_running_room_knows_who_in_the_queue_has_gone(room):
    ann, bob = gather(room, ["Ann", "Bob"], start=False, game="holdem", seats=2)
    Visitor(room).join(ann.path, "Cy").close()
    ann.until(lambda _: [p["online"] for p in ann.table["people"]] == [True, True, False])
    bob.do("leave")
    cy = bob.table["people"][2]
    assert (cy["seat"], cy["waiting"]) == (None, 0)
