"""The kinds of step that a game is made of, for matching `view.step` and `game.steps`."""

from pokernight.rules.steps import Bet, Board, Deal, Declaration, Discard, Draw, Expose, Pass, Step

__all__ = ["Bet", "Board", "Deal", "Declaration", "Discard", "Draw", "Expose", "Pass", "Step"]
