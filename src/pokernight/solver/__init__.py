"""Equilibrium strategies for two players, in any game, by discounted CFR over whole ranges."""

from pokernight.solver.arguments import solve
from pokernight.solver.cfr import SolveProgress
from pokernight.solver.node import HoldingResult, Node
from pokernight.solver.solution import Solution

__all__ = ["HoldingResult", "Node", "Solution", "SolveProgress", "solve"]
