"""Condition points and fixed states at the table: their news, their saves and their pages of /rules."""
