"""Any sheet of either game survives an export and an import whole, in every language.

Each struct passes `check_every_field`, so a new field fails here until it is drawn or `LEFT_OUT` says why not.
"""

from functools import cache
from operator import add

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.app import APP
from bot.features.bestiary import text as bestiary
from bot.games.d10.rules.book import ALL_SPECIALTIES
from bot.games.d10.rules.book import BOOK as D10
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat_state import CombatState
from bot.games.d10.rules.conditions.table import KINDS, STATES, Points
from bot.games.d10.rules.figures import TOTALS
from bot.games.d10.rules.scopes import SCOPES as BONUS_SCOPES
from bot.games.d10.rules.wounds import Wounds
from bot.games.soterion.rules.book import BOOK as SOTERION
from bot.games.soterion.rules.book import SKILLS
from bot.games.soterion.rules.character import SoterionCharacter
from bot.model.character import Character, Counter
from bot.model.counters import counter_key
from bot.model.effects import SCOPES, Effect, Known, modifier
from bot.model.sources import ADD, BONUS, Grant
from bot.model.spans import Span
from bot.resources import load_seed
from bot.sheet_text.files import Tab
from bot.text import REPLY_LANGUAGES
from bot.text.markup import clean, clean_line, plain
from tests.support.grants import armory, grants, sources
from tests.support.strategies import ANY_CHARACTER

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
PIECES = st.sampled_from([*AWKWARD, *";,|()=:＼；`", "gold+5", " "]) | st.text(ANY_CHARACTER, max_size=6)
LINES = st.lists(PIECES, min_size=1, max_size=5).map(lambda parts: clean_line("".join(parts))).filter(bool)
NAMES = [
    "Mei",
    "小林",
    "Health",
    'The "Ox"',
    "强盗（头目）",
    "A：B",
    "Name",
    "游戏",
    "note",
    "a\\",
    "“x” | y = 3",
]
OWN_COUNTERS = [
    *map(counter_key, ["torches", "火把", "mental strength", "rest", "none", "armor", "İx", "9mm"])
]
WEAPON_NAMES = ["knife", "刀", "3", "group", 'the "old" one', "M1911", "İx", "a\\", "big (rusty)"]
OWN_EFFECTS = ["ward", "祝福", 'the "gift"; STR 3', "目盲", "燃烧", "Prone"]

WHOSE = "It belongs to whoever imports the sheet, and to their server."
FIGHT = "It speaks of a fight's turns or combatants, which stay behind."
LEFT_OUT = {
    Character: {
        **dict.fromkeys(["key", "owner", "owner_name", "made", "campaign", "npc"], WHOSE),
        **dict.fromkeys(["fight", "last_attack", "runner"], FIGHT),
        **dict.fromkeys(["entry", "unique"], "A bestiary's file says so above the sheet."),
        "typed": "It lasts for one roll, and is never saved.",
    },
    D10Character: {
        **dict.fromkeys(["aim", "negated", "attacks_suffered"], FIGHT),
        "assisted": "It is a friend's help with the very next check, under the friend's name.",
    },
    CombatState: dict.fromkeys(
        [
            "aimed_at",
            "feinted",
            "feint_turns",
            "locked_at",
            "lock_margin",
            "overreach",
            "all_out",
            "turn_paid",
        ],
        FIGHT,
    ),
    SoterionCharacter: {"broke_free": FIGHT},
    Effect: {"ends": "An export turns it into the rounds that are left."},
}


def check_every_field(kind, drawn):
    left_out = {name for base in kind.__mro__ for name in LEFT_OUT.get(base, ())}
    assert set(kind.__struct_fields__) - left_out == {*drawn} - {"key"}


def every_field(kind, **drawn):
    check_every_field(kind, drawn)
    return st.builds(kind, **drawn)


def some(names, values=FIGURES, most=5):
    return _some(tuple(sorted(names)), values, most)


@cache
def _some(names, values, most):
    return st.dictionaries(st.sampled_from(names), values, max_size=most)


