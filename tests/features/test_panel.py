"""Which controls the GM's panel offers, and for whom."""

import pytest

from bot import limits
from bot.features.panel import npc_form, view

FIGHT = (
    ":as gm",
    "/fight start soterion",
    "/fight add Ogre init:20 hp:90 stats:Strength 24 (+5), Health 20, size huge, Brawling 10",
    "/fight add Orc count:2 init:9 hp:9 stats:Strength 10 (+0), Health 10, size small, Axe 4",
)
WITH_KIT = (*FIGHT, ":as Ann", "/sheet new Kit game:soterion stats:hp 60", "/fight join init:10", ":as gm")
OPEN = ("/fight show", ":press GM view")
FOR_NPCS = {"Attack", "Hide", "Set stats", "Give"}


async def offered(seat, picked):
    return {*(await seat.do(*OPEN, f":pick {picked}")).buttons}


async def test_a_players_character_is_never_played_hidden_or_given_away(seat):
    await seat.do(*WITH_KIT)
    assert await offered(seat, "Ogre") >= FOR_NPCS
    assert await offered(seat, "Kit") & FOR_NPCS == set()
    assert await offered(seat, "Kit, Ogre") & FOR_NPCS == {"Hide"}
    assert await offered(seat, "Orc 1, Ogre") & FOR_NPCS == FOR_NPCS - {"Give"}
    await seat.do("/fight hide Ogre")
    assert await offered(seat, "Ogre") & {"Give", "Hide", "Unhide"} == {"Unhide"}


async def test_those_in_a_hold_cant_hide_and_the_held_cant_attack(seat):
    await seat.do(*FIGHT, "/fight next", "/grapple start Orc 1 who:Ogre margin:15")
    assert await offered(seat, "Orc 1") & {"Attack", "Hide"} == set()
    assert await offered(seat, "Ogre") & {"Attack", "Hide"} == {"Attack"}


async def test_healing_and_lifting_are_offered_if_any_of_the_picked_needs_them(seat):
    await seat.do(*FIGHT, "/damage Orc 2 amount:1", "/effect add dazed who:Orc 2")
    assert await offered(seat, "Orc 1, Orc 2") >= {"Heal", "Lift effect"}
    assert await offered(seat, "Orc 1") & {"Heal", "Lift effect"} == set()


async def test_it_opens_on_the_page_of_whoever_is_up_and_stays_within_its_pages(seat, monkeypatch):
    monkeypatch.setattr(view, "ROWS", 1)
    assert "Page 2 of 3" in (await seat.do(*FIGHT, "/fight next", "/fight next", *OPEN)).text
    assert "Page 1 of 3" in (await seat.do(":press Previous page")).text
    assert "Page 3 of 3" in (await seat.do(":press Previous page")).text
    assert "Ogre" in (await seat.do("/fight remove Orc", ":press Refresh")).text


async def test_only_this_games_bestiary_is_offered_a_page_at_a_time(seat, monkeypatch):
    await seat.do(*FIGHT, "/npc new Bat game:d10 stats:STA 1")
    await seat.do(*(f"/npc new {name} game:soterion stats:hp 5" for name in ("Imp", "ape", "Elk")), *OPEN)
    monkeypatch.setattr(limits, "MENU_ENTRIES", 2)
    monkeypatch.setattr(npc_form, "_PAGE_SIZE", 2)
    monkeypatch.setattr(view, "ROWS", 2)
    await seat.do(":press Refresh")
    pages = [(await seat.do(f":press {label}")).menus for label in ("Add NPCs", "Next page", "Next page")]
    assert [each["Add NPCs"] for each in pages] == [["ape", "Elk"], ["Imp"], ["ape", "Elk"]]


@pytest.mark.parametrize(("most", "has_room"), [(4, True), (3, False)])
async def test_a_full_fight_offers_no_more_npcs(seat, monkeypatch, most, has_room):
    monkeypatch.setattr(limits, "COMBATANTS", most)
    buttons = (await seat.do(*FIGHT, *OPEN)).buttons
    assert ("Add NPCs" in buttons, "Quick NPC" in buttons) == (has_room, has_room)
