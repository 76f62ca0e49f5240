"""A hosted table: who is there, the commands they can send, and what each page shows."""
