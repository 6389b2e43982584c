"""Lets a worker run a transaction on a snapshot, for the bot's own process to commit later.

The rehearsal records its reads and puts its writes aside, so it can't read back what it has written. If every
read still gives the same rows, making the writes is the same as doing the whole work at that moment.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

import msgspec

from bot.store import files

Values = Sequence[object]


class Read(NamedTuple):
    sql: str
    values: Values
    rows_asked_for: int
    digest: bytes


class Write(NamedTuple):
    sql: str
    rows: list[Values]


class Rehearsal(NamedTuple):
    reads: list[Read]
    writes: list[Write]

    def still_holds(self, connection: sqlite3.Connection) -> bool:
        for read in self.reads:
            with closing(connection.execute(read.sql, read.values)) as rows:
                if _digest(islice(rows, read.rows_asked_for)) != read.digest:
                    return False
        return True

    def make(self, connection: sqlite3.Connection) -> None:
        for write in self.writes:
            connection.executemany(write.sql, write.rows)


@contextmanager
def rehearsing(path: Path) -> Iterator[tuple[sqlite3.Connection, Rehearsal]]:
    """Yield a stand-in connection and its rehearsal, which is complete once the block ends."""
    with closing(files.open_read_only(path)) as snapshot:
        snapshot.execute("BEGIN")
        rehearsal = Rehearsal([], [])
        connection = _RecordingConnection(snapshot, rehearsal.writes)
        yield cast(sqlite3.Connection, connection), rehearsal
        rehearsal.reads.extend(cursor.as_read() for cursor in connection.cursors)


def _digest(rows: Iterable[Values]) -> bytes:
    digest = sha256()
    for row in rows:
        digest.update(msgspec.msgpack.encode(row))
    return digest.digest()


class _RecordingCursor:
    """Hashes the rows that are fetched. Only those count, since a search often stops at its first match."""

    def __init__(self, snapshot: sqlite3.Connection, sql: str, values: Values) -> None:
        self._sql = sql
        self._values = values
        self._cursor = snapshot.execute(sql, values)
        self._rows_asked_for = 0
        self._digest = sha256()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Values:
        self._rows_asked_for += 1
        row: Values = next(self._cursor)
        self._digest.update(msgspec.msgpack.encode(row))
        return row

    def fetchone(self) -> Values | None:
        return next(self, None)

    def fetchall(self) -> list[Values]:
        return list(self)

    def close(self) -> None:
        self._cursor.close()

    def as_read(self) -> Read:
        return Read(self._sql, self._values, self._rows_asked_for, self._digest.digest())


class _RecordingConnection:
    """Stands in for the parts of a connection that commands use."""

    def __init__(self, snapshot: sqlite3.Connection, writes: list[Write]) -> None:
        self._snapshot = snapshot
        self._writes = writes
        self.cursors: list[_RecordingCursor] = []
        self.blobopen = snapshot.blobopen
        self.create_function = snapshot.create_function

    def execute(self, sql: str, values: Values = ()) -> Any:
        if not sql.startswith("SELECT"):
            return self.executemany(sql, [values])
        self.cursors.append(_RecordingCursor(self._snapshot, sql, values))
        return self.cursors[-1]

    def executemany(self, sql: str, rows: Iterable[Values]) -> None:
        self._writes.append(Write(sql, list(rows)))
