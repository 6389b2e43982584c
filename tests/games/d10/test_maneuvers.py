"""Grapples, trips, rushes, tumbling and binding."""

import re

import pytest

from tests.games.d10.duel import begin, defense_met, effects
from tests.games.d10.faces import pool, roll

# 6 dice for each maneuver.
MEI = (
    "STR 3, DEX 2, INT 3, PER 2, Brawl 2 (Grappling, Trip, Bull Rush), Athletics 2 (Tumbling), "
    "Larceny 2 (Binding)"
)
# Defense 3, or 1 to a touch. It holds with 4 dice, escapes with 3 and keeps its feet with 4.
ORC = "STR 2, DEX 1, PER 1, armor 2, Brawl 1 (Grappling), Athletics 1 (Escape, Balance)"


async def hold(seat, line, *pools):
    return (await seat.do(line, dice=[face for each in pools for face in pool(*each)])).result["hold"]


@pytest.mark.parametrize(
    ("change", "pools", "result"),
    [
        ("size 5", [(5, 0)], "none"),
        ("size 5", [(5, 1), (6, 2), (4, 2)], "none"),
        ("size 5", [(5, 1), (6, 2), (4, 1)], "grappled"),
        ("DEX 5", [(5, 1), (6, 2), (7, 1)], "grappled"),
        ("size 7", [(5, 1), (4, 2), (4, 1)], "grappled"),
        ("size 4", [(5, 1), (6, 2), (3, 1)], "grappled"),
    ],
)
async def test_a_grab_is_a_touch_and_then_a_contest(seat, change, pools, result):
    await begin(seat, MEI, ORC)
    await seat.do(f"/sheet set {change} who:Orc")
    assert await hold(seat, "/grapple start Orc", *pools) == result


async def test_whoever_starts_a_struggle_or_a_pin_rolls_first_and_must_win(seat):
    await begin(seat, MEI, ORC)
    await seat.do("/grapple start Orc margin:1")
    assert await hold(seat, "/grapple pin", (6, 1), (4, 1)) == "grappled"
    assert await hold(seat, "/grapple pin", (6, 2), (4, 1)) == "pinned"
    assert await hold(seat, "/grapple struggle", (4, 1), (6, 1)) == "pinned"
    assert await hold(seat, "/grapple struggle", (4, 2), (6, 1)) == "grappled"
    assert await hold(seat, "/grapple struggle", (4, 2), (6, 1)) == "none"


async def test_a_hold_costs_its_margin_and_base_defense_against_others(seat):
    await begin(seat, MEI, f"{ORC}, Blade 5")
    await hold(seat, "/grapple start Orc", (5, 1), (6, 3), (4, 1))
    await seat.do("/fight add Rat init:1", "/fight next", "/maneuver parry who:Orc")

    async def lost_to_defense(target, who):
        working = (await seat.do(f"/odds 30 target:{target} who:{who}")).text
        return 30 - int(re.search(r"= (\d+) dice", working)[1])

    assert await lost_to_defense("Orc", "Mei") == 1 + 2 + (5 - 2)
    assert await lost_to_defense("Mei", "Orc") == 2 + 2
    # Anyone else meets the lower of the two, which is Mei's without her base.
    assert await lost_to_defense("Orc", "Rat") == 0


async def test_a_burst_into_a_hold_loses_a_die_for_its_second_target(seat):
    await seat.do(
        ":as gm", "/fight start d10", "/fight add Mei, Orc, Imp, Rat init:1 hp:99 stats:defense 0, STR 1"
    )
    await seat.do("/grapple start Orc who:Imp margin:1")
    seen = await seat.do("/attack Orc, Rat with:9 0L long-burst who:Mei")
    assert [each["pool"] for each in seen.result["rolls"]] == [9 + 2 - 1] * 2


async def test_escape_against_the_holder_is_a_struggle(seat):
    await begin(seat, MEI, f"{ORC}, size 4")
    await seat.do("/grapple start Orc margin:1")
    assert (
        "Orc breaks free" in (await seat.do("/roll escape vs Mei who:Orc", dice=pool(2, 2) + pool(6, 1))).text
    )
    await seat.refused("/grapple release")


@pytest.mark.parametrize(
    ("change", "faces", "prone"),
    [
        ("size 5", pool(5), False),
        ("size 5", pool(5, 2) + pool(4, 2), False),
        ("size 5", pool(5, 2) + pool(4, 1), True),
        ("size 7", pool(3, 2) + pool(4, 1), True),
        ("size 3", pool(5, 2) + pool(4, 1), True),
        ("DEX 4", pool(5, 2) + pool(6, 1), True),
        ("armor-penalty 1", pool(6, 2) + pool(3, 1), True),
    ],
)
async def test_trip(seat, change, faces, prone):
    await begin(seat, MEI, ORC)
    await seat.do(f"/sheet set {change} who:Orc", "/maneuver trip Orc", dice=faces)
    assert await effects(seat, "Orc") == ["prone"] * prone


@pytest.mark.parametrize(("size", "own", "metres"), [(5, (3, 3), 2), (5, (3, 1), 0), (6, (2, 2), 1)])
async def test_a_rush_meets_the_whole_defense_and_pushes_by_its_margin(seat, size, own, metres):
    await begin(seat, MEI, f"{ORC}, size {size}")
    assert (await seat.do("/maneuver rush Orc", dice=pool(*own) + pool(4, 1))).result["metres"] == metres


