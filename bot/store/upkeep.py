"""The SQL that erases users and clears out old data.

Long searches run on a snapshot, on a thread. Long deletions go a slice at a time, so that play carries on
between them: each `_some` method returns whether there may be more.
"""

import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator

import msgspec

from bot import limits
from bot.store.buttons import Button
from bot.store.compression import unpacked
from bot.store.edits import Edit
from bot.store.events import IS_UNDONE
from bot.store.records import ENCODER

NOBODY = "-"
"""The user of a journal row that is no longer anyone's."""

_SLICE = 500
_SLICE_SECONDS = 0.01
# No document has this key, so undo stops here with a refusal. With no edits it would pass on to an older change.
_SEALED = msgspec.json.encode([Edit("fight", "", "", 0, [])]).decode()
_EDITS = "unpacked(undo, interaction, user)"
_HAS_NO_OWNER = "json_extract(edit.value, '$[2]') = ''"
# Making one is a step with an empty path, back to nothing.
_ALTERS_A_SHEET = (
    "json_extract(edit.value, '$[0]') = 'character' "
    "AND coalesce(json_extract(edit.value, '$[4][0][0][0]'), json_extract(edit.value, '$[4][0][1]')) IS NOT NULL"
)
_LATEST_USE = "SELECT max(at) FROM journal WHERE server = :server"
_NEWEST_ROW = "SELECT at FROM journal WHERE server = :server ORDER BY id DESC LIMIT 1"
# The terminal has only the host's clock. A time before 2015 came from one that wasn't set, and tells no age.
_EARLIEST_TIME = 1_420_070_400


