"""Translates the book's stat blocks and character card into the passages of `bot.sheet_text.passages`.

`titles` recognizes a block, a card or a shop entry, and cuts it into lines. Each is a `pieces.Piece`, which
remembers where it stands in the paste. `sections` walks the lines with a `block.Block` for its memory,
and the heading above a line decides which module reads it:

    Attributes, Skills, totals    `figures`
    attacks                       `armory`, with `attack_lines`, `weapon_keywords` and `weapon_skills`
    defenses                      `defenses`
    feats and traits              `traits`, with `standing_grants` and `bonuses`
    gear                          `gear`, or `listings` if it is set out as in the shop
    a card's own fields           `card`
    paid or temporary bonuses     `situational`

`audit` then checks that every figure of the line found a place. `fragments` reads a block's attack or
defense where it turns up in other text.

Patterns are matched against `Piece.plain`, so they need only Simplified characters and ASCII marks.
"""
