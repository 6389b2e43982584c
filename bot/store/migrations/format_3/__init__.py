"""From format 2. Each subject has a module, whose `migrate` works on plain JSON through `stored.py`."""

import sqlite3
from collections.abc import Callable

from bot.store.migrations.format_3 import (
    boards,
    campaigns,
    effects,
    figures,
    history,
    log,
    shared_parts,
    times,
    weapons,
)

STEPS: list[Callable[[sqlite3.Connection], None]] = [
    times.migrate,
    campaigns.migrate,
    history.migrate,
    log.migrate,
    figures.migrate,
    weapons.migrate,
    effects.migrate,
    boards.migrate,
    shared_parts.migrate,
]
"""In order. Each finds the database as those before it left it."""


def migrate(connection: sqlite3.Connection) -> None:
    for step in STEPS:
        step(connection)
