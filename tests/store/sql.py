"""A look inside a database file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.compression import unpacked

FIXTURES = Path(__file__).with_name("fixtures")


def load(fixture, database, then=""):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((FIXTURES / f"{fixture}.sql").read_text(encoding="utf-8") + then)


def dumped(connection):
    """As `load` takes it."""
    pragmas = [
        f"PRAGMA {name} = {connection.execute(f'PRAGMA {name}').fetchone()[0]};"
        for name in ("application_id", "user_version")
    ]
    return "\n".join([*pragmas, *connection.iterdump(), ""])


def query(database, sql):
    """The values of a query with one column."""
    with closing(sqlite3.connect(database)) as connection:
        connection.create_function("unpacked", 3, unpacked)
        return [value for (value,) in connection.execute(sql)]


def journal_json(database, *columns):
    """What these columns hold, in every row."""
    selects = (
        f"SELECT unpacked({name}, interaction, user) FROM journal WHERE {name} IS NOT NULL"
        for name in columns
    )
    return query(database, " UNION ALL ".join(selects))
