"""An attack's target, term by term, and the damage that follows a hit."""

import pytest

from bot.games.soterion.combat.combat import SoterionCombat
from bot.text import word
from tests.games.soterion.rules.sheets import sheet

SIZES = ["tiny", "small", "medium", "large", "huge"]
WINDS = ["no wind", "slight wind", "moderate wind", "strong wind"]
DUEL = (
    "/gm claim",
    "/sheet new Leevant game:soterion stats:Agility 14 (+2), Health 12, hp 30, ar 5, Defense 5",
    "/sheet new Regis game:soterion stats:Strength 4, Health 12, hp 20, Thrown 10, Bow 2, Short Blade 4",
    "/sheet set weapon knife = Short Blade dmg 1d8+1; weapon longbow = Bow ranges 10/50/100/200 dmg 2d8",
)
AMBUSH = (
    ":as gm",
    "/fight start soterion",
    "/fight add Ogre init:5 hp:47 stats:Agility 9 (+3), Cognizance 12, ar 4, Defense 6, Axe 13, size small",
    ":as Ann",
    "/sheet new Wren game:soterion stats:Agility 15 (+2), Cognizance 12, Health 12, hp 28, ar 3, Axe 4",
    "/fight join init:10",
    ":as gm",
)


async def target_of(seat, line):
    return (await seat.do(line)).result["target"]


async def test_the_books_dagger_counts_defense_as_its_rule_says(seat):
    await seat.do(*DUEL)
    seen = await seat.do("/attack Leevant with:thrown feet 30", dice=[7, 6, 6])
    assert "easy 9 + long range 8" in seen.text
    assert "armor 5 + Defense 5 + Agility 2" in seen.text
    assert (seen.result["target"], seen.result["outcome"]) == (19, "success")
    assert await target_of(seat, "/attack Leevant with:thrown feet 30 target-defense 0") == 14


async def test_the_books_giblit(seat):
    assert await target_of(seat, "/soterion tn0 target-defense 15 target-size tiny") == 25
    assert await target_of(seat, "/soterion tn0 target-defense 15 target-size tiny size huge") == 45


@pytest.mark.parametrize(
    ("attacker", "bonuses"),
    [
        ("tiny", [0, 0, 0, 0, 0]),
        ("small", [0, 0, 0, 0, 0]),
        ("medium", [10, 0, 0, 0, 0]),
        ("large", [20, 10, 0, 0, 0]),
        ("huge", [30, 20, 10, 0, 0]),
    ],
)
async def test_size_bonus(seat, attacker, bonuses):
    assert [await target_of(seat, f"/soterion tn0 size {attacker} target-size {s}") for s in SIZES] == bonuses


@pytest.mark.parametrize(
    ("motion", "row"),
    [("still", [9, 15, 21, 27]), ("walking", [21, 27, 36, 48]), ("running", [36, 48, 48, 48])],
)
async def test_motion_and_wind(seat, motion, row):
    assert [await target_of(seat, f"/soterion {motion} {wind}") for wind in WINDS] == row


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("walking", 21),
        ("sleight wind", 15),
        ("thrown 2 running", 34),
        ("point blank", 5),
        ("short", 9),
        ("medium range", 13),
        ("long", 17),
        ("short blade 3 short", 6),
        ("called", 15),
        ("easy called-specific", 27),
        ("specific called shot average", 36),
        ("tn21 called", 27),
        ("walking called long harder 1 target-ar 2", 38),
        ("axe 4 target-ar 5 target-defense 5 target-agility -1", 14),
        ("axe 4 behind target-ar 5 target-defense 5 target-agility 2 target-size tiny", 10),
        ("thrown 10 30 ft strength 4", 7),
    ],
)
async def test_typed_figures(seat, words, target):
    assert await target_of(seat, f"/soterion {words}") == target


@pytest.mark.parametrize(
    ("words", "stopped"),
    [
        ("heroic called", False),
        ("impossible called", True),
        ("difficult called-specific", False),
        ("hard called-specific", True),
    ],
)
async def test_the_ladder_stops_at_48_and_says_so(seat, words, stopped):
    seen = await seat.do(f"/soterion {words}")
    assert (seen.result["target"], "stops at 48" in seen.text) == (48, stopped)


