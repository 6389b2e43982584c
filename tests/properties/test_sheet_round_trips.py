"""Any sheet of either game survives an export and an import whole, in every language."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.app import APP
from bot.games.d10.rules.book import ALL_SPECIALTIES
from bot.games.d10.rules.book import BOOK as D10
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.table import KINDS, Points
from bot.games.d10.rules.declaration import Bonus
from bot.games.d10.rules.scopes import SCOPES as BONUS_SCOPES
from bot.games.d10.rules.wounds import Wounds
from bot.games.soterion.rules.book import BOOK as SOTERION
from bot.games.soterion.rules.book import SKILLS
from bot.games.soterion.rules.character import SoterionCharacter
from bot.model.character import Counter
from bot.model.effects import SCOPES, Effect, Known
from bot.resources import load_seed
from bot.sheet_text.splitting import split_sheets
from bot.text import LANGUAGES
from bot.text.markup import clean, clean_line, plain

FIGURES = st.integers(1, 15)
AWKWARD = [
    "STR 9",
    "力量9",
    "Name: Kit",
    "weapon a = b",
    'note "x"',
    "Skill,Rank",
    "Athletcs 3",
    "\\",
    '"',
    "“",
    "”",
]
PIECES = st.sampled_from([*AWKWARD, *";,|()=:＼；`", "gold+5", " "]) | st.text(max_size=6)
LINES = st.lists(PIECES, min_size=1, max_size=5).map(lambda parts: clean_line("".join(parts))).filter(bool)
OWN_COUNTERS = ["torches", "ki points", "火把", "mental strength", "rest", "none", "armor"]


def some(names, values=FIGURES, most=5):
    return st.dictionaries(st.sampled_from(sorted(names)), values, max_size=most)


def shared(kind, most_from):
    counters = st.builds(Counter, st.integers(0, 10**8)) | st.builds(
        Counter, st.integers(0, 5), st.integers(5, 2000), rests=st.booleans()
    )
    if most_from:
        sums = st.lists(st.sampled_from(most_from), min_size=1, max_size=3).map(tuple)
        counters |= st.builds(Counter, FIGURES, most_from=sums, rests=st.booleans())
    effects = st.builds(
        Effect,
        st.sampled_from([*map(str, Known), "ward", "祝福", 'the "gift"; STR 3']),
        mod=st.integers(-5, 5),
        rounds=st.none() | FIGURES,
        level=st.integers(0, 3),
        count=st.integers(0, 3),
        progress=st.integers(0, 3),
        damage=st.sampled_from(["", "3", "(1d4+1)*2"]),
        on=st.sampled_from(["", *SCOPES, *(name for name in kind.scopes if name.casefold() not in SCOPES)]),
    )
    return {
        "key": st.just("k"),
        "name": st.sampled_from(["Mei", "小林", "Health"]),
        "counters": some([*load_seed("counters", dict), *OWN_COUNTERS], counters),
        "effects": st.lists(effects, max_size=3, unique_by=lambda each: each.name).map(tuple),
        "notes": st.lists(LINES, max_size=4).map("\n".join),
    }


@st.composite
def d10_sheets(draw):
    attributes = {"STR": 3} | draw(some(D10.attributes, st.integers(3, 30)))
    skills = draw(some(D10.skills, st.integers(0, 15)))
    tolls = ("bashing", "lethal", "aggravated", "willpower-spent")
    traits = [name for name in load_seed("d10/sheet", dict) if name not in (*tolls, "armor-ranged", *KINDS)]
    shaped = ["dr/magic", "resist/fire", "Crafts-Cooking", "Expression-Mime"]
    specialties = {}
    for skill in skills:
        listed = [name for name, each in D10.specialties.items() if skill in each.skills]
        names = st.sampled_from([*listed, ALL_SPECIALTIES, "Axes", "Climbng", "Cut/Thrust", "长枪"])
        if held := draw(st.lists(names, max_size=3, unique=True)):
            specialties[skill] = tuple(held)
    bonuses = st.builds(
        Bonus, FIGURES, st.sampled_from([None, *D10.bonus_types]), st.sampled_from(sorted(BONUS_SCOPES))
    )
    who = st.builds(
        D10Character,
        **shared(D10Character, [*D10.attributes]),
        weapons=st.sampled_from([{}, {"剑": "Blade(Longswords) weapon 2 spend 1 xp"}]),
        wounds=st.builds(Wounds, *[st.integers(0, 3)] * 3),
        willpower_spent=st.integers(0, 3),
        free_specialties=some(D10.skills, most=2),
        boosts=some(attributes, st.integers(1, 3)),
        bonuses=st.lists(bonuses, max_size=2, unique_by=lambda each: (each.type, each.on)).map(tuple),
        points=some(KINDS, st.builds(Points, stacked=FIGURES, highest=st.integers(0, 3)), most=2),
    )
    ratings = attributes | skills | draw(some([*traits, *shaped]))
    return replace(draw(who), ratings=ratings, specialties=specialties)


@st.composite
def soterion_sheets(draw):
    skills = [*SKILLS, *(f"{name} (Old Ways)" for name in SOTERION.skills_with_kinds)]
    who = draw(
        st.builds(
            SoterionCharacter,
            **shared(SoterionCharacter, ()),
            weapons=st.sampled_from([{}, {"knife": "Short Blade dmg 1d8+1"}]),
            scores=some(SOTERION.attributes),
            modifiers=some(SOTERION.attributes, st.integers(-3, 3)),
            skills=some(skills),
            initiative_bonus=st.integers(-3, 3),
            size=st.sampled_from([*SOTERION.sizes]),
            height=st.sampled_from([None, 5.5, 0.25]),
            race=st.sampled_from([None, *SOTERION.races, "Half Elf", "精灵"]),
            calling=st.sampled_from([None, *SOTERION.classes]),
            former_skills=st.frozensets(st.sampled_from(skills), max_size=3),
            failed_lessons=some(skills, most=2),
            **dict.fromkeys(["pool", "level", "guild_since"], st.none() | FIGURES),
            **dict.fromkeys(["armor", "points", "damage", "nonlethal", "core"], st.integers(0, 9)),
        )
    )
    return replace(who, lessons_level=who.level if who.failed_lessons else None)


@pytest.mark.parametrize("language", LANGUAGES)
@given(who=d10_sheets() | soterion_sheets(), line_break=st.sampled_from(["\n", "\r\n", " "]))
def test_any_sheet_survives_export_and_import(language, who, line_break):
    sheets = APP.games[who.game].sheets
    saved = clean(plain(sheets.export(who, language)).replace("\n", line_break))
    (first, one), (second, other) = split_sheets(clean(saved + line_break + saved))
    assert first == second == who.name
    for text in (saved, one, other):
        reading = sheets.reader(type(who)(key="k", name=who.name)).read(text)
        assert (reading.refusal, reading.character) == (None, who)
