"""Spots whose values come from other solvers, or from theory."""

import pyspiel
import pytest
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability

import pokernight as pn

RANGES = [
    "JJ-22,AQs-A2s,K2s+,Q5s+,J7s+,T7s+,96s+,85s+,74s+,64s+,53s+,AQo-A7o,K9o+,Q9o+,J9o+,T9o,98o",
    "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,65s,54s,ATo+,KTo+,QTo+,JTo",
]


@pytest.mark.parametrize(
    ("board", "value"),
    [("Ks7h2d9c4s", 87.73), ("QhJh5c5d8h", 85.19), ("Ks7h2d9c", 80.01), ("QhJh5c5d", 69.25)],
)
def test_rivers_and_turns_agree_with_postflop_solver(board, value):
    solution = pn.solve(RANGES, board=board, pot=200, stack=1000, target=0.001)
    assert solution.ev[0] == pytest.approx(value, abs=0.2)
    assert sum(solution.ev) == pytest.approx(200)
    assert solution.exploitability <= 0.2
    assert solution.converged
    assert solution.exact


@pytest.mark.slow
def test_a_flop_agrees_with_postflop_solver():
    solution = pn.solve(RANGES, board="Ks7h2d", pot=200, stack=1000, bets=[0.5])
    assert solution.ev[0] == pytest.approx(64.9, abs=1.6)
    assert solution.memory < 895e6


@pytest.mark.parametrize(("game", "value"), [("kuhn", -1 / 18), ("leduc", -0.0856)])
def test_the_toy_games_have_their_values(game, value):
    assert pn.solve(game=game).ev == pytest.approx((value, -value), abs=0.002)
    assert pn.solve(game=game, target=0.0001).ev[0] == pytest.approx(value, abs=0.0001)


def test_the_second_player_in_kuhn_has_one_right_strategy():
    solution = pn.solve(game="kuhn", target=0.0001)
    assert solution.node("check").strategy("J")["bet 1"] == pytest.approx(1 / 3, abs=0.01)
    assert solution.node("bet 1").strategy("Q")["call"] == pytest.approx(1 / 3, abs=0.01)


def test_nuts_or_nothing_against_a_bluff_catcher():
    """For a bet of the pot, a third of the bets are bluffs, and half of them are called."""
    spot = {"board": "Ks7h2d9c4s", "pot": 100, "stack": 100, "bets": [1], "target": 0.0001}
    solution = pn.solve(["AA,33", "QQ"], **spot)
    assert solution.ev[0] == pytest.approx(75, abs=0.05)
    assert solution.root.strategy("33")["bet 100"] == pytest.approx(0.5, abs=0.01)
    assert solution.node("bet 100").strategy()["call"] == pytest.approx(0.5, abs=0.01)
    assert solution.root.hand("AA").values["bet 100"] == pytest.approx(150, abs=1)
    assert solution.node("bet 100").hand().values == pytest.approx({"fold": 0, "call": 0}, abs=1)


class AsOpenSpiel(policy.Policy):
    def __init__(self, game, solution, cards):
        super().__init__(game, [0, 1])
        self.solution, self.cards = solution, cards.split()

    def action_probabilities(self, state, player_id=None):
        node, history = self.solution.root, state.full_history()
        replay = state.get_game().new_initial_state()
        for number, step in enumerate(history):
            if step.player >= 0:
                node = node.after(node.actions[replay.legal_actions().index(step.action)])
            elif number >= 2:
                node = node.after(self.cards[step.action])
            replay.apply_action(step.action)
        mix = node.strategy(self.cards[history[state.current_player()].action])
        return dict(zip(state.legal_actions(), mix.values(), strict=True))


@pytest.mark.parametrize(("name", "cards"), [("kuhn", "Js Qs Ks"), ("leduc", "Jh Js Qh Qs Kh Ks")])
@pytest.mark.parametrize("iterations", [7, 300])
def test_openspiel_finds_the_same_exploitability(name, cards, iterations):
    solution = pn.solve(game=name, target=0.00001, iterations=iterations)
    game = pyspiel.load_game(f"{name}_poker")
    table = AsOpenSpiel(game, solution, cards).to_tabular()
    found = exploitability.exploitability(game, table)
    assert solution.exploitability == pytest.approx(found, rel=0.01, abs=1e-6)
