"""Gives each button the name of its board, which in format 2 only its command told."""

import sqlite3
from typing import Any

from bot.store.migrations.format_3.stored import rewrite_journal

_ON_A_TRACKER = ("gm view", "fight next", "fight join")
_ON_A_REQUEST = ("answer request", "answer for", "decline request", "view", "reveal")


def migrate(connection: sqlite3.Connection) -> None:
    rewrite_journal(connection, "buttons", lambda buttons, _: _with_boards(buttons))


def _with_boards(buttons: list[dict[str, Any]]) -> list[dict[str, Any]]:
    public = [each for each in buttons if not (each.get("kept") or each.get("private"))]
    arguments = {each["call"][0]: each["call"][-1] for each in public}
    for button in public:
        command = button["call"][0]
        if command in _ON_A_TRACKER and "gm view" in arguments:
            button["board"] = "pinned"
        elif command in _ON_A_REQUEST and "answer request" in arguments:
            button["board"] = f"request/{arguments['answer request']['request']}"
    return buttons