@st.composite
def counters(draw, summable):
    value, rests = draw(FIGURES), draw(st.booleans())
    shapes = [(None, (), 0, False), (value + draw(st.integers(0, 10**8)), (), 0, rests)]
    if summable:
        summed = tuple(draw(st.lists(st.sampled_from(summable), min_size=1, max_size=3)))
        shapes.append((None, summed, draw(st.integers(-3, 3)), rests))
    shape = dict(zip(("most", "most_from", "most_plus", "rests"), draw(st.sampled_from(shapes)), strict=True))
    check_every_field(Counter, {"value", *shape})
    return Counter(value=value, **shape)


def shared(kind, attributes, summable, weapons):
    effects = every_field(
        Effect,
        name=st.sampled_from([*map(str, Known), *STATES, *OWN_EFFECTS]),
        rounds=st.none() | FIGURES,
        level=st.integers(0, 3),
        count=st.integers(0, 3),
        progress=st.integers(0, 3),
        damage=st.sampled_from(["", "3", "(1d4+1)*2"]),
        grants=grants(kind)
        | st.builds(modifier, st.integers(-100, 100), st.sampled_from(["", *SCOPES, *kind.scopes])),
        timed=st.booleans(),
        lasts=st.none() | st.sampled_from(Span),
    ).filter(lambda effect: effect.rounds or not effect.timed)
    return {
        "key": st.just("k"),
        "name": st.sampled_from(NAMES),
        "partial": st.booleans(),
        "portrait": st.sampled_from(["", "https://example.com/a%20b.png?x=1&y=(2)"]),
        "counters": some([*load_seed("counters", dict), *OWN_COUNTERS], counters(summable)),
        "effects": st.lists(effects, max_size=3, unique_by=lambda each: each.name.casefold()).map(tuple),
        "sources": st.builds(add, sources(kind), armory(WEAPON_NAMES, weapons)),
        "attribute_damage": some(attributes, most=2),
        "notes": st.lists(LINES, max_size=4).map("\n".join),
    }


D10_TOLLS = ("bashing", "lethal", "aggravated", "willpower-spent")
D10_TRAITS = [name for name in load_seed("d10/sheet", dict) if name not in (*D10_TOLLS, *KINDS, *TOTALS)]
D10_SHAPED = ["dr/magic", "resist/fire", "Crafts-Cooking", "Expression-Mime"]
# Built once, since Hypothesis checks a new strategy through at every draw.
UNRATED_D10_SHEETS = every_field(
    D10Character,
    **shared(
        D10Character,
        D10.attributes,
        [*D10.attributes],
        ["Blade(Longswords) weapon 2 spend 1 xp", "Brawl(Hands) 2L # zap"],
    ),
    **dict.fromkeys(["ratings", "specialties", "limbs"], st.just({})),
    wounds=every_field(Wounds, **dict.fromkeys(["bashing", "lethal", "aggravated"], st.integers(0, 3))),
    free_specialties=some(D10.skills, most=2),
    stated=some(TOTALS, st.integers(-2, 9), most=3),
    points=some(
        KINDS,
        every_field(Points, stacked=FIGURES, highest=st.integers(0, 3), endured=st.integers(0, 1)),
        most=2,
    ),
    combat=every_field(
        CombatState,
        guard_negates=st.integers(0, 2),
        **dict.fromkeys(["guard_willpower", "stable", "stays_up", "suffocated"], st.booleans()),
    ),
    **dict.fromkeys(["willpower_spent", "minutes_mending", "minutes_recovering_will"], st.integers(0, 3)),
    morals=some(["virtue", "vice"], st.sampled_from(["Courage", "STR 3, or none", "贪婪"]), most=2),
    **dict.fromkeys(["virtue_used", "vice_used"], st.booleans()),
    **dict.fromkeys(["rerolls_used", "fate_rerolls_used"], st.integers(0, 2)),
    **dict.fromkeys(["concealed", "likeness"], st.none() | st.integers(0, 3)),
    roused=st.booleans(),
)


