"""Fighting inside a hold and into one, sharing it, dragging and throwing."""

import pytest

FIGHTER = (
    "STR 3, DEX 2, PER 2, STA 3, Brawl 2 (Grappling, Hands), Athletics 2 (Heavy Throwing Weapons, Balance)"
)
GRIP = 6
"""STR 3 + Brawl 2 + the Specialty, which is also the pool of a throw and of keeping one's footing."""


def faces(*rolls):
    """Scripted dice, from each roll's successes and its pool."""
    return ":dice " + " ".join(str(face) for hits, pool in rolls for face in [8] * hits + [1] * (pool - hits))


@pytest.fixture
async def held(seat):
    """Mei holds the Orc by a margin of 1. It is round 2, so nobody is flat-footed."""
    await seat.do("/fight start d10")
    for name, initiative in (("Mei", 30), ("Kit", 20), ("Orc", 10)):
        await seat.do(f"/fight add {name} init:{initiative} hp:30 stats:{FIGHTER}")
    await seat.do(*["/fight next"] * 4, "/grapple start Orc who:Mei margin:1")
    return seat


async def sheet(seat, who):
    return (await seat.do(f"/sheet show {who}")).result


async def pin(seat):
    await seat.do(faces((1, GRIP), (0, GRIP)), "/grapple pin Mei")


async def test_a_blow_on_a_partner_needs_the_contest_and_is_only_bashing(held):
    lost = await held.do(faces((1, GRIP), (1, GRIP)), "/attack Orc with:Brawl(Hands) 2L who:Mei")
    assert "no opening" in lost.text
    # 3 + 2 + 1 + 2, less the base Defense that they keep against a partner.
    won = await held.do(faces((2, GRIP), (1, GRIP), (3, 6)), "/attack Orc with:Brawl(Hands) 2L who:Mei")
    assert won.result["pool"] == 6
    orc = await sheet(held, "Orc")
    assert (orc["bashing"], orc["lethal"]) == (3, 0)


async def test_the_held_strike_back_less_the_margin(held):
    won = await held.do(faces((1, GRIP), (0, GRIP), (1, 3)), "/attack Mei with:Brawl(Hands) who:Orc")
    assert (won.result["pool"], won.result["damage"]) == (3, 1)


@pytest.mark.parametrize(
    "weapon",
    [
        "Blade(Longswords) 3L",
        "Firearms(Pistols) 2L",
        "Firearms(Pistols) 2L weapon-size 1",
        "Brawl(Hands) 2L weapon-size 3",
    ],
)
async def test_only_brawl_and_small_weapons_work_in_a_hold(held, weapon):
    assert "rolled with Brawl" in await held.refused(f"/attack Orc with:{weapon} who:Mei")


async def test_whoever_pins_attacks_as_usual(held):
    await pin(held)
    await held.do(faces((2, 8)), "/attack Orc with:Brawl(Hands) 2L who:Mei")
    assert (await sheet(held, "Orc"))["lethal"] == 2


async def test_the_pinned_have_no_speed_and_no_reflex(held):
    await pin(held)
    assert (await sheet(held, "Orc"))["speed"] == 0
    assert (await held.do("/roll reflex who:Orc")).result["pool"] == 0
    await held.do("/grapple release Mei")
    assert (await sheet(held, "Orc"))["speed"] == 10


@pytest.mark.parametrize(
    ("size", "face", "struck"),
    [
        (5, 5, "Mei"),
        (5, 6, "Orc"),
        (6, 4, "Mei"),
        (6, 5, "Orc"),
        (8, 3, "Mei"),
        (8, 4, "Orc"),
        (20, 1, "Mei"),
        (20, 2, "Orc"),
    ],
)
async def test_an_attack_into_a_hold_is_likelier_to_land_on_the_larger(held, size, face, struck):
    await held.do(f"/sheet set size {size} who:Orc", f":dice {face} 8 1 1 1 1 1")
    assert (await held.do("/attack Mei with:Brawl(Hands) who:Kit")).result["struck"] == struck
    assert (await sheet(held, struck))["bashing"] == 1


async def test_an_attack_into_a_hold_meets_the_lower_defense(held):
    await held.do("/sheet set dodge 4 who:Orc", "/sheet set dodge 1 who:Mei", ":dice 1 1 1 1 1 1")
    seen = await held.do("/attack Orc with:Brawl(Hands) who:Kit")
    assert (seen.result["struck"], seen.result["pool"]) == ("Orc", 6 - 1)


