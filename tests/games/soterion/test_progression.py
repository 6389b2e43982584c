"""Class lists, costs, Learning checks, levels and guilds."""

import pytest

from bot.games.soterion.rules.book import BOOK
from tests.support.undoing import button_of, press

# The book's lists, with a star for its (CS) mark.
GENERAL = (
    "Balance, Brawling, Defense, First Aid, Fishing, Jump, Listen, Ride, Running: Distance, Running: Speed, "
    "Search, Spot, Swim, Weapon Group: General, One-Handed Sword, Two-Handed Sword, Short Blade, Axe, "
    "Two-Handed Axe, One-Handed Blunt, Two-Handed Blunt, Pole Weapons, Whips and Segmented Weapons, Small Weapons"
)
LISTS = {
    "Rogue": "Appraise, Backstab*, Bluff, Improved Defense, Disable Device*, Disguise*, Escape Artist*, Forgery*, "
    "Gather Information, Haggle, Hide*, Memory Recall, Momentum Shift, Open Lock*, Poison Weapon*, "
    "Sense Motive*, Sleight of Hand*, Sneak, Tumble, Bow, Thrown",
    "Ranger": "Animal Empathy*, Animal Handling, Critical Shot*, Rapid Shot*, Climb, Concentration*, Craft*, "
    "Damage Focus*, Improved Defense, Disarm, Hide, Hunting/Tracking, Intuit Direction*, Memory Recall, "
    "Momentum Shift, Second Attack*, Survival*, Tumble, Two Weapons, Bow, Thrown, Wrestling/Grappling",
    "Warrior": "Bash Door*, Damage Focus*, Improved Defense, Disarm, Intimidate, Momentum Shift, Poison Weapon*, "
    "Second Attack*, Spin Attack*, Third Attack*, Bow, Wrestling/Grappling",
    "Magi": "Concentration*, Craft*, Enigmas*, Intimidate, Jump, Language: Speak, Language: Read/Write, Lore*, "
    "Memory Recall, Momentum Shift, Science*, Sleight of Hand/Illusion*",
    "Aristocrat": "Animal Handling, Appraise, Bluff, Gather Information, Intimidate, Hunting/Tracking, "
    "Language: Speak, Language: Read/Write, Memory Recall, Profession*, Read Lips*, Sense Motive*, Tumble",
    "Commoner": "Animal Handling, Appraise, Craft*, Gather Information, Memory Recall, Profession*, Sense Motive*",
    "Bard": "Bluff, Improved Defense, Disguise*, Escape Artist*, Forgery*, Gather Information, Memory Recall, "
    "Performance*",
}
PASS, FAIL = [4, 4, 3], [4, 3, 3]


def zoaz(stats):
    return f"/sheet new Zoaz game:soterion stats:Learning 10, {stats}"


@pytest.mark.parametrize("calling", LISTS)
def test_class_list(calling):
    listed = BOOK.classes[calling]
    assert {*listed.open, *(f"{skill}*" for skill in listed.specific)} == set(LISTS[calling].split(", "))


async def test_only_general_skills_and_flight_roll_unlearned(seat):
    await seat.do(zoaz("class Bard"))
    general = {*GENERAL.split(", "), "Flight"}
    every = general | {skill.rstrip("*") for listed in LISTS.values() for skill in listed.split(", ")}
    assert {skill for skill in every if (await seat.send(f"/soterion {skill} easy")).ok} == general


