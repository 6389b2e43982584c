"""A table for code that can't await, such as a property test."""

import asyncio
import sqlite3
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path

from bot.app import APP
from bot.engine.table import Table
from tests.support.databases import new_database
from tests.support.seat import Seat


class Sitting:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._runner = asyncio.Runner()
        self._stack = AsyncExitStack()
        self.path = new_database(Path(self._folder.name))
        self.run = self._runner.get_loop().run_until_complete
        self._open()

    def _open(self):
        self.table = self.run(self._stack.enter_async_context(Table.open(APP, self.path)))
        self._onlooker = self._stack.enter_context(closing(sqlite3.connect(self.path)))
        self.seat = Seat(self.table)

    def send(self, line):
        return self.run(self.seat.send(line))

    def restart(self):
        self.run(self._stack.aclose())
        self._open()

    def documents(self):
        """Everything stored but the journal."""
        rows = self._onlooker.execute(
            "SELECT kind, key, revision, body FROM whole_documents WHERE body IS NOT NULL"
        )
        return {(kind, key): (revision, body) for kind, key, revision, body in rows}

    def close(self):
        self.run(self._stack.aclose())
        self._runner.close()
        self._folder.cleanup()