@pytest.mark.parametrize(("hits", "story"), [(2, "tumbles past"), (1, "can't get past")])
async def test_tumble(seat, hits, story):
    await begin(seat, MEI, ORC)
    assert story in (await seat.do("/maneuver tumble Orc", dice=pool(6, hits) + pool(2, 1))).text


@pytest.mark.parametrize(
    ("line", "dice", "story"),
    [
        ("/maneuver trip Orc", pool(6, 1), "prone"),
        ("/maneuver rush Orc", pool(4, 1), "back 1 m"),
        ("/maneuver tumble Orc", pool(6, 1), "tumbles past"),
        ("/grapple start Orc", pool(6, 1) * 2, "grapples"),
    ],
)
async def test_the_unconscious_do_not_resist(seat, line, dice, story):
    await begin(seat, MEI, ORC)
    assert story in (await seat.do("/effect add unconscious who:Orc", line, dice=dice)).text


async def test_reinforcements_halve_and_escapes_add_up_until_they_pass_the_dc(seat):
    await begin(seat, MEI, ORC)
    dcs = [(await seat.do("/maneuver bind Orc", dice=pool(6, hits))).result["dc"] for hits in (2, 5, 5, 6)]
    assert dcs == [2, 4, 5, 5]
    await seat.do("/roll escape who:Orc", dice=pool(3, 3))
    await seat.do("/roll escape vs Mei who:Orc", dice=pool(3, 2))
    assert await effects(seat, "Orc") == ["bound"]
    await seat.do("/roll escape who:Orc", dice=pool(3, 1))
    assert await effects(seat, "Orc") == []


async def test_a_binding_set_by_the_gm_is_reinforced_by_half(seat):
    await begin(seat, MEI, ORC)
    await seat.do("/effect add bound who:Orc dc:5")
    assert (await roll(seat, "/maneuver bind Orc", 4)).result["dc"] == 7


@pytest.mark.parametrize("line", ["/grapple start Orc", "/maneuver trip Orc"])
async def test_too_many_dice_is_refused_even_when_the_first_roll_would_miss(seat, line):
    await begin(seat, MEI, ORC.replace("STR 2", "STR 830"))
    await seat.do(":dice 2 2 2 2 2")
    assert "1,000" in await seat.refused(line)


AGAINST_ORC = "trip rush feint tumble bind lock-on"


@pytest.mark.parametrize(
    ("state", "barred"),
    [
        ("stunned", f"{AGAINST_ORC} aim parry defend"),
        ("retching", "trip rush feint bind lock-on aim defend"),
        ("immobilized", "trip rush lock-on aim parry defend"),
        ("half-petrified", "lock-on"),
    ],
)
async def test_the_maneuvers_that_a_state_bars(seat, state, barred):
    await seat.do(f"/sheet new Orc game:d10 stats:{ORC}")
    await seat.do(
        f"/sheet new Mei game:d10 stats:{MEI}; weapon dart = Hands 1L guided", f"/effect add {state}"
    )
    for name in (*AGAINST_ORC.split(), "aim", "parry", "defend"):
        seen = await seat.send(f"/maneuver {name} {'Orc' if name in AGAINST_ORC else ''}")
        assert (not seen.ok and state in seen.text) == (name in barred), name


async def test_the_pinned_make_no_maneuver_and_have_no_footing_and_nobody_is_their_own_target(seat):
    await begin(seat, MEI, ORC)
    for name in ("bind", "catch"):
        assert "Mei" in await seat.refused(f"/maneuver {name} Mei{' surface:rope' * (name == 'catch')}")
    await seat.do("/grapple start Orc margin:1")
    assert "Pin" not in " ".join((await roll(seat, "/grapple pin", 1)).buttons)
    for words in ("feint Mei", "catch Mei surface:rope", "aim", "parry", "defend"):
        assert "pinned" in await seat.refused(f"/maneuver {words} who:Orc")
    await seat.do("/maneuver trip Orc", dice=pool(6, 1))
    await seat.do("/attack Orc with:1 0L area", dice=[8])


@pytest.mark.parametrize("line", ["/maneuver trip Orc", "/maneuver rush Orc", "/grapple start Orc"])
async def test_a_maneuver_that_misses_still_wears_defense_and_ends_a_full_defense(seat, line):
    await begin(seat, MEI, ORC)
    await seat.do("/maneuver defend")
    await roll(seat, line)
    assert (await effects(seat, "Mei"), await defense_met(seat)) == ([], 3 - 1)


async def test_a_rush_that_knocks_down_pushes_nobody_and_takes_its_modifier(seat):
    await begin(seat, MEI, ORC)
    seen = await seat.do("/maneuver rush Orc knock-down:true mod:2", dice=pool(3 + 2, 3) + pool(4, 1))
    assert (seen.result["metres"], await effects(seat, "Orc")) == (0, ["prone"])


async def test_a_parry_takes_the_better_of_blade_and_brawl(seat):
    await seat.do(
        "/sheet new Mei game:d10 stats:DEX 0, PER 0, Blade 1, Brawl 3, Archery 5", "/maneuver parry"
    )
    assert (await seat.do("/sheet show")).result["defense"] == 3


async def test_standing_up_ends_lying_prone_and_any_aim(seat):
    await begin(seat, MEI, ORC)
    await seat.do("/effect add prone", "/maneuver aim", "/fight next", "/fight next", ":press Stand up")
    assert (await effects(seat, "Mei"), (await seat.do("/maneuver aim")).result["aim"]) == ([], 1)
