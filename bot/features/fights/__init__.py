"""A fight in either game: its order of turns, its tracker, and /attack, /grapple and /effect."""
