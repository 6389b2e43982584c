"""Typed text into trees, by grammar/dice.lark."""
