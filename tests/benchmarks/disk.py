"""What play adds to the database file, indexes included."""

import random
import sqlite3
from contextlib import closing

from bot import limits
from tests.benchmarks import inputs, rig
from tests.benchmarks.report import Row

_ROLLS = 1000
_BLOWS = 10


def _size(database):
    with closing(sqlite3.connect(database)) as connection:
        query = "SELECT (page_count - freelist_count) * page_size"
        source = "pragma_page_count, pragma_freelist_count, pragma_page_size"
        return connection.execute(f"{query} FROM {source}").fetchone()[0]


async def _row(work, most, database, commands):
    before = _size(database)
    for player, line in commands:
        await rig.do(player, line)
    each = (_size(database) - before) / len(commands) / 1000
    return Row(f"Disk for {work}", f"{each:,.3f} kB", "", None, f"{most} kB", each <= most)


async def disk():
    async with rig.launching() as launcher, launcher.serve():
        gm = launcher.stand_in.player("Gil")
        players = [launcher.stand_in.player(name, gm.channel) for name in ("Ann", "Bob", "Cy", "小虎")]
        for player, name in zip(players, inputs.names(len(players)), strict=True):
            await rig.do(player, inputs.new_sheet(name))
        rolls = [(random.choice(players), f"/roll {inputs.check()}") for _ in range(_ROLLS)]
        rolled = await _row("a sheet roll", 0.4, launcher.database, rolls)

        horde = f"/fight add Ghoul count:{limits.COMBATANTS} init:5 hp:900 stats:{inputs.large_stats()}"
        await rig.do(gm, "/fight start game:d10", horde, "/fight next")
        blows = [(gm, "/damage Ghoul amount:2d6")] * _BLOWS
        work = f"`/damage` on {limits.COMBATANTS} large sheets"
        return [rolled, await _row(work, 20, launcher.database, blows)]
