"""Condition points and fixed states, as rolls, sheets and rests show them."""

from itertools import product
from math import prod

import msgspec
import pytest

from bot import limits
from bot.games.d10.rules.character import NOBODY
from bot.games.d10.rules.conditions import table
from bot.games.d10.sheet import entries
from bot.games.d10.sheet.reader import D10Reader
from bot.resources import load_seed
from bot.text import commas, word
from tests.games.d10.faces import pool, roll

# Nobody has a legend, so a pool is its plain sum.
RATINGS = {"STR": 1, "DEX": 2, "STA": 4, "INT": 3, "PER": 5, "RES": 3, "PRE": 2, "MAN": 3, "COM": 5}
MEI = ", ".join(f"{name} {score}" for name, score in RATINGS.items()) + (
    ", health 40, dodge 2, Athletics 4, Larceny 4, Survival 4, Academics 4, Socialize 4, "
    "Investigation 4 (Listening, Spotting), Blade 4 (Longswords)"
)
ROLLS = {
    "athletics": "MAN+Athletics",
    "physical": "MAN+Larceny",
    "mental": "MAN+Academics",
    "social": "MAN+Socialize",
    "attack": "MAN+Blade(Longswords) 2L",
    "spot": "MAN+Investigation(Spotting)",
    "STR": "STR",
    "DEX": "DEX",
    "INT": "INT",
    "PER": "PER",
    "will": "will",
    "reflex": "reflex",
    "fortitude": "fortitude",
}
PHYSICAL = "athletics physical attack reflex"
SKILLS = f"{PHYSICAL} mental social spot"
# What one point hampers, the metres and the Defense that it takes, the threshold, and the severe state.
KINDS = {
    "freeze": (PHYSICAL, 1, 1, 3, "frozen"),
    "tinnitus": ("", 0, 0, 9, "deaf"),
    "dazzle": ("attack spot", 0, 0, 9, "blind"),
    "nausea": (SKILLS, 0, 0, 7, "retching"),
    "crystallize": (PHYSICAL, 1, 1, 8, "half-petrified"),
    "mind-bind": ("mental spot", 1, 1, 8, "immobilized"),
    "entangle": ("athletics attack reflex", 1, 1, 3, "immobilized"),
    "paralysis": ("athletics attack reflex", 1, 1, 7, "immobilized"),
    "pain": ("mental social spot will", 0, 1, 7, "unconscious"),
    "dizzy": ("athletics attack reflex PER", 1, 0, 7, "unconscious"),
    "charm": ("", 0, 0, 5, None),
    "fatigue": ("STR DEX reflex", 1, 0, 5, "exhausted"),
    "despair": (SKILLS, 0, 0, 8, "world-weary"),
    "agitation": ("social", 0, 1, 8, "manic"),
    "fear": ("INT PER will", 0, 1, 8, "panicked"),
    "drowsy": ("athletics attack reflex PER", 1, 0, 8, "asleep"),
    "limb": ("", 0, 0, 7, "limb-disabled"),
    "slow": ("", 1, 0, 3, "stalled"),
    "burning": ("", 0, 0, 2, None),
    "bleeding": ("", 0, 0, 4, None),
}


@pytest.fixture
async def mei(seat):
    await seat.do("/gm claim", f"/sheet new Mei game:d10 stats:{MEI}")
    return seat


async def sheet(seat):
    return (await seat.do("/sheet show Mei")).result


async def pool_of(seat, words):
    return (await roll(seat, f"/roll {words} who:Mei")).result["pool"]


async def defense(seat, words=""):
    await seat.do("/sheet new Foe game:d10 stats:STR 1")
    return 30 - (await roll(seat, f"/attack Mei with:30 {words} who:Foe")).result["pool"]


def test_every_kind_is_tested():
    assert KINDS.keys() == table.KINDS.keys()


@pytest.mark.parametrize("kind", KINDS)
async def test_a_point_hampers_its_own_rolls_and_no_others(mei, kind):
    hampered, metres, wear, _, _ = KINDS[kind]
    before = {name: await pool_of(mei, words) for name, words in ROLLS.items()}
    await mei.do(f"/effect add {kind} points:1")
    lost = {name: before[name] - await pool_of(mei, words) for name, words in ROLLS.items()}
    assert lost == dict.fromkeys(ROLLS, 0) | dict.fromkeys(hampered.split(), 1)
    assert (await sheet(mei))["speed"] == 8 - metres
    assert await defense(mei) == 4 - wear