@pytest.mark.parametrize(
    ("weapon", "ends"),
    [
        pytest.param("strength 12", [7.2, 28.8, 72, 144], id="the book's Adam"),
        pytest.param("strength 28 size huge", [42, 168, 420, 840], id="the book's Raphad"),
        pytest.param("strength 4", [2.4, 9.6, 24, 48], id="the book's Regis"),
        ("strength 10 size tiny", [1.5, 6, 15, 30]),
        ("strength 10 size small", [6, 24, 60, 120]),
        ("strength 10 size large", [10.5, 42, 105, 210]),
        ("ranges 10/50/100/200 size tiny", [2.5, 12.5, 25, 50]),
        ("ranges 10/50/100/200 size small", [5, 25, 50, 100]),
        ("ranges 10/50/100/200", [10, 50, 100, 200]),
        ("ranges 10/50/100/200 size large", [20, 100, 200, 400]),
        ("ranges 10/50/100/200 size huge", [40, 200, 400, 800]),
    ],
)
async def test_each_band_includes_its_end(seat, weapon, ends):
    at, past = ([f"/soterion rank0 {weapon} feet {end + more:g}" for end in ends] for more in (0, 0.1))
    assert [await target_of(seat, line) for line in at] == [5, 9, 13, 17]
    assert [await target_of(seat, line) for line in past[:3]] == [9, 13, 17]
    assert f"longest range, {ends[-1]} ft" in await seat.refused(past[3])


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("knife", 17),
        ("knife from behind", 10),
        ("knife called", 23),
        ("longbow 60 ft", 23),
        ("longbow point-blank walking", 27),
        ("axe", 21),
    ],
)
async def test_both_sheets_are_read(seat, words, target):
    await seat.do(*DUEL)
    assert await target_of(seat, f"/attack Leevant with:{words}") == target


@pytest.mark.parametrize(
    ("skills", "weapon", "rank"),
    [
        ("Weapon Group: General 4", "axe", 4),
        ("Weapon Group: General 4, Axe 6", "axe", 6),
        ("Weapon Group: General 4, Axe 1", "axe", 4),
        ("Weapon Group: General 4", "brawling", 0),
        ("Axe 6", "two-handed axe", 0),
    ],
)
async def test_the_general_group_stands_in_for_its_weapons(seat, skills, weapon, rank):
    await seat.do(f"/sheet new Zoaz game:soterion stats:{skills}")
    assert await target_of(seat, f"/soterion {weapon} average") == 15 - rank


@pytest.mark.parametrize(
    ("words", "dice", "hp", "nonlethal"),
    [
        ("knife", [6, 6, 5, 4], 25, False),
        ("knife", [6, 5, 5], 30, False),
        ("knife nonlethal", [6, 6, 5, 4], 25, True),
        ("brawling dmg 6", [7, 7, 7], 24, True),
        ("brawling dmg 6 lethal", [7, 7, 7], 24, False),
        ("axe dmg 1d8 + 2", [7, 7, 7, 4], 24, False),
        ("axe dmg 1d8, +2", [7, 7, 5, 4], 26, False),
        ("axe dmg 1d8-5", [7, 7, 7, 1], 30, False),
    ],
)
async def test_damage_is_rolled_after_a_hit(seat, words, dice, hp, nonlethal):
    await seat.do(*DUEL, f"/attack Leevant with:{words}", dice=dice)
    shown = await seat.do("/sheet show Leevant")
    assert (shown.result["hp"], "nonlethal" in shown.text) == (hp, nonlethal)


async def test_a_hit_with_no_dmg_asks_for_it_and_can_be_undone(seat):
    await seat.do(*DUEL, "/attack Leevant with:brawling", dice=[7, 7, 7])
    seen = await seat.do(":press Damage", "/fill 1d8+2", dice=[5])
    assert "7 nonlethal damage" in seen.text
    assert (await seat.do("/sheet show Leevant")).result["hp"] == 23
    assert (await seat.do("/undo", "/sheet show Leevant")).result["hp"] == 30


