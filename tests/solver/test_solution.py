"""Walking a solution, locking a node, and saving it."""

import numpy as np
import pytest

import pokernight as pn
from pokernight.cards import cards_text
from tests.helpers import refusal

RANGES = ["AA,KQ,QJs,76s,A5s:0.5", "KK-99,AQ,T9s,AKs"]
TURN = {"board": "Qh Jh 5c 5d", "pot": 200, "stack": 600, "bets": [0.5]}
BLUFF = {"board": "Ks7h2d9c4s", "pot": 100, "stack": 100, "bets": [1], "target": 0.0001}


@pytest.fixture(scope="module")
def turn():
    return pn.solve(RANGES, **TURN, target=0.001)


def test_the_tree_has_the_sizes_that_were_asked_for():
    spot = {"board": "Ks7h2d9c", "pot": 200, "stack": 1000, "iterations": 1}
    solution = pn.solve(RANGES, **spot, bets=[[0.5, 9], [0.25]], raises=[1, "all-in"])
    assert solution.root.actions == ("check", "bet 100", "bet 1000")
    assert solution.node("bet 100").actions == ("fold", "call", "raise 500", "raise 1000")
    assert solution.node("all-in").actions == ("fold", "call")
    river = solution.node(pn.Check(), pn.Raise(100), "call", "4s")
    assert (river.player, river.pot, river.stacks) == (0, 400, (900, 900))
    assert river.actions == ("check", "bet 100")
    assert cards_text(river.board) == "Ks 7h 2d 9c 4s"
    assert [river.after(*path).kind for path in (["check"] * 2, ["bet 100", "fold"])] == [
        "showdown",
        "fold",
    ]


def test_a_round_with_no_sizes_is_checked():
    solution = pn.solve(RANGES, **TURN | {"bets": [[], [0.5]]})
    assert solution.root.strategy() == {"check": 1}
    assert solution.node("check").hand().values == {
        "check": pytest.approx(solution.ev[1], abs=0.01)
    }


def test_with_no_betting_the_value_is_the_equity():
    solution = pn.solve(RANGES, board="Qh Jh 5h", pot=100, stack=100, bets=[])
    odds = pn.equity(RANGES, board="Qh Jh 5h", exact=True)
    assert solution.ev[0] == pytest.approx(100 * odds.equity[0], abs=1e-3)


@pytest.mark.parametrize("river", [(), ("2c",), ("2d",), ("Ad",)])
def test_equity_at_a_node_is_against_the_range_that_got_there(turn, river):
    node = turn.node("check", "bet 100", "call", *river, *["check"] * len(river))
    rival = ",".join(f"{a}{b}:{w:.9f}" for (a, b), w in node.range(0).items() if w > 1e-6)
    for hand in ("Td9d", "KcKh", "AcQc"):
        expected = pn.equity([hand, rival], board=node.board, exact=True).equity[0]
        assert node.hand(hand, player=1).equity == pytest.approx(expected, abs=1e-4)


def test_a_range_is_narrowed_by_each_action_and_each_card(turn):
    before, cards = turn.root.range(0), pn.parse_cards("Ad Ac")
    assert before[pn.parse_cards("As 5s")] == 0.5
    after = turn.node("check", "check", "As").range(0)
    assert after[cards] == pytest.approx(turn.root.strategy(cards)["check"], abs=1e-5)
    assert not any(pn.Card("As") in held for held in after)


def test_every_node_shares_out_its_pot_and_values_follow_from_the_next_nodes(turn):
    for path in [(), ("check",), ("bet 100",), ("bet 100", "call"), ("check", "check", "7d")]:
        node = turn.node(*path)
        assert node.hand(player=0).ev + node.hand(player=1).ev == pytest.approx(node.pot, abs=0.01)
    here = turn.node("check").hand("AsQs")
    assert here.values["bet 100"] == pytest.approx(
        turn.node("check", "bet 100").hand("AsQs", player=1).ev - 100, abs=0.01
    )
    assert turn.root.hand().ev == pytest.approx(turn.ev[0], abs=0.01)


def test_holdings_are_listed_by_strength(turn):
    hands = turn.root.hands(1)
    assert len(hands) == len([c for c in pn.Range(RANGES[1]) if not {*c} & {*turn.root.board}])
    assert hands[0].name[::2] == "QQ"


