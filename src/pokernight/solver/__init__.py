"""Equilibrium strategies for two players, in any game, by discounted CFR over whole ranges."""

from pokernight.solver.cfr import SolveProgress
from pokernight.solver.node import HoldingResult, Node
from pokernight.solver.solution import Solution
from pokernight.solver.solve_spot import solve

__all__ = ["HoldingResult", "Node", "Solution", "SolveProgress", "solve"]