async def test_a_player_reads_an_npcs_defenses_as_one_total(seat):
    await seat.do(*AMBUSH, "/fight next", ":as Ann")
    seen = await seat.do("/attack Ogre with:axe dmg 5", dice=[6, 6, 6])
    assert "easy 9 + defenses 13 − Axe 4 = 18" in seen.text
    assert "Wren hits Ogre for 5\n🟨🟨🟨⬛⬛ Ogre: hurt" in seen.text
    assert not [figure for figure in ("armor 4", "Defense 6", "Agility 3", "42", "47") if figure in seen.text]
    for typed in ("target-ar 0", "target-defense 0", "target-agility 0", "target-size huge"):
        assert "GM to give" in await seat.refused(f"/attack Ogre with:axe {typed}")


async def test_an_npcs_rank_and_weapon_stay_with_the_gm(seat):
    hit = await seat.do(*AMBUSH, "/attack Wren with:axe who:Ogre", dice=[3, 3, 3])
    dealt = await seat.do(":press Damage", "/fill 2d6+1", dice=[2, 2])
    assert "Axe 13" in hit.text
    assert "Axe 13" not in hit.public
    assert "9 against 1" in hit.public
    assert "2d6" in dealt.text
    assert "2d6" not in dealt.public


async def test_a_sheet_begun_in_a_box_is_asked_for_its_defense(seat):
    await seat.do(*AMBUSH, ":as Bo")
    await seat.refused("/fight join")
    await seat.do(":press Fill in", "/fill Bo | 20 | 12 | 1", ":as gm")
    assert await target_of(seat, "/attack Bo with:axe 0 behind who:Ogre") == 9
    assert "Defense" in await seat.refused("/attack Bo with:axe 0 who:Ogre")
    assert (await seat.do(":press Fill in", "/fill 3")).result["target"] == 12


@pytest.mark.parametrize(("dice", "effects"), [([4, 4, 5], []), ([4, 4, 4], ["surprised"])])
async def test_surprise_is_cognizance_against_25(seat, dice, effects):
    await seat.do(*AMBUSH, "/fight surprise Wren", dice=dice)
    assert (await seat.do("/sheet show Wren")).result["effects"] == effects


async def test_surprise_takes_modifiers_for_one_round_but_not_scores(seat):
    async def figures():
        defense = await target_of(seat, "/attack Wren with:axe 0 who:Ogre")
        check = (await seat.do("/soterion agility hard +agility who:Wren", dice=[3, 3, 3])).result
        return defense, check["total"], check["target"]

    await seat.do(*AMBUSH, "/fight surprise Wren", dice=[4, 4, 4])
    await seat.do("/fight next", "/fight next")
    assert await figures() == (12, 9, 12)
    await seat.do("/fight next")
    assert await figures() == (14, 11, 12)


async def test_the_rules_own_effects_always_have_room(seat):
    await seat.do(*AMBUSH, *(f"/effect add mark{n} who:Wren" for n in range(20)))
    assert "is surprised" in (await seat.do("/fight surprise Wren", dice=[1, 1, 2])).text


async def test_initiative_adds_the_sheets_figure_and_ties_keep_joining_order(seat):
    await seat.do("/fight start soterion", "/fight add Abe init:14", "/fight add Cal init:13")
    seen = await seat.do("/fight add Bea stats:initiative 2", dice=[4, 4, 4])
    assert seen.result["order"] == ["Abe", "Bea", "Cal"]


