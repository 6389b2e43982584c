"""The words of a d10 sheet, and its entries as they would be typed."""

from functools import cache

from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.fighting.combat_book import COMBAT
from bot.games.d10.sheet.ratings import GIFTS, TRAITS, rank, rating_name, score, sub_skill, sub_skills, toll
from bot.games.d10.sheet.shapes import SHAPES
from bot.games.d10.syntax.vocabulary import names
from bot.notation.phrases import Lexicon, translations
from bot.notation.postlexer import Meaning
from bot.sheet_text.words import SheetWords
from bot.sheet_text.writing import Sections
from bot.text import Phrase, Text

EVERY_SPECIALTY = Meaning("SPECIALTY", ALL_SPECIALTIES)


@cache
def vocabulary() -> Lexicon[Meaning]:
    listed = (
        (spelling, Meaning(kind, name))
        for kind in ("ATTRIBUTE", "SKILL", "SPECIALTY")
        for spelling in names(kind).spellings
        if (name := names(kind).find(spelling))
    )
    traits = (
        (spelling, Meaning("TRAIT", name))
        for name, aliases in TRAITS.items()
        for spelling in (*translations(rating_name(name)), *aliases)
    )
    every = ((spelling, EVERY_SPECIALTY) for spelling in (*translations(named(ALL_SPECIALTIES)), "全部专业"))
    shaped = (
        (spelling, Meaning("SHAPE", name))
        for words in SHAPES
        for name, spellings in words.spellings().items()
        for spelling in spellings
    )
    parts = ((f"{name.partition('-')[0]} defense", Meaning("TRAIT", name)) for name in COMBAT.on_sheets)
    base = (
        (each, Meaning("BASE_DEFENSE", "defense")) for each in translations(Text("d10.layout.base-defense"))
    )
    return Lexicon([*listed, *every, *shaped, *traits, *parts, *base])


@cache
def shapes() -> dict[str, SheetWords[D10Character]]:
    return {name: words for words in SHAPES for name in words.spellings()}


def _skill_entries(who: D10Character, skill: str) -> list[Phrase]:
    branches = [sub_skill(skill, *each) for each in sub_skills(who, skill).items()]
    is_held = skill in who.ratings or skill in who.specialties
    return [(named(skill), " ", rank(who, skill)), *branches] if is_held else branches


def _trait(name: str, figure: int) -> Phrase:
    return rating_name(name) if name in GIFTS and figure == 1 else (rating_name(name), " ", figure)


def sections(who: D10Character) -> Sections:
    """Each in the book's order."""
    lowest = {"health": 1}
    ratings = who.ratings | {
        name: max(lowest.get(name, 0), who.usual_total(name) or 0) for name in who.stated
    }
    plain = (name for name in TRAITS if name in ratings and name not in shapes())
    shaped = (entry for words in SHAPES if not words.is_toll for entry in words.written(who))
    under_way = (entry for words in SHAPES if words.is_toll for entry in words.written(who))
    return Sections(
        [
            (named(name), " ", score(who, name))
            for name in BOOK.attributes
            if name in ratings or who.lacks(name)
        ],
        [entry for skill in BOOK.skills for entry in _skill_entries(who, skill)],
        [*(_trait(name, ratings[name]) for name in plain), *shaped],
        [*((rating_name(name), " ", points) for name, points in toll(who).items() if points), *under_way],
    )
