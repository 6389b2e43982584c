"""Autocomplete for d10 rolls: the words that could come next, in the user's language."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial

from lark import Token

from bot.games.d10.rules.book import BOOK, TASKS, WORDS, WORDS_BY_TERMINAL, Condition, named
from bot.games.d10.syntax.lexer import OPPOSING, scan, task_of
from bot.games.d10.syntax.vocabulary import suggestible
from bot.notation.completion import Completion, Words, complete
from bot.notation.postlexer import meanings
from bot.text import Phrase, Refusal, Text, clauses, signed, word

_AFTER_A_TASK = ("dc", "wp", "vs", "harder", "easier", "extended", "periods", "mounted")


def complete_roll(typed: str, language: str, saved: Words) -> Iterator[Completion]:
    """Suggest endings for a roll. `saved` maps the caller's macros and weapons to their text."""
    return complete(typed, partial(_roll_words, language, saved))


def complete_attack(typed: str, language: str, saved: Words) -> Iterator[Completion]:
    return complete(typed, partial(_attack_words, language, saved))


def _in_language(language: str, hints: Iterable[tuple[str, Phrase]]) -> dict[str, Phrase]:
    return {word(named(name), language): hint for name, hint in hints}


def _condition_hint(condition: Condition) -> Phrase:
    effects = {
        Text("d10.syntax.hint.dc", figure=condition.dc or 0): condition.dc is not None,
        Text("d10.syntax.hint.dc", figure=signed(condition.adjust)): condition.adjust,
        Text("d10.syntax.hint.dice", figure=signed(condition.dice)): condition.dice,
        Text("d10.syntax.hint.extra", figure=signed(condition.extra)): condition.extra,
        Text("d10.rules.loses", count=condition.loses): condition.loses,
        Text("d10.syntax.hint.halves"): condition.halves,
        Text("d10.syntax.hint.fails"): condition.fails,
        Text("d10.syntax.hint.number"): condition.number,
    }
    return clauses(effect for effect, applies in effects.items() if applies) or ""


@cache
def _tasks(language: str) -> dict[str, Phrase]:
    return _in_language(language, ((name, task.ratings) for name, task in TASKS.items()))


@cache
def _any_word(language: str) -> dict[str, Phrase]:
    """Return every word to suggest: the language's own names first, then all other spellings."""
    own = (
        *BOOK.attributes,
        *BOOK.skills,
        *BOOK.specialties,
        *(n for n in WORDS if n not in WORDS_BY_TERMINAL["SMALL"]),
    )
    words = _in_language(language, ((name, "") for name in own)) | dict.fromkeys(suggestible(None), "")
    return _tasks(language) | {spelling: "" for spelling in words if spelling not in _tasks(language)}


def _roll_words(language: str, saved: Words, before: str, begun: bool) -> Words:
    if not before:
        return {**saved, **(_any_word(language) if begun else _tasks(language))}
    if before.count("(") > before.count(")"):
        return _specialties(language, before)
    with suppress(Refusal):
        tokens = scan(before)
        if tokens and tokens[-1].type in OPPOSING:
            return {}
        if task := task_of(tokens):
            after = [*_AFTER_A_TASK]
            if TASKS[task].tends:
                after.append("for")
            others = _in_language(language, ((name, "") for name in after if begun))
            return _task_specialties(language, task, tokens) | _conditions(language, task, tokens) | others
    return _any_word(language) if begun else {}


def _specialties(language: str, before: str) -> Words:
    meant = {each.name for token in scan(before.rpartition("(")[0]) for each in meanings(token)}
    fitting = (name for name, each in BOOK.specialties.items() if meant.intersection(each.skills))
    return {f"{word(named(name), language)})": "" for name in fitting}


def _task_specialties(language: str, task: str, tokens: list[Token]) -> dict[str, Phrase]:
    """Suggest Specialties for a task that leaves its Specialty or sub-skill to be named."""
    row = TASKS[task]
    if row.specialty or any(token.type in ("SPECIALTY", "BRACKETS") for token in tokens):
        return {}
    skills = ("Academics", "Science") if task == "knowledge" else {row.skill} & set(BOOK.branching_skills)
    listed = (name for skill in skills if skill for name in BOOK.specialties_of(skill))
    fitting = []
    for name in listed:
        specialty = BOOK.specialties[name]
        if len(specialty.skills) == 1 and not specialty.task:
            fitting.append(name)
    return _in_language(language, ((name, "") for name in fitting))


def _conditions(language: str, task: str, tokens: list[Token]) -> dict[str, Phrase]:
    """Suggest the task's conditions that aren't yet named, leaving out any that would set a second DC."""
    conditions = TASKS[task].conditions
    given = {each.name for token in tokens for each in meanings(token) if each.among in ("", task)}
    has_dc = "dc" in given or any(conditions[name].dc is not None for name in given & conditions.keys())
    settled = {conditions[name].among for name in given & conditions.keys()} - {""}
    given |= {name for name, each in conditions.items() if each.among in settled}
    steps = [each.reaches for name, each in conditions.items() if name in given and each.reaches is not None]
    if steps:
        # After one attitude only a better one can follow, and after two, none.
        goals = steps[0] if len(steps) == 1 else {}
        given |= {name for name, each in conditions.items() if each.reaches is not None and name not in goals}
    hints = []
    for name, condition in conditions.items():
        sets_a_second_dc = has_dc and condition.dc is not None
        is_allowed = condition.needs is None or condition.needs in given
        if name not in given and is_allowed and not sets_a_second_dc:
            hints.append((name, _condition_hint(condition)))
    return _in_language(language, hints)


def _attack_words(language: str, saved: Words, before: str, begun: bool) -> Words:
    if not before:
        ways = {
            word((named(each.skills[0]), "(", named(name), ")"), language): named(each.attribute)
            for name, each in BOOK.specialties.items()
            if each.attack and each.attribute
        }
        return {**saved, **ways}
    if before.count("(") > before.count(")"):
        return _specialties(language, before)
    shots = (
        (name, Text("d10.syntax.hint.dice", figure=signed(-shot.penalty)))
        for name, shot in BOOK.called_shots.items()
    )
    others = ((name, "") for name, each in WORDS.items() if each.attack and name not in BOOK.called_shots)
    return _in_language(language, [*shots, ("wp", ""), *others])