async def test_a_stray_blow_on_a_player_waits_for_them(seat):
    await seat.do(":as gm", "/fight start d10", f"/fight add Orc init:10 hp:30 stats:{FIGHTER}")
    for user, name, initiative in (("Ann", "Mei", 5), ("Bo", "Kit", 20)):
        await seat.do(
            f":as {user}", f"/sheet new {name} game:d10 stats:{FIGHTER}", f"/fight join init:{initiative}"
        )
    await seat.do(
        ":as gm", "/fight next", "/grapple start Mei who:Orc margin:1", ":as Bo", ":dice 9 8 1 1 1 1 1"
    )
    assert "Apply" in " ".join((await seat.do("/attack Orc with:Brawl(Hands)")).buttons)
    await seat.do(":as Ann")
    assert (await sheet(seat, "Mei"))["bashing"] == 0


async def test_help_counts_in_one_contest(held):
    await held.do(faces((3, GRIP)), "/roll assist STR+Brawl(Grappling) for Orc who:Kit")
    assert "Orc: 9 dice" in (await held.do(faces((0, 9), (0, GRIP)), "/grapple struggle Orc")).text
    assert "Orc: 6 dice" in (await held.do(faces((0, GRIP), (0, GRIP)), "/grapple struggle Orc")).text


@pytest.mark.parametrize("state", ["stunned", "asleep", "retching", "petrified"])
async def test_a_grapple_move_needs_a_standard_action(held, state):
    await held.do(f"/effect add {state} who:Orc, Mei")
    for move in (
        "/grapple struggle Orc",
        "/roll escape vs Mei who:Orc",
        "/grapple pin Mei",
        "/grapple throw Mei",
    ):
        assert state in await held.refused(move)


async def test_each_of_two_holders_has_to_be_beaten(held):
    await held.do("/grapple start Orc who:Kit margin:3")
    half_free = await held.do(faces((2, GRIP), (0, GRIP), (0, GRIP), (1, GRIP)), "/grapple struggle Orc")
    assert half_free.result["hold"] == "grappled"
    assert "Kit" in await held.refused("/grapple release Kit")
    assert (await held.do("/grapple release Mei")).result["hold"] == "none"


async def test_a_holder_who_falls_leaves_the_others_hold(held):
    await held.do("/grapple start Orc who:Kit margin:3", "/damage Kit amount:30L")
    assert (await held.do("/grapple release Mei")).result["hold"] == "none"


@pytest.mark.parametrize(("successes", "metres"), [(2, 5), (1, 0)])
async def test_a_drag_is_a_contest_for_half_speed(held, successes, metres):
    seen = await held.do(faces((successes, GRIP), (1, GRIP)), ":press Drag")
    assert (seen.result["metres"], seen.result["hold"]) == (metres, "grappled")


async def test_the_anchored_are_hard_to_drag(held):
    await held.do("/effect add anchored who:Orc")
    assert (await held.do(faces((6, GRIP), (1, GRIP)), "/grapple drag Mei")).result["metres"] == 0


@pytest.mark.parametrize(("successes", "metres"), [(4, 3), (1, 0)])
async def test_a_throw_ends_the_hold_either_way(held, successes, metres):
    seen = await held.do(faces((successes, GRIP), (1, GRIP)), "/grapple throw Mei")
    assert (seen.result["metres"], seen.result["hold"]) == (metres, "none")


@pytest.mark.parametrize(("soft", "kind"), [("false", "lethal"), ("true", "bashing")])
async def test_the_metres_left_at_an_obstacle_are_falling_damage(held, soft, kind):
    await held.do("/sheet set dr 5 who:Orc", faces((6, GRIP), (0, GRIP), (1, 4)))
    await held.do(f"/grapple throw Mei obstacle:1 soft:{soft}")
    assert (await sheet(held, "Orc"))[kind] == 6 - 1 - 2


async def test_a_second_holder_who_objects_has_to_be_beaten_and_goes_along(held):
    await held.do("/grapple start Orc who:Kit margin:3")
    stopped = await held.do(faces((0, GRIP), (1, GRIP)), "/grapple throw Kit contested:true")
    assert "Mei holds Kit back" in stopped.text
    thrown = await held.do(
        faces((1, GRIP), (0, GRIP), (2, GRIP), (0, GRIP)), "/grapple throw Kit contested:true"
    )
    assert (thrown.result["metres"], thrown.result["hold"]) == (2, "grappled")
    assert (await held.do("/undo")).ok
    alone = await held.do(faces((2, GRIP), (0, GRIP)), "/grapple throw Kit")
    assert alone.result["hold"] == "none"


