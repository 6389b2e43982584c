"""Weapon and armor keywords, riders, ranges, and where an attack's rules meet."""

import pytest

from bot.games.d10.combat.keyword_pages import TOPICS
from bot.games.d10.rules.book import named
from bot.games.d10.rules.keywords import KEYWORDS
from bot.games.d10.syntax import D10Notation, declare
from bot.notation.lexicon import translations
from bot.text import Refusal
from tests.games.d10.faces import pool, roll
from tests.games.d10.test_damage import track

read = D10Notation().read
IDA = (
    "STR 4, DEX 4, INT 4, PER 1, Blade 3 (Longswords), Firearms 3 (Pistols, Artillery), Archery 3 (Bows), "
    "Athletics 3 (Throwing Weapons)"
)
"""Each of her attacks has 8 dice before the weapon's."""


async def face(seat, orc, ida=""):
    await seat.do(":as gm", "/gm claim", f"/sheet new Orc game:d10 stats:health 99, {orc}")
    await seat.do(f"/sheet new Ida game:d10 stats:{IDA}")
    if ida:
        await seat.do(f"/sheet set stats:{ida}")


async def orc(seat):
    return (await seat.do("/sheet show Orc")).result


@pytest.mark.parametrize("name", KEYWORDS)
def test_each_keyword_reads_bare_and_in_brackets_in_either_language(name):
    for spelling in translations(named(name)):
        assert name in declare(read(f"Firearms(Pistols) 2L {spelling}").check).flags
    for spelling in (*translations(named(name)), *KEYWORDS[name].in_brackets):
        bracketed = read(f"Firearms(Pistols) 2L【{spelling}】")
        declared = declare(bracketed.check)
        assert name in (declared.tags if KEYWORDS[name].fire else declared.flags)
        assert read(str(bracketed)) == bracketed


async def test_each_keyword_has_a_page_that_says_something(seat):
    for topic in TOPICS:
        title, *lines = (await seat.do(f"/rules {topic}")).text.splitlines()
        assert (title.endswith(f"keyword: {topic}"), bool(lines)) == (True, True)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("on-hit pain 4 save fortitude", "命中后 4点剧痛点数，强韧豁免，不可叠加"),
        ("on-hit STA 1 stacking, STA save", "命中后耐力1可叠加耐力豁免"),
        ("on-hit 2L fire pierce 1", "命中后2L火焰伤害 破甲1"),
        ("on-hit fear equal-to-weapon will", "命中后 恐惧 等同武器伤害 意志豁免"),
        ("range 50 m metres 120 pull 1", "基本射程50米 120米 留手1"),
    ],
)
def test_riders_and_distances_mean_the_same_in_either_language(english, chinese):
    first, second = (read(f"7 3L {words}") for words in (english, chinese))
    assert declare(first.check) == declare(second.check)
    assert (read(str(first)), read(str(second))) == (first, second)


@pytest.mark.parametrize(
    "words", ["pirece 1", "on-hit", "on-hit pain", "on-hit 4", "on-hit pain 4 save luck"]
)
def test_a_slip_outside_brackets_is_refused(words):
    with pytest.raises(Refusal):
        read(f"Blade(Longswords) 2L {words}")


def test_a_specialty_in_square_brackets_is_still_one():
    assert declare(read("STR+Blade 3 [Axes] 2L").check).specialties == ("Axes",)
    assert declare(read("Rays energy weapon 3").check).flags == {"pure-energy"}


