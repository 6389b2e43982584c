"""Initiative, Defense, attacks, caps, called shots, aiming and parrying."""

import pytest

from tests.games.d10.duel import begin, defense_met, effects
from tests.games.d10.faces import pool, roll

MEI = "STR 3, DEX 4, INT 2, PER 2, Blade 3 (Longswords), Firearms 2 (Pistols), Archery 2 (Bows)"
# Base 3, dodge 2, insight 1, armor 2, natural 4 and cover 5 make 17. A parry brings in the shield.
KNIGHT = "DEX 3, PER 6, dodge 2, shield 1, armor 2, natural 4, cover 5, Blade 2 (Parry), Brawl 1, Archery 5"
DUMMY = "defense 0"


async def test_initiative_ties_go_to_composure_then_dexterity_then_the_first_to_join(seat):
    await seat.do("/fight start d10")
    for name, stats, face in (
        ("Early", "DEX 2, COM 2", 6),
        ("Late", "DEX 2, COM 2", 6),
        ("Quick", "DEX 5, COM 2", 3),
        ("Calm", "DEX 1, COM 6", 2),
        ("Bare", "STR 1", 9),
    ):
        seen = await seat.do(f"/fight add {name} stats:{stats}", dice=[face])
    assert seen.result["order"] == ["Calm", "Quick", "Early", "Late", "Bare"]


async def test_the_surprised_miss_round_one_and_stay_flat_footed(seat):
    await seat.do(":as gm", "/fight start d10", "/fight add Mei init:5", "/fight add Rat init:30")
    await seat.do("/fight add Orc init:20 stats:DEX 3, PER 3", "/fight surprise Orc", "/fight next")
    assert (await seat.do("/fight next")).result["turn"] == "Mei"
    assert (await seat.do("/fight next")).result["round"] == 2
    assert await defense_met(seat, who="Rat") == 0
    await seat.do("/fight next", "/fight next")
    assert await defense_met(seat) == 2


@pytest.mark.parametrize(
    ("before", "words", "defense"),
    [
        ([], "", 17),
        ([], "touch", 11),
        ([], "flat-footed", 11),
        ([], "touch flat-footed", 5),
        ([], "cover 1", 13),
        ([], "defense 4", 4),
        (["/maneuver parry who:Orc"], "", 21),
        (["/sheet set specialty-bonus 3 who:Orc", "/maneuver parry who:Orc"], "", 23),
        (["/maneuver parry Brawl who:Orc"], "", 19),
        (["/maneuver parry Archery who:Orc"], "", 23),
        (["/maneuver defend who:Orc"], "", 20),
        (["/maneuver parry who:Orc", "/effect add flat-footed who:Orc"], "", 12),
        (["/maneuver parry who:Orc", "/effect add climbing who:Orc"], "", 16),
        (
            ["/sheet set spider-climb who:Orc", "/effect add climbing who:Orc", "/maneuver parry who:Orc"],
            "",
            21,
        ),
        (["/maneuver parry who:Orc", "/effect add floundering who:Orc"], "", 16),
        (["/maneuver parry who:Orc", "/effect add sunk who:Orc"], "", 13),
        (["/effect add prone who:Orc"], "", 17),
        (["/effect add unconscious who:Orc"], "", 11),
    ],
)
async def test_defense(seat, before, words, defense):
    await begin(seat, MEI, KNIGHT)
    await seat.do(*before)
    assert await defense_met(seat, words) == defense


async def test_a_whole_defense_is_base_but_for_its_listed_parts(seat):
    await begin(seat, MEI, "defense 7, armor 2")
    assert [await defense_met(seat, words) for words in ("", "touch", "flat-footed")] == [7, 5 - 1, 2]


async def test_attacks_wear_down_parry_dodge_and_base_until_the_round_ends(seat):
    await begin(seat, MEI, KNIGHT)
    await seat.do("/maneuver parry who:Orc")
    assert [await defense_met(seat) for _ in range(10)] == [21, 20, 19, 18, 17, 16, 15, 14, 13, 13]
    await seat.do("/fight next")
    assert await defense_met(seat) == 17


