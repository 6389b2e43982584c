"""Rewrites the database a server at a time and a row at a time, so that its size doesn't matter."""

import sqlite3
from typing import Any

from bot.store.migrations.format_2.buttons import button
from bot.store.migrations.format_2.parties import Parties
from bot.store.migrations.format_2.sentences import record, said
from bot.store.migrations.format_2.stored import Json, Server, decoded, encoded

_SLIMMER_INDEXES = {
    "journal_by_user": "(user, server)",
    "journal_by_server": "(server)",
    "journal_log": "(channel) WHERE logged",
}


def migrate(connection: sqlite3.Connection) -> None:
    for (name,) in connection.execute(
        "SELECT server FROM documents UNION SELECT server FROM journal"
    ).fetchall():
        server = Server(connection, name)
        parties = Parties(server)
        _documents(server)
        _journal(server, parties)
        parties.replace_grants()
    for name, columns in _SLIMMER_INDEXES.items():
        connection.execute(f"DROP INDEX {name}")
        connection.execute(f"CREATE INDEX {name} ON journal {columns}")
    connection.execute(
        "CREATE INDEX members_by_name ON documents (server, "
        "substr(key, instr(key, '/') + instr(substr(key, instr(key, '/') + 1), '/') + 1)) "
        "WHERE kind = 'membership'"
    )


def _documents(server: Server) -> None:
    for kind in ("character", "fight", "choice", "request"):
        for key, body in server.documents(kind):
            server.connection.execute(
                "UPDATE documents SET body = ? WHERE server = ? AND kind = ? AND key = ?",
                (encoded(_document(server, kind, key, body)), server.name, kind, key),
            )


def _document(server: Server, kind: str, key: str, body: Json) -> Json:
    """Return a document in format 2. Only characters, requests, fights and choices have changed shape."""
    if kind == "character":
        return _with_fatigue_as_points(body)
    if kind == "request":
        answers = [each | {"summary": said(each["summary"].split("\n"))} for each in body.get("answers", ())]
        return body | {"answers": answers}
    channel = {"fight": key, "choice": key.rpartition("/")[0]}.get(kind, "")
    parent = server.parents.get(channel)
    return body | {"parent": parent} if parent else body


def _with_fatigue_as_points(who: Json) -> Json:
    ratings = who.get("ratings")
    if who.get("game") != "d10" or not isinstance(ratings, dict):
        return who
    if fatigue := ratings.pop("fatigue", 0):
        who["points"] = {"fatigue": {"stacked": fatigue}}
    return who


def _journal(server: Server, parties: Parties) -> None:
    rows = server.connection.execute(
        "SELECT id, channel, user, command, CAST(record AS BLOB), CAST(buttons AS BLOB), CAST(undo AS BLOB) "
        "FROM journal INDEXED BY journal_by_server WHERE server = ? ORDER BY id",
        (server.name,),
    )
    for entry, channel, user, command, *columns in rows:
        told, buttons, images = map(decoded, columns)
        pressed = command[1:-1] if command.startswith("[") else None
        edits = [_edit(server, image) for image in images or () if image["kind"] != "grant"]
        edits += parties.edits.get(entry, ())
        server.connection.execute(
            "UPDATE journal SET command = ?, record = ?, buttons = ?, undo = ? WHERE id = ?",
            (
                "" if pressed else command.removeprefix("/"),
                encoded(record(told, pressed, as_gm=bool(edits) and server.is_gm(user, channel))),
                encoded([button(each, server.fight_since(channel, entry)) for each in buttons or ()]),
                encoded(edits),
                entry,
            ),
        )


def _edit(server: Server, image: Json) -> list[Any]:
    """Return an edit of one step, which puts the whole document back."""
    kind, key, body = image["kind"], image["key"], image["body"]
    return [kind, key, image["owner"], image["revision"], [[[], body and _document(server, kind, key, body)]]]
