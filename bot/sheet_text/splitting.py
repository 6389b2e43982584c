"""Several characters in one text."""

import re

from bot.sheet_text.cursor import SMALL_WORDS
from bot.sheet_text.tables import as_lines
from bot.sheet_text.writing import QUOTED, trimmed


def _captions(words: str) -> re.Pattern[str]:
    """Discord runs the lines of a paste together, so an export's names also follow a semicolon."""
    return re.compile(
        rf'{QUOTED}|(?:^[^\w\n]*|(?<=[;；]) *)(?:{words})[* ]*[:：=】][* ]*(?P<name>"[^"\n]*"|[^,;，；|\t\n【]+)',
        re.IGNORECASE | re.MULTILINE,
    )


# On a card that has a 姓名, a 名称 is a power's or an item's.
_CAPTIONS = _captions("name|姓名"), _captions("monster|creature|名字|角色名|名[称稱]|怪物")
_HEADING = re.compile(r"^(?P<level>#{1,6}) +(?P<name>[^\n]+)", re.MULTILINE)


def _titles(text: str) -> list[re.Match[str]]:
    """Failing captions, Markdown's headings: those as deep as the first that has figures under it."""
    for pattern in _CAPTIONS:
        if titles := [found for found in pattern.finditer(text) if found["name"]]:
            return titles
    headings = [each for each in _HEADING.finditer(text) if not SMALL_WORDS["heading"].find(each["name"])]
    ends = [*(each.start() for each in headings[1:]), len(text)]
    rated = (
        each for each, end in zip(headings, ends, strict=False) if re.search(r"\d", text[each.end() : end])
    )
    first = next(rated, None)
    return [each for each in headings if first and each["level"] == first["level"]]


def split_sheets(text: str) -> list[tuple[str, str]]:
    """Each name, with the text that follows it. Any text above the first has an empty name."""
    text = as_lines(text)
    titles = _titles(text)
    names = ["", *(title["name"].strip("* ").strip('"') for title in titles)]
    starts = [0, *(title.end() for title in titles)]
    ends = [*(title.start() for title in titles), len(text)]
    bodies = (trimmed(text[start:end]) for start, end in zip(starts, ends, strict=True))
    return [sheet for sheet in zip(names, bodies, strict=True) if any(sheet)]