@pytest.mark.parametrize(
    ("calling", "skill", "cost"),
    [
        ("Warrior", "Swim", 1),
        ("Warrior", "Flight", 1),
        ("Warrior", "Spin Attack", 1),
        ("Warrior", "Weapon Group: Bow", 1),
        ("Warrior", "Weapon Group: Thrown", 2),
        ("Warrior", "Hide", 2),
        ("Rogue", "Hide", 1),
        ("Bard", "Defense: Improved Defense", 1),
        ("Bard", "Language: Speak (Daqad)", 2),
        ("Ranger", "Bow Weapons: Rapid Shot", 1),
        ("Commoner", "Craft (Smithing)", 1),
    ],
)
async def test_cost_of_a_rank(seat, calling, skill, cost):
    await seat.do(zoaz(f"class {calling}, level 5, points {3 * cost}"))
    assert (await seat.do(f"/advance learn {skill} tn:21", dice=PASS)).result["points"] == 2 * cost
    assert f"costs {3 * cost} skill points" in await seat.refused(f"/advance raise {skill} ranks:3")
    assert (await seat.do(f"/advance raise {skill} ranks:2")).result["points"] == 0
    assert (await seat.do(f"/soterion {skill} average")).result["target"] == 12


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("learn Disguise tn:9", "Rogue and Bard"),
        ("learn Craft (Smithing) tn:9", "Ranger, Magi and Commoner"),
        ("raise Backstab", "class-specific to Rogue"),
        ("learn Swim tn:9", "already knows"),
        ("learn Axe tn:9", "already knows"),
        ("learn Tumble tn:9", "costs 2"),
        ("raise Disarm", "Learning check"),
        ("learn Craft tn:9", "one kind at a time"),
        ("learn craft smithing tn:9", "`Craft (Smithing)`"),
        ("learn Disram tn:9", "`Disarm`"),
        ("level", "`points:`"),
        ("guild Warrior", "already"),
    ],
)
async def test_refusal(seat, line, rule):
    await seat.do(zoaz("class Warrior, level 5, points 1, Swim 1, Backstab 2, Weapon Group: General 3"))
    assert rule in await seat.refused(f"/advance {line}")


async def test_a_weapon_is_raised_from_the_general_groups_rank(seat):
    seen = await seat.do(zoaz("class Bard, points 1, Weapon Group: General 3"), "/advance raise Axe")
    assert "Rank 4, for 1 skill point" in seen.text


@pytest.mark.parametrize("levelling", ["/advance level", "/sheet set level 2"])
async def test_three_failures_close_a_skill_until_the_next_level(seat, levelling):
    await seat.do(zoaz("class Commoner, level 1, points 6"))
    for _ in range(3):
        assert (await seat.do("/advance learn Swim tn:21", dice=FAIL)).result["points"] == 6
    assert "three times" in await seat.refused("/advance learn Swim tn:21")
    await seat.do("/advance learn Ride tn:21", levelling)
    assert "2 tries left" in (await seat.do("/advance learn Swim tn:21", dice=FAIL)).text


@pytest.mark.parametrize(("race", "points"), [("Daqad", 6), ("Adam", 12), ("Showrad", 4)])
async def test_subclass_levels_give_points_by_race(seat, race, points):
    await seat.do(zoaz(f"class Aristocrat, level 1, race {race}"))
    gained = [(await seat.do("/advance level")).result["points"] for _ in range(3)]
    assert gained == [points, 2 * points, 3 * points]
    assert "takes a guild" in await seat.refused("/advance level points:5")


@pytest.mark.parametrize(
    ("stats", "earliest"),
    [
        ("class Commoner", 4),
        ("class Rogue", 15),
        ("class Rogue, race Adam", 10),
        ("class Rogue, guild-since 17", 27),
    ],
)
async def test_when_a_guild_can_be_entered(seat, stats, earliest):
    await seat.do(zoaz(f"{stats}, level {earliest - 1}"))
    assert f"until level {earliest}" in await seat.refused("/advance guild Bard")
    assert "joins the Bard" in (await seat.do(f"/sheet set level {earliest}", "/advance guild Bard")).text


async def test_a_rogues_hide_is_frozen_by_a_change_of_guild_unless_the_new_one_lists_it(seat):
    await seat.do(zoaz("class Rogue, level 15, points 9, Hide 3, Sneak 3"), "/advance guild Warrior")
    assert "class-specific to Rogue" in await seat.refused("/advance raise Hide")
    assert (await seat.do("/advance raise Sneak")).result["points"] == 7
    assert (await seat.do("/sheet set level 25", "/advance guild Ranger", "/advance raise Hide")).result[
        "points"
    ] == 6


async def test_an_npcs_lesson_keeps_its_learning_score_back(seat):
    await seat.do("/fight start soterion", "/fight add Sage init:1 stats:Learning 13, points 2")
    seen = await seat.do("/advance learn Swim tn:21 who:Sage", dice=PASS)
    assert seen.private
    assert "Learning 13" not in seen.public


@pytest.mark.parametrize("wish", ["/advance level points:3", "/advance learn Swim tn:21"])
async def test_a_gm_cannot_confirm_on_a_sheet_that_has_since_left_them(seat, wish):
    await seat.do(":as gm", "/fight start soterion", ":as Ann", zoaz("class Rogue, level 5, points 2, hp 9"))
    await seat.do("/fight join init:1", wish, "/sheet leave", ":as gm")
    assert "no longer shared" in await seat.refused(":press Confirm")


