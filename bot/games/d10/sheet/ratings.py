"""The names of a d10 sheet's ratings, and their figures as they would be typed."""

from functools import cache

from msgspec.structs import asdict

from bot.games.d10.rules import book
from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions import table
from bot.games.d10.rules.creatures import CREATURE_TYPES, immunity_title
from bot.games.d10.syntax.brackets import bracketed
from bot.games.d10.syntax.vocabulary import names
from bot.model.sources import ADD
from bot.resources import load_seed
from bot.sheet_text.cursor import SMALL_WORDS
from bot.sheet_text.questions import Spellings
from bot.text import Phrase, Text, commas

GIFTS = (
    "climb-speed",
    "spider-climb",
    "bulletproof",
    "energy-proof",
    "hazard-proof",
    "invisible",
    "blindsight",
    *CREATURE_TYPES,
)
"""Ratings that need no figure."""
TRAITS = load_seed("d10/sheet", dict[str, tuple[str, ...]]) | {
    name: row.aliases for name, row in CREATURE_TYPES.items()
}
NULL = "-"
"""How a sheet writes a null Attribute."""


def protection_name(key: str) -> Text:
    """Return the name of a rating such as `resist/fire`."""
    word, _, against = key.partition("/")
    return Text(f"d10.sheet.against.{word}", what=immunity_title(against))


def rating_name(name: str) -> Text:
    if "/" in name:
        return protection_name(name)
    if name in table.KINDS:
        return table.title(name)
    return Text(f"d10.sheet.word.{name}") if name in TRAITS else named(name)


@cache
def _listed_for(skill: str) -> Spellings:
    listed = names("SPECIALTY")
    of_skill = {name for name, each in BOOK.specialties.items() if skill in each.skills}
    return Spellings(each for each in listed.spellings if listed.find(each) in of_skill)


def listed_near(skill: str, name: str) -> list[str]:
    """Return the Skill's listed Specialties that an unlisted one may be a slip for."""
    return [] if names("SPECIALTY").find(name) else _listed_for(skill).near(name)


def specialty_name(name: str, skill: str = "") -> Phrase:
    """Write a Specialty, in quotes if it would otherwise be misread or taken for a slip."""
    if name in BOOK.specialties or name == ALL_SPECIALTIES:
        return named(name)
    is_plain = [*bracketed(f"({name})")] == [(name, False)] and not SMALL_WORDS["none"].find(name)
    return name if is_plain and not listed_near(skill, name) else f'"{name}"'


def rank(who: D10Character, skill: str) -> Phrase:
    """Write a Skill's rank and its Specialties, or whichever the sheet has."""
    specialties = who.specialties.get(skill, ())
    held = commas(who.limbs.get(name) or specialty_name(name, skill) for name in specialties)
    if not held:
        return str(who.ratings.get(skill, 0))
    if skill not in who.ratings:
        return "(", held, ")"
    return str(who.ratings[skill]), " (", held, ")"


def boost(who: D10Character, attribute: str) -> int:
    """Return the 2 of `STR 4+2`."""
    return sum(each.amount for each in who.sheet_grants if (each.kind, each.on) == (ADD, attribute))


def score(who: D10Character, attribute: str) -> str:
    """Write an Attribute's base, and then any bonus."""
    if who.lacks(attribute):
        return NULL
    base, bonus = who.ratings[attribute], boost(who, attribute)
    return f"{base}{bonus:+}" if bonus else str(base)


def sub_skills(who: D10Character, skill: str) -> dict[str, int]:
    """Return the base rank of each of a Skill's sub-skills."""
    stem = f"{skill}-"
    return {name.removeprefix(stem): rank for name, rank in who.ratings.items() if name.startswith(stem)}


def sub_skill(skill: str, name: str, rank: int) -> Phrase:
    return named(skill), "-", book.specialty_name(name), " ", rank


def toll(who: D10Character) -> dict[str, int]:
    """Return the wounds taken and the Willpower spent, by their sheet words."""
    return asdict(who.wounds) | {"willpower-spent": who.willpower_spent}
