"""The data that both games share: characters, effects, the fight and its turns, and changes to them."""
