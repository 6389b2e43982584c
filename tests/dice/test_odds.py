import tracemalloc
from collections import Counter
from fractions import Fraction

import pytest
from icepool import d

from bot import limits
from bot.dice import Dice, Target, odds, read_formula, roll
from bot.text import Refusal

CLOSE = 1e-9


class OutOfFaces(Exception):
    pass


class Branching(Dice):
    """Follows one line of play, and says which die it would need next."""

    def __init__(self, line):
        super().__init__()
        self._line = iter(line)

    def throw_any(self, count, faces):
        thrown = [next(self._line, None) for _ in range(count)]
        if None in thrown:
            raise OutOfFaces(faces)
        return thrown


def brute_force(formula, unlikely=1e-11):
    """Rolls the formula itself, down every line of play but the vanishingly unlikely."""
    found, lines = Counter(), [((), Fraction(1))]
    while lines:
        line, chance = lines.pop()
        try:
            found[roll(formula, Branching(line)).total] += chance
        except OutOfFaces as need:
            (faces,) = need.args
            lines += [((*line, face), chance / len(faces)) for face in faces if chance > unlikely]
    return found


def assert_agree(own, oracle):
    assert max(abs(own.get(value, 0) - oracle.get(value, 0)) for value in {*own, *oracle}) < CLOSE


def odds_of(text):
    spread = odds.spread(read_formula(text))
    return dict(zip(spread.totals.tolist(), spread.chances.tolist(), strict=True))


def from_icepool(die):
    return {value: ways / die.denominator() for value, ways in die.items()}


@pytest.mark.parametrize(
    "text",
    [
        "2d6+1d4-3",
        "3dF",
        "4d4kh3",
        "4d4kl2",
        "4d3dl1dh1",
        "2d4dl5",
        "2d4ro1",
        "2d4ro<3kh1",
        "1d4rr1",
        "3d6mi2ma4",
        "3d6>=5",
        "3d4kh2t3",
        "1d4!",
        "2d4!",
        "2d4!kh2",
        "2d4!kl1",
        "2d4!dl1",
        "2d4!dh1t3",
        "1d6!ma3",
        "1d4*1d6-1d3",
        "(1d6-4)/1d3",
        "1d6*100000000+1d4",
        "-(2d3)*2",
        "(2d6-5)*1.5",
        "2d6/2.5 - 1d4 [fire]",
        "3d4mi2kl2",
        "3d4mi2kh2",
        "3dFkl2",
        "3dFkh1",
        "5d3dl2dh1",
        "2d3dh2",
    ],
)
def test_plain_odds_agree_with_rolling_every_case(text):
    assert_agree(odds_of(text), brute_force(read_formula(text)))


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("40d20", lambda: 40 @ d(20)),
        ("12d100-3d12", lambda: 12 @ d(100) - 3 @ d(12)),
        ("20d10kh7", lambda: d(10).highest(20, 7)),
        ("9d8kl4", lambda: d(8).lowest(9, 4)),
        ("1000d6kh2", lambda: d(6).highest(1000, 2)),
        ("8d6!", lambda: 8 @ d(6).explode(depth=16)),
        ("5d10!9", lambda: 5 @ d(10).explode([9, 10], depth=18)),
        ("6d12rr<4", lambda: 6 @ d(12).reroll([1, 2, 3], depth="inf")),
        ("3d6ro1!", lambda: 3 @ d(6).reroll([1], depth=1).explode(depth=18)),
        ("1d6ro>4!", lambda: d(6).reroll([5, 6], depth=1).explode(depth=12)),
        ("1d6rr5!5", lambda: d(6).reroll([5], depth="inf").explode([6], depth=16)),
        ("30d10>=8", lambda: 30 @ (d(10) >= 8)),
    ],
)
def test_plain_odds_agree_with_icepool(text, oracle):
    assert_agree(odds_of(text), from_icepool(oracle()))


@pytest.mark.parametrize(
    "text", ["1000d1000000", "1000d20kh500", "1d1000000*1d1000000", "400d10!kh200", "1d1000000*1.5"]
)
def test_costly_odds_are_known_before_they_run(text):
    assert odds.seconds(read_formula(text)) > limits.ODDS_SECONDS


@pytest.mark.parametrize(
    ("text", "cause"), [("1d6/(1d2-1)", "zero"), ("100d1000!2", "too long"), ("d3000*d3000", "too long")]
)
def test_what_has_no_odds_is_refused(table, text, cause):
    with pytest.raises(Refusal) as caught:
        odds.spread(read_formula(text))
    assert cause in table.say(caught.value.sentences)


@pytest.mark.parametrize(
    ("text", "mean"),
    [("1000d900", 450_500), ("500d100!", 500 * 50.5 / 0.99), ("d1000*(d1500*7)", 500.5 * 750.5 * 7)],
)
def test_the_largest_odds_are_right_and_fit_in_20_megabytes(text, mean):
    tracemalloc.start()
    try:
        spread = odds.spread(read_formula(text))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (spread.chances.sum(), spread.mean) == pytest.approx((1, mean), rel=1e-9)
    assert peak < 20_000_000


@pytest.mark.parametrize(("under", "chance"), [(False, 5 / 6), (True, 2 / 6)])
def test_the_chance_of_a_target_includes_its_own_figure(under, chance):
    assert odds.spread(read_formula("1d6")).chance_of(Target(2, under)) == pytest.approx(chance)
