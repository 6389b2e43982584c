"""A database written by any release opens whole. `make_fixture.py` has the evening that each one holds."""

from dataclasses import fields

import pytest

from bot.app import APP
from bot.engine.table import Table
from bot.store.buttons import buttons_of
from bot.store.documents import KINDS
from bot.store.edits import edits_of
from bot.store.records import record_of
from bot.store.shapes import Encounter
from tests.store.sql import FIXTURES, load
from tests.support.seat import Seat

RELEASED = sorted(dump.stem for dump in FIXTURES.glob("format-?.sql"))


@pytest.fixture(params=RELEASED)
async def table(request, path):
    load(request.param, path)
    async with Table.open(APP, path) as opened:
        yield opened


@pytest.fixture
def entries(table):
    journal = table.database.reader.journal
    return [journal.entry(number) for number in range(1, journal.next_id())]


def test_every_document_record_and_edit_is_still_understood(table, entries):
    documents = table.database.reader.documents("club")
    assert all(documents.starting(kind, "") for kind in KINDS.keys() - {Encounter})
    assert [said for entry in entries for said in record_of(entry).lines]
    assert {edit.kind for entry in entries for edit in edits_of(entry)} <= {*KINDS.values()}


def test_every_stored_action_still_exists_with_its_arguments(entries):
    buttons = [button for entry in entries for button in buttons_of(entry)]
    assert buttons
    for button in buttons:
        boxes = [box.argument.partition(".")[0] for box in button.form.fields] if button.form else []
        declared = {field.name for field in fields(APP.actions[button.call.command])}
        assert {*button.call.arguments, *boxes, button.fills} - {""} <= declared, button


async def test_format_2_holds_a_bestiary(path):
    load("format-2", path)
    async with Table.open(APP, path) as table:
        seen = await Seat(table).do(":in club/crypt", ":as Gil", "/gm claim", "/fight start encounter:Rite")
    assert "Cultist" in seen.text


async def test_sheets_and_macros(seat):
    mei = (await seat.do(":in club/horror", ":as Ann", "/sheet show")).result
    assert (mei["bashing"], mei["lethal"], mei["effects"]) == (2, 1, ["blessed"])
    assert (await seat.do("/roll scale")).result["pool"] == 10
    assert "the east wall" in (await seat.do("/log")).text
    wren = (await seat.do(":in club/bridge", ":as Gil", "/sheet show Wren")).result
    assert wren["points"] == 3


async def test_the_fights_carry_on(seat):
    turn = (await seat.do(":in club/horror", ":as Ann", ":press End turn")).result
    assert (turn["round"], turn["turn"], turn["order"]) == (1, "Ghoul", ["Mei", "Ghoul", "阿虎"])
    await seat.do(":in club/bridge", ":as Gil", "/fight next")
    assert (await seat.do("/grapple release Ogre")).result["hold"] == "none"


async def test_undo_goes_back_through_the_evening(seat):
    wounded = (await seat.do(":in club/bridge", ":as Gil", "/sheet show Wren")).result["hp"]
    assert (await seat.do("/undo", "/sheet show Wren")).result["hp"] == wounded + 5
    await seat.do(*["/undo"] * 5)
    assert "no fight" in await seat.refused("/fight show")


async def test_old_buttons_work(seat):
    ghoul = (await seat.do(":in club/horror", ":as Gil", ":press Apply", "/sheet show Ghoul 2")).result
    assert ghoul["intact"] < 6
    assert "77777" in (await seat.do(":press Reveal")).text
    assert "阿虎" in (await seat.do(":as Bob", ":press Roll")).text
    assert "already answered" in await seat.refused(":press Roll")
