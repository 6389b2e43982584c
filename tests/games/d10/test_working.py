"""The working under a result adds up to that result."""

import pytest

from bot.dice.roller import ScriptedDice
from bot.games.d10.checks import working
from bot.games.d10.combat.health import HEALTH, reductions
from bot.games.d10.rules.check import roll
from bot.games.d10.rules.combat_state import CombatState
from bot.games.d10.rules.wounds import Wounds
from bot.text import word
from tests.games.d10.faces import pool
from tests.games.d10.rules.sheets import check, sheet


def english(phrase):
    return phrase and word(phrase, "en")


@pytest.mark.parametrize(
    ("words", "faces", "line"),
    [
        ("9", pool(9, 5), None),
        ("9 extra 2", pool(9), None),
        ("0 extra 2", [10, 2], None),
        ("9 lose 1 extra 2", pool(9, 5), "5 on the dice − lost 1 + extra 2 = 6"),
        ("9 lose 1 extra 2", pool(9, 1), "1 on the dice − lost 1 = 0"),
        ("DEX5+Drive0 +4 lose 2", pool(9, 5), "5 on the dice − untrained 1 − lost 2 = 2"),
        ("9 halve halve", pool(9, 7), "7 on the dice, divided by 3 = 2"),
        ("9 pull 2", pool(9, 5), "5 on the dice − trimmed 2 = 3"),
        ("2 worst-of 2 extra 1", [8, 8, 8, 2], "1 on the dice + extra 1 = 2"),
        ("INT1+Occult1 power 1 +6", pool(9, 3), None),
        ("INT1+Occult1 power 1 +6", pool(9, 4), "4 on the dice, capped at INT 1 + rank 1 + power 1 = 3"),
    ],
)
def test_the_steps_from_the_dice_to_the_score(words, faces, line):
    assert english(working.score_line(roll(check(words), ScriptedDice(faces)))) == line


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("1 9again", "9-again"),
        ("1 noagain", "none added"),
        ("1 best-of 2", "better"),
        ("1 worst-of 2", "worse"),
    ],
)
def test_the_dice_say_how_they_were_thrown(words, said):
    assert said in english(
        working.dice_line(sheet(), roll(check(words), ScriptedDice([2, 2])), repeated=True)
    )


@pytest.mark.parametrize(
    ("who", "figures", "brief"),
    [
        (sheet("health 9, temp-health 2", wounds=Wounds(1, 0, 2)), "6/9 boxes (1B 2A), +2 temporary", "6/9"),
        (sheet("health 2", wounds=Wounds(1), combat=CombatState(stays_up=True)), "1/2 boxes (1B)", "1/2"),
        (
            sheet("health 2", wounds=Wounds(2), combat=CombatState(stays_up=True)),
            "0/2 boxes (2B), up on Willpower",
            None,
        ),
    ],
)
def test_health_in_full_and_in_brief(who, figures, brief):
    assert english(HEALTH.figures(who)) == figures
    assert (HEALTH.in_brief(who) == brief) == bool(brief)


@pytest.mark.parametrize(
    ("steps", "told"), [({"worse": 1, "keyword": 1}, "worsened"), ({"worse": 1, "dr": 1}, "softened")]
)
def test_those_who_cannot_read_a_sheet_learn_only_which_way_a_blow_was_changed(steps, told):
    assert reductions(sheet(), steps).phrase.veiled.key == f"d10.damage.{told}"
