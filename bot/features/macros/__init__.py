"""/macro: rolls saved under a name."""
