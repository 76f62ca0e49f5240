"""PokerNow's log of a whole game, as the CSV file that its host downloads."""
