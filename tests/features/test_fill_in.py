"""[Fill in], when the missing rating is on another's sheet or the sheet is made meanwhile."""

import pytest

FIGHT = (":as gm", "/fight start soterion", ":as Ann", "/sheet new Wren game:soterion stats:hp 9, Axe 9")


@pytest.mark.parametrize("keeper", ["Bo", "gm"])
async def test_another_players_rating_is_given_by_its_keeper_and_rolls_nothing(seat, keeper):
    await seat.do(*FIGHT, "/fight join init:2", ":as Bo")
    await seat.refused("/fight join")
    await seat.do(":press Fill in", "/fill Lee | 20 | 12 | 1", ":as Ann")
    assert "asked Bo" in await seat.refused("/attack Lee with:axe")
    await seat.do(":press Fill in")
    assert "owner or GM" in await seat.refused("/fill 0")
    saved = await seat.do(f":as {keeper}", ":press Fill in", "/fill 3", dice=[])
    assert ("Defense 3" in saved.text, "Defense 3" in saved.public) == (True, False)
    assert (await seat.do(":as Ann", "/attack Lee with:axe")).result["target"] == 9 + 3 - 9


async def test_a_sheet_made_since_the_button_was_drawn_is_added_to(seat):
    await seat.refused("/soterion sneak easy")
    await seat.do("/sheet new Kit game:soterion stats:hp 33", ":press Fill in")
    assert (await seat.do("/fill Kit | 4")).result["target"] == 9 - 4
    assert (await seat.do("/sheet show")).result["hp"] == 33


async def test_a_sheet_of_that_name_in_the_other_game_is_left_alone(seat):
    await seat.refused("/soterion sneak easy")
    before = (await seat.do("/sheet new Kit game:d10 stats:STR 3", "/sheet export")).result
    await seat.do(":press Fill in")
    await seat.refused("/fill Kit | 4")
    assert (await seat.do("/sheet export")).result == before


async def test_an_npcs_rating_is_not_given_to_its_namesake_in_the_next_fight(seat):
    fight = ("/fight start soterion", "/fight add Orc init:1 hp:9")
    await seat.do(*fight)
    await seat.refused("/soterion strength easy who:Orc")
    await seat.do("/fight end", *fight)
    await seat.refused(":press Fill in")
    assert "Strength" not in (await seat.do("/sheet show Orc")).result["ratings"]
