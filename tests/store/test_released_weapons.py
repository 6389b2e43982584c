"""Weapons that format 2 stored become items, in sheets and in their undo.

The release was given Mei with a sword and Ren with an axe. It then added Ren's hatchet, changed the axe, and swapped
Mei's sword for a sabre as her STR bonus rose from 1 to 2. Last, it made Tam with a bow, and took that back.
"""

from bot.app import APP
from bot.engine.table import Table
from tests.store.sql import load
from tests.support.seat import Seat


async def _weapons(seat, name):
    exported = (await seat.do(f"/sheet export {name}")).result["sheet"]
    return [line for line in exported.splitlines() if line.startswith("weapon")]


async def test_upgraded_weapons_roll_export_and_come_back_with_undo(path):
    load("format-2-weapons", path)
    async with Table.open(APP, path) as table:
        seat = Seat(table)
        await seat.do(":press Redo")
        assert await _weapons(seat, "Tam") == ["weapon bow = Bow dmg 1d6;"]
        await seat.do("/undo")
        assert await _weapons(seat, "Mei") == ["weapon sabre = Blade(Longswords) weapon 3;"]
        assert (await seat.do("/roll sabre who:Mei")).result["pool"] == 12
        assert sorted(await _weapons(seat, "Ren")) == [
            "weapon axe = Axe dmg 2d8;",
            "weapon hatchet = Axe dmg 1d4;",
        ]
        await seat.do("/undo")
        assert (await seat.do("/roll sword who:Mei")).result["pool"] == 10
        await seat.do("/undo", "/undo")
        assert await _weapons(seat, "Ren") == ["weapon axe = Axe dmg 1d8;"]
        assert (await seat.do("/sheet show Ren")).result["items"] == {"axe": 1}
