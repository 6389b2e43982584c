"""A fight in either game: its order of turns, its tracker and turn card, /attack and /grapple."""
