"""Reads format 1."""

import sqlite3
from collections.abc import Iterator
from typing import Any

import msgspec

Json = dict[str, Any]

_FIELDS_READ = {"grant": {"owner", "character", "channel", "parent"}, "gms": {"names"}, "fight": {"id"}}


def decoded(text: bytes | None) -> Any:
    """Decode stored JSON, or return None if it is damaged. The backup that was made first still has it."""
    try:
        return msgspec.json.decode(text) if text else None
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def _is_whole(kind: str, body: object) -> bool:
    return isinstance(body, dict) and body.keys() >= _FIELDS_READ.get(kind, {"key"})


def encoded(value: object) -> str | None:
    return msgspec.json.encode(value).decode() if value else None


class Server:
    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self.connection = connection
        self.name = name
        self.grants = dict(self.documents("grant"))
        self.parents = {grant["channel"]: grant["parent"] for grant in self.grants.values()}
        """Only a grant says which channel a thread is in."""
        self._gms = {channel: gms["names"] for channel, gms in self.documents("gms")}
        self._fights = {channel: fight["id"] for channel, fight in self.documents("fight")}

    def documents(self, kind: str) -> Iterator[tuple[str, Json]]:
        rows = self.connection.execute(
            "SELECT key, CAST(body AS BLOB) FROM documents WHERE server = ? AND kind = ?", (self.name, kind)
        )
        bodies = ((key, decoded(text)) for key, text in rows)
        return ((key, body) for key, body in bodies if _is_whole(kind, body))

    def fight_since(self, channel: str, entry: int) -> int | None:
        """The channel's fight, if it had begun by that journal row. Its id is the row that began it."""
        fight: int | None = self._fights.get(channel)
        return fight if fight is not None and fight <= entry else None

    def is_gm(self, user: str, channel: str, parent: str | None = None) -> bool:
        return user in (
            self._gms.get(channel) or self._gms.get(parent or self.parents.get(channel) or "") or ()
        )
