"""The edges of plain dice: targets, limits, and the faces that a reroll repeats."""

import pytest

from bot.dice import chances
from bot.dice.roller import Dice, ReplayedDice, ScriptedDice, Tries
from bot.dice.tree import Number, Operation, Target
from tests.support.refusals import refusal


@pytest.mark.parametrize(("under", "met"), [(False, [False, True, True]), (True, [True, True, False])])
def test_a_target_is_met_by_its_own_figure_from_either_side(under, met):
    assert [Target(7, under).met_by(total) for total in (6, 7, 8)] == met


def test_a_command_throws_ten_thousand_dice_and_no_more():
    dice = Dice()
    assert [refusal(dice.throw, count, 6) for count in (9_999, 1, 1)] == [None, None, "too-many-thrown"]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_total_has_at_most_eighteen_digits(sign):
    times = Operation(Number(1), "*", Number(1)).of
    assert [refusal(times, sign, total) for total in (10**18 - 1, 10**18)] == [None, "total-too-large"]


def test_a_reroll_repeats_every_roll_and_gives_one_more_try_to_its_own():
    dice = ReplayedDice(ScriptedDice([6]), [1, 2, 3, 4], Tries(start=1, rerolls=1))
    rolls = [dice.tries(lambda: dice.throw(1, 6)) for _ in range(3)]
    assert rolls == [([[1]], Tries(0)), ([[2], [3], [6]], Tries(1, 2)), ([[4]], Tries(4))]
    assert dice.faces == [6]


def test_faces_that_no_longer_fit_the_dice_are_thrown_afresh_with_all_after_them():
    dice = ReplayedDice(ScriptedDice([3, 4, 5]), [1, 9, 1], Tries(start=5))
    assert (dice.throw(2, 6), dice.throw(1, 10)) == ([3, 4], [5])


def test_the_higher_and_the_lower_of_two_unlike_results():
    fair, loaded = {0: 0.5, 1: 0.5}, {0: 0.25, 1: 0.5, 2: 0.25}
    assert chances.higher(fair, loaded) == {0: 0.125, 1: 0.625, 2: 0.25}
    assert chances.lower(fair, loaded) == {0: 0.625, 1: 0.375, 2: 0}
    assert chances.compare(loaded, fair) == (0.5, 0.375, 0.125)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6ro<3", [2, 3, 6], 9),
        ("2d6ro<=3", [3, 4, 6], 10),
        ("2d6ro>4", [4, 5, 1], 5),
        ("2d6ro>=4", [3, 4, 1], 4),
        ("2d6kh0", [3, 4], 0),
        ("2d6dh0", [3, 4], 7),
        ("3d6mi2ma5", [1, 1, 6], 9),
        ("(1d6-6)/2", [3], -2),
    ],
)
def test_an_option_at_its_edge(table, text, faces, total):
    assert table.roll(text, faces).total == total
