"""The book's worked examples of attacks and damage, with its figures."""

import pytest

from tests.games.d10.faces import pool, roll
from tests.games.d10.test_damage import track
from tests.games.d10.test_keywords import face


async def test_negations_beyond_the_successes_are_wasted(seat):
    await face(seat, "DEX 16, PER 11")
    await seat.do("/fight start d10", "/fight add Orc init:9", "/fight add Ida init:1", "/fight next")
    await seat.do("/attack Orc with:30 who:Ida", dice=pool(17, 1))
    assert (await seat.do("/sheet show Orc")).result["negations"] == 0


@pytest.mark.parametrize(
    ("theirs", "words", "hits", "lethal"),
    [
        ("absorb 50", "60 cap 50", 60, 0),
        ("dr 0", "60 cap 15 fixed-damage 20", 1, 20),
        ("negations 8", "60", 9, 1),
        ("negations 10, immune lightning", "60 extra 10 cap 30 fire on-hit 5L lightning", 35, 30),
    ],
)
async def test_the_cap_comes_after_negations_and_before_reducers(seat, theirs, words, hits, lethal):
    await face(seat, f"DEX 0, PER 0, {theirs}")
    await seat.do(f"/attack Orc with:{words}", dice=pool(60, hits))
    assert await track(seat) == (0, lethal, 0)


async def test_strength_3_loses_6_dice_to_a_weapon_that_needs_6_and_cannot_lift_one_that_needs_7(seat):
    await face(seat, "defense 0", "STR 3")
    assert (await roll(seat, "/roll Longswords 5L needs-str 6")).result["pool"] == 12 - 6
    await seat.refused("/roll Longswords 5L needs-str 7")


@pytest.mark.parametrize(("aims", "bonus"), [(["false"], 1), (["true", "false"], 4)])
async def test_aim_adds_to_the_pool_and_the_cap(seat, aims, bonus):
    await face(seat, "defense 0")
    await seat.do(*(f"/maneuver aim whole-turn:{whole}" for whole in aims))
    seen = await seat.do("/attack Orc with:Pistols 1L", dice=pool(9 + bonus, 9 + bonus))
    assert seen.result["damage"] == 5 + bonus


async def test_bulletproof_on_both_armor_and_body_counts_once(seat):
    await face(seat, "defense 0, bulletproof; item Vest = bulletproof")
    await seat.do("/attack Orc with:Pistols 1A", dice=pool(9, 2))
    assert await track(seat) == (0, 2, 0)


async def test_unavoidable_damage_passes_absorption(seat):
    await face(seat, "absorb-all 3")
    await seat.do("/damage Orc amount:3L")
    assert await track(seat) == (0, 3, 0)