@pytest.mark.parametrize(
    ("theirs", "words", "taken"),
    [
        ("dark-creature, dr 3", "Longswords 2L holy", (0, 1, 2)),
        ("dr 3", "Longswords 2L [holy]", (0, 3, 0)),
        ("dr 3/holy", "Longswords 2L [holy]", (0, 6, 0)),
        ("light-creature", "Longswords 2B【黑暗】", (4, 2, 0)),
        ("dark-creature, dr 3", "Longswords 2L holy-damage", (0, 0, 6)),
        ("dark-creature, dr 3", "Rays 2L holy +3", (0, 0, 6)),
        ("dr 9, bulletproof", "Pistols 5L energy-weapon", (0, 4, 2)),
        ("energy-proof", "Pistols 5L energy-weapon", (0, 6, 0)),
        ("armor 5", "Pistols 5L energy-weapon", (0, 4, 2)),
        ("dark-creature", "8 0L holy", (0, 0, 6)),
        ("armor 2, energy-proof", "Pistols 5L energy-weapon pierce 2", (0, 4, 2)),
        ("resist fire 1", "Pistols 5L energy-weapon fire", (0, 3, 2)),
        ("armor 4", "Pistols 4L bolter size 4", (0, 6, 0)),
        ("armor 4", "Pistols 4L bolter size 4 pierce 1", (0, 4, 2)),
        ("armor 2, bulletproof", "Pistols 2L touch pierce 2", (0, 6, 0)),
        ("armor 2, bulletproof", "Pistols 2L touch pierce 1", (6, 0, 0)),
        ("natural 3, hardness 3", "Pistols 2L touch pierce 4", (0, 4, 0)),
        ("object, natural 3, hardness 3", "Pistols 2L pierce 2", (0, 5, 0)),
        ("object, hardness 4", "Longswords 2L divine", (0, 4, 0)),
        ("dr 2", "Longswords 2L on-hit 3L", (0, 5, 0)),
        ("immune lightning", "Longswords 2L on-hit 5L lightning", (0, 6, 0)),
        ("absorb 5", "Longswords 2L cap 5", (0, 0, 0)),
        ("dr 0", "Longswords 2L fixed-damage 20", (0, 20, 0)),
        ("dr 0", "Longswords 2L pull 4", (0, 2, 0)),
        ("dr 0", "Pistols 2L energy-weapon fixed-damage 0", (0, 0, 0)),
        ("dr 0", "Pistols 8L energy-weapon fixed-damage 3", (0, 0, 3)),
        ("dr 2/silver", "Longswords 2L silver on-hit 3L", (0, 9, 0)),
        ("spirit", "Longswords 2L divine", (0, 6, 0)),
        ("spirit", "Longswords 2L magic divine", (0, 6, 0)),
        ("resist fire 2", "Rays 2L fire +3", (0, 4, 0)),
        ("spirit", "Longswords 2L magic fire", (0, 6, 0)),
        ("resist fire 2", "Pistols 2L pure-energy fire", (0, 6, 0)),
        ("armor 1, bulletproof", "Pistols 2L physical piercing", (6, 0, 0)),
        ("dark-creature", "8 2L holy", (0, 4, 2)),
        ("spell-resist 2", "8 power 2", (0, 4, 0)),
        ("spell-resist 2", "INT4+Occult3(Evocation) weapon 0", (0, 4, 0)),
    ],
)
async def test_what_six_successes_come_to(seat, theirs, words, taken):
    await face(seat, f"DEX 0, PER 0, {theirs}")
    size = (await roll(seat, f"/attack Orc with:{words}")).result["pool"]
    await seat.do(f"/attack Orc with:{words}", dice=pool(size, 6))
    assert await track(seat) == taken


