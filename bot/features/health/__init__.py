"""/damage, /heal and /rest, for either game."""