@pytest.mark.parametrize("kind", ["swarm", "spirit"])
@pytest.mark.parametrize("move", ["/grapple start Bats", "/maneuver trip Bats", "/maneuver rush Bats"])
async def test_some_creatures_give_no_grip(held, kind, move):
    await held.do(f"/fight add Bats hp:9 stats:{FIGHTER}, {kind}")
    assert "grip" in await held.refused(f"{move} who:Kit")


async def test_a_stopped_rush_can_be_answered(held):
    await held.do("/grapple release Mei", faces((1, 2), (1, GRIP)), "/maneuver rush Orc who:Mei")
    back = await held.do(faces((2, 2), (0, GRIP - 2)), ":press Rush back")
    assert back.result["metres"] == 2


async def test_the_odds_take_in_every_roll_on_the_way(held):
    async def chance(words):
        return (await held.do(f"/odds {words}")).result["chance"]

    contest = await chance("6 vs 6")
    assert await chance("grapple target:Orc who:Mei") == pytest.approx(contest)
    assert await chance("Athletics(Heavy Throwing Weapons) target:Orc who:Mei") == pytest.approx(contest)
    assert await chance("Brawl(Hands) target:Orc who:Mei") == pytest.approx(contest * (1 - 0.7**4), abs=1e-3)
    assert await chance("Brawl(Hands) target:Orc who:Kit") == pytest.approx((1 - 0.7**6) / 2, abs=1e-3)
    assert await chance("grapple target:Orc who:Kit") == pytest.approx(contest * (1 - 0.7**6), abs=1e-3)
    # No damage comes of landing on the other, half the time, and of missing with one die.
    assert "85.0%" in (await held.do("/odds 1 noagain target:Orc who:Kit")).text


async def test_a_throw_in_chinese(held):
    seen = await held.do(":lang zh-CN", faces((4, GRIP), (0, GRIP), (0, 4)), "/擒抱 扔出 Mei 障碍物:2")
    assert seen.result["damage"] == 2


async def test_a_weapon_three_sizes_smaller_strikes_as_a_fist_in_a_hold(held):
    blow = "/attack Orc with:Blade(Longswords) 2L weapon-size 2 needs-skill 3 who:Mei"
    seen = await held.do(faces((2, GRIP), (1, GRIP), (3, 6)), blow)
    assert (seen.result["pool"], (await sheet(held, "Orc"))["bashing"]) == (6, 3)


@pytest.mark.parametrize(("face", "struck"), [(1, "Orc"), (2, "Mei"), (3, "Kit")])
async def test_an_attack_into_a_hold_of_three_lands_on_any_of_them(held, face, struck):
    await held.do("/grapple start Orc who:Kit margin:3", f"/fight add Imp init:1 hp:9 stats:{FIGHTER}")
    seen = await held.do("/attack Orc with:Brawl(Hands) who:Imp", dice=[face, 8, 1, 1, 1, 1, 1])
    assert seen.result["struck"] == struck


async def test_a_holder_keeps_a_hold_with_brawl_and_not_by_wriggling(held):
    await held.do("/sheet set DEX 5, Athletics 4 (Escape) who:Mei")
    assert "Mei: 6 dice" in (await held.do(faces((0, GRIP), (0, GRIP)), "/grapple struggle Orc")).text


async def test_a_pin_is_rolled_with_brawl_and_a_struggle_may_wriggle(held):
    await held.do("/sheet set DEX 5, Athletics 4 (Escape) who:Orc")
    assert "Orc: 10 dice" in (await held.do(faces((0, 10), (0, GRIP)), "/grapple struggle Orc")).text
    await held.do("/sheet set DEX 5, Athletics 4 (Escape) who:Mei")
    assert "Mei: 6 dice" in (await held.do(faces((0, GRIP), (0, 10)), "/grapple pin Mei")).text