@pytest.mark.parametrize(
    ("theirs", "before", "words", "dice"),
    [
        ("DEX 5, PER 5", [], "Longswords weapon-size 4", 3),
        ("DEX 1, PER 1", [], "Longswords weapon-size 4 heavy", 3),
        ("DEX 1, PER 1", [], "Longswords needs-str 7", 1),
        ("DEX 1, PER 1", [], "Longswords weapon-size 4 two-handed one-handed", 3),
        ("DEX 1, PER 1", [], "Longswords needs-str 5 both-hands", 7),
        ("DEX 1, PER 1", [], "Pistols needs-str 8 bipod braced", 8),
        ("DEX 1, PER 1", [], "Longswords weapon-size 4 mighty", 7),
        ("DEX 1, PER 1, Brawl 1", ["/maneuver parry who:Orc"], "Longswords weapon-size 4 mighty", 7),
        (
            "DEX 1, PER 1, Brawl 1, shield 2",
            ["/maneuver parry who:Orc"],
            "Longswords weapon-size 4 mighty",
            6,
        ),
        ("DEX 1, PER 1, shield 2", [], "Longswords weapon 0", 7),
        ("DEX 5, PER 5, dodge 3", [], "Pistols energy-weapon", 8),
        ("DEX 5, PER 5, dodge 3", [], "Pistols gauss", 6),
        ("DEX 5, PER 5", [], "Pistols metres 5", 3),
        ("DEX 5, PER 5", [], "Pistols range 6 metres 6", 8),
        ("DEX 5, PER 5", [], "Pistols range 6 metres 7", 6),
        ("DEX 1, PER 1", [], "Bows range 90 metres 90", 7),
        ("DEX 1, PER 1", [], "Throwing Weapons range 5 metres 10 needs-str 5", 1),
        ("DEX 1, PER 1, cover 4", [], "Pistols pierce 3 super-penetrating", 7),
        ("DEX 1, PER 1", ["/sheet set STR 6"], "Throwing Weapons range 5 metres 10", 7),
        ("DEX 1, PER 1", ["/sheet set STR 6"], "Throwing Weapons range 5 metres 11", 5),
        ("DEX 1, PER 1", [], "Pistols range 6 metres 60 increments 2", 6),
        ("DEX 1, PER 1", [], "Longswords needs-str 5 two-handed both-hands", 5),
        ("DEX 1, PER 1", [], "Longswords needs-dex 2", 7),
        ("DEX 3, PER 3, resist-pierce 2, armor 2", [], "Longswords pierce 1", 3),
        ("DEX 3, PER 3", [], "Longswords high-speed 2 close", 7),
        ("DEX 1, PER 1, armor 1/3", [], "9 power 0", 5),
        ("DEX 1, PER 1, armor-penalty 3, natural 2", [], "Longswords weapon 0", 6),
        ("DEX 3, PER 3", ["/maneuver defend who:Orc"], "Pistols weapon 0", 2),
        ("DEX 3, PER 3", ["/maneuver defend who:Orc"], "Pistols invisible", 11),
        ("DEX 1, PER 1", [], "Longswords defense 1 head +9", 8),
        ("DEX 1, PER 1", [], "Longswords defense 1 head flat-footed", 3),
        ("DEX 1, PER 1", ["/maneuver aim whole-turn:true"] * 2, "Pistols weapon 0", 13),
        ("DEX 1, PER 1", ["/maneuver aim target:Orc"] * 2, "Pistols weapon 0", 10),
        (
            "DEX 1, PER 1",
            ["/sheet set Firearms (Aiming)", *["/maneuver aim"] * 5],
            "Pistols weapon 0",
            13,
        ),
        (
            "DEX 1, PER 1, Brawl 1, shield 2",
            ["/maneuver parry who:Orc", "/effect add asleep who:Orc"],
            "Longswords weapon 0",
            8,
        ),
        (
            "DEX 1, PER 1, RES 2, COM 2",
            ["/maneuver guard wp:true who:Orc", "/effect add asleep who:Orc"],
            "Longswords weapon 0",
            8,
        ),
        ("DEX 1, PER 1", ["/maneuver aim"], "Pistols guided", 8),
        ("DEX 1, PER 1", [], "Pistols 2L guided locked-on 5", 8),
        ("DEX 1, PER 1", ["/sheet set cover 4"], "Pistols weapon 0", 6),
        ("DEX 1, PER 1", ["/sheet set Firearms (Aiming)", "/maneuver aim"], "Pistols weapon 0", 10),
        ("DEX 1, PER 1", ["/sheet set Firearms (Aiming)", "/maneuver aim"], "Bows increments 4", 8),
        ("DEX 1, PER 1", [], "Longswords invisible +2 circumstance", 11),
        ("DEX 1, PER 1, blindsight", ["/sheet set invisible"], "Longswords weapon 0", 7),
        ("DEX 1, PER 1, invisible", [], "Longswords weapon 0", 3),
        ("DEX 1, PER 1, invisible", ["/effect add prone who:Orc"], "Bows weapon 0", 3),
        ("DEX 1, PER 1", ["/effect add blind"], "Longswords weapon 0", 3),
        ("DEX 1, PER 1, insight 3", ["/effect add asleep who:Orc"], "Longswords weapon 0", 8),
        (
            "DEX 3, PER 3",
            ["/maneuver defend who:Orc", "/attack Ida with:1 who:Orc"],
            "Longswords weapon 0",
            5,
        ),
    ],
)
async def test_the_dice_of_an_attack(seat, theirs, before, words, dice):
    await face(seat, theirs, "health 99")
    await seat.do(*before)
    assert (await roll(seat, f"/attack Orc with:{words}")).result["pool"] == dice


