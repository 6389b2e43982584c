"""Where the tasks meet the tracker: climbers, swimmers, falls, catches and suffocation."""

import pytest

from tests.games.d10.duel import begin, defense_met, effects
from tests.games.d10.faces import pool, roll

# Defense 5: base 2, dodge 2 and armor 1. She climbs, swims, balances and catches with 6 dice.
MEI = "STR 3, DEX 3, PER 2, dodge 2, armor 1, Athletics 2 (Climbing, Swimming, Balance), Brawl 2 (Hands)"
ORC = "STR 2, DEX 1, STA 1, PER 1, armor 3"


@pytest.fixture
async def duel(seat):
    await begin(seat, MEI, ORC)
    return seat


@pytest.mark.parametrize(
    ("task", "hits", "defense", "next_round"),
    [
        ("climb", 4, 3, 3),
        ("climb", 2, 3, 3),
        ("climb", 1, 5, 5),
        ("balance", 4, 5, 5),
        ("balance", 3, 1, 5),
        ("swim", 4, 5, 5),
        ("swim", 3, 1, 5),
        ("swim", 1, 1, 1),
    ],
)
async def test_what_a_task_costs_in_defense(duel, task, hits, defense, next_round):
    await duel.do(f"/roll {task} dc4", dice=pool(6, hits))
    assert await defense_met(duel, target="Mei", who="Orc") == defense
    await duel.do("/fight next", "/fight next")
    assert await defense_met(duel, target="Mei", who="Orc") == next_round


async def test_a_hurt_climber_rolls_to_hold_on_then_to_stop_the_fall(duel):
    await duel.do("/roll climb handholds slippery", dice=pool(6, 3))
    assert "Hold on: Mei" not in (await roll(duel, "/attack Mei with:9 dr 1 who:Orc", 1)).buttons
    await roll(duel, "/attack Mei with:9 who:Orc", 1)
    assert (await duel.do(":press Hold on", dice=pool(6, 2))).result["dc"] == 3
    assert await effects(duel, "Mei") == []
    assert (await duel.do(":press Stop the fall", dice=pool(6, 6))).result["dc"] == 6
    assert "at DC 3" in (await duel.do("/damage Mei amount:1")).text


@pytest.mark.parametrize(("gift", "defense"), [("climb-speed 6", 3), ("spider-climb", 5)])
async def test_a_born_climber_never_rolls_to_hold_on(duel, gift, defense):
    await duel.do(f"/sheet set {gift}", "/roll climb smooth")
    assert await defense_met(duel, target="Mei", who="Orc") == defense
    assert "Hold on: Mei" not in (await duel.do("/damage Mei amount:1")).buttons


async def test_a_climber_who_is_knocked_out_falls_with_no_reflex_roll(duel):
    await duel.do("/effect add climbing dc:2", "/damage Mei amount:10B", ":press Fall")
    assert (await duel.do("/fill 7", dice=[])).result["damage"] == 2


@pytest.mark.parametrize("words", ["9", "9 dr 5"])
async def test_any_hit_after_a_failed_balance_calls_for_the_roll_to_stay_up(duel, words):
    await duel.do("/roll balance dc4", dice=pool(6, 3))
    assert "Stay up" not in (await roll(duel, f"/attack Mei with:{words} who:Orc")).buttons
    await roll(duel, f"/attack Mei with:{words} who:Orc", 1)
    assert "Fall" in (await duel.do(":press Stay up", dice=pool(6, 3))).buttons


async def test_a_swimmer_swept_away_by_rapids_gets_the_roll_to_steady(duel):
    await duel.do("/roll swim calm rapids", dice=pool(6, 1))
    assert await effects(duel, "Mei") == ["sunk"]
    await duel.do(":press Steady", dice=pool(6, 6))
    assert await effects(duel, "Mei") == []


@pytest.mark.parametrize(
    ("metres", "saved", "damage"),
    [
        (3, 0, 0),
        (3.5, 0, 1),
        (6, 0, 1),
        (7, 0, 2),
        (7, 2, 0),
        (14, 1, 3),
        (60, 0, 19),
        (61, 0, 20),
        (900, 5, 20),
    ],
)
async def test_falling(duel, metres, saved, damage):
    await duel.do("/sheet set health 30", f"/maneuver fall {metres}", dice=pool(5, saved))
    assert (await duel.do("/sheet show Mei")).result["lethal"] == damage


