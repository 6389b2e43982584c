"""Autocomplete for a roll in words: finds the word being typed, and the ways to finish it."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.notation.lexicon import in_script_of, simplified
from bot.notation.normalize import fold
from bot.text import Phrase

Words = Mapping[str, Phrase]
"""Words that could come next, each with a hint."""
WordsAfter = Callable[[str, bool], Words]
"""Lists the next words, given the roll so far and whether the next word has been begun."""

_BEGUN = re.compile(r"([^\W0-9_]+ )?[^\W0-9_]+(-[^\W0-9_]*)*$")
_WORD_STARTS = re.compile(r"[\u3400-\u9fff]|[^\W0-9_\u3400-\u9fff]+(-[^\W0-9_]*)*")
_LONGEST_WORD = 30


class Completion(NamedTuple):
    text: str
    hint: Phrase = ""


def complete(typed: str, words_after: WordsAfter) -> Iterator[Completion]:
    # What was typed comes first, so that a tap on the top choice never changes the roll.
    if typed.strip():
        yield Completion(typed.strip())
    text = fold(typed)
    if "#" in text:
        return
    begun = _BEGUN.search(text, max(0, len(text) - _LONGEST_WORD))
    endings: list[Completion] = []
    if begun:
        for found in _WORD_STARTS.finditer(text, begun.start()):
            endings += _endings(text[: found.start()], text[found.start() :], words_after)
    yield from (each for each in endings if each.text != typed.strip())
    is_whole_word = any(len(each.text) == len(text) for each in endings)
    if not begun or is_whole_word:
        gap = "" if text[-1:] in ("", " ", "(", "+") else " "
        yield from _endings(text + gap, "", words_after)


@lru_cache(maxsize=4096)
def _comparable(word: str) -> str:
    return simplified(word).casefold().replace("-", " ")


def _endings(head: str, partial: str, words_after: WordsAfter) -> Iterator[Completion]:
    wanted = _comparable(partial)
    for word, hint in words_after(head.rpartition(";")[2].strip(), bool(partial)).items():
        if _comparable(word).startswith(wanted):
            # A macro's hint is its text, and its name has to stay as it was saved.
            is_saved = bool(hint) and isinstance(hint, str)
            yield Completion(head + (word if is_saved else in_script_of(head + partial, word)), hint)
