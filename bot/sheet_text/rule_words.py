"""Finds a rule word beside a figure in text that wasn't understood, which is what stops a draft being saved."""

import re
from collections.abc import Iterator
from functools import cache

from bot.model.counters import listed_counters
from bot.notation.folding import fold
from bot.notation.phrases import Lexicon, is_chinese, phrase_key, simplified
from bot.notation.postlexer import Meaning

_FIGURE = re.compile(r"[0-9]+(?:/[0-9]+)?")
_DAMAGE = re.compile(r"(?<![a-z0-9])(?:[0-9]{1,2}[bl]|[0-9]{1,2}d[0-9]{1,2})(?![a-z0-9])")
_END_OF_A_CLAUSE = re.compile(r"[,.;!?。|\t]")
_WORD = re.compile("[a-z]+")
_LETTERS_BEFORE, _LETTERS_AFTER = 32, 20
_CHARACTERS_BEFORE, _CHARACTERS_AFTER = 10, 8


class RuleWords:
    def __init__(self, vocabulary: Lexicon[Meaning]) -> None:
        meanings = ((each, vocabulary.find(each)) for each in vocabulary.spellings)
        rated = (each for each, meaning in meanings if meaning and meaning.terminal != "SPECIALTY")
        spellings = [*rated, *listed_counters().spellings]
        self._latin = {"".join(phrase_key(each)) for each in spellings if not is_chinese(each)}
        self._chinese = {simplified(each) for each in spellings if is_chinese(each) and len(each) > 1}
        self._openings = {each[:2] for each in self._chinese}

    def are_in(self, text: str) -> bool:
        return any(self.beside_figures(text)) or _DAMAGE.search(fold(text).casefold()) is not None

    def beside_figures(self, text: str) -> Iterator[tuple[str, str]]:
        """For each figure that has one in its clause, the nearest rule word and the figure."""
        text = fold(text)
        for figure in _FIGURE.finditer(text):
            before = _END_OF_A_CLAUSE.split(text[max(0, figure.start() - _LETTERS_BEFORE) : figure.start()])[
                -1
            ]
            after = _END_OF_A_CLAUSE.split(text[figure.end() : figure.end() + _LETTERS_AFTER])[0]
            words_before = [*self._in_latin(before), *self._in_chinese(before[-_CHARACTERS_BEFORE:])]
            words_after = [
                *self._in_latin(" ".join(after.split()[:2])),
                *self._in_chinese(after[:_CHARACTERS_AFTER]),
            ]
            if words_before or words_after:
                yield words_before[-1] if words_before else words_after[0], figure[0]

    def _in_latin(self, text: str) -> Iterator[str]:
        words, start = _WORD.findall(text.casefold()), 0
        while start < len(words):
            length = next((n for n in (3, 2, 1) if "".join(words[start : start + n]) in self._latin), 0)
            if length:
                yield " ".join(words[start : start + length])
            start += max(1, length)

    def _in_chinese(self, text: str) -> Iterator[str]:
        text, start = "" if text.isascii() else simplified(text), 0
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
