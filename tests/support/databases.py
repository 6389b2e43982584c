"""Shortcuts for the thousands of tests that need a database but aren't about it."""

import asyncio
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from bot.store import files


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


async def commit_on_the_loop(threaded):
    """In place of aiosqlite's commit, whose trip to a thread is a quarter of a small command's time."""
    await asyncio.sleep(0)
    threaded._conn.commit()
