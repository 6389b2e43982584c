"""Soterion's rules, as pure functions."""
