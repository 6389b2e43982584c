"""Rewrites stored JSON a row at a time, so that the database's size doesn't matter."""

import sqlite3
import zlib
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import msgspec

from bot.store.compression import packed, unpacked

Json = dict[str, Any]


class Row(NamedTuple):
    """The journal row that a value is in."""

    id: int
    server: str
    channel: str
    user: str
    command: str
    undone: bool


def decoded(stored: bytes | str | None, interaction: int = 0, user: str = "") -> Any:
    """Decode a stored value, or return None if it is damaged. The backup that was made first still has it."""
    try:
        return msgspec.json.decode(unpacked(stored, interaction, user) or "null")
    except (msgspec.DecodeError, UnicodeDecodeError, zlib.error):
        return None


def encoded(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


def rewrite_journal(
    connection: sqlite3.Connection,
    column: Literal["record", "buttons", "undo"],
    convert: Callable[[Any, Row], Any],
) -> None:
    """Replace each value of the column with what `convert` makes of it. None empties it."""
    rows = connection.execute(
        f"SELECT id, server, channel, user, command, undone, interaction, {column} "
        f"FROM journal NOT INDEXED WHERE {column} IS NOT NULL ORDER BY id"
    )
    for *fields, interaction, stored in rows:
        row = Row(*fields)
        value = decoded(stored, interaction, row.user)
        if value is None:
            continue
        before, after = encoded(value), encoded(convert(value, row))
        if after != before:
            connection.execute(
                f"UPDATE journal SET {column} = ? WHERE id = ?",
                (packed(after, interaction, row.user), row.id),
            )
