"""/odds against every way that the dice can fall."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from bot.dice import ScriptedDice
from bot.dice.terms import Term
from bot.games.soterion.rules.check import Check, roll_check

FACES = range(1, 9)
TABLE = (
    "/gm claim",
    "/sheet new Giblit game:soterion stats:Agility 14 (+2), hp 12, ar 1, Defense 4, size tiny",
    "/sheet new Regis game:soterion stats:Strength 4, Agility 8 (-1), Cognizance 12, Axe 7, Thrown 16",
)


@cache
def throws(rerolls):
    """Every script of faces, with its chance."""
    return [
        (first + more, Fraction(1, 8 ** (3 + len(more))))
        for first in product(FACES, repeat=3)
        for more in product(FACES, repeat=min(rerolls, first.count(1) + first.count(8)))
    ]


def passes(faces, needed, dark):
    return faces != (2, 2, 2) and (sum(faces) >= needed or (dark and faces == (8,) * 6))


@pytest.mark.parametrize(
    ("ties", "words", "rerolls", "bonus", "needed"),
    [
        ("meet", "rank4 average", 0, 0, 11),
        ("exceed", "rank4 average", 0, 0, 12),
        ("meet", "rank5 hard -2", 1, -2, 22),
        ("meet", "rank10 heroic +agility", 2, -1, 26),
        ("meet", "3d8 tn21 rank15", 3, 0, 6),
        ("meet", "rank30 easy", 3, 0, -21),
        ("exceed", "rank25 tn40 final", 3, 0, 41),
        ("meet", "rank15 tn99", 3, 0, 84),
        ("meet", "rank15 tn99 dark", 3, 0, 84),
        ("exceed", "rank15 tn63 dark", 3, 0, 49),
        ("meet", "rank15 impossible dark", 3, 0, 33),
        ("exceed", "cognizance tn25", 0, 0, 13),
        ("meet", "axe target-ar 5 target-defense 5 called", 1, 0, 18),
        ("meet", "axe target:Giblit", 1, 0, 19),
        ("exceed", "axe behind target:Giblit", 1, 0, 4),
        ("exceed", "thrown feet 30 running dark +1 target:Giblit", 3, 1, 46),
    ],
)
async def test_odds(seat, ties, words, rerolls, bonus, needed):
    seen = await seat.do(*TABLE, f"/gm rule ties value:{ties}", f"/odds {words} game:soterion")
    chance = sum(each for faces, each in throws(rerolls) if passes(faces, needed - bonus, "dark" in words))
    mean = bonus + sum(sum(faces) * each for faces, each in throws(rerolls))
    assert seen.result["chance"] == pytest.approx(float(chance), abs=1e-9)
    assert seen.result["mean"] == pytest.approx(float(mean), abs=1e-9)


@pytest.mark.parametrize(
    ("rerolls", "target", "exceed", "dark"),
    [(0, 5, False, False), (1, 15, True, False), (2, 20, False, False), (3, 99, False, True)],
)
def test_rolls_fall_as_the_odds_count_them(rerolls, target, exceed, dark):
    check = Check(obstacles=(Term("tn", target),), rerolls=rerolls, must_exceed=exceed, dark=dark)
    for faces, _ in throws(rerolls):
        dice = ScriptedDice(faces)
        assert roll_check(check, dice).succeeded == passes(faces, target + exceed, dark)
        assert tuple(dice.faces) == faces


async def test_odds_match_an_attack_made_with_every_throw(seat):
    await seat.do(*TABLE, "/gm rule ties value:exceed")
    hits = 0
    for faces, chance in throws(0):
        seen = await seat.do("/attack Giblit with:brawling behind +1", dice=faces)
        hits += chance * (seen.result["outcome"] == "success")
    odds = await seat.do("/odds brawling behind +1 target:Giblit")
    assert odds.result["chance"] == pytest.approx(float(hits), abs=1e-9)


@pytest.mark.parametrize(("ties", "least"), [("meet", "12"), ("exceed", "13")])
async def test_the_chart_marks_success_from_the_least_total_that_succeeds(seat, ties, least):
    await seat.do("/gm claim", f"/gm rule ties value:{ties}", "/odds 3d8 tn12 game:soterion")
    assert next(bar.label for bar in seat.reply.message.chart.bars if bar.succeeds).startswith(least)