@pytest.mark.parametrize("kind", [kind for kind, row in KINDS.items() if row[4]])
async def test_points_are_severe_from_the_sum_of_their_keys(mei, kind):
    *_, threshold, state = KINDS[kind]
    assert state not in (await mei.do(f"/effect add {kind} points:{threshold - 1}")).text
    assert f"is now {state}" in (await mei.do(f"/effect add {kind} points:{threshold}")).text
    assert f"no longer {state}" in (await mei.do(f"/effect add {kind} points:-1")).text


@pytest.mark.parametrize(
    ("kind", "news", "lasting"),
    [
        ("tinnitus", "ruinous", ["deaf"]),
        ("dazzle", "ruinous", ["blind"]),
        ("crystallize", "ruinous", ["petrified"]),
        ("limb", "ruinous", ["limb-disabled"]),
        ("charm", "infatuated", []),
        ("pain", "Attribute damage to STA", []),
        ("fatigue", "Attribute damage to STR", []),
        ("fear", "insanity", []),
        ("agitation", "insanity", []),
    ],
)
async def test_points_are_ruinous_past_twice_that(mei, kind, news, lasting):
    twice = 2 * KINDS[kind][3]
    assert news not in (await mei.do(f"/effect add {kind} points:{twice}")).text
    assert news in (await mei.do(f"/effect add {kind} points:{twice + 1}")).text
    await mei.do(f"/effect remove {kind} who:Mei" if kind != "limb" else "/effect add limb points:-99")
    shown = await sheet(mei)
    assert (shown["conditions"], shown["effects"]) == ({}, lasting)


async def test_the_books_example_of_the_two_counters(mei):
    for points, in_force in [("10", 10), ("+8", 10), ("-5", 8), ("4", 8), ("+3", 11)]:
        reply = await mei.do(f"/effect add nausea points:{points}")
        assert (await sheet(mei))["conditions"] == {"nausea": in_force}
    assert "5 non-stacking, 11 stacking" in reply.text


@pytest.mark.parametrize(
    "pair", ["burning freeze", "freeze burning", "despair agitation", "agitation despair"]
)
@pytest.mark.parametrize(("points", "first", "second"), [(1, 1, 0), (2, 0, 0), (3, 0, 1)])
async def test_opposites_cancel_point_for_point(mei, pair, points, first, second):
    kinds = pair.split()
    await mei.do(f"/effect add {kinds[0]} points:2", f"/effect add {kinds[1]} points:{points}")
    left = dict(zip(kinds, (first, second), strict=True))
    assert (await sheet(mei))["conditions"] == {kind: n for kind, n in left.items() if n}


async def test_the_frozen_take_more_freeze_as_lethal_damage(mei):
    await mei.do("/effect add freeze points:3", "/effect add freeze points:2")
    shown = await sheet(mei)
    assert (shown["conditions"], shown["lethal"]) == ({"freeze": 3}, 2)
    await mei.do("/sheet set resist cold 2", "/effect add freeze points:3")
    assert (await sheet(mei))["lethal"] == 3


@pytest.mark.parametrize(
    ("kind", "words"),
    [("charm", "will source"), ("fear", "MAN+Socialize source"), ("limb", "DEX+Larceny limb")],
)
async def test_some_points_count_only_in_a_roll_that_says_so(mei, kind, words):
    before = await pool_of(mei, words)
    await mei.do(f"/effect add {kind} points:2")
    assert (await pool_of(mei, words), await pool_of(mei, words.split()[0])) == (before - 2, before)


async def test_fear_leaves_defense_whole_against_its_source(mei):
    await mei.do("/effect add fear points:3")
    assert await defense(mei, "source") == 4


async def test_points_never_take_defense_below_nothing(mei):
    await mei.do("/effect add pain points:6")
    assert await defense(mei) == 0


async def test_the_working_and_the_odds_name_each_kind(mei):
    await mei.do("/effect add entangle points:2", "/effect add nausea points:1")
    for command in ("roll", "odds"):
        assert "− entangle 2 − nausea 1 = 4 dice" in (await mei.do(f"/{command} MAN+Athletics")).text