@pytest.mark.parametrize(
    ("words", "remark"),
    [
        ("rank5 size huge", "no size bonus"),
        ("rank5 behind target-defense 4", "only armor counts"),
        ("rank5 nonlethal", "damage is nonlethal"),
        ("brawling 5 dmg 4", "Damage: 4 nonlethal"),
    ],
)
async def test_no_typed_word_goes_unanswered(seat, words, remark):
    assert remark in (await seat.do(f"/soterion {words}", dice=[6, 6, 6])).text


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("thrown feet 48.1", "Out of range"),
        ("thrown feet 30 long", "don't go together"),
        ("thrown feet 5 ranges 1/2/3/9", "Strength and size"),
        ("longbow", "How far"),
        ("longbow feet 30 strength 9", "not its score"),
        ("bow feet 30", "ranges 10/50/100/200"),
        ("rapid shot 3 feet 30", "ranges 10/50/100/200"),
        ("bow feet 30 ranges 50/10/100/200", "from the nearest"),
        ("knife tn10 called", "ladder"),
        ("knife walking hard", "more than one difficulty"),
        ("knife final", "needs a target"),
        ("knife resist 4", "target's own roll"),
        ("swim", "weapon skill"),
        ("strength", "weapon skill"),
        ("backstab", "hasn't learned"),
        ("axe dmg 1d8+strength", "dice and numbers"),
        ("axe defense 3", "`target-defense 5`"),
        ("axe ar 3", "`target-ar`"),
        ("axe tiny", "`target-size tiny`"),
    ],
)
async def test_refusal(seat, words, advice):
    await seat.do(*DUEL)
    assert advice in await seat.refused(f"/attack Leevant with:{words}")


async def hp_of(seat, name):
    return (await seat.do(":as gm", f"/sheet show {name}")).result["hp"]


@pytest.mark.parametrize(
    ("at_the_hit", "meanwhile", "hp"),
    [
        pytest.param(["/fight next"], [], 42, id="on the attacker's turn"),
        pytest.param(["/fight next"], ["/fight next"], 42, id="on a turn that has since passed"),
        pytest.param(["/fight next", "/fight next"], [], 47, id="out of turn"),
        pytest.param(["/fight next", "/fight next"], ["/fight next"], 47, id="before a turn that has come"),
    ],
)
async def test_asked_damage_lands_at_once_only_if_the_hit_would_have(seat, at_the_hit, meanwhile, hp):
    await seat.do(*AMBUSH, *at_the_hit, ":as Ann", "/attack Ogre with:axe", dice=[7, 7, 7])
    await seat.do(":as gm", *meanwhile, ":as Ann", ":press Damage", "/fill 5")
    assert await hp_of(seat, "Ogre") == hp


async def test_asked_damage_to_another_player_is_the_attackers_to_give_and_the_targets_to_apply(seat):
    await seat.do(*AMBUSH, ":as Bo", "/sheet new Lee game:soterion stats:hp 20", "/fight join init:1")
    await seat.do(":as gm", "/fight next", ":as Ann", "/attack Lee with:axe", dice=[7, 7, 7])
    await seat.do(":as Bo")
    await seat.refused(":press Damage")
    dealt = await seat.do(":as Ann", ":press Damage", "/fill 1d4+2", dice=[3])
    assert "5 damage to Lee" in dealt.public
    assert "1d4" in dealt.public
    await seat.refused(":press Apply")
    assert await hp_of(seat, "Lee") == 20
    await seat.do(":as Bo", ":press Apply")
    assert await hp_of(seat, "Lee") == 15


@pytest.mark.parametrize("attacker", ["gm", "Ann"])
async def test_asked_damage_does_not_land_on_a_sheet_that_has_left_the_fight(seat, attacker):
    await seat.do(*AMBUSH, "/sheet new Imp game:soterion stats:hp 20", "/fight add Imp init:1", "/fight next")
    if attacker == "gm":
        target, owner = "Wren", "Ann"
        await seat.do("/attack Wren with:axe who:Ogre", dice=[7, 7, 7])
    else:
        target, owner = "Imp", "gm"
        await seat.do(":as Ann", "/attack Imp with:axe", dice=[7, 7, 7])
    before = (await seat.do(f":as {owner}", f"/sheet leave {target}", f"/sheet show {target}")).result
    await seat.do(f":as {attacker}", ":press Damage")
    await seat.send("/fill 5")
    assert (await seat.do(f":as {owner}", f"/sheet show {target}")).result == before