async def test_the_anchored_stand_against_a_rush_and_not_against_a_trip(held):
    await held.do("/grapple release Mei", "/effect add anchored who:Orc")
    rush = await held.do(faces((2, 2), (1, GRIP)), "/maneuver rush Orc who:Mei")
    trip = await held.do(faces((2, 3), (1, GRIP)), "/maneuver trip Orc who:Kit")
    assert (rush.result["winner"], trip.result["winner"]) == ("second", "first")


async def test_each_move_in_a_hold_takes_its_modifier_and_either_sides_flexible_weapon(held):
    await held.do("/sheet set Blade 5 (Fans); weapon whip = Fans flexible who:Orc")
    whip = 3 + 5 + 1
    for line, dice in (
        ("/grapple struggle Orc mod:2", whip + 2 + GRIP),
        ("/grapple pin Mei mod:2", GRIP + 2 + whip),
        ("/grapple drag Mei mod:2", GRIP + 2 + whip),
        ("/attack Orc with:Hands who:Mei", GRIP + whip),
        ("/grapple throw Mei mod:2", GRIP + 2 + GRIP),
    ):
        await held.do(line, dice=[1] * dice)
    # The attack that never found its opening has worn nothing off the Orc's Defense of 2.
    await held.do("/grapple start Orc who:Kit", dice=[8] + [1] * (GRIP - 2 - 1 + GRIP + whip))


async def test_the_held_may_wriggle_for_an_opening_and_a_blow_takes_a_full_round(held):
    await held.do("/sheet set DEX 5, Athletics 4 (Escape) who:Orc", "/effect add half-petrified who:Mei")
    assert "Orc: 10 dice" in (await held.do("/attack Mei with:Hands who:Orc", dice=[1] * (10 + GRIP))).text
    assert "half-petrified" in await held.refused("/attack Orc with:Hands who:Mei")
    odds = [await held.do(f"/odds {words}") for words in ("escape target:Mei who:Orc", "10 vs 6")]
    assert odds[0].result["chance"] == pytest.approx(odds[1].result["chance"])


async def test_the_pinned_strike_nobody_and_haul_nobody(held):
    await held.do("/grapple start Mei who:Kit margin:1", faces((1, GRIP), (0, GRIP)), "/grapple pin Kit")
    attacks = ("/attack Kit with:Hands who:Mei", "/attack Kit with:5 area who:Mei", "/roll Hands 1B who:Mei")
    for line in (*attacks, "/grapple pin Mei", "/grapple throw Mei"):
        assert "pinned" in await held.refused(line)


async def test_the_odds_and_a_stray_blow_both_know_that_someone_is_pinned(held):
    await pin(held)
    await held.do("/sheet set dodge 3 who:Orc, Mei")
    assert "= 6 dice" in (await held.do("/odds Hands target:Orc who:Mei")).text
    assert (await held.do("/attack Mei with:Hands who:Kit")).result["pool"] == 6
    assert (await held.do("/odds 1 noagain 0L area target:Orc who:Kit")).result["mean"] == pytest.approx(0.3)


async def test_help_is_used_up_by_whoever_resists_too(held):
    await held.do(faces((3, GRIP)), "/roll assist STR+Brawl(Grappling) for Orc who:Kit")
    for dice in (GRIP + GRIP + 3, GRIP + GRIP):
        await held.do("/grapple pin Mei", dice=[1] * dice)


async def test_every_other_holder_objects_or_else_loses_their_hold(held):
    await held.do(f"/fight add Imp init:1 hp:9 stats:{FIGHTER}")
    await held.do("/grapple start Orc who:Kit margin:1", "/grapple start Orc who:Imp margin:1")
    seen = await held.do("/grapple drag Mei contested:true", dice=[8] + [1] * (4 * GRIP - 1))
    assert "Imp holds Mei back" in seen.text
    assert (await held.do(faces((1, GRIP), (0, GRIP)), "/grapple throw Mei")).result["hold"] == "none"


async def test_a_drag_needs_speed_and_freedom_to_act_and_an_obstacle_needs_health(seat):
    await seat.do(
        "/fight start d10", "/fight add Mei, Orc init:1 stats:STR 3", "/grapple start Orc who:Mei margin:1"
    )
    assert "DEX" in await seat.refused("/grapple drag Mei")
    await seat.do("/sheet set DEX 1 who:Mei, Orc")
    assert "health" in (await seat.refused("/grapple throw Mei obstacle:9")).lower()
    await seat.do("/effect add stunned who:Mei")
    assert "stunned" in await seat.refused("/grapple drag Mei")