async def test_parry_wears_down_first_and_base_last(seat):
    await begin(seat, MEI, KNIGHT)
    await seat.do("/maneuver parry who:Orc")
    for _ in range(4):
        await defense_met(seat)
    text = (await roll(seat, "/attack Orc with:30")).text
    assert ("parry" in text, "dodge 1" in text, "base 3" in text) == (False, True, True)


async def test_a_stance_taken_before_the_fight_ends_on_the_first_turn(seat):
    await seat.do(f"/sheet new Mei game:d10 stats:{MEI}", "/maneuver parry", "/maneuver defend")
    await seat.do("/fight start d10", "/fight join init:1", "/fight next")
    assert await effects(seat, "Mei") == []


async def test_a_stance_that_could_give_nothing_is_refused(seat):
    await begin(seat, MEI, "DEX 1, PER 1")
    assert "/maneuver defend" in await seat.refused("/maneuver parry who:Orc")
    await seat.do("/effect add climbing")
    assert "can't parry while climbing" in await seat.refused("/maneuver parry")
    assert "can't dodge while climbing" in await seat.refused("/maneuver defend")


@pytest.mark.parametrize(
    ("skill", "specialties", "dice", "kind"),
    [
        ("Brawl", "Hands, Legs, Teeth, Wings, Tentacles, Tail", 3, "bashing"),
        ("Blade", 'Longswords, Heavy Swords, Thrusting Swords, Fans, "Axes"', 3, "lethal"),
        ("Firearms", "Pistols, Machine Guns, Rifles, Crossbows", 4, "lethal"),
        ("Firearms", "Artillery", 2, "lethal"),
        ("Archery", "Bows", 4, "lethal"),
        ("Athletics", "Throwing Weapons, Rays, Breath, Shooting", 4, "lethal"),
        ("Athletics", "Light Throwing Weapons", 4 + 1, "lethal"),
        ("Athletics", "Heavy Throwing Weapons", 3, "lethal"),
    ],
)
async def test_the_specialty_decides_the_attribute_and_the_skill_the_wound(
    seat, skill, specialties, dice, kind
):
    await begin(seat, MEI, DUMMY)
    for hit, specialty in enumerate(specialties.split(", "), 1):
        await seat.do(f"/attack Orc with:{skill}1({specialty}) weapon 2", dice=pool(dice + 1 + 1 + 2, 1))
        assert (await seat.do("/sheet show Orc")).result[kind] == hit


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("Pistols increments 1", 7),
        ("Pistols increments 3", 3),
        ("Longswords weapon -1", 6),
        ("Athletics1(Light Throwing Weapons) +2 equipment", 8),
        ("力量+白刃(长剑) 武器2", 9),
    ],
)
async def test_attack_pool(seat, words, size):
    await begin(seat, MEI, DUMMY)
    await seat.do(f"/attack Orc with:{words}", dice=pool(size))


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("Longswords weapon 2", 2 + 3 + 3),
        ("Fans weapon 2", 2 + 1 + 3),
        ("STR11 Longswords weapon 2", 2 + 3 + 11 + 3),
        ("DEX6 Pistols weapon 3", 2 * 3 + 2),
        ("Bows weapon 1 draw 2", 4 + 1 + 2 + 2),
        ("DEX6 Bows weapon 1", 6 + 1 + 2 + 3),
        ("DEX6 Athletics2(Throwing Weapons) weapon 1", 1 + 2 + 3 + 3),
        ("STR6 Athletics2(Heavy Throwing Weapons) weapon 1", 1 + 2 + 6 + 1),
        ("Athletics2(Rays)", 25),
        ("Athletics2(Breath) cap 4", 4),
        ("Longswords weapon 2 dr 3", 8 - 3),
        ("Longswords weapon 2 dr 9", 0),
    ],
)
async def test_damage_is_capped_and_then_reduced(seat, words, damage):
    await begin(seat, MEI, DUMMY)
    assert (await roll(seat, f"/attack Orc with:{words} +25", 25)).result["damage"] == damage
    assert (await seat.do("/sheet show Orc")).result["lethal"] == damage


