"""Format 2 kept an effect's modifier in `mod` and `on`. It becomes the effect's one grant."""

import sqlite3
from typing import Any

from bot.store.migrations.format_3.sheet_shapes import SheetUpgrade
from bot.store.migrations.format_3.stored import rewrite_journal

_FIGURES = ("defense", "damage", "speed")


def migrate(connection: sqlite3.Connection) -> None:
    SheetUpgrade(_upgraded, ("effects",), ("effects",)).migrate(connection)
    # The changes that wait behind a button, and those that undo makes again.
    rewrite_journal(connection, "buttons", lambda buttons, _: with_changes_upgraded(buttons))
    rewrite_journal(connection, "undo", lambda edits, _: with_changes_upgraded(edits))


def _upgraded(sheet: Any) -> Any:
    if not (isinstance(sheet, dict) and isinstance(sheet.get("effects"), list)):
        return sheet
    return sheet | {"effects": [_effect(each) for each in sheet["effects"]]}


def _effect(effect: Any) -> Any:
    if not isinstance(effect, dict):
        return effect
    kept = {name: value for name, value in effect.items() if name not in ("mod", "on")}
    mod, on = effect.get("mod"), effect.get("on")
    if not mod:
        return kept
    return kept | {
        "grants": [{"kind": "add" if on in _FIGURES else "bonus", "on": on or "all", "amount": mod}]
    }


def with_changes_upgraded(stored: Any) -> Any:
    """Upgrade the changes at any depth of a stored value, since a button's action may hold other actions."""
    if isinstance(stored, list):
        return [with_changes_upgraded(each) for each in stored]
    if not isinstance(stored, dict):
        return stored
    if "change" in stored and "effect" in stored:
        return stored | {"effect": _effect(stored["effect"])}
    return {name: with_changes_upgraded(value) for name, value in stored.items()}