def party(*stats):
    """A GM, and a player for each sheet: Ann with Lee, and Bob with Reg."""
    lines = [":as gm", "/gm claim"]
    for player, name, each in zip(("Ann", "Bob"), ("Lee", "Reg"), stats, strict=False):
        lines += [f":as {player}", f"/sheet new {name} game:soterion stats:{each}", "/party join"]
    return lines


async def test_a_gm_confirms_for_a_party_member_only_while_they_are_one(seat):
    await seat.do(*party("class Rogue, level 5"), "/advance level points:3")
    assert (await seat.do(":as gm", ":press Confirm")).result == {"level": 6, "points": 3}
    await seat.do(":as Ann", "/advance level points:3", "/sheet leave", ":as gm")
    assert "no longer shared" in await seat.refused(":press Confirm")


async def test_each_level_has_its_own_confirm_whatever_the_name(seat):
    await seat.do(
        ":as gm", "/gm claim", ":as Ann", "/sheet new Unit:7 game:soterion stats:class Rogue, level 5"
    )
    for level in (6, 7):
        await seat.do(":as Ann", "/advance level points:3", ":as gm")
        assert (await seat.do(":press Confirm")).result["level"] == level


async def test_levels_that_were_asked_for_together_are_confirmed_apart(seat):
    await seat.do(*party("class Rogue, level 5"), "/sheet new Reg game:soterion stats:class Rogue, level 1")
    await seat.do("/advance level points:3 who:Lee, Reg", ":as gm")
    confirms = [each.id for each in seat.reply.message.controls if each.label == "Confirm"]
    assert [(await press(seat, each)).ok for each in confirms] == [True, True]


async def test_a_level_with_0_points_waits_for_the_gm_like_any_other(seat):
    await seat.do(*party("class Commoner, level 1"), "/advance level points:0", ":as gm")
    assert (await seat.do(":press Confirm")).result == {"level": 2, "points": 0}


async def test_a_level_that_waits_is_not_gained_by_a_sheet_that_has_gone_down_one(seat):
    await seat.do(*party("class Rogue, level 6"), "/advance level points:3", "/sheet set level 5", ":as gm")
    assert "changed since" in await seat.refused(":press Confirm")


async def test_a_lesson_that_waits_is_not_rolled_once_its_points_are_spent(seat):
    await seat.do(*party("Learning 10, points 1, Ride 1"), "/advance learn Swim tn:21", "/advance raise Ride")
    await seat.do(":as gm")
    assert "costs 1" in await seat.refused(":press Confirm")


async def test_the_dead_are_passed_over_when_the_party_gains_a_level(seat):
    await seat.do(*party("class Commoner, level 1, Health 5, core 11", "class Commoner, level 1"), ":as gm")
    seen = await seat.do("/advance level who:Lee, Reg")
    assert ("Lee reaches" in seen.text, "Reg reaches level 2" in seen.text) == (False, True)


async def test_a_player_cannot_advance_an_npc_that_they_only_run(seat):
    await seat.do(":as gm", "/fight start soterion")
    await seat.do(zoaz("class Rogue, level 15, points 9, Swim 1, hp 9"), "/fight add Zoaz init:1")
    await seat.do("/fight give Zoaz user:Ann", ":as Ann")
    refusals = {await seat.refused(f"/advance {line} who:Zoaz") for line in ("guild Bard", "raise Swim")}
    assert refusals == {await seat.refused("/advance level points:3 who:Zoaz")}


async def test_ranks_are_paid_for_in_skill_points_alone(seat):
    await seat.do(zoaz("points 1, Swim 1"))
    assert "only one way to pay" in await seat.refused("/advance raise Swim pay:xp")


async def test_a_death_is_not_undone_from_under_the_level_that_passed_it_over(seat):
    await seat.do(*party("class Commoner, level 1, Health 5", "class Commoner, level 1"), ":as gm")
    await seat.do("/damage Lee amount:11 core")
    undo = button_of(seat.reply, "Undo")
    await seat.do("/advance level who:Lee, Reg")
    assert "stands in the way" in (await press(seat, undo)).message.lines[0]


async def test_each_of_a_players_characters_has_its_level_confirmed_apart(seat):
    await seat.do(*party("class Rogue, level 5"), zoaz("class Bard, level 7"), "/party join Zoaz")
    await seat.do("/advance level points:3 who:Lee, Zoaz", ":as gm")
    buttons = [each.id for each in seat.reply.message.controls]
    assert [(await press(seat, each)).result["level"] for each in buttons] == [6, 8]