@pytest.mark.parametrize(
    "words",
    [
        "Longswords needs-str 8",
        "Pistols range 10 metres 51",
        "Artillery range 10 metres 41",
        "Throwing Weapons range 10 metres 41",
        "Bows range 90 metres 91",
        "Bows range 90 draw 5 metres 46",
    ],
)
async def test_what_is_too_heavy_or_too_far_is_refused(seat, words):
    why = "no further than" if "metres" in words else "short of the STR"
    await face(seat, "defense 0")
    assert why in await seat.refused(f"/attack Orc with:{words}")


async def test_a_swapped_attribute_leaves_the_cap_alone(seat):
    await face(seat, "defense 0", "STR 6, DEX 1")
    assert (await seat.do("/attack Orc with:STR+Archery(Bows) 1L", dice=pool(12, 9))).result["damage"] == 5


@pytest.mark.parametrize(
    ("theirs", "words", "hits", "saved", "after"),
    [
        ("", "on-hit pain 4 save fortitude", 1, 1, {"conditions": {"pain": 3}}),
        ("", "on-hit pain 2 save fortitude", 1, 2, {"conditions": {}}),
        ("dr 1", "on-hit pain 4 save fortitude", 1, None, {"conditions": {}}),
        ("temp-health 1", "on-hit pain 4", 1, None, {"conditions": {}}),
        ("pain 1 stacking", "on-hit pain equal-to-damage stacking", 3, None, {"conditions": {"pain": 4}}),
        ("", "stunning", 5, None, {"conditions": {}}),
        ("", "stunning", 6, 1, {"conditions": {"dizzy": 1}}),
        ("", "knockback", 7, 2, {"effects": []}),
        ("", "knockback", 7, 1, {"effects": ["prone"]}),
        ("size 1", "stunning", 2, None, {"conditions": {}}),
        ("size 1", "stunning", 3, 0, {"conditions": {"dizzy": 2}}),
        ("temp-health 3", "throat flat-footed +6", 6, 0, {"lethal": 0, "aggravated": 3}),
        ("temp-health 3", "throat flat-footed +6", 6, 2, {"lethal": 2, "aggravated": 1}),
    ],
)
async def test_a_rider_needs_damage_and_meets_its_save(seat, theirs, words, hits, saved, after):
    await face(seat, f"STA 2, RES 9, DEX 2, PER 0, Survival 1, Athletics 1, {theirs}")
    save = [] if saved is None else pool(3, saved)
    await seat.do(f"/attack Orc with:Longswords 2L {words}", dice=pool(10, hits) + save)
    shown = await orc(seat)
    assert {key: shown[key] for key in after} == after


async def test_a_rider_damages_an_attribute(seat):
    await face(seat, "defense 0, STR 5")
    await seat.do("/attack Orc with:Longswords 2L on-hit STR 2", dice=pool(10, 1))
    assert (await orc(seat))["ratings"]["STR"] == 3


async def test_a_rider_that_a_rough_sheet_cannot_save_against_is_the_gms(seat):
    await face(seat, "defense 0")
    seen = await seat.do("/attack Orc with:Longswords 2L on-hit pain 4 fortitude [polearm]", dice=pool(10, 1))
    assert ("For the GM to apply: pain 4" in seen.text, "For the GM: polearm" in seen.text) == (
        True,
        True,
    )
    assert (await orc(seat))["conditions"] == {}


@pytest.mark.parametrize(("hits", "saved", "damage"), [(0, 1, 5), (2, 0, 6)])
async def test_suppressive_fire_deals_the_weapons_figure_less_reflex(seat, hits, saved, damage):
    await face(seat, "DEX 5, PER 5, Athletics 4, armor 3")
    dice = pool(8 - 3, hits) + pool(9 - 5 - hits, saved)
    assert (await seat.do("/attack Orc with:Pistols 6L suppressive", dice=dice)).result["damage"] == damage


@pytest.mark.parametrize(("noticed", "dice"), [(1, 6), (0, 9)])
async def test_a_concealed_weapon_finds_the_unwary_flat_footed(seat, noticed, dice):
    await face(seat, "DEX 3, PER 3, Investigation 1")
    seen = await seat.do("/attack Orc with:Throwing Weapons【暗器】", dice=pool(4, noticed) + pool(dice))
    assert seen.result["pool"] == dice


