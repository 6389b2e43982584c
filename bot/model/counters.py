"""The names of counters, and the grades of side plots.

A listed counter is kept under its English name, and any other as it was typed.
"""

import re
from collections.abc import Collection
from functools import cache

from bot.notation.lexicon import Lexicon, translations
from bot.notation.normalize import evened_name, name_key
from bot.resources import load_seed
from bot.text import Phrase, Text

XP = "xp"
REWARD_POINTS = "reward-points"
SIDE_PLOTS = "side-plots"
GRADES = {"S": 81, "A": 27, "B": 9, "C": 3, "D": 1}
"""Three side plots of one grade make one of the next, and break back, so they are kept as so many Ds."""

_ALIASES = load_seed("counters", dict[str, tuple[str, ...]])


def counter_name(key: str) -> Phrase:
    return Text(f"counter.name.{key}") if key in _ALIASES else key


@cache
def listed_counters() -> Lexicon[str]:
    return Lexicon(
        (spelling, key)
        for key, aliases in _ALIASES.items()
        for spelling in (*translations(Text(f"counter.name.{key}")), *aliases)
    )


def counter_key(typed: str, held: Collection[str] = ()) -> str:
    """Return the key for a typed name. A counter in `held` keeps the Chinese script of its first spelling."""
    return listed_counters().find(typed) or as_held(evened_name(typed), held)


def as_held(key: str, held: Collection[str]) -> str:
    """Return the key as `held` spells it, which may be in the other Chinese script."""
    if key in held or key.isascii():
        return key
    return next((each for each in held if name_key(each) == name_key(key)), key)


def plots_value(graded: str) -> int:
    """How many Ds `C+2D`, `DD` or `1个C级` comes to."""
    each = re.findall("([0-9]*) ?[个個]?([SABCD])", graded.upper())
    return sum(int(count or 1) * GRADES[grade] for count, grade in each)


def counter_value(key: str, value: int) -> str:
    """Write a value as the book does: 5 side plots are `C+2D`."""
    if key != SIDE_PLOTS or not value:
        return str(value)
    parts = []
    for grade, worth in GRADES.items():
        count, value = divmod(value, worth)
        if count:
            parts.append(grade if count == 1 else f"{count}{grade}")
    return "+".join(parts)
