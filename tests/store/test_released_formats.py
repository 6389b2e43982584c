"""A database written by any release opens whole. `make_fixture.py` has the evening that each one holds."""

import inspect
import sqlite3
from contextlib import closing

import pytest
from bot.commands.catalogue import COMMANDS
from bot.commands.secrets import buttons_of
from bot.replies.exports import record_of

from bot.app import APP
from bot.engine.table import Table
from bot.store.documents import KINDS
from bot.store.files import MIGRATIONS
from tests.store.make_fixture import FIXTURES


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1))
async def table(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((FIXTURES / f"format-{request.param}.sql").read_text(encoding="utf-8"))
    async with Table.open(APP, tmp_path / "old.db") as opened:
        yield opened


def test_every_document_record_and_button_is_still_understood(table):
    reader = table.database.reader
    assert all(reader.documents("club").starting(kind, "") for kind in KINDS)
    entries = [reader.journal.entry(number) for number in range(1, reader.journal.next_id())]
    assert any([record_of(entry).lines for entry in entries])  # noqa: C419 - every one is decoded
    for button in (button for entry in entries for button in buttons_of(entry)):
        inspect.signature(COMMANDS[button.command].handler).bind_partial(None, **button.options)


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
    assert "already rolled" in await seat.refused(":press Roll")
