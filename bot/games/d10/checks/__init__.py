"""Checks, tasks and contests: their rolls, their odds and their replies."""
