"""A look inside a database file."""

import sqlite3
from contextlib import closing
from pathlib import Path

FIXTURES = Path(__file__).with_name("fixtures")


def load(fixture, database, then=""):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((FIXTURES / f"{fixture}.sql").read_text(encoding="utf-8") + then)


def query(database, sql):
    """The values of a query with one column."""
    with closing(sqlite3.connect(database)) as connection:
        return [value for (value,) in connection.execute(sql)]