@st.composite
def d10_sheets(draw):
    attributes = draw(some(D10.attributes, st.integers(3, 30)))
    skills = draw(some(D10.skills, st.integers(0, 15)))
    specialties = {}
    for skill in {**skills, **draw(some(D10.skills, most=2))}:
        listed = [name for name, each in D10.specialties.items() if skill in each.skills]
        names = st.sampled_from([*listed, ALL_SPECIALTIES, "Axes", "Climbng", "Cut/Thrust", "长枪"])
        if held := draw(st.lists(names, max_size=3, unique=True)):
            specialties[skill] = tuple(held)
    bonuses = st.builds(
        Grant,
        st.just(BONUS),
        st.sampled_from(sorted(BONUS_SCOPES)),
        FIGURES,
        st.sampled_from(["", *D10.bonus_types]),
    )
    sheet_grants = draw(st.lists(bonuses, max_size=2, unique_by=lambda each: (each.type, each.on)))
    boosts = draw(some(attributes, st.integers(1, 3))) if attributes else {}
    sheet_grants += [Grant(ADD, name, boost) for name, boost in boosts.items()]
    limbs = draw(
        st.sampled_from([{}, {"Hands": "爪击"}] if "Hands" in specialties.get("Brawl", ()) else [{}])
    )
    ratings = attributes | skills | draw(some([*D10_TRAITS, *D10_SHAPED]))
    who = replace(draw(UNRATED_D10_SHEETS), ratings=ratings, specialties=specialties, limbs=limbs)
    who = who.with_sheet_grants(sheet_grants)
    # A total that has since fallen below its floor is exported at that floor.
    assume(all(who.usual_total(name) > 0 for name in who.stated))
    assume(who.boxes is None or who.wounds.total <= who.boxes)
    assume(who.most_willpower is None or who.willpower_spent <= who.most_willpower)
    return who


SOTERION_SKILLS = [*SKILLS, *(f"{name} (Old Ways)" for name in SOTERION.skills_with_kinds)]
SOTERION_SHEETS = every_field(
    SoterionCharacter,
    **shared(SoterionCharacter, SOTERION.attributes, (), ["Short Blade dmg 1d8+1"]),
    scores=some(SOTERION.attributes),
    modifiers=some(SOTERION.attributes, st.integers(-3, 3)),
    skills=some([*SOTERION_SKILLS, "Fire Magic", "Sword-Song", "火焰魔法"]),
    initiative_bonus=st.integers(-3, 3),
    size=st.sampled_from([*SOTERION.sizes]),
    height=st.sampled_from([None, 5.5, 0.25]),
    race=st.sampled_from([None, *SOTERION.races, "Half Elf", "精灵"]),
    calling=st.sampled_from([None, *SOTERION.classes]),
    former_skills=st.frozensets(st.sampled_from(SOTERION_SKILLS), max_size=3),
    level=st.none() | FIGURES,
    failed_lessons=some(SOTERION_SKILLS, most=2),
    lessons_level=st.none(),
    **dict.fromkeys(["pool", "guild_since"], st.none() | FIGURES),
    **dict.fromkeys(["armor", "points", "damage", "nonlethal", "core", "minutes_rested"], st.integers(0, 9)),
).map(lambda who: replace(who, lessons_level=who.level if who.failed_lessons else None))


@pytest.mark.parametrize("language", REPLY_LANGUAGES)
@given(who=d10_sheets() | SOTERION_SHEETS, line_break=st.sampled_from(["\n", "\r\n", " "]))
def test_any_sheet_survives_export_and_import(language, who, line_break):
    sheets = APP.games[who.game].sheets
    saved = clean(plain(sheets.export(who, language)).replace("\n", line_break))
    one, other = bestiary.read(APP, [Tab("", clean(saved + line_break + saved))]).entries
    assert (one.name, one.game) == (other.name, other.game) == (who.name, who.game)
    for text in (saved, one.stats, other.stats):
        reading = sheets.reader(type(who)(key="k", name=who.name)).read(text)
        assert (reading.refusal, reading.character) == (None, who)
