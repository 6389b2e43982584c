"""The card of many results."""

import re

import pytest

from bot import limits
from bot.engine.replies.repeats import MOST_UNFOLDED, folded
from bot.store.records import Role, StoredLine
from bot.text import Text

STATS = "STR 5, DEX 5, PER 2, Athletics 5, Blade 5 (Longswords)"


async def a_horde(seat, size):
    await seat.do("/fight start d10", f"/fight add Orc count:{size} init:1 hp:90 stats:{STATS}")


async def test_each_has_one_line_above_their_working(seat):
    await seat.do("/fight start d10", "/fight add Orc count:2 init:1")
    seen = await seat.do("/roll 1d6+1 # luck who:Orc", dice=[2, 5])
    label, first, first_working, second, second_working = seen.public.splitlines()[:5]
    assert label == "“luck”"
    assert first.startswith("Orc 1")
    assert first_working.endswith("(2) + 1")
    assert second.startswith("Orc 2")
    assert second_working.endswith("(5) + 1")
    logged = (await seat.do("/log")).text
    assert "Orc 1" in logged
    assert "Orc 2" in logged


@pytest.mark.parametrize(
    "command",
    [
        "/roll STR+Athletics dc3 who:Orc",
        "/damage Orc amount:9 save:reflex",
        "/attack Orc 1 with:longsword weapon 2 who:Orc 2-100",
        "/attack Orc 2-100 with:longsword weapon 2 who:Orc 1",
    ],
)
async def test_a_full_fight_gets_a_short_line_each(seat, command):
    await a_horde(seat, limits.AT_ONCE)
    seen = await seat.do(command)
    unmarked = (line.lstrip("🌟✅❌💥 ") for line in seen.public.splitlines())
    lines = [line for line in unmarked if line.startswith(("Orc", "Each of Orc"))]
    rows = [re.fullmatch("(?:Each of )?Orc ([-0-9, ]+) (.*)", line).groups() for line in lines]
    runs = [run.split("-") for numbers, _ in rows for run in numbers.split(", ")]
    named = [f"Orc {number}" for run in runs for number in range(int(run[0]), int(run[-1]) + 1)]
    assert sorted(named) == sorted(roll["who"] for roll in seen.result["rolls"])
    assert len(named) >= limits.AT_ONCE - 1
    assert max(len(re.sub("Each of Orc [-0-9, ]+", "", result)) for _, result in rows) < 120
    assert "dice" not in seen.public


async def test_a_save_that_waited_for_apply_is_one_line_among_several(seat):
    for player, name in (("Ann", "Lee"), ("Cy", "Kit")):
        await seat.do(
            f":as {player}", f"/sheet new {name} game:soterion stats:hp 40, Agility 12", "/party join"
        )
    await seat.do(":as Bob", "/sheet new Zoe game:soterion stats:hp 20", "/party join")
    await seat.do("/damage Lee, Kit amount:9 save:agility easy")
    seen = await seat.do(":as Ann", ":press Apply to Lee", dice=[5, 5, 5])
    assert re.match("Lee succeeds .* Lee takes 4 damage", seen.public)


async def test_too_many_rolls_are_refused(seat):
    await a_horde(seat, 51)
    assert "102 rolls" in await seat.refused("/roll 2x 1d6 who:Orc")


async def test_scopes_are_suggested(seat):
    assert "defense" in "".join(seat.complete("/effect add ward mod:1 on:def"))


def test_the_same_thing_twice_to_one_character_isnt_folded_into_once():
    names = [f"Orc {number}" for number in range(1, MOST_UNFOLDED + 2)]
    lines = [StoredLine(Role.LINE, Text("log.unconscious", who=name)) for name in names]
    assert len(folded(lines)) == 1
    assert folded([*lines, lines[0]]) == [*lines, lines[0]]
