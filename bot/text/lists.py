"""Lists, with each language's own commas and conjunctions."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal

from bot.text.phrases import Phrase, Text, code

_COMMA = Text("list.comma")


def joined(items: Iterable[Phrase], separator: Phrase) -> Phrase:
    return tuple([part for item in items for part in (separator, item)][1:])


def commas(items: Iterable[Phrase]) -> Phrase:
    return joined(items, _COMMA)


def dotted(items: Iterable[Phrase]) -> Phrase:
    return joined(items, " · ")


def series(items: Iterable[Phrase], conjunction: Literal["and", "or"] = "and") -> Phrase:
    *most, last = [*items] or [""]
    return Text(f"list.{conjunction}", most=commas(most), last=last) if most else last


def choices(items: Iterable[Phrase]) -> Phrase:
    """Things that could be typed: `a`, `b` or `c`."""
    return series(map(code, items), "or")


def clauses(items: Iterable[Phrase]) -> Phrase:
    """Parts of one statement, where `commas` lists things: Chinese has a comma for each."""
    return joined(items, Text("list.pause"))


def sentences(items: Iterable[Phrase]) -> Phrase:
    return reduce(lambda first, second: Text("list.sentences", first=first, second=second), [*items] or [""])
