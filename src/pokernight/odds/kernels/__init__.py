"""The inner loops, compiled by LLVM for this processor and for the rules of one game.

A kernel is a Python function that runs once, to write machine code. Its `Value`s stand for what the
code will compute, sixteen deals side by side, so a Python `if` can only ask about the game.
"""