async def test_asked_damage_of_two_kinds_takes_the_attackers_bonus_once(seat):
    await seat.do(*DUEL, "/sheet set trait Strong = damage+2")
    await seat.do("/attack Leevant with:axe", dice=[7, 7, 7])
    assert (await seat.do(":press Damage", "/fill 4 lethal, 3 nonlethal")).result["damage"] == 9
    assert "21/30 hp (3 nonlethal)" in (await seat.do("/sheet show Leevant")).text


async def test_a_miss_asks_for_no_damage_and_a_fumble_says_why(seat):
    seen = await seat.do(*DUEL, "/attack Leevant with:axe +30", dice=[2, 2, 2])
    assert ("Damage" in seen.buttons, "2, 2, 2 always fails" in seen.public) == (False, True)


async def test_an_npcs_fixed_damage_and_its_bonus_are_public_only_as_a_sum(seat):
    await seat.do(*AMBUSH, "/sheet set trait Rage = damage+2 who:Ogre")
    seen = await seat.do("/attack Wren with:axe dmg 4 who:Ogre", dice=[7, 7, 7])
    assert ("4 + Rage 2 = 6" in seen.text, "Rage" in seen.public) == (True, False)
    assert await hp_of(seat, "Wren") == 28 - 6


async def test_each_who_is_caught_rolls_for_surprise_and_a_fumble_fails(seat):
    await seat.do(*AMBUSH, "/sheet set Cognizance 30 who:Wren")
    seen = await seat.do("/fight surprise Wren, Ogre", dice=[2, 2, 2, 5, 4, 4])
    for said in ("Wren is surprised", "2, 2, 2 always fails", "Ogre is not surprised"):
        assert said in seen.public


async def test_a_typed_initiative_of_0_is_not_rolled(seat):
    seen = await seat.do("/fight start soterion", "/fight add Abe init:1", "/fight add Cal init:0", dice=[])
    assert seen.result["order"] == ["Abe", "Cal"]


async def test_the_scenes_difficulty_counts_in_every_kind_of_attack_and_in_no_other_roll(seat):
    await seat.do(*AMBUSH, "/fight difficulty hard", ":as Ann")
    lines = ("/attack Ogre with:axe behind", "/soterion axe behind", "/soterion jump")
    assert [await target_of(seat, line) for line in lines] == [27 + 4 - 4, 27 - 4, None]
    assert "hard 27" in (await seat.do("/odds axe behind")).text


@pytest.mark.parametrize(("rank", "offered"), [(14, False), (15, True)])
def test_the_turn_card_offers_a_shot_in_the_dark_from_rank_15(rank, offered):
    assert ("dark" in SoterionCombat().circumstances(sheet(f"Swim 1, Axe {rank}"))) == offered


def test_the_turn_card_has_the_best_fighting_skill_first_and_the_defenses_in_force():
    who = sheet("Axe 2, Swim 9, Bow 3, Defense 1, ar 2; trait Veteran = Axe+2, Defense+2, ar+2")
    combat = SoterionCombat()
    assert [word(each, "en") for each in combat.skilled_attacks(who)] == ["Axe", "Bow"]
    assert [word(each, "en") for each in combat.vitals(who)] == ["Defense 3", "armor 4"]


async def test_asked_damage_waits_for_apply_if_the_attacker_is_no_longer_a_gm(seat):
    await seat.do(*AMBUSH, "/gm add user:Hal", ":as Hal", "/attack Wren with:axe who:Ogre", dice=[7, 7, 7])
    await seat.do(":as gm", "/gm remove user:Hal", ":as Hal", ":press Damage", "/fill 5")
    assert await hp_of(seat, "Wren") == 28


async def test_a_groups_hit_counts_as_one_before_its_damage_is_given(seat):
    await seat.do(*AMBUSH, "/fight add Rat count:2 init:1 hp:1")
    seen = await seat.do("/attack Wren with:axe who:Rat", dice=[7, 7, 7, 2, 3, 3])
    assert ("1 hit" in seen.public, "1 miss" in seen.public) == (True, True)
