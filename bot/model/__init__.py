"""Pure and shared: characters, effects, the fight and its turns, and changes to them."""
