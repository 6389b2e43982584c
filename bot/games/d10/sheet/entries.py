"""The words of a d10 sheet, and its entries as they would be typed."""

from functools import cache

from msgspec.structs import asdict

from bot.games.d10.rules import book
from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions import table
from bot.games.d10.sheet.protections import protection_name
from bot.games.d10.sheet.shapes import SHAPES
from bot.games.d10.syntax.brackets import bracketed
from bot.games.d10.syntax.vocabulary import names
from bot.notation.phrases import Lexicon, translations
from bot.notation.postlexer import Meaning
from bot.resources import load_seed
from bot.sheet_text.cursor import SMALL_WORDS
from bot.sheet_text.questions import Spellings
from bot.sheet_text.words import SheetWords
from bot.sheet_text.writing import Sections
from bot.text import Phrase, Text, commas

EVERY_SPECIALTY = Meaning("SPECIALTY", ALL_SPECIALTIES)
GIFTS = ("climb-speed", "spider-climb", "bulletproof", "undead", "object", "dark-creature", "light-creature")
"""Ratings that need no figure."""
_TRAITS = load_seed("d10/sheet", dict[str, tuple[str, ...]])


def rating_name(name: str) -> Text:
    if "/" in name:
        return protection_name(name)
    if name in table.KINDS:
        return table.title(name)
    return Text(f"d10.sheet.word.{name}") if name in _TRAITS else named(name)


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
        for name, aliases in _TRAITS.items()
        for spelling in (*translations(rating_name(name)), *aliases)
    )
    every = ((spelling, EVERY_SPECIALTY) for spelling in (*translations(named(ALL_SPECIALTIES)), "全部专业"))
    shaped = (
        (spelling, Meaning("SHAPE", name))
        for words in SHAPES
        for name, spellings in words.spellings().items()
        for spelling in spellings
    )
    return Lexicon([*listed, *every, *shaped, *traits])


@cache
def shapes() -> dict[str, SheetWords[D10Character]]:
    return {name: words for words in SHAPES for name in words.spellings()}


@cache
def _listed_for(skill: str) -> Spellings:
    listed = names("SPECIALTY")
    of_skill = {name for name, each in BOOK.specialties.items() if skill in each.skills}
    return Spellings(each for each in listed.spellings if listed.find(each) in of_skill)


def listed_near(skill: str, name: str) -> list[str]:
    """The Skill's listed Specialties that an unlisted one may be a slip for."""
    return [] if names("SPECIALTY").find(name) else _listed_for(skill).near(name)


def specialty_name(name: str, skill: str = "") -> Phrase:
    if name in BOOK.specialties or name == ALL_SPECIALTIES:
        return named(name)
    is_plain = [*bracketed(f"({name})")] == [(name, False)] and not SMALL_WORDS["none"].find(name)
    return name if is_plain and not listed_near(skill, name) else f'"{name}"'


def rank(who: D10Character, skill: str) -> Phrase:
    """With the Specialties that go with it."""
    held = commas(specialty_name(name, skill) for name in who.specialties.get(skill, ()))
    return str(who.rating(skill)), (" (", held, ")") if held else ""


def score(who: D10Character, attribute: str) -> str:
    """Its base, and then its bonus."""
    boost = who.boosts.get(attribute, 0)
    return f"{who.rating(attribute) - boost}{boost:+}" if boost else str(who.rating(attribute))


def sub_skill(skill: str, name: str, rank: int) -> Phrase:
    return named(skill), "-", book.specialty_name(name), " ", rank


def _skill_entries(who: D10Character, skill: str) -> list[Phrase]:
    branches = [sub_skill(skill, *each) for each in who.sub_skills(skill).items()]
    is_held = skill in who.ratings or skill in who.specialties
    return [(named(skill), " ", rank(who, skill)), *branches] if is_held else branches


def _trait(name: str, figure: int) -> Phrase:
    return rating_name(name) if name in GIFTS and figure == 1 else (rating_name(name), " ", figure)


def toll(who: D10Character) -> dict[str, int]:
    return asdict(who.wounds) | {"willpower-spent": who.willpower_spent}


def sections(who: D10Character) -> Sections:
    """Each in the book's order."""
    ratings = who.ratings
    plain = (name for name in _TRAITS if name in ratings and name not in shapes())
    shaped = (entry for words in SHAPES for entry in words.written(who))
    return Sections(
        [(named(name), " ", score(who, name)) for name in BOOK.attributes if name in ratings],
        [entry for skill in BOOK.skills for entry in _skill_entries(who, skill)],
        [*(_trait(name, ratings[name]) for name in plain), *shaped],
        [(rating_name(name), " ", points) for name, points in toll(who).items() if points],
    )
