"""One hand, from the forced bets to the last pot."""
