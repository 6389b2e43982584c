"""The GM's private panel: everyone in the fight, and what can be done to whoever is picked."""
