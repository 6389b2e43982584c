"""A character's grants, one for each GM, become a membership of each party that they were shared at."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from bot.store.migrations.format_2.stored import Json, Server, decoded, encoded


class Parties:
    """Turns a server's grants into memberships, whose history is found by winding the grants back."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._grants: dict[str, dict[str, Json | None]] = defaultdict(dict)
        """By character, and then by key."""
        for key, grant in server.grants.items():
            self._grants[grant["character"]][key] = grant
        self._now = {
            key: each for grants in self._grants.values() for key, each in self._memberships(grants).items()
        }
        self._rows = {key: (each["owner"], 0) for key, each in self._now.items()}
        """Each membership's owner and revision."""
        self.edits: dict[int, list[list[Any]]] = defaultdict(list)
        """By journal row."""
        for entry, key, owner, before in reversed(list(self._changes_newest_first())):
            _, revision = self._rows.get(key, (owner, 0))
            self.edits[entry].append(["membership", key, owner, revision, [[[], before]]])
            self._rows[key] = (owner, entry)

    def _memberships(self, grants: Mapping[str, Json | None]) -> dict[str, Json]:
        found: dict[str, Json] = {}
        for grant_key, grant in sorted(grants.items()):
            # One to a former GM had lapsed, and doesn't pass to their successor.
            if grant and self._server.is_gm(grant_key.partition("/")[0], grant["channel"], grant["parent"]):
                table = grant["parent"] or grant["channel"]
                key = f"{table}/{grant['character']}"
                new = {"key": key, "owner": grant["owner"], "character": grant["character"], "table": table}
                threads = found.setdefault(key, new | {"threads": []})["threads"]
                if grant["parent"] and grant["channel"] not in threads:
                    threads.append(grant["channel"])
        return found

    def _changes_newest_first(self) -> Iterator[tuple[int, str, str, Json | None]]:
        """The journal row, and the membership's key, owner and earlier form."""
        rows = self._server.connection.execute(
            "SELECT id, CAST(undo AS BLOB) FROM journal WHERE server = ? AND undo IS NOT NULL ORDER BY id DESC",
            (self._server.name,),
        )
        for entry, undo in rows:
            earlier: dict[tuple[str, str], dict[str, Json | None]] = defaultdict(dict)
            for image in decoded(undo) or ():
                if image["kind"] == "grant":
                    earlier[image["key"].partition("/")[2], image["owner"]][image["key"]] = image["body"]
            for (character, owner), grants in earlier.items():
                after = self._memberships(self._grants[character])
                self._grants[character] |= grants
                before = self._memberships(self._grants[character])
                for key in sorted(before.keys() | after.keys()):
                    if before.get(key) != after.get(key):
                        yield entry, key, owner, before.get(key)

    def replace_grants(self) -> None:
        connection, server = self._server.connection, self._server.name
        connection.execute("DELETE FROM documents WHERE server = ? AND kind = 'grant'", (server,))
        connection.executemany(
            "INSERT INTO documents VALUES (?, 'membership', ?, ?, ?, ?)",
            ((server, key, *row, encoded(self._now.get(key))) for key, row in self._rows.items()),
        )