def test_a_hand_that_meets_nobody_has_no_value():
    node = pn.solve(["AsAh,33", "AsKd"], **BLUFF).root
    assert (node.hand("AsAh").ev, node.hand("AsAh").values) == (None, {})


def test_locks_are_kept_and_the_rival_exploits_them():
    solution = pn.solve(["AA,33", "QQ"], **BLUFF)
    honest = solution.lock(solution.root, {"random": "check", "AA": {"bet 100": 1}})
    assert honest.root.strategy("33")["check"] == pytest.approx(1)
    assert honest.node("bet 100").strategy()["fold"] == pytest.approx(1, abs=0.01)
    assert honest.ev[0] == pytest.approx(50, abs=0.1)
    paid_off = honest.lock(["bet 100"], {"QQ": {"call": 0.75, "fold": 0.25}})
    assert paid_off.ev[0] == pytest.approx((100 + 0.75 * 100) / 2, abs=0.1)
    assert solution.ev[0] == pytest.approx(75, abs=0.05)


def test_a_lock_on_one_river_leaves_its_twin_alone(turn):
    path = ["check", "check", "2d"]
    locked = turn.lock(path, {"AdAh": "bet 100", "7c6c": {"check": 0.3, "bet 100": 0.7}})
    assert locked.node(*path).strategy("7c6c")["bet 100"] == pytest.approx(0.7, abs=0.001)
    assert locked.node(*path).strategy("KsQs") == pytest.approx(
        turn.node(*path).strategy("KsQs"), abs=0.001
    )
    assert locked.node("check", "check", "2c").strategy("7d6d")["bet 100"] != pytest.approx(
        0.7, abs=0.001
    )


def test_bad_steps_hands_and_locks_are_refused(turn):
    assert "try check or bet 100" in refusal(turn.node, "bet 50")
    assert "not among the cards to come" in refusal(turn.node, "check", "check", "Qh")
    assert "ended in a fold" in refusal(turn.node, "bet 100", "fold", "check")
    assert "can't hold '72o'" in refusal(turn.root.hand, "72o")
    assert "is not a card" in refusal(turn.root.hand, 0)
    assert "give them weights" in refusal(turn.lock, [], {"AA:0.1": "check"})
    assert "nobody is to act" in refusal(turn.node("check", "check").strategy)
    assert "add up to 1" in refusal(turn.lock, [], {"AA": {"check": 0.5}})
    assert "has a choice" in refusal(turn.lock, ["check", "check"], {"AA": "check"})


@pytest.mark.parametrize(
    "spot",
    [
        {"ranges": RANGES, **TURN},
        {"game": "leduc", "target": 0.0001},
        {
            "game": pn.game("kings-and-little-ones", jokers=2),
            "stakes": pn.Stakes(blinds=(2, 2)),
            "samples": 40,
            "iterations": 5,
            "seed": 4,
        },
    ],
)
def test_a_saved_solution_opens_the_same(spot, tmp_path):
    solution = pn.solve(**spot)
    solution = solution.lock([], {"random": dict.fromkeys(solution.root.actions[:2], 0.5)})
    solution.save(tmp_path / "spot")
    opened = pn.Solution.open(tmp_path / "spot")
    for name in ("ev", "exploitability", "iterations", "assumptions", "converged", "game"):
        assert getattr(opened, name) == getattr(solution, name)
    assert opened.node("check").hands() == solution.node("check").hands()
    assert opened.lock(["check"], {"random": "check"}).root.strategy()["check"] == pytest.approx(
        0.5
    )


def test_a_file_that_is_no_solution_is_refused(turn, tmp_path):
    path = tmp_path / "spot"
    assert "spot" in refusal(pn.Solution.open, path)
    turn.save(path)
    whole = path.read_bytes()
    flipped = whole[:-3000] + bytes([whole[-3000] ^ 1]) + whole[-2999:]
    for data in (b"", b"AKs", whole[: len(whole) // 2], flipped):
        path.write_bytes(data)
        assert "not a saved solution, or it is damaged" in refusal(pn.Solution.open, path)
    with path.open("wb") as file:
        np.save(file, np.arange(3))
    assert "not a saved solution" in refusal(pn.Solution.open, path)
