"""The words of a Soterion sheet, and its entries as they would be typed."""

from collections.abc import Callable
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
from bot.notation.phrases import Lexicon, translations
from bot.notation.postlexer import Meaning
from bot.resources import load_seed
from bot.sheet_text.writing import Sections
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
    """As a sheet that doesn't have it yet would read it."""
    return (SKILL_WORD, " ", skill) if is_own(skill) else named_skill(skill)


@cache
def vocabulary() -> Lexicon[Meaning]:
    listed = (
        (spelling, Meaning(kind, name))
        for kind in ("ATTRIBUTE", "SKILL")
        for spelling in names(kind).spellings
        if (name := names(kind).find(spelling))
    )
    traits = (
        (spelling, Meaning("TRAIT", name))
        for name, trait in TRAITS.items()
        for spelling in (*translations(Text(f"soterion.sheet.word.{name}")), *trait.aliases)
    )
    career = (
        (spelling, Meaning("CAREER", name))
        for name in _CAREER
        for spelling in translations(Text(f"soterion.sheet.word.{name}"))
    )
    return Lexicon([*listed, *traits, *career])


def attribute(who: SoterionCharacter, name: str) -> Phrase:
    """Its score and its modifier, or whichever the sheet has."""
    modifier = f"({who.modifiers[name]:+})" if name in who.modifiers else ""
    return joined(filter(None, [str(who.scores.get(name, "")), modifier]), " ")


def trait(who: SoterionCharacter, name: str) -> Phrase:
    return _SHOWN_AS.get(name, str)(getattr(who, TRAITS[name].field))


def career_entry(who: SoterionCharacter, word: str, skill: str) -> Phrase:
    times = "" if word == "frozen" else f" {who.failed_lessons[skill]}"
    return rating_name(word), " ", named_skill(skill), times


def sections(who: SoterionCharacter) -> Sections:
    held = [name for name, each in TRAITS.items() if getattr(who, each.field)]
    return Sections(
        [(named(name), " ", attribute(who, name)) for name in BOOK.attributes if attribute(who, name)],
        [(skill_entry_name(name), " ", rank) for name, rank in sorted(who.skills.items())],
        [
            *((rating_name(name), " ", trait(who, name)) for name in held if not TRAITS[name].toll),
            *(career_entry(who, "frozen", skill) for skill in sorted(who.former_skills)),
            *(career_entry(who, "failed-lessons", skill) for skill in failed_lessons(who)),
        ],
        [(rating_name(name), " ", trait(who, name)) for name in held if TRAITS[name].toll],
    )
