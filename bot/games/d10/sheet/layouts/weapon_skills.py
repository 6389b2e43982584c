"""Works out the Skill and the Specialty that a block's weapon is rolled with, which the book rarely states."""

import re
from typing import NamedTuple

from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.sheet.layouts.attack_lines import NATURAL_WEAPON, Weapon
from bot.games.d10.sheet.layouts.figures import rating_called
from bot.games.d10.sheet.layouts.pieces import HAN, SEED, Piece
from bot.games.d10.syntax.vocabulary import names
from bot.notation.lexicon import simplified, translations

INSTEAD = re.compile(
    rf"(?:使用|以|用)(?P<first>{HAN}{{2}})(?:\+(?P<second>{HAN}{{2}}))?"  # 使用敏捷+白刃
    r"(?:作为|代替|替代|进行)[^,;]{0,12}(?:检定|判定|攻击)"  # 进行攻击检定
)
"""Words that name the ratings to attack with."""
_ROLLED_WITH = re.compile(rf"({HAN}{{2}})\+(肉搏|白刃|枪械|弓箭|运动)")


class Ratings(NamedTuple):
    """An attack's Attribute and Skill. Either may be empty."""

    attribute: str
    skill: str

    @classmethod
    def among(cls, labels: list[str]) -> "Ratings":
        rated = [rating_called(label) or "" for label in labels]
        attribute = next((each for each in rated if each in BOOK.attributes), "")
        skill = next((each for each in rated if each in BOOK.skills), "")
        return cls(attribute, skill)


def rolled_with(line: Piece) -> Ratings:
    """Return the ratings that a line names for its attack."""
    before_a_hit = re.split("命中|若|如果", line.plain)[0]
    first_sentence = before_a_hit.partition(";")[0]
    found = INSTEAD.search(before_a_hit) or _ROLLED_WITH.search(first_sentence)
    if found is None:
        return Ratings("", "")
    return Ratings.among([label for label in found.groups() if label])


def chinese_name(name: str) -> str:
    return translations(named(name))[-1]


def is_natural(weapon: Weapon) -> bool:
    """Whether a weapon is part of the body, and nothing says that it isn't rolled with Brawl."""
    return NATURAL_WEAPON in weapon.about and not re.search("白刃|枪械|射程", weapon.about)


def skill_of(weapon: Weapon, who: D10Character) -> str | None:
    """Return the Skill that a weapon's words hint at, or else the only fitting one that `who` has."""
    name = simplified(weapon.kind or weapon.name)
    skills_named = " ".join(re.findall("白刃|肉搏|枪械|弓箭", weapon.about))
    for text in (skills_named, name, weapon.about):
        for hint in SEED.weapon_hints:
            if any(word in text for word in hint.words):
                return hint.skill
    if listed := listed_specialty(name):
        return BOOK.specialties[listed].skills[0]
    is_ranged = bool(re.search("射程|远程", weapon.about))
    fitting = (skill for skill, row in BOOK.weapon_skills.items() if (row.attack != "melee") == is_ranged)
    trained = [skill for skill in fitting if who.rating(skill)]
    return trained[0] if len(trained) == 1 else None


def listed_specialty(name: str, skill: str | None = None) -> str | None:
    """Return the book's attack Specialty that a name, or its ending, stands for."""
    endings = (names("SPECIALTY").find(name[start:]) for start in range(max(1, len(name) - 1)))
    hinted = (specialty for word, specialty in SEED.specialty_hints.items() if word in name)
    for specialty in (*endings, *hinted):
        row = BOOK.specialties.get(specialty or "")
        if row and row.attack and (skill is None or skill in row.skills):
            return specialty
    return None


def specialty_of(weapon: Weapon, skill: str, who: D10Character) -> str | None:
    """Return the Specialty that fits a weapon best. One that `who` holds comes before one of the book's."""
    name = simplified(weapon.kind or weapon.name)
    listed = listed_specialty(name, skill)
    if listed and who.holds(skill, listed):
        return listed
    held = _attack_specialties(who, skill)
    for spelling, specialty in held.items():
        if simplified(spelling).removesuffix("击") in name + weapon.about or name in spelling:
            return specialty
    if listed or skill == "Brawl":
        return listed
    # One shared character is enough, as between 军刀 and 长刀.
    return next((specialty for spelling, specialty in held.items() if set(spelling) & set(name)), None)


def _attack_specialties(who: D10Character, skill: str) -> dict[str, str]:
    """Return the held Specialties that could be ways of attacking, by their Chinese spellings."""
    held = {}
    for specialty in who.specialties.get(skill, ()):
        if specialty == ALL_SPECIALTIES:
            continue
        if specialty not in BOOK.specialties:
            held[specialty] = specialty
        elif BOOK.specialties[specialty].attack:
            held[chinese_name(specialty)] = specialty
    return held
