"""Paces, endurance and flight."""

import pytest

ADAM = "/sheet new Adam game:soterion stats:Agility 11, Health 14, hp 20, height 6"


@pytest.mark.parametrize(
    ("height", "paces"), [("6", [24, 72, 240]), ("0.5", [2, 6, 20]), ("5'6\"", [22, 66, 220])]
)
async def test_a_rounds_move_follows_height(seat, height, paces):
    sheet = (await seat.do(ADAM, f"/sheet set height {height}", "/sheet show")).result
    assert [sheet[pace] for pace in ("walk", "jog", "sprint")] == paces


@pytest.mark.parametrize(
    ("height", "feet", "rounds"), [(6, 240, [10, 4, 1]), (6, 240.5, [11, 4, 2]), (0.55, 19.8, [9, 3, 1])]
)
async def test_travel_takes_whole_rounds(seat, height, feet, rounds):
    seen = await seat.do(ADAM, f"/sheet set height {height}", f"/move travel {feet}")
    assert list(seen.result.values()) == rounds


@pytest.mark.parametrize(
    ("pace", "core", "feet", "lasts"),
    [
        ("Walk", 0, 24 * 1800, "4 hours"),
        ("Jog", 0, 72 * 70, "70 rounds"),
        ("Sprint", 0, 240 * 4, "4 rounds"),
        ("Jog", 5, 72 * 45, "45 rounds"),
        ("Sprint", 5, 240 * 3, "3 rounds"),
    ],
)
async def test_endurance(seat, pace, core, feet, lasts):
    async def line(distance):
        seen = await seat.do(f"/move travel {distance}")
        return next(each for each in seen.text.splitlines() if each.startswith(pace))

    await seat.do(ADAM, f"/sheet set core {core}")
    assert "rest" not in await line(feet)
    assert f"1 rest: one after every {lasts}" in await line(feet + 1)


async def test_below_health_3_nobody_sprints(seat):
    assert "Sprint: too weak" in (await seat.do(ADAM, "/sheet set core 12", "/move travel 9")).text


@pytest.mark.parametrize(("agility", "free"), [(11, 3), (12, 4), (24, 8), (40, 8)])
async def test_maneuvers_past_a_third_of_agility_take_a_flight_roll(seat, agility, free):
    await seat.do(ADAM, f"/sheet set Agility {agility}", f"/move fly {free}", dice=[])
    assert "Flight roll" in await seat.refused(f"/move fly {free + 1}")


@pytest.mark.parametrize(("difficulty", "total"), [("average", 12), ("15", 12), ("１５", 12), ("15 +2", 14)])
async def test_the_flight_roll(seat, difficulty, total):
    seen = await seat.do(ADAM, "/sheet set Flight 3", f"/move fly 4 difficulty:{difficulty}", dice=[4, 4, 4])
    assert (seen.result["total"], seen.result["target"]) == (total, 12)


async def test_a_flight_roll_needs_a_real_difficulty(seat):
    await seat.do(ADAM)
    assert "`average`" in await seat.refused("/move fly 4 difficulty:+2")


@pytest.mark.parametrize(
    ("line", "wanted"), [("travel 10", "height and Health"), ("breath 2", "Health"), ("fly 2", "Agility")]
)
async def test_missing_figures_are_asked_for(seat, line, wanted):
    await seat.do("/sheet new Adam game:soterion stats:hp 20")
    assert f"has no {wanted}." in await seat.refused(f"/move {line}")
