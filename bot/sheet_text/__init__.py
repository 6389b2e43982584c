"""Reads and writes a character sheet as text. Each game adds its own entries in `bot/games/<game>/sheet`.

An *entry* is one statement, such as `STR 3`, `gold+5` or `item Vest = armor 4`. A paste travels like this:

1. `files` turns an upload into text, and `captions` splits a text that holds several characters.
2. `reader.SheetReader.read` takes one character's text, and hands it to `draft.Drafter`.
3. The drafter asks the game whether the text is a stat block or card from its book. If so, the game
   translates it into `passages`. Otherwise `tables` and `rewrites` put each name next to its figure.
4. `lines.LineReader` walks each line with a `cursor.Cursor`, and sorts it into entries and notes.
5. `openings` recognizes the name that begins an entry. The rest is read by `counters`, `sources` (with
   `grants` and `uses`), `quoted` or the game's own reader, with `amounts` for the figures.
6. Each entry becomes one of the `changes`, and is applied to a copy of the character.
7. A refused entry becomes an open line (`questions`), as does a note with a figure beside one of the
   `rule_words`. A draft with open lines can't be saved, so no figure is lost in silence.

The result is a `reader.SheetReading`. Nothing is stored until a command saves its changes.

`export` writes a sheet as text that reads back unchanged, `marks` takes entries off a sheet, and `goods`
reads awards and prices.
"""
