import pytest


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("d20", [7], 7),
        ("2 d 6", [1, 2], 3),
        ("d%", [100], 100),
        ("4dF", [-1, 0, 1, 1], 1),
        ("1d6 × 2 − 3", [4], 5),
        ("１ｄ６＋２", [4], 6),
        ("(1d6+1)*2/3", [4], 3),
        ("-1d6/4", [5], -2),
        ("1d6+1d4*2", [1, 4], 9),
        ("10-(1d6-1d4)", [6, 1], 5),
        ("2d6 [fire] + 1【100%】", [1, 2], 4),
        ("4d6k3", [6, 1, 4, 3], 13),
        ("4d6d1", [6, 1, 4, 3], 13),
        ("2d20kh", [3, 17], 17),
        ("2d20kl1", [3, 17], 3),
        ("3d6dh1", [6, 2, 3], 5),
        ("5d6dl1dh1", [1, 6, 2, 3, 4], 9),
        ("2d6kh9", [1, 2], 3),
        ("2d6dl9", [1, 2], 0),
        ("2d6!", [6, 1, 6, 2], 15),
        ("2d6e6", [6, 1, 2], 9),
        ("2d10!9", [9, 10, 1, 9, 2], 31),
        ("2d6!kh1", [6, 1, 2], 6),
        ("2d6ro1", [1, 4, 1], 5),
        ("1d6rr<3", [2, 1, 3], 3),
        ("1d6rr<=3", [3, 4], 4),
        ("1d6ro>4", [5, 6], 6),
        ("1d6rr>=5", [5, 4], 4),
        ("3d6mi2ma5", [1, 3, 6], 10),
        ("1d20>=15", [18], 1),
        ("3d10t8", [7, 8, 10], 2),
        ("3d10 >= 8", [7, 8, 10], 2),
        ("2d10>=8+1", [8, 1], 2),
        ("1+2d10>=8", [8, 1], 2),
        ("2d10>=8 + 2d6>=5", [8, 1, 5, 6], 3),
        ("1d20+5 two-handed swing", [1], 6),
        ("2d10+0", [9, 9], 18),
    ],
)
async def test_totals(seat, expression, faces, total):
    assert (await seat.do(f"/roll {expression}", dice=faces)).result == {"total": total}


@pytest.mark.parametrize("target", ["dc15", "DC 15", "dc=15", "tn15", ">=15", "难度15"])
@pytest.mark.parametrize(("face", "outcome"), [(10, "success"), (9, "failure")])
@pytest.mark.parametrize("formula", ["1d20+5", "5+1d20"])
async def test_a_total_has_to_meet_its_target(seat, formula, target, face, outcome):
    rolled = await seat.do(f"/roll {formula} {target}", dice=[face])
    assert rolled.result == {"total": face + 5, "outcome": outcome}


@pytest.mark.parametrize(
    ("words", "total", "outcome"),
    [("+2", 15, "success"), ("+2 harder 1 to hit", 15, "failure"), ("easier 3 - 1", 12, "success")],
)
async def test_after_a_target_signs_change_the_roll_and_harder_the_target(seat, words, total, outcome):
    assert (await seat.do(f"/roll 1d20 dc15 {words}", dice=[13])).result == {
        "total": total,
        "outcome": outcome,
    }


async def test_a_known_target_shows_its_chance(seat):
    assert "Chance of success: 55.0%" in (await seat.do("/roll 1d20+5 dc15")).text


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
        ("1d20>=15+2", "1d20+1>=15"),
        ("2d6>=7+1", "2d6t7"),
        ("1d20 dc15+2", "dc15 harder 2"),
        ("7d10+0 dc4", "7d10+0 tn4"),
        ("1d20 secret=gm", "secret:gm"),
        ("1d20 # Secret : blind", "secret:blind"),
        ("2d6 d4", "2d6+d4"),
        ("1d20+5 3", "1d20+5+3"),
        ("4d6 kh3", "4d6kh3"),
        ("1d20+5 adv", "2d20kh1+5"),
        ("d20+1 劣势", "2d20kl1+1"),
        ("4d6r2", "4d6rr2"),
        ("8d10e8", "8d10!8"),
        ("8d10>8", "8d10>=9"),
        ("3d10 dc15", "3d10 tn15"),
        ("7d10 dc4+1", "harder 1"),
        ("1d6rr<7", "never stop"),
        ("1d6rr<6!", "never stop"),
        ("1d6!1", "never stop"),
        ("1d6!7", "no face"),
        ("1d6ro9", "No face"),
        ("1d6/(2-2)", "zero"),
        ("1d6²", "²"),
        ("1d6+", "stops short"),
        ("(1d6", "stops short"),
        ("1d6)", ")"),
        ("1.5*1d6", ".5"),
        ("1001d6", "1,000"),
        ("501d6; 500d6", "1,000"),
        ("2x 501 dc3", "1,000"),
        ("600d6; 600", "1,000"),
        ("1d1000001", "1,000,000"),
        ("1d6+1234567890", "9 digits"),
        ("1d6*999999999*999999999*999999999", "18 digits"),
        ("31x 1d6", "30"),
        ("0x 1d6", "30"),
        ("(" * 21 + "1d6" + ")" * 21, "20"),
        ("1d6" + "+1" * 250, "500"),
        ("1000d100!2", "10,000"),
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
