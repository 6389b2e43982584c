"""An effect's `mod` and `on` in format 2 become a grant, in sheets, in undo and behind [Apply].

In the release, Ann gave Mei a ward of +2 on STR, and then one of +3 on Defense. She offered Kit a blessing of +1,
which still waits. Last, she made the ward -1 on everything, and took that back.
"""

from bot.app import APP
from bot.engine.table import Table
from tests.store.sql import load
from tests.support.seat import Seat


async def _figures(seat):
    return (await seat.do("/roll STR")).result["pool"], (await seat.do("/sheet show")).result["defense"]


async def test_upgraded_modifiers_still_count_and_come_back_with_undo(path):
    load("format-2-effects", path)
    async with Table.open(APP, path) as table:
        seat = Seat(table)
        await seat.do(":as Ann", ":press Redo")
        assert await _figures(seat) == (2, 2)
        await seat.do("/undo")
        assert await _figures(seat) == (3, 5)
        await seat.do("/undo")
        assert await _figures(seat) == (5, 2)
        await seat.do(":as Bob", ":press Apply to Kit")
        assert (await seat.do("/roll STR")).result["pool"] == 3
