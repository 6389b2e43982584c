"""Checks, tasks and contests: rolling them, weighing them and telling of them."""
