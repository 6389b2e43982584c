"""How the parts of an entry are spelled: quotes, counters' figures, and the names of games and effects."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bot.model.character import Character, Counter
from bot.model.counters import counter_value
from bot.model.effects import SCOPES
from bot.notation.lexicon import translations
from bot.notation.normalize import name_key
from bot.text import DEFAULT_LANGUAGE, Phrase, Text, joined
from bot.text.catalogue import catalogue

QUOTED = r'(?<!\\)"(?:\\.|[^"\\\n])*"'
TRAIT_WORDS = "feat|bloodline|power|spell|专长|專長|血统|血統|法术|法術"
"""Other words for `trait`. They are also sheet words or prose, so each needs a space and grants."""
EFFECT_FIGURES = ("rounds", "level", "count", "progress")
_OUTER_SEPARATORS = re.compile(r"^[\s,;|，；]+|(?<![\s,;|，；])[\s,;|，；]+$")


class Sections(NamedTuple):
    """A sheet's entries, each as it would be typed."""

    attributes: Sequence[Phrase]
    skills: Sequence[Phrase]
    other: Sequence[Phrase]
    toll: Sequence[Phrase]
    """Wounds taken and points spent."""
    counters: Sequence[Phrase] = ()


def game_name(game: str) -> Text:
    return Text(f"name.{game}")


def counter_figures(who: Character, counter: Counter, key: str = "") -> Phrase:
    """Write what follows a counter's name, such as `12/20` or `3/RES+COM+1 rest`."""
    parts: list[Phrase] = [counter_value(key, counter.value)]
    if counter.most is not None:
        parts += "/", str(counter.most)
    elif counter.most_from:
        parts += "/", joined([who.scopes.get(name, name) for name in counter.most_from], "+")
        if counter.most_plus:
            parts.append(f"{counter.most_plus:+}")
    if counter.rests:
        parts += " ", Text("sheet.text.rest")
    return tuple(parts)


def by_title(titles: Mapping[str, Text]) -> dict[str, str]:
    """Index names by their titles in every language. Where two share a title, the first has it."""
    pairs = [(name_key(each), name) for name, title in titles.items() for each in translations(title)]
    return dict(reversed(pairs))


@cache
def _effects() -> dict[str, str]:
    keys = (key for key in catalogue(DEFAULT_LANGUAGE).messages if key.startswith("effect."))
    return by_title({key.removeprefix("effect."): Text(key) for key in keys})


def effect_named(title: str) -> str:
    """Return the name that an effect is stored under: its English one if it has rules, or else the title."""
    return _effects().get(name_key(title), title)


def scope_titles(kind: type[Character]) -> dict[str, Text]:
    return {**SCOPES, **kind.scopes}


@cache
def _scopes(kind: type[Character]) -> dict[str, str]:
    return by_title(scope_titles(kind))


def scope_named(kind: type[Character], title: str) -> str | None:
    return title if title in scope_titles(kind) else _scopes(kind).get(name_key(title))


def trimmed(text: str) -> str:
    return _OUTER_SEPARATORS.sub("", text)


def in_quotes(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def out_of_quotes(quoted: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", quoted[1:-1])


def unquoted(text: str, marks: str = '"') -> str:
    """Return what is inside a pair of quotes, or else the text without these marks around it."""
    return out_of_quotes(text) if re.fullmatch(QUOTED, text) else text.strip(marks)
