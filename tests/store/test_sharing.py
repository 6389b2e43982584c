"""Copies of a large sheet share one stored part, which lasts exactly as long as one of them holds it."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from tests.store.sql import query

NOTES = "墓地 " + random.Random(1).randbytes(2500).hex()
PARTS = "SELECT body FROM shared_parts"


@pytest.fixture
async def ghouls(seat):
    await seat.do(
        "/gm claim",
        f"/npc new Ghoul game:d10 stats:STR 3, STA 2; notes: {NOTES}",
        "/fight start game:d10",
        "/fight add Ghoul count:20",
    )


async def test_copies_and_their_journal_row_hold_the_notes_once(ghouls, seat, path):
    await seat.do("/damage Ghoul 2 amount:1")
    assert [json.loads(part)["notes"] for part in query(path, PARTS)] == [f"notes: {NOTES}"]
    assert max(query(path, "SELECT length(body) FROM documents WHERE kind = 'character'")) < 500
    assert max(query(path, "SELECT length(undo) FROM journal WHERE undo IS NOT NULL")) < 2 * len(NOTES)


async def test_an_edit_of_one_copy_leaves_the_others_and_can_be_undone(ghouls, seat, path):
    await seat.do("/sheet set stats:STR 5 who:Ghoul 2")
    assert len(query(path, PARTS)) == 2
    assert "STR 5" in (await seat.do("/sheet show Ghoul 2")).text
    assert "STR 3" in (await seat.do("/sheet show Ghoul 3")).text
    assert "STR 3" in (await seat.do("/undo", "/sheet show Ghoul 2")).text
    assert len(query(path, PARTS)) == 1


async def test_copies_outlive_their_entry_and_the_part_goes_with_the_last(ghouls, seat, path):
    assert "STR 3" in (await seat.do("/npc delete Ghoul", "/sheet show Ghoul 3")).text
    await seat.do("/fight end")
    assert query(path, PARTS) == []
    assert "STR 3" in (await seat.do("/undo", "/sheet show Ghoul 3")).text


async def test_one_copy_can_take_up_the_part_that_another_gives_up_in_the_same_command(seat):
    await seat.do("/fight start game:d10")
    for name, strength in (("Imp", 2), ("Orc", 1)):
        await seat.do(f"/fight add {name} hp:9 stats:STR {strength}; notes: {NOTES}")
    await seat.do("/sheet set stats:STR +1 who:Imp, Orc")
    assert "STR 2" in (await seat.do("/sheet show Orc")).text


async def test_erasing_the_documents_erases_the_part(ghouls, table, path):
    await table.database.transact(lambda store: store.upkeep.erase_some_documents_of(""))
    (owner,) = query(path, "SELECT owner FROM documents WHERE kind = 'character'")
    assert len(query(path, PARTS)) == 1
    await table.database.until_done(lambda store: store.upkeep.erase_some_documents_of(owner))
    assert query(path, PARTS) == []


async def test_a_users_export_holds_the_whole_sheet(ghouls, seat):
    await seat.do("/privacy export")
    exported = json.loads(seat.reply.message.file.content)
    assert [each["data"]["notes"] for each in exported["documents"] if each["kind"] == "character"] == [
        f"notes: {NOTES}"
    ]


async def test_a_sheet_whose_part_is_missing_is_unreadable_rather_than_blank(ghouls, path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM shared_parts")
    bodies = "SELECT json_valid(CAST(body AS TEXT)) FROM whole_documents WHERE kind = 'character'"
    assert set(query(path, bodies)) == {0}
