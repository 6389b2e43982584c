"""The words of a Soterion sheet, and its entries as they would be typed."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from msgspec import Struct

from bot.games.soterion.rules.book import (
    BOOK,
    is_own,
    named,
    named_class,
    named_race,
    named_size,
    named_skill,
)
from bot.games.soterion.rules.character import MODIFIER, SoterionCharacter
from bot.games.soterion.rules.progression import failed_lessons
from bot.games.soterion.syntax.vocabulary import names
from bot.notation.lexicon import Lexicon, translations
from bot.notation.postlexer import Meaning
from bot.resources import load_seed
from bot.sheet_text.spelling import Sections
from bot.text import Phrase, Text, joined


class Trait(Struct, frozen=True, forbid_unknown_fields=True):
    field: str
    aliases: tuple[str, ...] = ()
    lowest: int = 0
    toll: bool = False


TRAITS = load_seed("soterion/sheet", dict[str, Trait])
SKILL_WORD = Text("soterion.own-skill.word")
_CAREER = ("frozen", "failed-lessons")

_SHOWN_AS: dict[str, Callable[[Any], Phrase]] = {
    "size": named_size,
    "class": named_class,
    "race": named_race,
    "height": "{:g}".format,
}


def rating_name(name: str) -> Phrase:
    if name.endswith(MODIFIER):
        return Text("soterion.sheet.modifier", attribute=named(name.removesuffix(MODIFIER)))
    if name in TRAITS or name in _CAREER:
        return Text(f"soterion.sheet.word.{name}")
    return named(name) if name in BOOK.attributes else named_skill(name)


def skill_entry_name(skill: str) -> Phrase:
    """Write a skill's name so that a sheet which doesn't have the skill yet can read it."""
    return (SKILL_WORD, " ", skill) if is_own(skill) else named_skill(skill)


def rating_words() -> Iterator[tuple[str, Meaning]]:
    """Yield each spelling of the book's attributes and skills, with its meaning."""
    for kind in ("ATTRIBUTE", "SKILL"):
        for spelling in names(kind).spellings:
            if name := names(kind).find(spelling):
                yield spelling, Meaning(kind, name)


@cache
def vocabulary() -> Lexicon[Meaning]:
    words = list(rating_words())
    for name, row in TRAITS.items():
        spellings = [*translations(Text(f"soterion.sheet.word.{name}")), *row.aliases]
        words += [(spelling, Meaning("TRAIT", name)) for spelling in spellings]
    for name in _CAREER:
        spellings = translations(Text(f"soterion.sheet.word.{name}"))
        words += [(spelling, Meaning("CAREER", name)) for spelling in spellings]
    return Lexicon(words)


def attribute(who: SoterionCharacter, name: str) -> Phrase:
    """Write an attribute's score and modifier, or whichever the sheet has."""
    parts = []
    if name in who.scores:
        parts.append(str(who.scores[name]))
    if name in who.modifiers:
        parts.append(f"({who.modifiers[name]:+})")
    return joined(parts, " ")


def trait(who: SoterionCharacter, name: str) -> Phrase:
    return _SHOWN_AS.get(name, str)(getattr(who, TRAITS[name].field))


def career_entry(who: SoterionCharacter, word: str, skill: str) -> Phrase:
    times = "" if word == "frozen" else f" {who.failed_lessons[skill]}"
    return rating_name(word), " ", named_skill(skill), times


def sections(who: SoterionCharacter) -> Sections:
    attributes = [
        (named(name), " ", attribute(who, name)) for name in BOOK.attributes if attribute(who, name)
    ]
    skills = [(skill_entry_name(name), " ", rank) for name, rank in sorted(who.skills.items())]
    other: list[Phrase] = []
    toll: list[Phrase] = []
    for name, row in TRAITS.items():
        if getattr(who, row.field):
            section = toll if row.toll else other
            section.append((rating_name(name), " ", trait(who, name)))
    other += (career_entry(who, "frozen", skill) for skill in sorted(who.former_skills))
    other += (career_entry(who, "failed-lessons", skill) for skill in failed_lessons(who))
    return Sections(attributes, skills, other, toll)