async def test_a_typed_kind_and_the_sheets_reduction_apply(seat):
    await begin(seat, MEI, "defense 0, dr 1")
    await seat.do("/attack Orc with:Longswords aggravated", dice=pool(7, 3))
    assert (await seat.do("/sheet show Orc")).result["aggravated"] == 2


async def test_defensive_extra_successes_come_back_on_the_defenders_turn(seat):
    await begin(seat, MEI, "DEX 11, PER 6")
    assert (await roll(seat, "/attack Orc with:30 negate 2", 5)).result["damage"] == 3
    await seat.refused("/attack Orc with:30 negate 2")
    assert (await roll(seat, "/attack Orc with:30 negate 1 extra 4", 1)).result["damage"] == 0
    await seat.do("/fight next")
    assert (await roll(seat, "/attack Orc with:30 negate 3 who:Mei", 5)).result["damage"] == 2


@pytest.mark.parametrize(
    ("shots", "penalty"), [("head eyes belly ribs", 4), ("disarm sunder", 3), ("throat", 6), ("temple", 12)]
)
@pytest.mark.parametrize("ready", [True, False])
async def test_called_shots(seat, shots, penalty, ready):
    await begin(
        seat, f"{MEI}, Brawl 3 (Hands, Called Shot), specialty-bonus 2", f"{DUMMY}, STR 1", ready=ready
    )
    for shot in shots.split():
        for weapon, ignored in (("Longswords", 0), ("Hands", 1)):
            seen = await roll(seat, f"/attack Orc with:{weapon} {shot} +30", 2)
            assert seen.result["pool"] == 38 - penalty + ignored - penalty * ready
            assert ("save" in seen.text) == (shot not in ("disarm", "sunder"))
            await seat.do("/undo")


@pytest.mark.parametrize(
    ("held", "aims", "bonus"),
    [
        ("Pistols", [False], 1),
        ("Pistols", [True], 3),
        ("Pistols", [True, True], 5),
        ("Aiming", [False], 2),
        ("Aiming", [False, False], 3),
        ("Aiming", [True], 4),
    ],
)
async def test_aim_adds_dice_and_cap_to_the_next_shot_only(seat, held, aims, bonus):
    await begin(seat, MEI, DUMMY)
    await seat.do(f"/sheet set Firearms 2 ({held}), specialty-bonus 1")
    await seat.do(*(f"/maneuver aim whole-turn:{whole}" for whole in aims))
    for aim in (bonus, 0):
        seen = await seat.do("/attack Orc with:Pistols", dice=pool(7 + aim, 7 + aim))
        assert seen.result["damage"] == 2 + aim


@pytest.mark.parametrize("words", ["STR+Blade", "STR", "Longswords dc3", "Longswords harder 1"])
async def test_an_attack_needs_a_specialty_and_takes_no_dc(seat, words):
    await begin(seat, MEI, DUMMY)
    assert "An attack" in await seat.refused(f"/attack Orc with:{words}")


async def test_an_attack_with_a_maneuvers_specialty_points_to_the_maneuver(seat):
    await begin(seat, MEI, DUMMY)
    assert "Use /maneuver trip" in await seat.refused("/attack Orc with:Brawl(Trip)")


@pytest.mark.parametrize(
    ("shot", "faces", "story", "winner"),
    [
        ("disarm", pool(4), "Mei misses Orc's weapon", None),
        ("disarm", pool(4, 2) + pool(5, 2), "Orc keeps their weapon", None),
        ("disarm", pool(4, 2) + pool(5, 1), "Mei disarms Orc", "first"),
        ("sunder", pool(4, 1) + pool(5, 2), "Orc keeps their weapon", "second"),
        ("sunder", pool(4, 3) + pool(5, 1), "Orc's weapon 3 damage", "first"),
    ],
)
async def test_a_blow_at_a_weapon_must_beat_the_grip_and_wounds_nobody(seat, shot, faces, story, winner):
    await begin(seat, MEI, f"{DUMMY}, STR 3, Blade 2", ready=False)
    seen = await seat.do(f"/attack Orc with:Longswords {shot}", dice=faces)
    assert (story in seen.text, seen.result["winner"]) == (True, winner)
    assert (await seat.do("/sheet show Orc")).result["intact"] == 99


