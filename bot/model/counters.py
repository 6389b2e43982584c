"""The names of counters. A listed one is kept under its English name, and any other as it was typed."""

from functools import cache

from bot.notation.folding import name_key
from bot.notation.phrases import Lexicon, simplified, translations
from bot.resources import load_seed
from bot.text import Phrase, Text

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


def counter_key(typed: str) -> str:
    return listed_counters().find(typed) or simplified(name_key(typed))
