"""The wound track, healing and rest, on a character with 4 Health boxes."""

import pytest

from bot.games.d10.rules.wounds import Wounds


@pytest.fixture
async def mei(seat):
    await seat.do(":as gm", "/sheet new Mei game:d10 stats:STR 1, DEX 1, RES 2, COM 1, health 4")
    return seat


async def track(seat):
    result = (await seat.do("/sheet show Mei")).result
    boxes = "".join(kind[0].upper() * result[kind] for kind in ("bashing", "lethal", "aggravated"))
    return boxes, result["state"]


@pytest.mark.parametrize(
    ("blows", "boxes", "state"),
    [
        (["3"], "LLL", "up"),
        (["1B 1L 1A"], "BLA", "up"),
        (["4B"], "BBBB", "unconscious"),
        (["5B"], "BBBL", "unconscious"),
        (["4B", "1L"], "BBBL", "unconscious"),
        (["4B", "1A"], "BBBA", "unconscious"),
        (["4L", "1B"], "LLLA", "unconscious"),
        (["4L", "1A"], "LLLA", "unconscious"),
        (["1B 3L", "2L"], "LLLA", "unconscious"),
        (["1B 3L", "2A"], "LLAA", "unconscious"),
        (["1A 4B"], "BBBA", "unconscious"),
        (["2L 4B"], "BBLL", "unconscious"),
        (["11B"], "LAAA", "unconscious"),
        (["12B"], "AAAA", "dead"),
        (["99A"], "AAAA", "dead"),
    ],
)
async def test_damage(mei, blows, boxes, state):
    await mei.do(*(f"/damage Mei amount:{blow}" for blow in blows))
    assert await track(mei) == (boxes, state)


@pytest.mark.parametrize(
    ("amount", "boxes"), [("1", "LLA"), ("3", "A"), ("9", ""), ("1A", "BLL"), ("1B 1", "LA")]
)
async def test_healing_clears_the_lightest_first(mei, amount, boxes):
    await mei.do("/damage Mei amount:1B 2L 1A", f"/heal Mei amount:{amount}")
    assert await track(mei) == (boxes, "up")


@pytest.mark.parametrize(
    ("wounds", "rests", "boxes"),
    [
        ("2B", ["14 minutes"], "BB"),
        ("2B", ["15 minutes"], "B"),
        ("2L", ["47h"], "LL"),
        ("2L", ["24h", "24h"], "L"),
        ("1A", ["167h"], "A"),
        ("1A", ["7 days"], ""),
        ("1B 1L", ["2 days"], "L"),
        ("1L 1A", ["8 days"], "A"),
        ("1L 1A", ["9 days"], ""),
    ],
)
async def test_rest_heals_one_box_at_a_time(mei, wounds, rests, boxes):
    await mei.do(f"/damage Mei amount:{wounds}", *(f"/rest {rest}" for rest in rests))
    assert await track(mei) == (boxes, "up")


@pytest.mark.parametrize(("hours", "willpower"), [(7, 1), (8, 2), (16, 3), (99, 3)])
async def test_rest_gives_back_willpower(mei, hours, willpower):
    await mei.do("/roll 2x DEX wp", f"/rest {hours}h")
    assert (await mei.do("/sheet show")).result["willpower"] == willpower


@pytest.mark.parametrize(
    ("wounds", "turns"),
    [
        ("1B 2L 1A", [("BLAA", "unconscious"), ("BAAA", "unconscious"), ("AAAA", "dead")]),
        ("4L", [("LLLL", "unconscious")]),
        ("2L 1A", [("LLA", "up")]),
    ],
)
async def test_bleeding_takes_a_full_track_with_an_aggravated_box(mei, wounds, turns):
    await mei.do("/fight start d10", "/fight join init:9", "/fight add Orc init:1", "/fight next")
    await mei.do(f"/damage Mei amount:{wounds}")
    for after in turns:
        await mei.do("/fight next")
        assert await track(mei) == after
        await mei.do("/fight next")


async def test_a_new_wound_restarts_the_rest(mei):
    await mei.do("/damage Mei amount:1L", "/rest 47h", "/damage Mei amount:1B", "/rest 2h")
    assert await track(mei) == ("L", "up")


@pytest.mark.parametrize(("second", "is_offered"), [("1 bashing", True), ("30 aggravated", False)])
async def test_willpower_is_not_offered_to_someone_whom_the_same_turns_end_kills(seat, second, is_offered):
    seen = await seat.do(
        ":as gm",
        "/fight start d10",
        "/fight add Orc init:1 hp:30",
        ":as Ann",
        "/sheet new Mei game:d10 stats:STA 2, RES 2, COM 2, health 5",
        "/fight join init:9",
        "/effect add acid damage:5 bashing",
        f"/effect add venom damage:{second}",
        ":as gm",
        "/fight next",
        "/fight next",
    )
    assert ("Spend Willpower: Mei" in seen.buttons) == is_offered


def test_worsening_spends_each_point_once_and_lightest_first():
    assert Wounds(bashing=2, lethal=3).worsened(3) == Wounds(lethal=4, aggravated=1)


def test_wounds_weigh_one_two_and_three():
    assert Wounds(bashing=1, lethal=10, aggravated=100).weight == 321
