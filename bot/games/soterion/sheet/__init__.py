"""A Soterion sheet: read from text, written as text, and shown."""
