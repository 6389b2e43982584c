"""A d10 sheet: read from text, written as text, and shown. `bot.sheet_text` tells how a paste is read.

`reader` and `skills` read the game's entries into `changes`, and `entries` writes them back. The entries that
have a form of their own are in `protections`, `bonuses_and_points`, `morals`, `growth` and `progress`, and
`layouts` reads the book's stat blocks. `sheets` and `builder` are what the engine calls.
"""
