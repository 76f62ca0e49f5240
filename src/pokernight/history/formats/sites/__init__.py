"""What the poker sites' formats share: a reader fills in an `Account`, and `audit` checks it."""
