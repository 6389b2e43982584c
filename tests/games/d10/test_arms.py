"""The weapons on a sheet: which one fires, and what it has left."""

import pytest
from msgspec.structs import replace

from bot import limits
from bot.games.d10.combat import arms
from bot.games.d10.combat.arms import FireRounds, LoadRounds
from bot.model.character import Counter
from tests.games.d10.rules.sheets import declared, sheet
from tests.support.refusals import refusal

ARMED = sheet(
    "DEX 1; weapon colt = Pistols 1L magazine 6; weapon hot = Pistols 1L fire magazine 6; "
    "weapon big = Pistols 2L magazine 6; weapon uzi = Pistols 1L magazine 6 [full-auto]; "
    "weapon arbalest = Firearms(Crossbows) 1L magazine 6; weapon knife = Fans 1L"
)


def fired(words, who=ARMED):
    return [each for each in arms.fire(declared(words), who) if isinstance(each, FireRounds)]


@pytest.mark.parametrize(
    ("words", "weapon", "rounds"),
    [
        ("Pistols 1L magazine 6", "colt", 1),
        ("Pistols 1L magazine 6 head metres 9", "colt", 1),
        ("Pistols 1L fire magazine 6", "hot", 1),
        ("Pistols 2L magazine 6 long-burst", "big", 5),
        ("Pistols 1L magazine 6 [full-auto]", "uzi", 1),
        ("Firearms(Crossbows) 1L magazine 6", "arbalest", 1),
        ("Pistols 1L magazine 6 unlimited-ammo", None, 0),
        ("Pistols 3L magazine 6", None, 0),
        ("Fans 1L magazine 6", None, 0),
    ],
)
def test_the_saved_weapon_with_the_most_of_an_attacks_words_fires(words, weapon, rounds):
    assert fired(words) == ([FireRounds("mei", weapon, 6, rounds)] if weapon else [])


def test_an_empty_weapon_does_not_fire_a_plainer_ones_rounds():
    empty = FireRounds("mei", "hot", 6, 6).apply(ARMED)
    assert fired("Pistols 1L fire magazine 6", empty) == [FireRounds("mei", "hot", 6, 1)]


def test_of_two_like_weapons_the_one_with_enough_for_the_burst_fires():
    pair = sheet("DEX 1; weapon left = Pistols 1L magazine 6; weapon right = Pistols 1L magazine 6")
    low = FireRounds("mei", "left", 6, 4).apply(pair)
    assert fired("Pistols 1L magazine 6 short-burst", low) == [FireRounds("mei", "right", 6, 3)]


@pytest.mark.parametrize(("unique", "shots"), [(False, 0), (True, 1)])
def test_a_bestiary_entry_spends_rounds_only_if_it_is_one_of_a_kind(unique, shots):
    assert len(fired("Pistols 1L magazine 6", replace(ARMED, entry=True, unique=unique))) == shots


def test_a_magazine_that_was_made_smaller_holds_no_more_than_its_size():
    loaded = LoadRounds("mei", "colt", 30).apply(ARMED)
    assert list(FireRounds("mei", "colt", 6, 1).apply(loaded).counters.values()) == [Counter(5, 6)]


@pytest.mark.parametrize(("room", "why"), [(1, None), (0, "many-counters")])
def test_a_magazine_takes_one_of_the_sheets_counters(room, why):
    crowded = replace(ARMED, counters={f"c{n}": Counter(1) for n in range(limits.COUNTERS - room)})
    assert refusal(FireRounds("mei", "colt", 6, 1).apply, crowded) == why


def test_reloading_is_offered_only_while_a_magazine_is_short():
    short = FireRounds("mei", "big", 6, 1).apply(ARMED)
    full = LoadRounds("mei", "big", 6).apply(short)
    assert [arms.RELOAD.is_offered(who) for who in (ARMED, short, full)] == [False, True, False]


async def test_only_a_weapon_with_a_magazine_can_be_named_for_reloading(seat):
    await seat.do(
        "/sheet new Mei game:d10 stats:DEX 1; weapon colt = Pistols 1L magazine 6; weapon knife = Fans 1L"
    )
    await seat.do("/roll colt")
    for name in ("knife", "musket"):
        assert "Which weapon" in await seat.refused(f"/use reload {name}")


async def test_a_lock_is_on_one_target_by_the_best_guided_weapon_and_its_shot_has_the_usual_costs(seat):
    await seat.do(
        "/sheet new Orc game:d10 stats:health 9, DEX 0, PER 0, Athletics 1",
        "/sheet new Imp game:d10 stats:health 9, defense 0",
        "/sheet new Mei game:d10 stats:DEX 1, PER 1, Archery 1 (Bows), Firearms 2 (Rifles); "
        "weapon arrow = Bows 3L guided; weapon rocket = Rifles 3L guided",
    )
    await seat.do("/maneuver defend", "/maneuver lock-on Orc", dice=[8, 8, 8, 2, 8])
    assert (await seat.do("/sheet show")).result["effects"] == []
    assert (await seat.do("/attack Imp with:rocket")).result["pool"] == 7
    assert (await seat.do("/attack Orc with:rocket locked-on 1")).result["pool"] == 7 - 1
    await seat.do("/undo")
    assert (await seat.do("/maneuver defend", "/attack Orc with:rocket")).result["pool"] == 7 - 2
    assert (await seat.do("/sheet show")).result["effects"] == []
