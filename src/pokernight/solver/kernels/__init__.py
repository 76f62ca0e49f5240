"""The solver's inner loops. Each works on one runout, and on every line of betting in it at once.

A street has a *row* of numbers for each leaf of its betting tree, with one number to a holding. A
node borrows the row of its first leaf. On the way down, a row holds how likely the rival is to get
there with each holding. On the way up, it holds what each of the player's own holdings is worth.
"""
