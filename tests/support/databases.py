"""Shortcuts for the thousands of tests that need a database but aren't about it."""

import asyncio
import tempfile
from contextlib import asynccontextmanager, closing
from functools import cache
from itertools import count
from pathlib import Path

from bot.app import APP
from bot.engine.table import Table
from bot.engine.table.runner import Runner
from bot.engine.table.shares import Shares
from bot.engine.table.workers import Workers
from bot.store import files
from bot.store.database import Database


@cache
def _empty():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "eightup.db"
        with closing(files.open_current(path)):
            pass
        return path.read_bytes()


def new_database(folder):
    """A copy of a database that was just created, which costs half as much as creating another."""
    path = folder / "eightup.db"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_bytes(_empty())
    return path


class Databases:
    """Open databases, lent to one test after another and emptied in between.

    Opening one and preparing its statements takes longer than most tests' commands do.
    """

    def __init__(self, folder):
        self._paths = (folder / f"{number}.db" for number in count())
        self._spare = []

    @asynccontextmanager
    async def table(self, clock):
        """A new table on an empty database."""
        database = self._spare.pop() if self._spare else await Database.open(next(self._paths))
        table = Table(APP, database, clock, Runner(APP, database, clock, Workers(), Shares()))
        try:
            yield table
        finally:
            try:
                await table._close()
                await database.transact(_erase_everything)
            except BaseException:
                await database.close()
                raise
            await self._take_back(database)

    async def _take_back(self, database):
        # A failed test may be left in the middle of a read, and the reader then still sees its rows.
        if database.reader.journal.next_id() > 1:
            await database.close()
            return
        self._spare.append(database)

    async def aclose(self):
        for database in self._spare:
            await database.close()


def _erase_everything(store):
    tables = store._connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (name,) in tables:
        store._connection.execute(f"DELETE FROM {name}")


async def commit_on_the_loop(threaded):
    """In place of aiosqlite's commit, whose trip to a thread is a quarter of a small command's time."""
    await asyncio.sleep(0)
    threaded._conn.commit()
