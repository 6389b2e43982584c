"""Gives every sheet a new shape, and the same to the parts of it that undo keeps."""

import sqlite3
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from bot.store.compression import packed
from bot.store.migrations.format_2.stored import decoded as decoded_text
from bot.store.migrations.format_3.stored import Json, decoded, encoded

DAMAGE = (LookupError, TypeError, AttributeError, ValueError)
"""A damaged document or step stays as it is, and counts as absent in play."""

Steps = list[list[Any]]


@dataclass(frozen=True)
class SheetUpgrade:
    upgraded: Callable[[Any], Any]
    """Returns a whole sheet in the new shape, and anything that isn't a sheet unchanged."""
    old_fields: tuple[str, ...]
    """The fields that `upgraded` reads to make the new ones."""
    new_fields: tuple[str, ...]

    def migrate(self, connection: sqlite3.Connection) -> None:
        for (server,) in connection.execute("SELECT DISTINCT server FROM documents").fetchall():
            rows = connection.execute(
                "SELECT key, CAST(body AS BLOB) FROM documents WHERE server = ? AND kind = 'character'",
                (server,),
            )
            sheets = {key: decoded_text(body) for key, body in rows}
            for key, sheet in sheets.items():
                upgraded = self.upgraded(sheet)
                if upgraded != sheet:
                    connection.execute(
                        "UPDATE documents SET body = ? WHERE server = ? AND kind = 'character' AND key = ?",
                        (encoded(upgraded), server, key),
                    )
            self._upgrade_undo(connection, server, sheets)

    def _upgrade_undo(self, connection: sqlite3.Connection, server: str, sheets: Json) -> None:
        """Upgrade undo's edits, winding each sheet back, since a new field may depend on all of it."""
        rows = connection.execute(
            "SELECT id, interaction, user, undone, undo FROM journal INDEXED BY journal_by_server "
            "WHERE server = ? AND undo IS NOT NULL ORDER BY id DESC",
            (server,),
        )
        for entry, interaction, user, undone, stored in rows:
            edits = decoded(stored, interaction, user)
            before = encoded(edits)
            try:
                for edit in edits or ():
                    if edit[0] == "character":
                        self._upgrade_edit(edit, sheets, undone=bool(undone))
            except DAMAGE:
                continue
            after = encoded(edits)
            if after != before:
                connection.execute(
                    "UPDATE journal SET undo = ? WHERE id = ?", (packed(after, interaction, user), entry)
                )

    def _upgrade_edit(self, edit: list[Any], sheets: Json, *, undone: bool) -> None:
        _, key, _, _, steps, _, redo = edit
        sheet = sheets.get(key)
        if not undone:
            sheets[key] = _stepped(sheet, steps)
            edit[4] = self._upgraded_steps(steps, sheet, sheets[key])
        elif redo and "steps" in redo:
            # The sheet may not be there yet, if the row that made it was taken back too.
            sheet = sheet or {"game": "d10"}
            touching = [step for step in redo["steps"] if self._is_reshaped(step)]
            redo["steps"] = self._upgraded_steps(redo["steps"], sheet, _stepped(sheet, touching))

    def _is_reshaped(self, step: list[Any]) -> bool:
        return not step[0] or step[0][0] in self.old_fields

    def _upgraded_steps(self, steps: Steps, start: Any, end: Any) -> Steps:
        """Return the steps that lead from the upgraded `start` to the upgraded `end`."""
        if any(not step[0] for step in steps):
            return [[[], self.upgraded(end)]]
        if not any(map(self._is_reshaped, steps)):
            return steps
        start, end = self.upgraded(start), self.upgraded(end)
        changed = (name for name in self.new_fields if start.get(name) != end.get(name))
        reshaped = [[[name], end.get(name), name not in end] for name in changed]
        return [*(step for step in steps if not self._is_reshaped(step)), *reshaped]


def _stepped(sheet: Any, steps: Steps) -> Any:
    holder = [deepcopy(sheet)]
    for step in steps:
        # A step leaves out its last parts where they are the usual.
        value, is_absent = [*step[1:], None, None][:2]
        path: list[Any] = [0, *step[0]]
        part: Any = holder
        for name in path[:-1]:
            part = part[name]
        if is_absent:
            part.pop(path[-1], None)
        else:
            part[path[-1]] = deepcopy(value)
    return holder[0]
