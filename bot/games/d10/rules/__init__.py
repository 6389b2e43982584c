"""Infinite Horror's rules, as pure functions."""
