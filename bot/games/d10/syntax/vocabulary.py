"""Every word that a d10 roll may hold, from the seeds and the catalogues."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from bot.games.d10.rules.book import BOOK, TASKS, WORDS_BY_TERMINAL, named
from bot.notation.lexicon import Lexicon, translations
from bot.notation.postlexer import Meaning

CONDITIONS = ("CONDITION", "MEASURE")


def _words() -> Iterator[tuple[Meaning, Iterable[str]]]:
    """Yield each meaning with its aliases. Where a phrase has several meanings, the earlier wins."""
    for task_name, task in TASKS.items():
        for name, condition in task.conditions.items():
            yield Meaning("MEASURE" if condition.number else "CONDITION", name, task_name), condition.aliases
    yield from ((Meaning("TASK", name), task.aliases) for name, task in TASKS.items())
    yield from ((Meaning("ATTRIBUTE", name), aliases) for name, aliases in BOOK.attributes.items())
    yield from ((Meaning("SKILL", name), skill.aliases) for name, skill in BOOK.skills.items())
    yield from ((Meaning("SPECIALTY", name), each.aliases) for name, each in BOOK.specialties.items())
    for terminal, words in WORDS_BY_TERMINAL.items():
        yield from ((Meaning(terminal, name), word.aliases) for name, word in words.items())
    yield from ((Meaning("BONUS_TYPE", name), BOOK.bonus_aliases.get(name, ())) for name in BOOK.bonus_types)


@cache
def _spellings() -> list[tuple[str, Meaning]]:
    return [
        (spelling, meaning)
        for meaning, aliases in _words()
        for spelling in (meaning.name, *translations(named(meaning.name)), *aliases)
    ]


@cache
def vocabulary() -> Lexicon[Meaning]:
    return Lexicon(_spellings())


@cache
def names(*terminals: str) -> Lexicon[str]:
    """Return a lexicon of only the given kinds of word, such as SKILL."""
    return Lexicon((spelling, each.name) for spelling, each in _spellings() if each.terminal in terminals)


@lru_cache(maxsize=256)
def own_specialties(held: tuple[str, ...]) -> Lexicon[Meaning]:
    return Lexicon((name, Meaning("SPECIALTY", name)) for name in held)


@cache
def suggestible(task: str | None) -> list[str]:
    """Return the spellings to suggest for a typo: the task's conditions, then the words of any roll."""
    fitting = (each for each in _spellings() if each[1].among in ("", task) and each[1].terminal != "SMALL")
    return Lexicon(fitting).spellings