@pytest.mark.parametrize(
    ("condition", "words", "successes"),
    [
        ("tinnitus points:3", "listen", 1),
        ("tinnitus points:3", "spot", 4),
        ("blind", "MAN+Larceny", 2),
        ("blind", "MAN+Investigation", 2),
        ("blind", "spot", 0),
        ("blind", "listen", 4),
        ("blind", "fortitude", 4),
        ("deaf", "listen", 0),
        ("deaf", "spot", 2),
        ("asleep", "listen", 3),
        ("asleep", "spot", 0),
        ("asleep", "reflex", 0),
        ("asleep", "fortitude", 4),
        ("petrified", "reflex", 0),
        ("helpless", "reflex", 0),
        ("immobilized", "MAN+Larceny", 0),
        ("immobilized", "MAN+Academics", 4),
        ("immobilized", "reflex", 0),
        ("frozen", "climb", 0),
        ("silenced", "PRE+Expression4(Singing)", 0),
    ],
)
async def test_what_four_successes_come_to(mei, condition, words, successes):
    await mei.do(f"/effect add {condition}")
    assert (await roll(mei, f"/roll {words}", 4)).result["successes"] == successes


@pytest.mark.parametrize(
    ("state", "speed", "met"),
    [
        ("airborne", 0, 0),
        ("anchored", 0, 4),
        ("asleep", 8, 0),
        ("blind", 4, -4),
        ("exhausted", 4, 4),
        ("frozen", 0, 0),
        ("immobilized", 0, 0),
        ("retching", 8, 0),
        ("stalled", 0, 4),
        ("stunned", 8, 4),
        ("world-weary", 8, 2),
    ],
)
async def test_what_a_state_leaves_of_speed_and_defense(mei, state, speed, met):
    await mei.do(f"/effect add {state}")
    assert ((await sheet(mei))["speed"], await defense(mei)) == (speed, met)


async def test_the_blind_are_past_dazzling(mei):
    await mei.do("/effect add dazzle points:9")
    assert await pool_of(mei, ROLLS["attack"]) == 10


async def test_the_world_weary_take_despair_on_every_roll_once(mei):
    await mei.do("/effect add despair points:8")
    assert (await pool_of(mei, "fortitude +9"), await pool_of(mei, "MAN+Larceny +9")) == (9, 8)


@pytest.mark.parametrize(("condition", "total"), [("agitation points:2", 9), ("deaf", 5)])
async def test_initiative(mei, condition, total):
    reply = await mei.do(f"/effect add {condition}", ":dice 4", "/roll initiative")
    assert reply.result["total"] == total


async def test_damage_wakes_a_sleeper(mei):
    await mei.do("/effect add asleep", "/damage Mei amount:1")
    assert (await sheet(mei))["effects"] == []


@pytest.mark.parametrize(
    ("kind", "dice"),
    [
        ("entangle", 5),
        ("pain", 7),
        ("freeze", 8),
        ("nausea", 8),
        ("crystallize", 8),
        ("burning", 6),
        ("bleeding", 4),
    ],
)
async def test_each_success_on_a_save_removes_a_point(mei, kind, dice):
    await mei.do(f"/effect add {kind} points:9")
    assert (await roll(mei, f"/effect resist {kind}", 2)).result["pool"] == dice
    assert (await sheet(mei))["conditions"] == {kind: 7}


@pytest.mark.parametrize(
    ("minutes", "saves", "left"),
    [
        (14, [], {"pain": 3, "slow": 2}),
        (15, [(7, 2)], {"pain": 1, "slow": 2}),
        (44, [(7, 2), (5, 1)], {"pain": 1, "slow": 1}),
        (480, [(7, 3), (5, 0), (5, 2)], {}),
    ],
)
async def test_each_short_rest_is_a_save_against_the_worst_kind(mei, minutes, saves, left):
    await mei.do("/effect add pain points:3", "/effect add slow points:2")
    faces = " ".join(str(face) for save in saves for face in pool(*save))
    await mei.do(f":dice {faces}", f"/rest {minutes} minutes")
    assert (await sheet(mei))["conditions"] == left


async def test_the_manic_get_only_health_from_a_rest(mei):
    await mei.do("/sheet set willpower-spent 1, bashing 1", "/effect add agitation points:8", "/rest 8 hours")
    shown = await sheet(mei)
    assert (shown["conditions"], shown["willpower"], shown["bashing"]) == ({"agitation": 8}, 7, 0)


