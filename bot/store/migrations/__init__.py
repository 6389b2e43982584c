"""The tables of a new database, and the steps that bring an older one up to date."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from bot.store.migrations import format_2, format_3

SCHEMA = Path(__file__).with_name("schema.sql")
STEPS: list[Callable[[sqlite3.Connection], None]] = [format_2.migrate, format_3.migrate]
"""The first starts from format 1. They work on plain JSON, so no later change to a shape can alter them."""


def newest_format() -> int:
    return len(STEPS) + 1
