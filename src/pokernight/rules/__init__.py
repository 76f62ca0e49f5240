"""What a game is: its steps, its stakes, its file, and its rules in English."""
