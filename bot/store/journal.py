"""The journal: one row for each command. It is the log, the undo history and the guard against duplicates."""

import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bot import limits
from bot.store.compression import packed, unpacked
from bot.store.files import open_read_only

_BUTTON_WINDOW = 1000
_LAST_SEEN_WINDOW = 1000
_EXPORT_BATCH = 1000
_LARGE_UNDO = 10_000
_PAGE_BYTES = 4096
_ROW_BYTES = 200
"""A row's short columns and its places in the indexes, roughly."""


Place = Literal["channel", "campaign"]


class Rows(NamedTuple):
    """A range of journal rows: those after `after`, up to and including `last`."""

    after: int = 0
    last: int = 2**63 - 1


class Entry(NamedTuple):
    """One journal row. `dice`, `record`, `buttons` and `undo` hold JSON."""

    id: int
    interaction: int
    at: float
    server: str
    channel: str
    user: str
    user_name: str
    command: str
    dice: str
    record: str | None
    buttons: str | None
    token: str | None
    undo: str | None
    logged: bool
    delivered: bool
    undone: bool = False
    revealed: bool = False
    campaign: str = ""
    """The campaign of a logged command, whose GMs read it from any of their channels."""
    margin: int | None = None
    """How well a player's open roll went."""

    @property
    def threw_dice(self) -> bool:
        return self.dice != "[]"


_INSERT = f"INSERT INTO journal VALUES ({', '.join('?' * len(Entry._fields))})"
# The plus keeps SQLite from searching the whole server's rows instead.
_LOGGED = "{place} = ? AND {place} != '' AND +server = ? AND logged AND id > ? AND id <= ? ORDER BY id DESC"
# Edits can be by far the largest part of a row, and only undo has a use for them.
_WITHOUT_UNDO = ", ".join("NULL" if name == "undo" else name for name in Entry._fields)
# Jumps through the index from each of a user's servers to the next. DISTINCT would visit every row of theirs.
_SERVERS_OF_USER = """
    WITH RECURSIVE servers(previous) AS (
        SELECT min(server) FROM journal WHERE user = :user
        UNION ALL
        SELECT (SELECT min(server) FROM journal WHERE user = :user AND server > previous)
        FROM servers WHERE previous IS NOT NULL
    )
    SELECT previous FROM servers
"""


def _select(
    connection: sqlite3.Connection, condition: str, *values: object, columns: str = _WITHOUT_UNDO
) -> Generator[Entry, None, None]:
    # The cursor goes with the generator. Closing it would fail where an abandoned search outlives its connection.
    for row in connection.execute(f"SELECT {columns} FROM journal WHERE {condition}", values):
        yield _converted(Entry._make(row), unpacked)


def _converted(entry: Entry, convert: Callable[[Any, int, str], Any]) -> Entry:
    record, buttons, undo = (
        convert(each, entry.interaction, entry.user) for each in (entry.record, entry.buttons, entry.undo)
    )
    return entry._replace(record=record, buttons=buttons, undo=undo)


