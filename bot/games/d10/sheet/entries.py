"""The words of a d10 sheet, and its entries as they would be typed."""

from collections.abc import Iterable, Iterator
from functools import cache

from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.combat_book import COMBAT
from bot.games.d10.sheet.bonuses_and_points import BONUSES, POINTS
from bot.games.d10.sheet.growth import FREE_SPECIALTIES
from bot.games.d10.sheet.morals import VIRTUE_AND_VICE
from bot.games.d10.sheet.progress import PROGRESS
from bot.games.d10.sheet.protections import PROTECTIONS
from bot.games.d10.sheet.ratings import GIFTS, TRAITS, rank, rating_name, score, sub_skill, sub_skills, toll
from bot.games.d10.syntax.vocabulary import names
from bot.notation.lexicon import Lexicon, translations
from bot.notation.postlexer import Meaning
from bot.sheet_text.spelling import Sections
from bot.sheet_text.words import SheetWords
from bot.text import Phrase, Text

EVERY_SPECIALTY = Meaning("SPECIALTY", ALL_SPECIALTIES)
_SHAPES = (FREE_SPECIALTIES, VIRTUE_AND_VICE, PROTECTIONS, BONUSES, POINTS, PROGRESS)
"""The entries that have a form of their own, rather than a name and one figure."""


@cache
def vocabulary() -> Lexicon[Meaning]:
    return Lexicon((spelling, meaning) for meaning, spellings in _sheet_words() for spelling in spellings)


def _sheet_words() -> Iterator[tuple[Meaning, Iterable[str]]]:
    """Yield each meaning with its spellings. Where two share a spelling, the earlier is preferred."""
    for kind in ("ATTRIBUTE", "SKILL", "SPECIALTY"):
        for spelling in names(kind).spellings:
            if name := names(kind).find(spelling):
                yield Meaning(kind, name), [spelling]
    yield EVERY_SPECIALTY, [*translations(named(ALL_SPECIALTIES)), "全部专业"]
    for shape in _SHAPES:
        for name, spellings in shape.spellings().items():
            yield Meaning("SHAPE", name), spellings
    for name, aliases in TRAITS.items():
        yield Meaning("TRAIT", name), [*translations(rating_name(name)), *aliases]
    for name in COMBAT.on_sheets:
        yield Meaning("TRAIT", name), [f"{name.partition('-')[0]} defense"]
    yield Meaning("BASE_DEFENSE", "defense"), translations(Text("d10.layout.base-defense"))


@cache
def shapes() -> dict[str, SheetWords[D10Character]]:
    """Return the reader and writer of each entry that has a form of its own, by its first word."""
    return {name: words for words in _SHAPES for name in words.spellings()}


def _skill_entries(who: D10Character, skill: str) -> list[Phrase]:
    branches = [sub_skill(skill, *each) for each in sub_skills(who, skill).items()]
    is_held = skill in who.ratings or skill in who.specialties
    return [(named(skill), " ", rank(who, skill)), *branches] if is_held else branches


def _trait(name: str, figure: int) -> Phrase:
    return rating_name(name) if name in GIFTS and figure == 1 else (rating_name(name), " ", figure)


def sections(who: D10Character) -> Sections:
    """Write a character's entries, in the book's order."""
    ratings = dict(who.ratings)
    for name in who.stated:
        lowest = 1 if name == "health" else 0
        ratings[name] = max(lowest, who.usual_total(name) or 0)
    known = [name for name in BOOK.attributes if name in ratings or who.lacks(name)]
    attributes = [(named(name), " ", score(who, name)) for name in known]
    skills = [entry for skill in BOOK.skills for entry in _skill_entries(who, skill)]
    other = [_trait(name, ratings[name]) for name in TRAITS if name in ratings and name not in shapes()]
    spent: list[Phrase] = [(rating_name(name), " ", points) for name, points in toll(who).items() if points]
    for shape in _SHAPES:
        section = spent if shape.is_toll else other
        section.extend(shape.written(who))
    return Sections(attributes, skills, other, spent)
