"""/roll of plain dice."""

import pytest

from tests.support.refused_dice import REFUSED_DICE


async def test_a_known_target_gives_no_chance_after_the_roll(seat):
    assert "%" not in (await seat.do("/roll 1d20+5 dc15")).text


async def test_repeats_and_several_rolls_mix_dice_and_checks(seat):
    rolled = await seat.do("/roll 2x 1d4; 2 dc1; # all of it", dice=[1, 4, 8, 1])
    assert [each.get("total", each.get("successes")) for each in rolled.result["rolls"]] == [1, 4, 1]
    assert "all of it" in rolled.text


async def test_bare_d10s_are_a_pool_only_where_d10_is_played(seat):
    summed = await seat.do("/roll 2d10", dice=[9, 9])
    assert (summed.result, "Read as a sum" in summed.text) == ({"total": 18}, True)
    await seat.do("/gm claim", "/gm game d10")
    pool = await seat.do("/roll 2d10 for luck", dice=[9, 9])
    assert (pool.result["successes"], "Read as a pool" in pool.text, "for luck" in pool.text) == (
        2,
        True,
        True,
    )
    assert (await seat.do("/roll 1d10", dice=[9])).result == {"total": 9}
    assert (await seat.do("/roll 2d10 9again", dice=[9, 1, 1])).result["successes"] == 1


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        *REFUSED_DICE,
        ("7d10 dc4+1", "harder 1"),
        ("2x 501 dc3", "1,000"),
        ("600d6; 600", "1,000"),
    ],
)
async def test_refusals_say_what_to_type(seat, expression, advice):
    assert advice in await seat.refused(f"/roll {expression}")


@pytest.mark.parametrize(
    "expression",
    ["1000d6", "1d1000000", "30x 1d6", "(" * 20 + "1d6" + ")" * 20, "1d6+999999999", "-" * 490 + "1d6"],
)
async def test_the_limits_themselves_are_allowed(seat, expression):
    assert (await seat.do(f"/roll {expression}")).dice
