"""A table as it is hosted: who is there, what they may ask for, and what each is shown."""
