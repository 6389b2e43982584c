"""The commands that only Soterion has."""