@pytest.mark.parametrize(
    ("surface", "faces", "story"),
    [
        ("", pool(5), "misses Orc"),
        ("", pool(5, 1) + pool(6, 4), "holds the faller"),
        ("", pool(5, 1) + pool(6, 3), "the other keeps falling"),
        ("", pool(5, 1) + pool(6, 1), "both fall"),
        ("surface:rope", pool(5, 1) + pool(6, 3), "holds the faller"),
        ("surface:slippery", pool(5, 1) + pool(6, 4), "against DC 5"),
        ("surface:full load", pool(5, 1), "full load"),
    ],
)
async def test_a_catch_is_a_touch_attack_and_then_a_climb(duel, surface, faces, story):
    assert (
        story
        in (await duel.do("/effect add climbing dc:2", f"/maneuver catch Orc {surface}", dice=faces)).text
    )


@pytest.mark.parametrize(
    ("surface", "advice"),
    [
        ("", "surface:"),
        ("surface:ropee", "`rope`"),
        ("surface:rope smooth", "one DC"),
        ("surface:rope wp", "RES"),
    ],
)
async def test_a_catch_is_refused_even_when_the_touch_would_miss(duel, surface, advice):
    await duel.do(":dice 2 2 2 2 2")
    assert advice in await duel.refused(f"/maneuver catch Orc {surface}")


async def test_breath_lasts_five_rounds_for_each_point_of_stamina_and_then_the_dc_climbs(duel):
    await duel.do("/effect add underwater who:Orc")
    for _ in range(2 * 5):
        await duel.do("/fight next", dice=[])
    assert "holds out at DC 1" in (await duel.do("/fight next", dice=[8])).text
    assert "holds out at DC 2" in (await duel.do("/fight next", "/fight next", dice=[10, 8])).text
    assert "passes out at DC 3" in (await duel.do("/fight next", "/fight next", dice=[10, 8])).text
    assert (await duel.do("/sheet show Orc")).result["state"] == "unconscious"


@pytest.mark.parametrize(("effect", "label"), [("climbing", "Hold on"), ("off-balance", "Stay up")])
async def test_each_of_several_who_are_hurt_gets_a_button_of_their_own(seat, effect, label):
    await seat.do(":as gm", "/fight start d10")
    for name, rating, dc in (("Ape", 2, 3), ("Bat", 4, 5)):
        await seat.do(f"/fight add {name} init:1 hp:9 stats:STR {rating}, DEX {rating}, Athletics 0")
        await seat.do(f"/effect add {effect} who:{name} dc:{dc}")
    assert {f"{label}: Ape", f"{label}: Bat"} <= set((await seat.do("/damage Ape, Bat amount:1")).buttons)
    assert (await seat.do(f":press {label}: Bat", dice=pool(4))).result["dc"] == 5
    assert (await seat.do(f":press {label}: Ape", dice=pool(2))).result["dc"] == 3


async def test_a_fall_ends_climbing_and_wobbling_and_only_the_conscious_cling_by_a_gift(duel):
    await duel.do("/effect add climbing", "/effect add off-balance")
    assert "Mei must roll to hold on." in (await duel.do("/damage Mei amount:1")).text
    await duel.do("/maneuver fall 1")
    assert await effects(duel, "Mei") == []
    await duel.do("/sheet set spider-climb", "/effect add climbing")
    assert "Fall: Mei" in (await duel.do("/damage Mei amount:9B")).buttons
    # The unconscious roll no Reflex to cushion it.
    assert (await duel.do("/maneuver fall 6", dice=[])).result == {"damage": 1}


async def test_a_catch_adds_what_is_typed_to_the_dc_of_the_climb(duel):
    await duel.do("/effect add climbing dc:2")
    assert (await roll(duel, "/maneuver catch Orc surface:harder 1", 1)).result["dc"] == 2 + 2 + 1


async def test_someone_who_is_brought_round_without_air_rolls_again_and_does_not_drown(seat):
    await seat.do(
        "/fight start d10", "/fight add Orc init:9 stats:STA 0, health 9", "/fight add Imp init:1 hp:9"
    )
    await seat.do("/effect add underwater who:Orc", *["/fight next"] * 3, dice=[2])
    await seat.do("/effect remove unconscious who:Orc")
    assert "passes out at DC 2" in (await seat.do("/fight next", dice=[2])).text


async def test_a_task_leaves_nothing_on_someone_who_is_not_in_the_channels_fight(seat):
    await seat.do("/fight start d10", f"/sheet new Mei game:d10 stats:{MEI}", "/roll swim dc4", dice=pool(6))
    assert await effects(seat, "Mei") == []
