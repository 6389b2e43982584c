"""Known phrases, however they are spelled."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Generic, TypeVar

from opencc import OpenCC

from bot.notation.folding import fold
from bot.notation.suggestions import nearest
from bot.text import LANGUAGES, Text, word

T = TypeVar("T")

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W0-9_\u3400-\u9fff]+")
_HAN = re.compile(r"[\u3400-\u9fff]")


def phrase_key(text: str) -> tuple[str, ...]:
    """A phrase's words. Each Chinese character is one, so that names need no spaces between them."""
    return tuple(_WORD.findall(fold(text).casefold()))


def is_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


@lru_cache(maxsize=4096)
def simplified(text: str) -> str:
    """A character at a time, so that a name reads the same whatever stands beside it."""
    return _HAN.sub(lambda found: _simplified_character(found[0]), text)


@cache
def _simplified_character(character: str) -> str:
    return str(_converter("tw2s").convert(character))


@cache
def _converter(table: str) -> OpenCC:
    """Taiwan's tables are the ones used, since they also know 著 for 着."""
    return OpenCC(table)


def in_script_of(typed: str, name: str) -> str:
    """A name in Traditional characters, for someone who typed any."""
    return name if simplified(typed) == typed else _traditional(name)


@lru_cache(maxsize=4096)
def _traditional(name: str) -> str:
    converted = str(_converter("s2tw").convert(name))
    return converted if simplified(converted) == name else name


def translations(name: Text) -> list[str]:
    """What each language calls a thing. Whatever the bot shows can be typed back."""
    return [word(name, language) for language in LANGUAGES]


def spelled_like(typed: str, name: Text) -> str:
    """A name for adding to what someone typed, in the same script."""
    spellings = translations(name)
    same = (each for each in spellings if is_chinese(each) == is_chinese(typed))
    return in_script_of(typed, next(same, spellings[0]))


class Lexicon(Generic[T]):
    """Phrases and their meanings. Case, hyphens, spaces and Traditional forms don't tell phrases apart."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[str, list[T]] = {}
        self.spellings: list[str] = []
        self.longest = 1
        for spelling, meaning in entries:
            words = phrase_key(spelling)
            if "".join(words) not in self._meanings:
                self.spellings.append(spelling)
            if meaning not in (known := self._meanings.setdefault("".join(words), [])):
                known.append(meaning)
            self.longest = max(self.longest, len(words))

    def meanings(self, words: Iterable[str]) -> list[T]:
        key = "".join(words)
        return self._meanings.get(key) or self._meanings.get(simplified(key), [])

    def find(self, text: str) -> T | None:
        """The first meaning of a whole name. One with a digit in it is some other name."""
        return None if any(map(str.isdigit, text)) else next(iter(self.meanings(phrase_key(text))), None)


def near_phrases(typed: str, spellings: Sequence[str], cutoff: int = 65) -> list[str]:
    """For one unknown word: what it is a typo of, or else the phrases that it is part of."""
    simple = simplified(typed)
    holding = [name for name in spellings if len(simple) > 2 and simple.casefold() in phrase_key(name)]
    near = nearest(simple, spellings, 80) or holding[:4] or nearest(simple, spellings, cutoff)
    return [in_script_of(typed, name) for name in near]
