"""Format 2's edits held typed text, and an undone one held a patch to merge.

An edit keeps its changes where they say all that it did. The others are known only by their outcome: they
are still taken back and put back, but only while nothing under them has changed.
"""

import sqlite3
from typing import Any

from bot.store.migrations.format_3.stored import Json, Row, rewrite_journal

_FIELDS_IN_FORMAT_1 = 5


def migrate(connection: sqlite3.Connection) -> None:
    rewrite_journal(connection, "undo", _edits)


def _edits(edits: list[list[Any]], row: Row) -> list[list[Any]] | None:
    whole = [[*edit, [], None] if len(edit) == _FIELDS_IN_FORMAT_1 else edit for edit in edits]
    if row.undone and any(_was_typed(changes) for *_, changes, _ in whole):
        # Only the reader that it had could tell what its text would do.
        return None
    return [_edit(edit, row) for edit in whole]


def _was_typed(changes: list[Json]) -> bool:
    return any(change["change"] == "retype" for change in changes)


def _edit(edit: list[Any], row: Row) -> list[Any]:
    kind, key, owner, revision, steps, changes, patch = edit
    # /fight add wrote its `stats` with no change of their own.
    is_incomplete = _was_typed(changes) or (row.command == "fight add" and not patch)
    is_whole_document = patch is not None and None in patch
    if kind != "character" or is_incomplete or is_whole_document:
        changes = []
    changes = [{"change": "delete", "key": key} if each["change"] == "vanish" else each for each in changes]
    return [kind, key, owner, revision, steps, changes, patch and {"steps": _steps(*patch)}]


def _steps(was: Json | None, now: Json | None) -> list[list[Any]]:
    """Turn a patch into steps. It held the fields that no change explained, with null for an absent one."""
    if was is None or now is None:
        return [[[], now]]
    return [[[name], value, value is None] for name, value in now.items() if value != was[name]]
