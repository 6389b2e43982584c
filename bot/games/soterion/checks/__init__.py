"""Skill rolls and attribute checks: rolling them, weighing them and showing them."""
