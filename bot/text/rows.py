"""Lays a list out for a phone, so that no entry is split between two lines."""

from collections.abc import Iterable, Iterator
from unicodedata import east_asian_width

from bot.text.lists import dotted
from bot.text.markup import plain
from bot.text.phrases import Phrase
from bot.text.wording import word

# About what Discord fits across 390 pixels. A Chinese character takes two.
_COLUMNS = 32
_GAP = 2


def columns(text: str) -> int:
    text = plain(text)
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(each) in "WF" else 1 for each in text)


def in_rows(entries: Iterable[Phrase], language: str, *, most: int = _COLUMNS) -> Iterator[Phrase]:
    """Pack entries into rows of up to `most`. They are worded to be measured, so must name no character."""
    row: list[Phrase] = []
    used = 0
    for entry in entries:
        width = columns(word(entry, language))
        if row and (used + width > _COLUMNS or len(row) == most):
            yield dotted(row)
            row, used = [], 0
        row.append(entry)
        used += width + _GAP
    if row:
        yield dotted(row)
