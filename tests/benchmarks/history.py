"""Years of play, made by copying a database's own journal rows."""

import sqlite3
from contextlib import closing

from bot.store.compression import packed, unpacked
from bot.store.journal import Entry

# Buttons and undo images belong to the real rows. Negative ids can't meet a real interaction's.
_CHANGED = {"id": "NULL", "interaction": "-(:start + n)", "token": "NULL", "undo": "NULL", "delivered": "1"}


def _for_any_row(stored, interaction, user):
    """Packing refers to the row's own id, which a copy lacks. No JSON holds the filler that stands in for it."""
    return packed(unpacked(stored, interaction, user), "\0" * 19, user)


def multiply_journal(database, rows):
    """Add copies until there are this many rows, by the same players in the same channels."""
    columns = ", ".join(_CHANGED.get(name, name) for name in Entry._fields)
    with closing(sqlite3.connect(database, timeout=30)) as connection:
        connection.execute("PRAGMA cache_size = -500000")
        with connection:
            connection.execute("CREATE TEMP TABLE seed AS SELECT * FROM journal")
            connection.create_function("for_any_row", 3, _for_any_row)
            for column in ("record", "buttons"):
                connection.execute(f"UPDATE seed SET {column} = for_any_row({column}, interaction, user)")
            (seeds,) = connection.execute("SELECT count(*) FROM seed").fetchone()
            connection.execute(
                "WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT :wanted) "
                f"INSERT INTO journal SELECT {columns} FROM numbers CROSS JOIN seed ON seed.rowid = n % :seeds + 1",
                {"start": seeds, "seeds": seeds, "wanted": rows - seeds},
            )
        assert connection.execute("SELECT count(*) FROM journal").fetchone() == (rows,)
