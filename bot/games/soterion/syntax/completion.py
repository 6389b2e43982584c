"""Autocomplete for Soterion rolls: the words that could come next, in the user's language."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

from bot.games.soterion.rules.book import BOOK, SKILLS, WORDS, named, named_skill
from bot.games.soterion.syntax.vocabulary import CHOICES, suggestible
from bot.notation.completion import Completion, Words, complete
from bot.text import Phrase, Text, signed, word


def complete_roll(typed: str, language: str, saved: Words, ranks: Mapping[str, int]) -> Iterator[Completion]:
    """Suggest endings for a roll.

    `saved` are the caller's macros and weapons, each with its text, and `ranks` their sheet's skills.
    """
    return complete(typed, partial(_words_after, language, saved, ranks))


def _words_after(language: str, saved: Words, ranks: Mapping[str, int], before: str, begun: bool) -> Words:
    if before:
        return _any_word(language) if begun else _difficulties(language)
    own = {
        word(named_skill(skill), language): Text("soterion.syntax.hint.rank", rank=rank)
        for skill, rank in ranks.items()
    }
    return {**saved, **own, **{each: hint for each, hint in _any_word(language).items() if each not in own}}


@cache
def _difficulties(language: str) -> dict[str, Phrase]:
    return {
        word(named(name), language): Text("soterion.syntax.hint.tn", figure=figure)
        for name, figure in BOOK.difficulties.items()
    }


@cache
def _any_word(language: str) -> dict[str, Phrase]:
    """Return every word to suggest: the language's own names first, then all other spellings."""
    hinted = _difficulties(language) | {
        word(named(name), language): Text("soterion.syntax.hint.target", figure=signed(band.modifier))
        for name, band in BOOK.ranges.items()
    }
    names = (*BOOK.attributes, *SKILLS, *(name for each in CHOICES.values() for name in each), *WORDS)
    spellings = (word(named(name), language) for name in names)
    own = [spelling for spelling in spellings if spelling in suggestible()]
    return hinted | {spelling: "" for spelling in (*own, *suggestible()) if spelling not in hinted}
