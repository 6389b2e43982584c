"""Transactions, committed in groups.

Statements run on the event loop, where each takes microseconds against the page cache. Only the commit
waits for the disk, and that goes through aiosqlite's thread. Work that arrives meanwhile shares the
next commit.
"""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import aiosqlite

from bot.store import files
from bot.store.documents import Documents
from bot.store.events import Events
from bot.store.failures import StorageFailure, Trouble, as_failure, trouble_of
from bot.store.journal import Journal
from bot.store.rehearsal import Rehearsal
from bot.store.upkeep import Upkeep

log = logging.getLogger(__name__)

T = TypeVar("T")

_LONGEST_GROUP_SECONDS = 0.02
_LOCK_PATIENCE_SECONDS = 5
_LOCK_POLL_SECONDS = 0.02
_RETRY_SECONDS = 0.25


class Store:
    """The readers and writers of one connection, which a transaction's work is given."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self._path = path
        self.journal = Journal(connection, path)
        self.events = Events(connection)
        self.upkeep = Upkeep(connection)

    def documents(self, server: str) -> Documents:
        return Documents(self._connection, server)

    def agrees_with(self, rehearsal: Rehearsal) -> bool:
        return rehearsal.still_holds(self._connection)

    def make(self, rehearsal: Rehearsal) -> None:
        rehearsal.make(self._connection)

    @contextmanager
    def snapshot(self) -> Iterator["Store"]:
        """Open a view of what is committed now. It has its own connection, so any thread can read it."""
        with closing(files.open_read_only(self._path)) as connection:
            connection.execute("BEGIN")
            yield Store(connection, self._path)


class _Job(NamedTuple):
    work: Callable[[Store], Any]
    done: asyncio.Future[Any]

    def finish(self, result: object) -> None:
        if self.done.cancelled():
            return
        if isinstance(result, Exception):
            self.done.set_exception(result)
        else:
            self.done.set_result(result)


async def _open_when_unlocked(path: Path) -> sqlite3.Connection:
    with suppress(files.Locked):
        return files.open_current(path)
    log.warning("Another program has locked %s. Waiting for it to finish", path)
    while True:
        await asyncio.sleep(_RETRY_SECONDS)
        with suppress(files.Locked):
            return files.open_current(path)


class Database:
    def __init__(self, path: Path, connection: sqlite3.Connection, threaded: aiosqlite.Connection) -> None:
        self.path = path
        self._connection = connection
        self._threaded = threaded
        self._writer = Store(connection, path)
        self._read_connection = files.open_read_only(path)
        self.reader = Store(self._read_connection, path)
        """Sees what is committed, and never waits for a writer."""
        self._waiting: deque[_Job] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        connection = await _open_when_unlocked(path)
        # Waiting for a lock inside SQLite would hold up the event loop.
        connection.execute("PRAGMA busy_timeout = 0")
        return cls(path, connection, await aiosqlite.Connection(lambda: connection, iter_chunk_size=1))

    async def close(self) -> None:
        if self._worker:
            await self._worker
        self._read_connection.close()
        await self._threaded.close()

    def log_failure(self, failure: StorageFailure) -> None:
        if failure.trouble is Trouble.DAMAGED:
            log.error("%s is damaged (%s). %s", self.path, failure, files.RESTORE_ADVICE)
        else:
            log.error("Can't write to %s: %s", self.path, failure)

    async def transact(self, work: Callable[[Store], T]) -> T:
        """Run the work whole or not at all, and return its result once it is safely on disk."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(work, done))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work_through())
        return await done

    async def until_done(self, do_some: Callable[[Store], bool]) -> None:
        """Run the work in one transaction after another, for as long as it returns True."""
        while await self.transact(do_some):
            pass

    async def read(self, search: Callable[[Store], T]) -> T:
        """Run a long search on a thread."""

        def on_a_snapshot() -> T:
            try:
                with self.reader.snapshot() as store:
                    return search(store)
            except sqlite3.Error as error:
                raise as_failure(error) from None

        return await asyncio.to_thread(on_a_snapshot)

    async def empty_log(self) -> None:
        """Wipe the write-ahead log, which holds earlier forms of what has been erased.

        The wipe waits for any export or backup that is still reading. Play goes on meanwhile.
        """
        while True:
            async with self._writing:
                try:
                    [(busy, _, _)] = await self._threaded.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                except sqlite3.Error as error:
                    raise StorageFailure(error) from error
            if not busy:
                return
            await asyncio.sleep(_RETRY_SECONDS)

    async def _work_through(self) -> None:
        while self._waiting:
            group: list[_Job] = []
            async with self._writing:
                try:
                    await self._begin()
                    results = self._run_group(group)
                    await self._threaded.commit()
                except sqlite3.Error as error:
                    with suppress(sqlite3.Error):
                        self._connection.rollback()
                    if not group:
                        group.extend(self._waiting)
                        self._waiting.clear()
                    results = [as_failure(error)] * len(group)
            for job, result in zip(group, results, strict=True):
                job.finish(result)

    async def _begin(self) -> None:
        deadline = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while True:
            try:
                self._connection.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if trouble_of(error) is not Trouble.LOCKED or time.monotonic() > deadline:
                    raise
                await asyncio.sleep(_LOCK_POLL_SECONDS)
            else:
                return

    def _run_group(self, group: list[_Job]) -> list[Any]:
        """Move waiting jobs into the group and run them. One that raises is rolled back alone."""
        results: list[Any] = []
        deadline = time.monotonic() + _LONGEST_GROUP_SECONDS
        while self._waiting and (not group or time.monotonic() < deadline):
            job = self._waiting.popleft()
            group.append(job)
            self._connection.execute("SAVEPOINT job")
            try:
                results.append(job.work(self._writer))
            except sqlite3.OperationalError:
                raise
            except Exception as error:  # noqa: BLE001 - raised again in whoever awaits the job
                self._connection.execute("ROLLBACK TO job")
                results.append(as_failure(error))
            self._connection.execute("RELEASE job")
        return results
