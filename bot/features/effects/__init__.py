"""/effect: conditions on characters, for either game."""
