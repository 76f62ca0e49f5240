"""Solving one betting round in milliseconds, for any number of players, as the bots do at a table.

Holdings are grouped into buckets of like strength, and the rounds to come are a small model.
"""
