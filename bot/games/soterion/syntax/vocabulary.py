"""Every word that a Soterion roll may hold, from the seeds and the catalogues."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from bot.games.soterion.rules.book import (
    BOOK,
    SKILLS,
    WINDS,
    WORDS,
    WORDS_BY_TERMINAL,
    named,
    named_class,
    named_size,
)
from bot.notation.lexicon import Lexicon, translations
from bot.notation.postlexer import Meaning
from bot.text import Text

CHOICES: dict[str, Iterable[str]] = {
    "difficulty": BOOK.difficulties,
    "called": BOOK.called_shots,
    "motion": BOOK.shots,
    "wind": WINDS,
    "range": BOOK.ranges,
}


def _words() -> Iterator[tuple[Meaning, Iterable[str]]]:
    """Yield each meaning with its aliases. Where a phrase has several meanings, the earlier wins."""
    yield from ((Meaning("ATTRIBUTE", name), aliases) for name, aliases in BOOK.attributes.items())
    yield from ((Meaning("SKILL", name), BOOK.aliases.get(name, ())) for name in SKILLS)
    for among, choices in CHOICES.items():
        yield from ((Meaning("CHOICE", name, among), BOOK.aliases.get(name, ())) for name in choices)
    for terminal, words in WORDS_BY_TERMINAL.items():
        yield from ((Meaning(terminal, name, word.among), word.aliases) for name, word in words.items())


@cache
def _spellings() -> list[tuple[str, Meaning]]:
    found = []
    for meaning, aliases in _words():
        spellings = (meaning.name, *translations(named(meaning.name)), *aliases)
        found += [(spelling, meaning) for spelling in spellings]
    for size in BOOK.sizes:
        spellings = (size, *translations(named_size(size)))
        found += [(spelling, Meaning("SIZE", size)) for spelling in spellings]
    return found


@cache
def vocabulary() -> Lexicon[Meaning]:
    return Lexicon(_spellings())


@lru_cache(maxsize=256)
def own_vocabulary(own_skills: tuple[str, ...]) -> Lexicon[Meaning]:
    return Lexicon((name, Meaning("SKILL", name)) for name in own_skills)


@cache
def names(*terminals: str) -> Lexicon[str]:
    """Return a lexicon of only the given kinds of word, such as SKILL."""
    return Lexicon((spelling, each.name) for spelling, each in _spellings() if each.terminal in terminals)


@cache
def suggestible() -> list[str]:
    """Return the spellings to suggest for a typo."""
    return Lexicon(each for each in _spellings() if each[1].terminal not in ("SMALL", "SIZE")).spellings


@cache
def mistaken() -> Lexicon[str]:
    """Return a lexicon from other games' words to the ones that Soterion uses."""
    return Lexicon((other, name) for name, word in WORDS.items() for other in word.mistaken_for)


@cache
def classes() -> Lexicon[str]:
    return Lexicon((each, name) for name in BOOK.classes for each in translations(named_class(name)))


@cache
def races() -> Lexicon[str]:
    """Return a lexicon of the races that have rules of their own."""
    return Lexicon(
        (each, name) for name in BOOK.races for each in translations(Text(f"soterion.race.{name}"))
    )
