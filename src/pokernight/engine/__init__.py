"""The rules engine, which plays one hand from the forced bets to the last pot."""
