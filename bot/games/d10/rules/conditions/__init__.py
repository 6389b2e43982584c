"""Condition points and fixed states."""
