"""What play adds to the database file, indexes included."""

import sqlite3
from contextlib import closing

from bot import limits
from tests.benchmarks import greedy, inputs, rig
from tests.benchmarks.report import Row

_ROLLS = 2000
_FIGHTS = 5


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
    return Row(f"Disk for {work}", f"{each:.3g} kB", "", None, f"{most} kB", each <= most)


async def disk():
    async with rig.launching() as launcher, launcher.serve():
        gm = launcher.stand_in.player("Gil")
        # One player, since the bot would slow down several who roll this fast in turn.
        ann = launcher.stand_in.player("Ann", gm.channel)
        await rig.do(ann, inputs.new_sheet(*inputs.names(1)))
        rolls = [(ann, f"/roll {inputs.check()}") for _ in range(_ROLLS)]
        rolled = await _row("a sheet roll", 0.4, launcher.database, rolls)

        await rig.do(gm, "/gm claim", "/gm game d10", f"/npc new Ghoul stats:{greedy.LARGE_ENTRY}")
        gm_in_threads = [gm.at(launcher.stand_in.channels.thread(gm.channel)) for _ in range(_FIGHTS)]
        for there in gm_in_threads:
            await rig.do(there, "/fight start game:d10")
        hordes = [(there, f"/fight add Ghoul count:{limits.COMBATANTS}") for there in gm_in_threads]
        work = f"{limits.COMBATANTS} copies of a 14 kB entry"
        return [rolled, await _row(work, 100, launcher.database, hordes)]
