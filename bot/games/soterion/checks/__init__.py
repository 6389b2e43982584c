"""Skill rolls and attribute checks: their rolls, their odds and their replies."""