async def test_the_odds_of_a_disarm_are_of_beating_the_grip(seat):
    await begin(seat, MEI, f"{DUMMY}, STR 1, Blade 1", ready=False)
    odds = await seat.do("/odds Longswords disarm -3 noagain target:Orc")
    # One die has to succeed, and both of the Orc's have to fail.
    assert odds.result["chance"] == pytest.approx(0.3 * 0.7**2)


async def test_costs_are_paid_at_once_even_when_the_wound_waits(seat):
    await seat.do(":as gm", "/fight start d10", "/fight add Orc init:20 hp:9 stats:defense 0")
    await seat.do(
        ":as Ann", f"/sheet new Mei game:d10 stats:STA 2, RES 2, COM 2, {MEI}", "/fight join init:1"
    )
    await seat.do("/maneuver aim")
    seen = await seat.do("/attack Orc with:Pistols wp", dice=pool(7 + 1 + 3, 1))
    assert "Apply to Orc" in seen.buttons
    assert (await seat.do("/sheet show")).result["willpower"] == 3
    await seat.do(":as gm", ":press Apply to Orc")
    assert (await seat.do("/sheet show Orc")).result["lethal"] == 1
    assert (await seat.do("/sheet show Mei")).result["willpower"] == 3
    await seat.do(":as Ann", "/attack Orc with:Pistols", dice=pool(7))


@pytest.mark.parametrize("words", ["2d6", "1d20+5", "Longswords vs 5", "initiative"])
async def test_what_is_no_attack_is_refused_with_an_example(seat, words):
    await begin(seat, MEI, DUMMY)
    assert "Blade(Longswords)" in await seat.refused(f"/attack Orc with:{words}")


@pytest.mark.parametrize(
    "words",
    ["Longswords weapon 2 head +5", "+2 morale + STR + Blade(Longswords) weapon 2", "武器2 长剑 接触"],
)
async def test_a_repeated_attack_keeps_the_weapon_and_drops_the_circumstances(seat, words):
    await begin(seat, MEI, DUMMY)
    await roll(seat, f"/attack Orc with:{words}")
    await seat.do("/fight next", "/fight next", ":press Attack Orc", dice=pool(7 + 2))


async def test_joining_a_fight_rolls_initiative_as_a_state_leaves_it_and_several_can_be_surprised(seat):
    await seat.do(
        "/sheet new Mei game:d10 stats:DEX 3, COM 3, STA 1, PER 1", "/effect add deaf", "/fight start d10"
    )
    await seat.do("/fight add Orc, Imp init:6 hp:9", "/fight join", dice=[4])
    assert (await seat.do("/fight show")).result["order"][-1] == "Mei"
    await seat.do("/fight surprise Orc, Imp")
    assert (await seat.do("/fight next")).result["turn"] == "Mei"


async def test_with_no_target_an_attack_says_what_it_would_do(seat):
    for words, faces, said in (
        ("0 0L", [1], "critical failure"),
        ("1 0L on-hit STR 2", [8], "2 STR damage"),
        ("6 2L stunning", pool(8, 6), "if the target's Size and STA"),
        ("1 power 1 0L", pool(2, 1), "1 lethal"),
    ):
        assert said in (await seat.do(f"/roll {words}", dice=faces)).text


async def test_a_penetrating_shot_keeps_its_bonuses_and_is_paid_for_once(seat):
    await seat.do("/fight start d10", "/fight add Mei, Orc, Imp init:1 hp:9 stats:defense 0, willpower 2")
    seen = await seat.do("/attack Orc, Imp with:1 0L +2 +1 wp penetrating who:Mei", dice=pool(7, 2) + pool(5))
    assert (len(seen.result["rolls"]), (await seat.do("/sheet show Mei")).result["willpower"]) == (2, 1)
