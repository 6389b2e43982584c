"""Tells the lines that only head or describe a sheet from those that hold its ratings."""

import re
from typing import Any

from bot.notation.folding import fold
from bot.notation.phrases import Lexicon
from bot.sheet_text.cells import VALUES, looks_like_a_rating
from bot.sheet_text.cursor import Cursor


def without_name(text: str, name: str, vocabulary: Lexicon[Any]) -> str:
    """A title shares its line with the ratings once Discord has flattened a paste."""
    if not name or vocabulary.find(name.split()[0]) is not None:
        return text
    return re.sub(rf"^\W*{re.escape(fold(name))}(?![\w']) *[-:,]?", "", text, flags=re.IGNORECASE)


def is_title(line: Cursor, vocabulary: Lexicon[Any], *, at_top: bool) -> bool:
    """One that may be a misspelt rating isn't. Only a line above the first rating may hold a figure."""
    scan = Cursor(line.text, line.tokens)
    scan.skip("CELL", "OTHER", "CAPTION")
    while not scan.is_at(vocabulary) and scan.small_word("heading"):
        scan.skip("CELL")
    if not scan or scan.peek("WEAPON") or scan.is_at(vocabulary):
        return False
    if not any(token.type in VALUES for token in line.tokens):
        return len(line.tokens) > 2 or not scan.unknown(vocabulary.spellings, 85)[1]
    if not at_top or looks_like_a_rating(list(line.tokens)) or scan.unknown(vocabulary.spellings, 75)[1]:
        return False
    while scan:
        if not scan.phrase(vocabulary):
            scan.next()
        elif scan.peek(*VALUES):
            return False
    return True