@pytest.mark.parametrize(
    ("amount", "reflex", "taken"),
    [
        ("9L fire", 10, (0, 6, 0)),
        ("5L fire", 10, (2, 0, 0)),
        ("5L mental", 5, (2, 0, 0)),
        ("5L falling", 3, (0, 4, 0)),
    ],
)
async def test_reflex_against_damage_has_armor_and_meets_enclosed_armor(seat, amount, reflex, taken):
    await face(seat, "DEX 2, PER 2, Athletics 1, armor 3, natural 2, enclosed 2")
    await seat.do("/effect add prone who:Orc")
    await seat.do(f"/damage Orc amount:{amount} save:reflex", dice=pool(reflex, 1))
    assert await track(seat) == taken


async def test_negations_that_no_legend_gives_outlast_base_defense(seat):
    await face(seat, "DEX 6, PER 1, negations 1")
    assert (await seat.do("/attack Orc with:5 flat-footed", dice=pool(5, 3))).result["damage"] == 2


async def test_odds_count_riders_ambushes_and_barrages(seat):
    await face(seat, "DEX 1, PER 1, STA 1, Survival 1, Athletics 1, Investigation 1")
    # One die hits 3 times in 10, and two dice fail to save 49 times in 100.
    rider = await seat.do("/odds 2 noagain 0L on-hit pain 1 save fortitude target:Orc")
    assert "Takes hold (pain): 14.7%" in rider.text
    ambush = await seat.do("/odds 2 noagain concealed-weapon target:Orc")
    assert ambush.result["chance"] == pytest.approx(0.51 * 0.3 + 0.49 * 0.51, abs=1e-3)
    assert (await seat.do("/odds Pistols 6L suppressive target:Orc")).result["chance"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("theirs", "words", "dice", "saves", "damage"),
    [
        ("dodge 3, armor 1", "suppressive high-speed 0", 7, 9, 6),
        ("enclosed 2", "suppressive high-speed 0", 8, 9, 4),
        ("invisible", "suppressive high-speed 0", 8, 9, 6),
        ("armor 0", "suppressive high-speed 0 needs-str 6", 4, 9, 4),
        ("armor 0", "bombard high-speed 0 needs-str 6", 4, 9, 6),
    ],
)
async def test_a_barrage_meets_no_active_defense(seat, theirs, words, dice, saves, damage):
    await face(seat, f"DEX 5, PER 5, Athletics 4, RES 2, COM 2, {theirs}")
    await seat.do("/maneuver guard wp:true who:Orc")
    seen = await seat.do(f"/attack Orc with:Pistols 6L {words}", dice=pool(dice) + pool(saves))
    assert (seen.result["damage"], (await orc(seat))["willpower"]) == (damage, 4)


@pytest.mark.parametrize(("dice", "lethal"), [([*pool(10, 3), 5], 0), ([*pool(10, 3), 6], 3), (pool(10), 0)])
async def test_a_magic_weapon_that_hits_a_spirit_wounds_on_a_six(seat, dice, lethal):
    await face(seat, "defense 0, spirit")
    await seat.do("/attack Orc with:Longswords 2L magic", dice=dice)
    assert await track(seat) == (0, lethal, 0)


async def test_the_odds_of_wounding_a_spirit_with_magic_are_halved(seat):
    await face(seat, "defense 0, spirit")
    divine = await seat.do("/odds 1 noagain 0L divine target:Orc")
    magic = await seat.do("/odds 1 noagain 0L magic target:Orc")
    assert (divine.result["mean"], magic.result["mean"]) == pytest.approx((0.3, 0.15))
    assert "85.0%" in magic.text


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("Pistols suppressive head", "suppressive"),
        ("Pistols area negate 1", "negate"),
        ("Pistols area short-burst", "burst"),
        ("Longswords long-burst", "gun"),
        ("Pistols all-out", "all-out"),
        ("Pistols charge 2", "charge"),
    ],
)
async def test_words_that_do_not_go_together_are_refused(seat, words, why):
    await face(seat, "defense 0")
    assert why in await seat.refused(f"/attack Orc with:{words}")