async def test_a_missing_key_is_never_taken_for_0(seat):
    await seat.do("/sheet new Mei game:d10 stats:STA 1")
    assert "needs STA and RES" in (await seat.do("/effect add pain points:9")).text
    assert "lacks the ratings" in (await seat.do("/rest 1 hour")).text
    assert (await sheet(seat))["state"] == "up"


@pytest.mark.parametrize(
    "slip",
    [
        {"keys": ["LUCK"]},
        {"hampers": ["juggling"]},
        {"severe": "soggy"},
        {"cancels": "damp"},
        {"saves": ["wit"]},
    ],
)
def test_a_slip_in_a_row_is_found_at_load(slip):
    rows = load_seed("d10/conditions", dict)
    points = rows["points"] | {"fear": rows["points"]["fear"] | slip}
    with pytest.raises(ValueError, match="fear names"):
        table.checked(msgspec.convert(rows | {"points": points}, table.Table))


@pytest.mark.parametrize("name", [*table.KINDS, *table.STATES])
async def test_every_condition_has_a_page_of_rules(seat, name):
    title, *rules = (await seat.do(f"/rules {name}")).text.splitlines()
    assert name in title
    assert rules


@pytest.mark.parametrize("language", ["en", "zh-CN"])
def test_points_bonuses_and_sub_skills_survive_an_export(language):
    text = (
        "STR 4+2, Crafts-Cooking 3, Crafts-Ranged Weapons 1, initiative 7, fatigue 2, fatigue 1 non-stacking, "
        "fear 3 stacking, pain 1, bonus +2 feat on fortitude, bonus -1 on social, bonus +1 luck on Climbing"
    )
    who = D10Reader(NOBODY).read(text).character
    assert (len(who.points), len(who.sheet_grants), who.ratings["STR"], who.rating("STR")) == (3, 4, 4, 6)
    written = word(commas(entry for section in entries.sections(who) for entry in section), language)
    assert D10Reader(NOBODY).read(written).character == who


@pytest.mark.parametrize(
    ("condition", "words", "dice", "score"),
    [
        ("blind", "STR+Larceny", 5, lambda hits: hits // 2),
        ("tinnitus points:2", "STR+Investigation(Listening)", 6, lambda hits: hits - 2),
        ("fatigue points:2", "STR+Larceny", 3, lambda hits: hits),
    ],
)
async def test_the_odds_agree_with_counting_every_throw(mei, condition, words, dice, score):
    throws = product([(1, 0.3), (0, 0.7)], repeat=dice)
    chance = sum(prod(p for _, p in throw) for throw in throws if score(sum(hit for hit, _ in throw)) >= 2)
    reply = await mei.do(f"/effect add {condition}", f"/odds {words} noagain dc2")
    assert reply.result["chance"] == pytest.approx(chance)


async def test_a_rest_has_a_last_save(mei):
    await mei.do("/effect add slow points:999")
    assert f"{limits.REST_SAVES} saves" in (await mei.do("/rest 30 days")).text


async def test_a_save_takes_its_modifier_and_days_without_food_add_up(mei):
    await mei.do("/effect add bleeding points:1", "/effect resist bleeding mod:2", dice=pool(4 + 2))
    for _ in range(2):
        await mei.do("/effect resist starved mod:-1", dice=pool(4 - 1, 3))
    assert (await sheet(mei))["conditions"] == {"bleeding": 1, "fatigue": 2}


async def test_the_dead_make_no_saves_in_a_rest(mei):
    await mei.do("/sheet set bleeding 2, aggravated 40", ":dice 8 8")
    assert (await mei.send("/rest 1 hour")).dice == []


@pytest.mark.parametrize(
    ("stats", "points", "offered"),
    [("STA 6", 14, True), ("STA 6", 15, False), ("STA 6, pain 2 endured", 5, False)],
)
async def test_endure_is_offered_only_when_it_would_hold_more_down(seat, stats, points, offered):
    await seat.do(f"/sheet new Mei game:d10 stats:RES 5, pain 2, {stats}")
    assert ("Endure: Mei" in (await seat.do(f"/effect add pain points:{points}")).buttons) == offered