class Journal:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self.archive = Archive(path)

    def next_id(self) -> int:
        row = self._connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'journal'").fetchone()
        return int(row[0]) + 1 if row else 1

    def reserve_id(self) -> int:
        """Return an id that no other command will take."""
        reserved = self.next_id()
        self._connection.execute("DELETE FROM sqlite_sequence WHERE name = 'journal'")
        self._connection.execute("INSERT INTO sqlite_sequence VALUES ('journal', ?)", (reserved,))
        return reserved

    def add(self, entry: Entry) -> int:
        """Store a row, and return the bytes that it takes."""
        stored = _converted(entry, packed)
        self._connection.execute(_INSERT, stored)
        if stored.undo is not None:
            self._limit_depth(entry)
            # A deletion keeps whole documents. Smaller edits are left to the limit of depth.
            if len(stored.undo) > _LARGE_UNDO:
                self._trim_undo(stored)
        parts = (stored.dice, stored.record, stored.buttons, stored.undo)
        return _ROW_BYTES + sum(len(part) for part in parts if part)

    def rewrite(self, entry: Entry) -> None:
        """Save a row's edits, and whether they are undone."""
        edits = packed(entry.undo, entry.interaction, entry.user)
        self._connection.execute(
            "UPDATE journal SET undo = ?, undone = ? WHERE id = ?", (edits, entry.undone, entry.id)
        )
        if entry.undone:
            self._limit_depth(entry)

    def _limit_depth(self, latest: Entry) -> None:
        """Drop a user's edits in a channel beyond the undo depth. Undone rows are counted apart."""
        self._connection.execute(
            "UPDATE journal SET undo = NULL WHERE id IN (SELECT id FROM journal WHERE server = ? AND channel = ? "
            "AND user = ? AND undo IS NOT NULL AND undone = ? AND id != ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (latest.server, latest.channel, latest.user, latest.undone, latest.id, limits.UNDO_DEPTH - 1),
        )

    def _trim_undo(self, latest: Entry) -> None:
        """Keep a user's newest edits on a server, as many as fit, and always the latest."""
        mine = self._connection.execute(
            "SELECT id FROM journal INDEXED BY journal_undoable_by_user "
            "WHERE server = ? AND user = ? AND undo IS NOT NULL AND id != ? ORDER BY id DESC",
            (latest.server, latest.user, latest.id),
        ).fetchall()
        kept = len(latest.undo or "")
        freed = 0
        for (entry_id,) in mine:
            with self._connection.blobopen("journal", "undo", entry_id, readonly=True) as edits:
                size = max(len(edits), _PAGE_BYTES)
            kept += size
            if kept > limits.UNDO_BYTES:
                self._connection.execute("UPDATE journal SET undo = NULL WHERE id = ?", (entry_id,))
                freed += size
                # A backlog is worked off over several commands, so that none of them is slow.
                if freed > 2 * len(latest.undo or ""):
                    return

    def has(self, interaction: int) -> bool:
        return self._exists("interaction = ?", interaction)

    def token_is_used(self, token: str) -> bool:
        return self._exists("token = ? AND NOT undone", token)

    def of_interaction(self, interaction: int) -> Entry | None:
        return self._first("interaction = ?", interaction)

    def entry(self, entry_id: int) -> Entry | None:
        return self._first("id = ?", entry_id)

    def undoable(self, server: str, channel: str, user: str | None) -> Generator[Entry, None, None]:
        """The changes that can still be taken back, newest first: one user's, or everyone's."""
        whose, values = ("AND user = ?", (user,)) if user else ("", ())
        condition = f"server = ? AND channel = ? {whose} AND undo IS NOT NULL AND NOT undone ORDER BY id DESC"
        return _select(self._connection, condition, server, channel, *values, columns="*")

    def log(self, server: str, channel: str, most: int) -> Generator[Entry, None, None]:
        """Yield a channel's latest logged rows, newest first."""
        return _select(
            self._connection, f"{_LOGGED.format(place='channel')} LIMIT ?", channel, server, *Rows(), most
        )

    def logged(self, place: Place, key: str, server: str, rows: Rows) -> Generator[Entry, None, None]:
        """Yield the logged rows of one channel or campaign, newest first."""
        return _select(self._connection, _LOGGED.format(place=place), key, server, *rows)

    def margins(self, place: Place, key: str, server: str, rows: Rows, most: int) -> dict[int, int]:
        """Return by row the margins of the rolls that aren't undone, among the `most` latest logged rows."""
        latest = f"SELECT id, margin, undone FROM journal WHERE {_LOGGED.format(place=place)} LIMIT ?"
        query = f"SELECT id, margin FROM ({latest}) WHERE margin IS NOT NULL AND NOT undone"
        return dict(self._connection.execute(query, (key, server, *rows, most)).fetchall())

    def with_buttons(self, server: str, channel: str) -> Generator[Entry, None, None]:
        """Yield a channel's rows that have buttons, newest first, from the server's latest commands."""
        recent = "id IN (SELECT id FROM journal WHERE server = ? ORDER BY id DESC LIMIT ?)"
        condition = f"{recent} AND channel = ? AND buttons IS NOT NULL ORDER BY id DESC"
        return _select(self._connection, condition, server, _BUTTON_WINDOW, channel)

    def last_seen(self, server: str, user: str) -> float:
        """Return the latest time among a user's newest rows, since one may be dated by a wrong clock."""
        (latest,) = self._connection.execute(
            "SELECT max(at) FROM (SELECT at FROM journal WHERE user = ? AND server = ? ORDER BY id DESC LIMIT ?)",
            (user, server, _LAST_SEEN_WINDOW),
        ).fetchone()
        return float(latest or 0)

    def has_acted(self, server: str, channels: Sequence[str], user: str) -> bool:
        return self._exists(
            f"user = ? AND server = ? AND channel IN ({', '.join('?' * len(channels))}) ORDER BY id DESC LIMIT 1",
            user,
            server,
            *channels,
        )

    def is_by(self, entry_id: int, user: str) -> bool:
        return self._exists("id = ? AND user = ?", entry_id, user)

    def undelivered(self) -> list[tuple[str, int]]:
        """The user and the interaction of each result that may never have been shown."""
        return self._connection.execute(
            "SELECT user, interaction FROM journal WHERE NOT delivered ORDER BY id"
        ).fetchall()

    def mark_delivered(self, interactions: Iterable[int]) -> None:
        self._connection.executemany(
            "UPDATE journal SET delivered = 1 WHERE interaction = ?", zip(interactions)
        )

    def mark_revealed(self, entry: Entry) -> None:
        self._connection.execute("UPDATE journal SET revealed = 1 WHERE id = ?", (entry.id,))

    def _first(self, condition: str, *values: object) -> Entry | None:
        return next(_select(self._connection, condition, *values, columns="*"), None)

    def _exists(self, condition: str, *values: object) -> bool:
        row = self._connection.execute(f"SELECT 1 FROM journal WHERE {condition}", values).fetchone()
        return row is not None


