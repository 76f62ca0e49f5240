"""What the sites' readers share: each fills in a `ParsedHand`, which is then checked."""