class Upkeep:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.create_function("unpacked", 3, unpacked, deterministic=True)

    def note(self, name: str) -> str | None:
        row = self._connection.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else None

    def set_note(self, name: str, value: str) -> None:
        self._connection.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))

    def servers_naming(self, user: str) -> list[str]:
        """Return the servers where a user has played, owns something or is named by a campaign."""
        rows = self._connection.execute(
            "SELECT server FROM documents WHERE owner = :user UNION SELECT server FROM journal WHERE user = :user "
            "UNION SELECT server FROM documents WHERE owner = '' AND kind = 'campaign' AND instr(body, :quoted)",
            {"user": user, "quoted": msgspec.json.encode(user).decode()},
        )
        return [server for (server,) in rows]

    def edits_by(self, user: str, server: str) -> Iterator[list[Edit]]:
        rows = self._connection.execute(
            f"SELECT {_EDITS} FROM journal WHERE user = ? AND server = ? AND undo IS NOT NULL", (user, server)
        )
        return (msgspec.json.decode(edits, type=list[Edit]) for (edits,) in rows)

    def undo_naming(self, user: str, server: str, more: Iterable[tuple[str, ...]]) -> list[int]:
        """Other people's rows whose edits name the user or their characters, or hold all of one of `more`."""
        quoted = msgspec.json.encode(user).decode()
        traces = [(quoted,), (f"{quoted[:-1]}/",), *more]
        rows = self._connection.execute(
            f"SELECT id, {_EDITS} FROM journal INDEXED BY journal_undoable "
            "WHERE server = ? AND undo IS NOT NULL AND user != ?",
            (server, user),
        )
        return [row for row, edits in rows if any(all(part in edits for part in trace) for trace in traces)]

    def latest_shared_changes(self, user: str) -> list[int]:
        """In each channel, the user's latest change that a GM could still take back."""
        return self._ids(
            f"SELECT max(journal.id) FROM journal, json_each({_EDITS}) AS edit WHERE user = ? AND NOT undone "
            f"AND ({_HAS_NO_OWNER} OR {_ALTERS_A_SHEET}) GROUP BY server, channel",
            user,
        )

    def seal_some(self, entries: list[int]) -> bool:
        """Erase these rows' edits, leaving a mark that undo can't get past."""
        return self._for_some(entries, "UPDATE journal SET undo = ? WHERE id = ?", _SEALED)

    def disown(self, entry: int, buttons: list[Button], *, sealed: bool) -> None:
        """Erase all of a row but its place and time, and the buttons that others still need."""
        self._connection.execute(
            "UPDATE journal SET user = ?, user_name = '', command = '', dice = '[]', "
            "record = NULL, buttons = ?, token = NULL, undo = ?, logged = 0, margin = NULL, delivered = 1 WHERE id = ?",
            (
                NOBODY,
                ENCODER.encode(buttons).decode() if buttons else None,
                _SEALED if sealed else None,
                entry,
            ),
        )

    def erase_some_documents_of(self, user: str) -> bool:
        return self._erase_some("documents", "owner", user)

    def erase_some_entries_by(self, user: str) -> bool:
        """Erase a slice of a user's history. Events go first, as only the journal knows which were undone."""
        return (
            self._erase_some("events", "owner", user)
            or self._disown_some_events(user)
            or self._erase_some("journal", "user", user)
        )

    def _disown_some_events(self, user: str) -> bool:
        """Take a user's name off events that must stay: edits to others' characters, and sessions' ends."""
        rows = self._ids("SELECT rowid FROM events WHERE user = ? LIMIT ?", user, _SLICE)
        self._connection.executemany(
            f"DELETE FROM events WHERE rowid = ? AND (kind = 'highlight' OR (kind = 'session' AND {IS_UNDONE}))",
            zip(rows),
        )
        self._connection.executemany(
            "UPDATE events SET user = ?, user_name = '', remark = NULL WHERE rowid = ?",
            [(NOBODY, row) for row in rows],
        )
        return bool(rows)

    def joined(self, server: str) -> None:
        self._connection.execute("INSERT OR REPLACE INTO servers VALUES (?, NULL)", (server,))

    def left(self, server: str, now: float) -> None:
        self._connection.execute("INSERT OR REPLACE INTO servers VALUES (?, ?)", (server, now))

    def take_attendance(self, servers: Collection[str], now: float) -> None:
        """Note the servers that the bot is in, and so any that removed it while it was away."""
        for (known,) in self._connection.execute("SELECT id FROM servers WHERE left_at IS NULL").fetchall():
            if known not in servers:
                self.left(known, now)
        for server in servers:
            self.joined(server)

    def abandoned_servers(self, now: float) -> list[str]:
        rows = self._connection.execute(
            "SELECT server FROM documents UNION SELECT server FROM journal UNION SELECT id FROM servers"
        )
        return [server for (server,) in rows.fetchall() if self._is_abandoned(server, now, _LATEST_USE)]

    def _is_abandoned(self, server: str, now: float, last_use: str) -> bool:
        """Whether a server removed the bot and nobody has played since, or lacks it and has long been silent."""
        known = self._connection.execute("SELECT left_at FROM servers WHERE id = ?", (server,)).fetchone()
        left_at = known[0] if known else None
        if known and left_at is None:
            return False
        (last_played,) = self._connection.execute(f"SELECT ({last_use})", {"server": server}).fetchone()
        if left_at is not None and left_at >= (last_played or 0):
            return bool(_EARLIEST_TIME < left_at < now - limits.RETENTION)
        return last_played is None or bool(_EARLIEST_TIME < last_played < now - limits.SERVER_SILENCE)

    def erase_some_abandoned(self, server: str, now: float) -> bool:
        """Erase a slice of an abandoned server, unless a command has arrived since it was listed."""
        if not self._is_abandoned(server, now, _NEWEST_ROW):
            return False
        if any(self._erase_some(table, "server", server) for table in ("documents", "events", "journal")):
            return True
        self._connection.execute("DELETE FROM servers WHERE id = ?", (server,))
        return False

    def too_old_to_undo(self, now: float) -> list[int]:
        return self._ids(
            "SELECT id FROM journal INDEXED BY journal_undoable WHERE undo IS NOT NULL AND at BETWEEN ? AND ?",
            _EARLIEST_TIME,
            now - limits.UNDO_AGE,
        )

    def drop_some_undo(self, entries: list[int]) -> bool:
        return self._for_some(entries, "UPDATE journal SET undo = NULL WHERE id = ?")

    def drop_some_tombstones(self) -> bool:
        """Drop the rows of deleted documents whose deletion can no longer be undone."""
        dropped = self._connection.execute(
            "DELETE FROM documents WHERE rowid IN (SELECT rowid FROM documents WHERE body IS NULL AND NOT EXISTS "
            "(SELECT 1 FROM journal WHERE id = revision AND undo IS NOT NULL) LIMIT ?)",
            (_SLICE,),
        )
        return dropped.rowcount > 0

    def _erase_some(self, table: str, column: str, value: str) -> bool:
        rows = self._ids(f"SELECT rowid FROM {table} WHERE {column} = ? LIMIT ?", value, _SLICE)
        if not rows:
            return False
        self._for_some(rows[::-1], f"DELETE FROM {table} WHERE rowid = ?")
        return True

    def _for_some(self, rows: list[int], statement: str, *values: object) -> bool:
        """Run a statement on rows popped from the list until time is up, since rows differ widely in size."""
        deadline = time.monotonic() + _SLICE_SECONDS
        while rows:
            self._connection.execute(statement, (*values, rows.pop()))
            if time.monotonic() >= deadline:
                break
        return bool(rows)

    def _ids(self, query: str, *values: object) -> list[int]:
        return [row_id for (row_id,) in self._connection.execute(query, values)]
