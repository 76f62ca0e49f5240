"""The solver page's work, which is done in processes of its own so that nothing waits for it."""
