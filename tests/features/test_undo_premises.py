"""An older change isn't taken back from under a later one that was decided on it."""

import pytest

from tests.support.undoing import button_of, press

D10 = "d10 stats:STR 3, DEX 3, STA 3, PER 3, RES 3, COM 3, Blade 2, health 9, proficiency 2, xp 50"
SOTERION = "soterion stats:hp 20, Health 12, class Warrior, level 2, points 9"
PURSE = "d10 stats:gold 5; item Rope x2"

RELIANCES = {
    "damage on what reduces it": (D10, "/sheet set DR 1", ["/damage Lee amount:3L physical"]),
    "damage on a body's nature": (D10, "/sheet set swarm", ["/damage Lee amount:4L physical"]),
    "aim on being awake": (f"{D10}, bashing 9", "/heal Lee amount:1", ["/maneuver aim"]),
    "a parry on its Skill": (D10, "/sheet set Blade 4", ["/maneuver parry"]),
    "a full defense on its size": (D10, "/sheet set DEX 1", ["/maneuver defend"]),
    "gene lock on proficiency": (D10, "/sheet set proficiency 4", [":dice 9", "/roll gene-lock"]),
    "typed points on the level": (SOTERION, "/sheet set level 3", ["/advance level points:4"]),
    "an award on the purse that holds it": (PURSE, "/party award gold 2 who:Lee", ["/sheet set gold 9"]),
    "an item on the stack that holds it": (
        PURSE,
        "/party award item Rope x1 who:Lee",
        ["/sheet set item Rope x9"],
    ),
    "a trait on not being written over": (
        PURSE,
        "/party award trait Tough = health+2 who:Lee",
        ["/sheet set trait Tough = health+3"],
    ),
}


async def older_undo(seat, *lines):
    await seat.do(*lines)
    return button_of(seat.reply, "Undo")


async def is_in_the_way(seat, button):
    return "stands in the way" in (await press(seat, button)).message.lines[0]


@pytest.mark.parametrize(("sheet", "older", "later"), RELIANCES.values(), ids=RELIANCES)
async def test_undo_is_refused_until_what_relied_on_it_is_taken_back(seat, sheet, older, later):
    undo = await older_undo(seat, "/gm claim", f"/sheet new Lee game:{sheet}", older)
    await seat.do(*later)
    assert await is_in_the_way(seat, undo)
    await seat.do("/undo")
    assert (await press(seat, undo)).ok


async def test_first_aid_relies_on_the_wound_that_it_treated(seat):
    await seat.do(
        "/gm claim", f"/sheet new Lee game:{D10}", "/sheet new Doc game:d10 stats:DEX 1, INT 1, Medicine 4"
    )
    undo = await older_undo(seat, "/damage Lee amount:10L")
    await seat.do(":dice 8 8 8 8 8 8 8 8 8 8 8 8", "/roll first-aid +9 for Lee who:Doc")
    assert await is_in_the_way(seat, undo)


async def test_a_correction_relies_on_the_whole_sheet(seat):
    await seat.do(
        "/fight start d10", "/fight add Orc init:9", "/fight add Imp init:5 stats:health 30, defense 0"
    )
    await seat.do("/attack Imp with:3 who:Orc", dice=[8, 2, 2])
    undo = await older_undo(seat, "/damage Imp amount:2")
    await seat.do(":press Correct", "/fill 5")
    assert await is_in_the_way(seat, undo)


async def test_an_npc_that_waits_offstage_relies_on_its_wounds(seat):
    undo = await older_undo(seat, "/fight start d10", "/fight add Imp init:5 hp:9", "/damage Imp amount:2")
    await seat.do("/fight remove Imp")
    assert await is_in_the_way(seat, undo)


async def test_an_award_isnt_put_back_into_a_purse_that_has_been_written_over(seat):
    await seat.do("/gm claim", f"/sheet new Lee game:{PURSE}", "/party award gold 2 who:Lee", "/undo")
    redo = button_of(seat.reply, "Redo")
    await seat.do("/sheet set gold 9")
    assert await is_in_the_way(seat, redo)


async def test_the_latest_change_is_the_one_to_take_back_from_over_an_award(seat):
    undo = await older_undo(seat, "/gm claim", f"/sheet new Lee game:{PURSE}", "/party award gold 2 who:Lee")
    await seat.do("/party award gold 1 who:Lee", "/sheet set gold 9")
    assert "/sheet set" in (await press(seat, undo)).message.lines[0]


async def test_a_fight_isnt_redone_over_an_undo_from_under_a_hidden_arrival(seat):
    undo = await older_undo(seat, "/fight start d10", "/fight add Orc init:9")
    await seat.do("/fight add Imp init:5 hidden:true", "/fight add Rat init:3", "/undo")
    redo_rat = button_of(seat.reply, "Redo")
    redo_orc = button_of(await press(seat, undo), "Redo")
    assert not (await press(seat, redo_rat)).ok
    assert (await press(seat, redo_orc)).ok
    assert (await press(seat, redo_rat)).ok
    assert (await seat.do("/fight show")).result["order"] == ["Orc", "Imp", "Rat"]
