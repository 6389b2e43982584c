"""Known phrases, however they are spelled."""

import re
import sys
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Generic, TypeVar

from bot.notation.normalize import fold
from bot.notation.suggestions import nearest
from bot.text import LANGUAGES, Text, word
from bot.text.catalogue import SIMPLIFIED, catalogue
from bot.text.scripts import is_chinese as is_chinese
from bot.text.scripts import simplified as simplified
from bot.text.scripts import traditional

T = TypeVar("T")

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W0-9_\u3400-\u9fff]+")


def phrase_key(text: str) -> tuple[str, ...]:
    """A phrase's words. Each Chinese character is one, so that names need no spaces between them."""
    return tuple(_WORD.findall(fold(text).casefold()))


def in_script_of(typed: str, name: str) -> str:
    """Return the name in Traditional characters if any were typed, and otherwise as it is."""
    return name if simplified(typed) == typed else traditional(name)


def translations(name: Text) -> list[str]:
    """Return a name in every language, so that whatever the bot shows can be typed back."""
    return [word(name, language) for language in LANGUAGES]


def spelled_like(typed: str, name: Text) -> str:
    """Return a name in the script of what was typed, for adding to that text."""
    spellings = translations(name)
    same = (each for each in spellings if is_chinese(each) == is_chinese(typed))
    return in_script_of(typed, next(same, spellings[0]))


class Lexicon(Generic[T]):
    """Phrases and their meanings. Case, hyphens, spaces and Traditional forms don't tell phrases apart."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[str, tuple[T, ...]] = {}
        self.spellings: list[str] = []
        self.longest = 1
        for spelling, meaning in entries:
            words = phrase_key(spelling)
            key = sys.intern("".join(words))  # A game's lexicons have most of their words in common.
            known = self._meanings.get(key, ())
            if not known:
                self.spellings.append(spelling)
            if meaning not in known:
                self._meanings[key] = (*known, meaning)
            self.longest = max(self.longest, len(words))
        # A user's own phrase may be in Traditional.
        for key, known in [*self._meanings.items()]:
            if not key.isascii():
                self._meanings.setdefault(simplified(key), known)

    def meanings(self, words: Iterable[str]) -> list[T]:
        key = "".join(words)
        return list(self._meanings.get(key) or self._meanings.get(simplified(key), ()))

    def opens(self, words: Iterable[str]) -> bool:
        """Whether these words, which are in Simplified characters, begin with a known phrase."""
        return not self._meanings.keys().isdisjoint(accumulate(words))

    def find(self, text: str) -> T | None:
        """Return the first meaning of a whole name. A name with a digit in it matches nothing."""
        if any(map(str.isdigit, text)):
            return None
        meanings = self.meanings(phrase_key(text))
        return meanings[0] if meanings else None


def near_phrases(typed: str, spellings: Sequence[str], cutoff: int = 65) -> list[str]:
    """Suggest what an unknown word is a typo of, or else the phrases that it is part of."""
    simple = simplified(typed)
    holding = [name for name in spellings if len(simple) > 2 and simple.casefold() in phrase_key(name)]
    near = nearest(simple, spellings, 80) or holding[:4] or nearest(simple, spellings, cutoff)
    return [in_script_of(typed, name) for name in near]


def is_two_characters(text: str) -> bool:
    return len(text) == 2 and all(map(is_chinese, text))


def one_character_off(typed: str, spellings: Iterable[str]) -> list[str]:
    """Suggest what a Chinese word of two characters is a typo of.

    Very many words share a character, so there must be just one likeness (武力 has several), and a word that
    the bot itself uses, such as 攻击, is never a typo.
    """
    simple = simplified(typed)
    if not is_two_characters(simple):
        return []
    if any(simple in message for message in catalogue(SIMPLIFIED).messages.values()):
        return []
    pairs = [each for each in spellings if is_two_characters(each)]
    same_start = [each for each in pairs if simplified(each[0]) == simple[0]]
    alike = same_start or [each for each in pairs if simplified(each[1]) == simple[1]]
    return [in_script_of(typed, alike[0])] if len(alike) == 1 else []
