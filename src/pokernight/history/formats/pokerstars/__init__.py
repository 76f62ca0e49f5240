"""PokerStars' text, and GGPoker's dialect of it."""
