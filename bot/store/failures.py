"""What SQLite's errors mean for the people who use and host the bot."""

import sqlite3
from enum import StrEnum


class Trouble(StrEnum):
    FULL = "full"
    LOCKED = "locked"
    DAMAGED = "damaged"
    UNWRITABLE = "unwritable"


_TROUBLES = {
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_BUSY: Trouble.LOCKED,
    sqlite3.SQLITE_LOCKED: Trouble.LOCKED,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
}


def trouble_of(error: sqlite3.Error) -> Trouble:
    # Errors that Python raises by itself carry no code.
    return _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, Trouble.UNWRITABLE)


class StorageFailure(Exception):
    """The database could not be used, and nothing was changed."""

    def __init__(self, error: sqlite3.Error) -> None:
        super().__init__(str(error))
        self.trouble = trouble_of(error)


def as_failure(error: Exception) -> Exception:
    """Turn a fault of the file or the disk into a `StorageFailure`.

    Return a fault of the program as it is.
    """
    if not isinstance(error, sqlite3.Error):
        return error
    if isinstance(error, sqlite3.OperationalError) or trouble_of(error) is Trouble.DAMAGED:
        return StorageFailure(error)
    return error


class HostingProblem(Exception):
    """Something that only the host can mend, in one line that says how."""