class Archive(NamedTuple):
    """Long reads for exports, newest first. Each has a connection of its own, so any thread can run it."""

    path: Path

    def entries_by(self, user: str) -> Iterator[Entry]:
        newest = "id IN (SELECT id FROM journal WHERE user = ? ORDER BY id DESC LIMIT ?) ORDER BY id DESC"
        return self._in_batches(newest, user, limits.EXPORT_ROWS)

    def documents_of(self, user: str, after: Sequence[str]) -> list[tuple[str, str, str, bytes]]:
        """Return the server, kind, key and body of a user's documents, in order, starting past `after`."""
        with closing(open_read_only(self.path)) as connection:
            query = (
                "SELECT server, kind, key, body FROM whole_documents WHERE owner = ? AND body IS NOT NULL "
                "AND (server, kind, key) > (?, ?, ?) ORDER BY server, kind, key"
            )
            return connection.execute(query, (user, *after)).fetchall()

    def document_bytes(self, user: str) -> int:
        """The size of the documents that are the user's, or are nobody's and were last changed by them."""
        with closing(open_read_only(self.path)) as connection:
            query = (
                "SELECT total(length(body)) FROM whole_documents WHERE owner = :user OR (owner = '' "
                f"AND server IN ({_SERVERS_OF_USER}) "
                "AND (SELECT user FROM journal WHERE id = revision) = :user)"
            )
            return int(connection.execute(query, {"user": user}).fetchone()[0])

    def campaigns_naming(self, user: str) -> list[tuple[str, str]]:
        """The server and key of each campaign that may name the user."""
        with closing(open_read_only(self.path)) as connection:
            query = "SELECT server, key FROM documents WHERE owner = '' AND kind = 'campaign' AND instr(body, json_quote(?))"
            return connection.execute(query, (user,)).fetchall()

    def run_by(self, user: str) -> list[tuple[str, str]]:
        """The server and key of each NPC that has been given to the user."""
        with closing(open_read_only(self.path)) as connection:
            query = (
                "SELECT server, key FROM documents WHERE kind = 'character' "
                "AND instr(body, '\"runner\":' || json_quote(?))"
            )
            return connection.execute(query, (user,)).fetchall()

    def _in_batches(self, condition: str, *values: object) -> Iterator[Entry]:
        """Yield rows that are fetched a batch at a time.

        sqlite3 drops the interpreter's lock for an instant at each row. That is too brief for the event loop
        to take it, yet restarts its wait, so a thread that works between single rows starves the loop.
        """
        with closing(open_read_only(self.path)) as connection:
            entries = _select(connection, condition, *values)
            with closing(entries):
                while batch := list(islice(entries, _EXPORT_BATCH)):
                    yield from batch
