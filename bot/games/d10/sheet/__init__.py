"""A d10 sheet: read from text, written as text, and shown."""
