"""Several characters in one text."""

import re

from bot.sheet_text.tables import as_lines
from bot.sheet_text.writing import QUOTED, trimmed

# Discord runs the lines of a paste together, so an export's names also follow a semicolon.
_NAME = re.compile(
    QUOTED + r'|(?:^[^\w\n]*|(?<=[;；]) *)(?:name|姓名)[* ]*[:：=][* ]*(?P<name>"[^"\n]*"|[^,;，；|\t\n]+)',
    re.IGNORECASE | re.MULTILINE,
)


def split_sheets(text: str) -> list[tuple[str, str]]:
    """Each name, with the text that follows it. Any text above the first has an empty name."""
    text = as_lines(text)
    titles = [found for found in _NAME.finditer(text) if found["name"]]
    names = ["", *(title["name"].strip('"* ') for title in titles)]
    starts = [0, *(title.end() for title in titles)]
    ends = [*(title.start() for title in titles), len(text)]
    bodies = (trimmed(text[start:end]) for start, end in zip(starts, ends, strict=True))
    return [sheet for sheet in zip(names, bodies, strict=True) if any(sheet)]
