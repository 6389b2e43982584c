"""Results that read at a glance, and buttons that their readers can use."""

import pytest

from bot import limits
from tests.support import discord_limits
from tests.support.evening import colour_of, components_of, labels_of, text_of

TEAL, GREEN, AMBER, RED = 0x1ABC9C, 0x3BA55C, 0xF0B232, 0xDA373C
ORC = (
    "/fight add Orc init:1 hp:4 stats:STR 2, DEX 0, PER 0, Blade 1 (Axes), weapon axe = Blade(Axes) weapon 1"
)


def newest(evening, name="Ann"):
    return evening.history(name)[-1]


async def result_of(evening, name, line, dice=()):
    return (await evening.say(name, line, dice=dice)).response


@pytest.fixture
async def fight(evening):
    await evening.say("Gus", "/fight start d10")
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Ann", "/fight join")
    await evening.say("Gus", ORC)
    return evening


async def test_successes_are_tiles(evening):
    assert "**`9` `8`** 7 1" in text_of(await result_of(evening, "Ann", "/roll 4 dc1", [7, 8, 1, 9]))
    assert "(**`6` `5`** 2)" in text_of(await result_of(evening, "Ann", "/roll 3d6>=5", [5, 2, 6]))


@pytest.mark.parametrize(
    ("line", "dice", "colour"),
    [
        ("/attack Mei who:Orc", [9] * 5, RED),
        ("/attack Mei who:Orc", [2] * 5, GREEN),
        ("/attack Orc who:Mei with:sword", [9] + [2] * 8, GREEN),
        ("/attack Orc who:Mei with:sword", [2] * 9, AMBER),
        ("/attack Orc who:Mei with:sword", [9] * 9, TEAL),
        ("/damage Orc amount:1", [], GREEN),
        ("/damage Mei amount:1", [], AMBER),
        ("/damage Mei amount:8", [], RED),
        ("/heal Orc amount:1", [], RED),
    ],
)
async def test_colours_are_the_players(fight, line, dice, colour):
    await fight.say("Gus", line, dice=dice)
    assert colour_of(newest(fight)) == colour


async def test_an_npc_that_a_player_runs_is_on_their_side(fight):
    await fight.say("Gus", "/fight give Orc user:Ann")
    await fight.say("Gus", "/damage Orc amount:1")
    assert colour_of(newest(fight)) == AMBER


async def test_a_fall_is_marked_and_a_scratch_is_not(fight):
    await fight.say("Gus", "/damage Orc amount:1")
    assert "💀" not in text_of(newest(fight))
    await fight.say("Gus", "/damage Orc amount:3")
    assert "💀 Orc takes" in text_of(newest(fight))


async def test_undo_is_not_offered_privately_to_a_player_who_threw_dice(evening):
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Ann", "/sheet set arrows 9")
    roll = "/roll sword spend 1 arrows secret:gm"
    assert "Undo" in labels_of(await result_of(evening, "Ann", roll))
    await evening.say("Gus", "/gm claim")
    assert "Undo" not in labels_of(await result_of(evening, "Ann", roll))
    await evening.press("Ann", "View")
    assert "Undo" not in labels_of(newest(evening))
    await evening.press("Gus", "View")
    assert "Undo" in labels_of(newest(evening, "Gus"))


async def test_the_largest_sheet_loses_no_entry_of_its_menus(evening):
    names = [first + second + "x" for first in "qz" for second in "abcdefghijklmnopqrstuvwxyz"]
    weapons, counters = names[: limits.WEAPONS], names[: limits.COUNTERS]
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Ann", "/sheet set weapon sword = none; weapon sidearm = none")
    await evening.say(
        "Ann", "/sheet set " + "; ".join(f"weapon {each} = Blade(Longswords)" for each in weapons)
    )
    await evening.say("Ann", "/sheet set " + ", ".join(f"counter {each} 5" for each in counters))
    await evening.say("Ann", f"/sheet set Science 1 ({', '.join(names)}); portrait https://a.example/a.png")
    before = len(evening.history("Ann"))
    await evening.say("Ann", "/sheet show")
    shown = [*map(components_of, evening.history("Ann")[before:])]
    await evening.press("Ann", "Whole sheet")
    shown += map(components_of, evening.history("Ann")[before:])
    parts = [part for each in shown for part in discord_limits.walk(each)]
    offered = {option["label"] for part in parts for option in part.get("options", ())}
    assert offered >= {*weapons, *(f"{each} 5" for each in counters), *(f"Science({each})" for each in names)}
    assert "https://a.example/a.png" in str(parts)


async def test_like_results_of_a_crowd_share_a_line(evening):
    await evening.say("Gus", "/fight start d10")
    await evening.say("Gus", "/fight add Orc count:100 init:1 hp:4 stats:DEX 1, Athletics 0")
    await evening.say("Gus", "/damage Orc 7 amount:2")
    await evening.say("Gus", "/damage Orc amount:1")
    assert text_of(newest(evening)).split("\n")[:2] == [
        "Each of Orc 1-6, 8-100 takes 1 lethal: hurt",
        "Orc 7 takes 1 lethal: badly hurt",
    ]
    await evening.say("Gus", "/roll DEX dc1 who:Orc", dice=[2] * 99 + [9])
    failed, succeeded = text_of(newest(evening)).split("\n")
    assert failed.startswith("❌ Each of Orc 1-99 fails")
    assert succeeded.startswith("✅ Orc 100 succeeds")
