"""Lists, with each language's own commas and conjunctions."""

import re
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


def runs(numbers: Iterable[int]) -> Phrase:
    """Word ascending numbers as runs: `1-3, 5`."""
    found: list[list[int]] = []
    for number in numbers:
        if found and number == found[-1][-1] + 1:
            found[-1].append(number)
        else:
            found.append([number])
    return commas(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in found)


def numbered(names: Iterable[str]) -> Phrase:
    """List names, with the numbered ones gathered: `Mei and Goblin 1-3, 5`."""
    numbers: dict[str, list[int]] = {}
    for name in names:
        if found := re.fullmatch("(.+ )([1-9][0-9]*)", name):
            numbers.setdefault(found[1], []).append(int(found[2]))
        else:
            numbers.setdefault(name, [])
    return series((stem, runs(sorted(each))) for stem, each in numbers.items())


def choices(items: Iterable[Phrase]) -> Phrase:
    """Things that could be typed: `a`, `b` or `c`."""
    return series(map(code, items), "or")


def clauses(items: Iterable[Phrase]) -> Phrase:
    """Join the parts of one statement. Chinese uses another comma for this than for a list."""
    return joined(items, Text("list.pause"))


def sentences(items: Iterable[Phrase]) -> Phrase:
    return reduce(lambda first, second: Text("list.sentences", first=first, second=second), [*items] or [""])
