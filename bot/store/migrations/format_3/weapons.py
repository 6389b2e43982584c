"""Format 2 kept weapons by name, in a field of their own. Each becomes an item whose use is an attack."""

import sqlite3
from typing import Any

from bot.store.migrations.format_3.sheet_shapes import SheetUpgrade


def migrate(connection: sqlite3.Connection) -> None:
    SheetUpgrade(_upgraded, ("weapons", "sources"), ("sources",)).migrate(connection)


def _upgraded(sheet: Any) -> Any:
    if not isinstance(sheet, dict) or not isinstance(sheet.get("weapons"), dict):
        return sheet
    weapons = [
        {"kind": "item", "name": name, "use": {"kind": "attack", "words": words}}
        for name, words in sheet["weapons"].items()
    ]
    sources = [*sheet.get("sources", ()), *weapons]
    kept = {name: value for name, value in sheet.items() if name != "weapons"}
    return kept | {"sources": sources} if sources else kept
