"""The kinds of parameter. Each reads what was typed, and lists its choices."""
