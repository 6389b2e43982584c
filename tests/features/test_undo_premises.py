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


@pytest.mark.parametrize(("sheet", "older", "later"), RELIANCES.values(), ids=RELIANCES)
async def test_undo_is_refused_until_what_relied_on_it_is_taken_back(seat, sheet, older, later):
    await seat.do("/gm claim", f"/sheet new Lee game:{sheet}", older)
    undo = button_of(seat.reply, "Undo")
    await seat.do(*later)
    assert "stands in the way" in (await press(seat, undo)).message.lines[0]
    await seat.do("/undo")
    assert (await press(seat, undo)).ok
