"""The least and the most that a sheet or a roll may say."""

import pytest

from bot.games.d10.sheet.reader import D10Reader
from tests.games.d10.rules.sheets import declared, sheet
from tests.support.refusals import refusal


@pytest.mark.parametrize(
    ("entry", "last_good", "first_bad"),
    [
        ("Blade {}", 15, 16),
        ("Crafts-Cooking {}", 15, 16),
        ("STR {}", 999, 1000),
        ("STR 990+{}", 9, 10),
        ("STR 3-{}", 3, 4),
        ("health {}", 1, 0),
        ("trait Keen = {}-again on Blade", 8, 7),
        ("trait Keen = +{} on Blade", 100, 101),
    ],
)
def test_the_edge_of_an_entry(entry, last_good, first_bad):
    readings = (D10Reader(sheet()).read(entry.format(figure)) for figure in (last_good, first_bad))
    assert [bool(each.refusal or each.notes) for each in readings] == [False, True]


@pytest.mark.parametrize(
    ("words", "last_good", "first_bad"),
    [
        ("5 best-of {}", 10, 11),
        ("5 worst-of {}", 1, 0),
        ("gene-lock tier {}", 4, 5),
        ("gene-lock tier {}", 1, 0),
        ("5 extended dc9 periods {}", 100, 101),
        ("5 extended dc9 periods {}", 1, 0),
        ("5 {}", "on-hit 1L " * 4, "on-hit 1L " * 5),
        ("5 {}", "halve " * 20, "halve " * 21),
    ],
)
def test_the_edge_of_a_roll(words, last_good, first_bad):
    assert [bool(refusal(declared, words.format(each))) for each in (last_good, first_bad)] == [False, True]


@pytest.mark.parametrize(("entry", "armors"), [("armor+1", (5, 3)), ("armor-3", (1, 0)), ("armor 3", (3, 3))])
def test_one_figure_sets_or_moves_both_armors(entry, armors):
    who = D10Reader(sheet("armor 4/2")).read(entry).character
    assert (who.rating("armor"), who.rating("armor-ranged")) == armors
