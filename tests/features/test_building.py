"""The ways into /sheet build, and back out of it."""

import pytest

from tests.support.sitting import Sitting

SAVE = (":press Name and save", "/fill Kit")
TO_THE_BOXES = ("/sheet build soterion", ":pick Rogue", ":press Body and hit points")


async def test_with_no_game_it_asks_which_and_back_undoes_each_step(seat):
    asked = await seat.do("/sheet build")
    start = await seat.do(":press Infinite Horror")
    assert "4 Attribute points left" in (await seat.do(":pick Strength 5")).text
    assert (await seat.do(":press Back")).text == start.text
    assert (await seat.do(":press Back")).text == asked.text


async def test_a_concept_fills_in_around_what_was_chosen(seat):
    await seat.do("/sheet build d10", ":pick Presence 4", ":pick Soldier", *SAVE)
    sheet = (await seat.do("/sheet show")).result
    assert (sheet["ratings"]["PRE"], sheet["ratings"]["Firearms"], sheet["weapons"]) == (4, 3, ["rifle"])


async def test_join_builds_and_then_joins_the_party(seat):
    await seat.do(
        ":as gm", "/gm claim", "/gm game d10", "/party show", ":as Ann", ":press Join", ":pick Doctor"
    )
    assert "Kit joins" in (await seat.do(*SAVE)).public
    assert seat.reply.in_place


async def test_a_roll_with_no_sheet_is_made_once_the_character_is_built(seat):
    await seat.refused("/roll DEX+Stealth(Sneaking)")
    rolled = await seat.do(":press Build a character", ":pick Thief", *SAVE)
    assert rolled.result["pool"] == 4 + 3 + 1
    await seat.do(":press Back", ":pick Thief")
    await seat.refused(":press Name and save")


async def test_a_soterion_roll_has_its_skill_asked_for_and_the_fight_is_offered(seat):
    await seat.do(":as gm", "/fight start soterion", ":as Ann")
    await seat.refused("/soterion sneak")
    (classes,) = (await seat.do(":press Build a character")).menus.values()
    assert classes[0].endswith("Sneak")
    await seat.do(
        f":pick {classes[0]}", ":press Body and hit points", "/fill", ":press Mind and manner", "/fill"
    )
    assert (await seat.do(":press Weapon and armor", "/fill knife | | | | 7", *SAVE)).dice
    assert (await seat.do("/sheet show")).result["ratings"]["Sneak"] == 7
    assert "Kit joins" in (await seat.do(":press Join the fight")).public


async def test_the_character_is_kept_if_what_led_there_is_refused(seat):
    await seat.do(":as gm", "/fight start d10", ":as Ann", ":press Join", ":pick Boxer")
    await seat.do(":as gm", "/fight end", ":as Ann", SAVE[0])
    assert "Kit is ready" in await seat.refused(SAVE[1])
    assert (await seat.do("/sheet show")).result["name"] == "Kit"


async def test_help_leads_there(seat):
    assert "Build a character" in (await seat.do("/help")).buttons
    assert "Which game" in (await seat.do(":press Build a character")).text


@pytest.mark.parametrize("typed", ["14 +2", "14 (+2)", "１４（＋２）", "14+2", "14 2", "14/+2"])
async def test_a_score_and_its_modifier_as_people_write_them(seat, typed):
    seen = await seat.do(*TO_THE_BOXES, f"/fill {typed} | 8 -1 | 10 +0 | 10 +0 | 20")
    assert "Strength 14 (+2) · Agility 8 (-1)" in seen.text


@pytest.mark.parametrize(("strength", "hp"), [("14", "20"), ("strong", "20"), ("14 +2", "0")])
async def test_a_box_that_will_not_do_keeps_its_answers(seat, strength, hp):
    seen = await seat.do(*TO_THE_BOXES, f"/fill {strength} | 8 -1 | 10 +0 | 10 +0 | {hp}")
    assert "You wrote" in seen.text
    inputs = seat.reply.message.controls[0].box.inputs
    assert [each.value for each in inputs] == [strength, "8 -1", "10 +0", "10 +0", hp]


def test_it_survives_a_restart():
    sitting = Sitting()
    try:
        sitting.send("/sheet build d10")
        sitting.send(":pick Strength 3")
        sitting.restart()
        assert "STR 3 · DEX 2" in sitting.send(":pick Dexterity 2").text
    finally:
        sitting.close()


@pytest.mark.parametrize(
    ("lines", "builder", "offers"),
    [
        (["/gm game d10"], "Ann", ["Join the party"]),
        (["/gm game soterion"], "Ann", []),
        (["/fight start soterion", "/gm game soterion"], "Ann", []),
        (["/fight start d10"], "gm", []),
    ],
)
async def test_only_a_player_is_offered_a_place_and_only_in_the_sheets_game(seat, lines, builder, offers):
    await seat.do(":as gm", "/gm claim", *lines, f":as {builder}", "/sheet build d10", ":pick Boxer")
    assert [label for label in (await seat.do(*SAVE)).buttons if label.startswith("Join")] == offers


@pytest.mark.parametrize(("calling", "level"), [("Commoner", 1), ("Rogue", 5)])
async def test_a_soterion_character_has_every_answer_that_was_given(seat, calling, level):
    await seat.do("/sheet build soterion", f":pick {calling}", ":press Body and hit points")
    await seat.do("/fill | | | | 33", ":press Mind and manner", "/fill 7 -2")
    await seat.do(":press General skills", "/fill Swim, Ride | 3", ":press General skills", "/fill Spot | 2")
    await seat.do(":press Weapon and armor", "/fill knife | 6 | 2d10 | 4", *SAVE)
    sheet = (await seat.do("/sheet export")).result["sheet"]
    given = ("hp 33", "Knowledge 7 (-2)", "Swim 3", "Ride 3", "Spot 2", "Short Blade 6", "dmg 2d10", "ar 4")
    assert [entry for entry in (*given, f"level {level}") if entry not in sheet] == []
