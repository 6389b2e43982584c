"""A Soterion sheet: read from text, written as text, and shown. `bot.sheet_text` tells how a paste is read.

`reader` reads the game's entries into `changes`, and `entries` writes them back. `sheets` and `builder`
are what the engine calls.
"""
