"""What /npc export writes, what /npc import reads, and what it refuses."""

import pytest
from msgspec.structs import replace

from bot import limits
from bot.app import APP
from bot.features.bestiary import text
from bot.sheet_text.files import Tab
from bot.text import Refusal

RATED = "STR 3, DEX 2, STA 2"


def test_a_worksheet_that_names_nobody_is_an_entry_under_its_title():
    tabs = [Tab("Ghoul", RATED), Tab("Vermin", "Name: Rat\nSTR 1"), Tab("Credits", "Drawn by Ann")]
    read = text.read(APP, tabs)
    assert [entry.name for entry in read.entries] == ["Ghoul", "Rat"]
    assert read.left_out == ["Drawn by Ann"]


@pytest.mark.parametrize(
    "tab",
    [
        Tab("Sheet1", RATED),
        Tab("工作表1", RATED),
        Tab("Ghoul", f"{RATED}\nName: Rat\nSTR 1"),
        Tab("", "Drawn by Ann"),
        Tab("", "Name: Rat\nGame: chess\nSTR 1"),
    ],
)
def test_ratings_with_no_name_or_for_no_known_game_are_refused(tab):
    with pytest.raises(Refusal):
        text.read(APP, [tab])


async def test_encounters_are_exported_and_imported_with_no_entry(seat):
    await seat.do("/npc encounter Dawn text:party", "/npc encounter Dusk raid text:party")
    exported = (await seat.do("/npc export")).result["bestiary"].replace("\n", " ")
    await seat.do(":in away/main", f"/npc import text:{exported}")
    assert (await seat.do("/npc list")).result == {"entries": [], "encounters": ["Dawn", "Dusk raid"]}
    assert "Dusk raid" in await seat.refused("/fight start d10 encounter:D")
    assert "Dusk raid" in await seat.refused("/npc delete encounter:raid")


async def test_an_import_keeps_within_the_limits(seat, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 2)
    monkeypatch.setattr(limits, "ENCOUNTERS", 1)
    monkeypatch.setattr(limits, "NPC_LIST_LENGTH", 6)
    await seat.do("/npc import Encounter: Nest = Ant x2; Name: Ant; STR 1; Name: Bee; STR 1")
    assert "holds 2 entries" in await seat.refused("/npc import Name: Cat; STR 1")
    assert "holds 1 encounters" in await seat.refused("/npc import Encounter: Hive = Bee x2")
    await seat.refused("/npc import Encounter: Nest = Ant x20")
    await seat.do("/npc import Encounter: Nest = Ant x3; Name: Bee; STR 2")


async def test_an_entry_that_is_imported_again_stays_shared(seat):
    await seat.do("/gm claim", "/gm add Hal", "/npc new Ant game:d10 stats:STR 1", "/npc share Ant")
    await seat.do("/npc import Name: Ant; STR 2", ":as Hal")
    assert (await seat.do("/npc show Ant")).result["ratings"]["STR"] == 2
    await seat.refused("/npc delete Ant")
    await seat.refused("/npc export Ant")


async def test_an_entry_is_made_unique_along_with_a_file_or_a_mended_draft(seat, tmp_path):
    (path := tmp_path / "ant.txt").write_text("STR 4")
    await seat.do("/npc new Ant game:d10 stats:STR 1", f"/npc set who:Ant file:{path} unique:true")
    assert (await seat.do("/npc show Ant")).result["ratings"]["STR"] == 4
    await seat.refused("/npc set who:Ant stats:STR 5, DEX lots unique:false")
    await seat.do(":press Keep as notes")
    assert (await seat.do("/npc show Ant")).result["ratings"]["STR"] == 5
    assert "unique" not in (await seat.do("/npc list")).text


async def test_an_export_holds_no_sheet_and_fits_what_the_server_can_upload(seat, monkeypatch):
    await seat.do("/sheet new Mei game:d10 stats:STR 1", "/npc import Name: Ant; STR 1; Name: Bee; STR 1")
    whole = (await seat.do("/npc export")).file["text"]
    assert "Mei" not in whole
    handle, room = seat.table.handle, len(whole.encode()) - 5
    monkeypatch.setattr(seat.table, "handle", lambda request: handle(replace(request, file_limit=room)))
    parts = [await seat.do("/npc export"), await seat.do(":press Next part")]
    assert "\n".join(part.file["text"] for part in parts) == whole
