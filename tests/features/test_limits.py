"""Limits hold on the ways round them: undo, NPCs who have left a fight, and an import's odd text."""

import pytest

from bot import limits

MADE_AND_DELETED = {
    "ENTRIES": ("/npc new {} game:d10 stats:STR 2", "/npc delete {}"),
    "CHARACTERS": ("/sheet new {} game:d10 stats:STR 2", "/sheet delete {}"),
    "ENCOUNTERS": ("/npc encounter {} text:party", "/npc delete encounter:{}"),
    "MACROS": ("/macro save {} text:2d6", "/macro delete {}"),
}


@pytest.mark.parametrize("limit", MADE_AND_DELETED)
async def test_undo_brings_nothing_back_without_room(seat, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    make, delete = MADE_AND_DELETED[limit]
    await seat.do(":in club/one", make.format("zed"), delete.format("zed"))
    await seat.do(":in club/two", make.format("yan"), ":in club/one")
    assert "1 " in await seat.refused("/undo")
    await seat.do(":in club/two", delete.format("yan"), ":in club/one", "/undo")


async def test_undo_puts_nobody_back_in_a_full_party(seat, monkeypatch):
    monkeypatch.setattr(limits, "PARTY", 1)
    await seat.do(":as Ann", "/sheet new Mei game:d10 stats:STR 2", "/party join", "/sheet leave")
    await seat.do(":as Bob", "/sheet new Kai game:d10 stats:STR 2", "/party join", ":as Ann")
    assert "/party remove" in await seat.refused("/undo")


async def test_only_the_latest_npcs_to_leave_can_come_back(seat, monkeypatch):
    monkeypatch.setattr(limits, "COMBATANTS", 2)
    await seat.do("/fight start game:d10")
    for name in ("Ant", "Bee", "Cat"):
        await seat.do(f"/fight add {name} stats:STR 7", f"/fight remove {name}")
    assert "STR 7" in (await seat.do("/fight add Bee", "/sheet show who:Bee")).text
    assert "STR 7" not in (await seat.do("/fight add Ant", "/sheet show who:Ant")).text


async def test_an_import_passes_over_words_that_only_begin_like_an_encounter(seat, tmp_path):
    path = tmp_path / "bestiary.txt"
    path.write_text("encounter:" + " " * 20_000 + "x\n" + "encounter: a " * 5_000 + "\nName: Ant\nSTR 1\n")
    assert (await seat.do(f"/npc import file:{path}")).result == {"entries": ["Ant"]}


async def test_a_name_may_be_as_long_as_the_limit_and_no_longer(seat):
    longest = "M" * limits.NAME_LENGTH
    for command in ("/sheet new {} game:d10 stats:STR 2", "/gm claim {}"):
        assert str(limits.NAME_LENGTH) in await seat.refused(command.format(longest + "M"))
        assert longest in (await seat.do(command.format(longest))).text


async def test_a_list_names_no_more_characters_than_a_fight_holds(seat, monkeypatch):
    await seat.do("/fight start d10", "/fight add Ant, Bee, Cat init:1 hp:5")
    monkeypatch.setattr(limits, "COMBATANTS", 2)
    await seat.do("/damage Ant, Bee, Ant amount:1")
    assert "2" in await seat.refused("/damage Ant, Bee, Cat amount:1")


async def test_a_copy_for_another_campaign_needs_room_and_a_macro_saved_again_doesnt(seat, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 1)
    monkeypatch.setattr(limits, "MACROS", 1)
    await seat.do("/macro save zap text:2d6", "/macro save Zap text:3d6")
    await seat.do("/gm claim", ":as Ann", "/sheet new Mei game:d10 stats:STR 2", "/party join")
    await seat.do(":in home/other", ":as Hal", "/gm claim", ":as Ann")
    await seat.refused("/party join Mei")
    assert "1 " in await seat.refused(":press Copy")
