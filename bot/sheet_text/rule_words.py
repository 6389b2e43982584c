"""Finds a rule word beside a figure in text that wasn't understood, which is what stops a draft being saved."""

import re
from collections.abc import Iterator
from functools import cache

from bot.model.counters import listed_counters
from bot.notation.lexicon import Lexicon, is_chinese, phrase_key, simplified
from bot.notation.normalize import fold
from bot.notation.postlexer import Meaning

_FIGURE = re.compile(r"[0-9]+(?:/[0-9]+)?")
# A weapon's damage, such as `3l` or `2d6`, needs no rule word.
_DAMAGE = re.compile(r"(?<![a-z0-9])(?:[0-9]{1,2}[bl]|[0-9]{1,2}d[0-9]{1,2})(?![a-z0-9])")
_END_OF_A_CLAUSE = re.compile(r"[,.;!?。|\t]")
_WORD = re.compile("[a-z]+")
_LETTERS_BEFORE, _LETTERS_AFTER = 32, 20
_CHARACTERS_BEFORE, _CHARACTERS_AFTER = 10, 8


def rated_spellings(vocabulary: Lexicon[Meaning]) -> Iterator[str]:
    """Yield the spellings of the names that take a figure, which is all but the Specialties."""
    for spelling in vocabulary.spellings:
        meaning = vocabulary.find(spelling)
        if meaning and meaning.terminal != "SPECIALTY":
            yield spelling


class RuleWords:
    def __init__(self, vocabulary: Lexicon[Meaning]) -> None:
        spellings = [*rated_spellings(vocabulary), *listed_counters().spellings]
        self._latin = {"".join(phrase_key(each)) for each in spellings if not is_chinese(each)}
        self._chinese = {simplified(each) for each in spellings if is_chinese(each) and len(each) > 1}
        self._openings = {each[:2] for each in self._chinese}

    def are_in(self, text: str) -> bool:
        return any(self.beside_figures(text)) or _DAMAGE.search(fold(text).casefold()) is not None

    def beside_figures(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield the nearest rule word and the figure, for each figure that has a rule word in its clause."""
        text = fold(text)
        for figure in _FIGURE.finditer(text):
            start, end = figure.span()
            word = self._last_in(text[max(0, start - _LETTERS_BEFORE) : start])
            word = word or self._first_in(text[end : end + _LETTERS_AFTER])
            if word:
                yield word, figure[0]

    def _last_in(self, before: str) -> str | None:
        clause = _END_OF_A_CLAUSE.split(before)[-1]
        words = [*self._in_latin(clause), *self._in_chinese(clause[-_CHARACTERS_BEFORE:])]
        return words[-1] if words else None

    def _first_in(self, after: str) -> str | None:
        clause = _END_OF_A_CLAUSE.split(after)[0]
        two_words = " ".join(clause.split()[:2])
        words = [*self._in_latin(two_words), *self._in_chinese(clause[:_CHARACTERS_AFTER])]
        return words[0] if words else None

    def _in_latin(self, text: str) -> Iterator[str]:
        words, start = _WORD.findall(text.casefold()), 0
        while start < len(words):
            length = next((n for n in (3, 2, 1) if "".join(words[start : start + n]) in self._latin), 0)
            if length:
                yield " ".join(words[start : start + length])
            start += max(1, length)

    def _in_chinese(self, text: str) -> Iterator[str]:
        if text.isascii():
            return
        text = simplified(text)
        start = 0
        while start < len(text):
            length = 0
            if text[start : start + 2] in self._openings:
                length = next((n for n in range(6, 1, -1) if text[start : start + n] in self._chinese), 0)
            if length:
                yield text[start : start + length]
            start += max(1, length)


@cache
def rule_words(vocabulary: Lexicon[Meaning]) -> RuleWords:
    return RuleWords(vocabulary)
