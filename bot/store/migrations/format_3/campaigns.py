"""Format 2 kept GMs, settings and a party for each channel. They become campaigns, which show nobody more."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.store.migrations.format_3.stored import Json, Row, decoded, encoded, rewrite_journal

_OLD_KINDS = ("gms", "setup", "membership", "appearance")
_FIELDS_READ = {
    "gms": {"names", "since"},
    "membership": {"owner", "character", "table"},
    "appearance": {"character"},
    "choice": {"character"},
    "request": {"channel"},
}
_RENAMED = {"names": "gms", "since": "appointed"}


def migrate(connection: sqlite3.Connection) -> None:
    connection.execute("DROP INDEX members_by_name")
    connection.execute("ALTER TABLE documents ADD COLUMN campaign TEXT NOT NULL DEFAULT ''")
    connection.execute(
        "CREATE INDEX documents_by_campaign ON documents (server, kind, campaign) WHERE campaign != ''"
    )
    histories: dict[str, _History] = defaultdict(_History)
    for (name,) in connection.execute("SELECT DISTINCT server FROM documents").fetchall():
        histories[name] = _Server(connection, name).convert()
    rewrite_journal(connection, "undo", lambda edits, row: histories[row.server].converted(edits, row))
    connection.execute(f"DELETE FROM documents WHERE kind IN {_OLD_KINDS}")


class _Document(NamedTuple):
    key: str
    body: Json
    revision: int


@dataclass
class _Placement:
    """Where a character ends up: their campaign, and whether they are an NPC."""

    campaign: str = ""
    npc: bool = False
    joined: int = 0
    """The journal row that put them in the party, if it can still be taken back."""

    def given_to(self, who: Json) -> Json:
        fields = {"campaign": self.campaign, "npc": self.npc}
        kept = {name: value for name, value in who.items() if name != "gm_table"}
        return kept | {name: value for name, value in fields.items() if value}


class _Server:
    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        self._gms = {each.key: each for each in self._read("gms") if each.body["names"]}
        self._setups = {each.key: each for each in self._read("setup")}
        self._fights = {each.key: each.body for each in self._read("fight")}
        self._memberships = list(self._read("membership"))
        self._choices = list(self._read("choice"))
        self._parents = self._known_parents()
        self._links: dict[str, str] = {}
        """Each claimed channel's campaign."""
        self._names: Counter[str] = Counter()
        self._history = _History()

    def convert(self) -> "_History":
        for channels in self._groups():
            self._write_campaign(channels)
        self._write_characters()
        for key, choice, _ in self._choices:
            self._update("choice", key, {name: value for name, value in choice.items() if name != "parent"})
        for key, request, _ in self._read("request"):
            self._update("request", key, request | {"campaign": self._campaign_at(request["channel"])})
        return self._history

    def _known_parents(self) -> dict[str, str]:
        """Return the threads' parent channels, as far as format 2 noted them in passing."""
        parents = {key: fight.get("parent") for key, fight in self._fights.items()}
        for key, choice, _ in self._choices:
            channel = key.rpartition("/")[0]
            parents[channel] = choice.get("parent") or parents.get(channel)
        for _, member, _ in self._memberships:
            parents |= dict.fromkeys(member.get("threads", ()), member["table"])
        return {thread: parent for thread, parent in parents.items() if parent}

    def _campaign_at(self, channel: str) -> str:
        return self._links.get(channel) or self._links.get(self._parents.get(channel, ""), "")

    def _groups(self) -> list[set[str]]:
        """Group the claimed channels that have the same GMs and a member in common."""
        members: dict[str, set[str]] = defaultdict(set)
        for _, member, _ in self._memberships:
            members[member["table"]].add(member["character"])
        groups = {channel: {channel} for channel in self._gms}
        first_seen: dict[tuple[frozenset[str], str], str] = {}
        for channel, gms in self._gms.items():
            for character in members[self._parents.get(channel, channel)]:
                other = first_seen.setdefault((frozenset(gms.body["names"]), character), channel)
                if channel not in groups[other]:
                    merged = groups[other] | groups[channel]
                    groups |= dict.fromkeys(merged, merged)
        return [group for channel, group in groups.items() if channel == min(group)]

    def _write_campaign(self, channels: set[str]) -> None:
        """Write one campaign for these channels. Where their settings differ, the latest change wins."""
        setups = sorted((self._setups[each] for each in channels & self._setups.keys()), key=_by_revision)
        lead = setups[-1].key if setups else min(channels)
        inherited = self._setups.get(self._parents.get(lead, ""))
        settings: Json = {"game": None, "language": None, "rules": {}}
        for _, setup, _ in filter(None, [inherited, *setups]):
            settings = {
                "game": setup.get("game") or settings["game"],
                "language": setup.get("language") or settings["language"],
                "rules": settings["rules"] | setup.get("rules", {}),
            }
        gms = self._gms[lead]
        name = _usual_name([*gms.body["names"].values()], settings["language"])
        self._names[name] += 1
        key = f"#{lead}"
        campaign = {
            "key": key,
            "name": f"{name} {self._names[name]}" if self._names[name] > 1 else name,
            "gms": gms.body["names"],
            "appointed": max(self._gms[each].body["since"] for each in channels),
        }
        revisions = [gms.revision, setups[-1].revision if setups else 0]
        self._insert("campaign", campaign | settings, max(revisions))
        self._history.leads[lead] = revisions
        for channel in sorted(channels):
            self._links[channel] = key
            self._insert("link", {"key": channel, "campaign": key}, 0)

    def _write_characters(self) -> None:
        turns = {
            key: turn
            for fight in self._fights.values()
            for turn in fight.get("turns", ())
            for key in turn["members"]
        }
        parties: dict[str, list[_Document]] = defaultdict(list)
        for member in self._memberships:
            parties[member.body["character"]].append(member)
        seen_in_public = {each.body["character"] for each in self._read("appearance")}
        self._history.gms = {user for gms in self._gms.values() for user in gms.body["names"]}
        for key, who, revision in self._read("character"):
            placement = _Placement()
            if who.get("owner") and not who.get("entry"):
                is_a_gms = who.get("gm_table") or who["owner"] in self._history.gms
                if key in turns:
                    is_npc = turns[key].get("npc", False)
                else:
                    is_npc = is_a_gms and key not in parties and key not in seen_in_public
                placement = self._as_npc(who) if is_npc else self._as_member(who, parties[key])
                self._history.placements[key] = placement
            converted = placement.given_to(who)
            if converted != who:
                self._update("character", key, converted, max(revision, placement.joined))

    def _as_npc(self, who: Json) -> _Placement:
        """Place a GM's sheet.

        No other GM could open it, so it joins a campaign only if that has no other GM.
        """
        campaign = self._campaign_at(who.get("gm_table", ""))
        is_alone = campaign and [*self._gms[campaign.removeprefix("#")].body["names"]] == [who["owner"]]
        return _Placement(campaign if is_alone else "", npc=True)

    def _as_member(self, who: Json, memberships: list[_Document]) -> _Placement:
        """Place a party member: in their fight's campaign, or else in the one where they last acted."""
        joined = {
            self._links[channel]: member.revision
            for member in memberships
            for channel in (member.body["table"], *member.body.get("threads", ()))
            if channel in self._links and self._gms[channel].body["names"]
        }
        joined = joined or {self._without_gm(each.body["table"]): each.revision for each in memberships}
        if not joined:
            return _Placement()
        acted = dict(joined)
        latest_acts = self._latest_acts(who["owner"]) if len(joined) > 1 else []
        for channel, row in latest_acts:
            campaign = self._campaign_at(channel)
            if campaign in acted:
                acted[campaign] = max(acted[campaign], row)
        fighting_in = self._campaign_at(who.get("fight") or "")
        # A thread's own campaign comes after its channel's, and wins a tie.
        campaign = fighting_in if fighting_in in joined else max(reversed(acted), key=acted.__getitem__)
        theirs = [each for each in memberships if self._campaign_at(each.body["table"]) == campaign]
        can_be_undone = len(theirs) <= 1 and self._made_a_membership(joined[campaign], who["key"])
        return _Placement(campaign, joined=joined[campaign] if can_be_undone else 0)

    def _made_a_membership(self, row: int, character: str) -> bool:
        """Whether that row can still be taken back, and made a membership rather than moving or widening one."""
        found = self._connection.execute(
            "SELECT undo, interaction, user FROM journal WHERE id = ? AND NOT undone", (row,)
        ).fetchone()
        edits = decoded(*found) if found else None
        theirs = [
            steps
            for kind, key, _, _, steps, *_ in edits or ()
            if kind == "membership" and key.endswith(f"/{character}")
        ]
        # Making one is a single step with an empty path, back to nothing.
        return len(theirs) == 1 and not any(part for step in theirs[0] for part in step)

    def _without_gm(self, table: str) -> str:
        """The campaign of a party that nobody runs."""
        if table not in self._links:
            self._gms[table] = _Document(table, {"names": {}, "since": 0}, 0)
            self._write_campaign({table})
        return self._links[table]

    def _latest_acts(self, user: str) -> list[tuple[str, int]]:
        return self._connection.execute(
            "SELECT channel, max(id) FROM journal WHERE user = ? AND server = ? AND logged AND command != '' "
            "AND interaction < (1 << 62) GROUP BY channel",
            (user, self._name),
        ).fetchall()

    def _read(self, kind: str) -> Iterator[_Document]:
        """Yield documents one key at a time, since a body may be large and may be rewritten meanwhile."""
        where = "FROM documents WHERE server = ? AND kind = ?"
        for (key,) in self._connection.execute(
            f"SELECT key {where} ORDER BY key", (self._name, kind)
        ).fetchall():
            text, revision = self._connection.execute(
                f"SELECT CAST(body AS BLOB), revision {where} AND key = ?", (self._name, kind, key)
            ).fetchone()
            body = decoded(text and text.decode(errors="replace"))
            if isinstance(body, dict) and body.keys() >= _FIELDS_READ.get(kind, {"key"}):
                yield _Document(key, body, revision)

    def _insert(self, kind: str, body: Json, revision: int) -> None:
        self._connection.execute(
            "INSERT INTO documents VALUES (?, ?, ?, '', ?, ?, ?)",
            (self._name, kind, body["key"], revision, encoded(body), body.get("campaign", "")),
        )

    def _update(self, kind: str, key: str, body: Json, revision: int | None = None) -> None:
        self._connection.execute(
            "UPDATE documents SET body = ?, campaign = ?, revision = coalesce(?, revision) "
            "WHERE server = ? AND kind = ? AND key = ?",
            (encoded(body), body.get("campaign", ""), revision, self._name, kind, key),
        )


def _usual_name(gms: list[str], language: str | None) -> str:
    if language == "zh-CN":
        return f"{gms[0]}的团" if gms else "队伍"
    return f"{gms[0]}'s game" if gms else "The party"


def _by_revision(document: _Document) -> int:
    return document.revision


class _History:
    """Rewrites one server's edits, oldest first. Each names the row before it, so one that moves is spliced in."""

    def __init__(self) -> None:
        self.leads: dict[str, list[int]] = {}
        """The channel whose settings each campaign took, with the revisions of its GMs and settings."""
        self.placements: dict[str, _Placement] = {}
        self.gms: set[str] = set()
        self._latest: dict[str, int] = {}
        """The last row so far that changed each campaign or character."""

    def converted(self, edits: list[list[Any]], row: Row) -> list[list[Any]] | None:
        """Return a row's new edits, or None if undoing it would give back a right or its subject is gone."""
        kept = [edit for edit in edits if edit[0] not in _OLD_KINDS]
        old = [edit for edit in edits if edit[0] in _OLD_KINDS]
        if old and row.command in ("sheet leave", "party remove"):
            return None
        for edit in old if not row.undone else ():
            if edit[0] == "membership":
                self._add_joining(edit, kept, row)
            elif edit[1] in self.leads:
                kept += self._campaign_edits(edit, row)
        for edit in kept:
            if edit[0] == "character":
                self._convert_character(edit, row)
        return kept if not old or any(edit[0] != "choice" for edit in kept) else None

    def _campaign_edits(self, edit: list[Any], row: Row) -> list[list[Any]]:
        kind, channel, _, revision, steps, *_ = edit
        converted = []
        for path, *rest in steps:
            was = rest[0] if rest else None
            if path:
                converted.append([[_RENAMED.get(path[0], path[0]), *path[1:]], *rest])
            elif kind == "setup":
                usual: Json = {"game": None, "language": None, "rules": {}}
                converted += [[[name], (was or {}).get(name, value)] for name, value in usual.items()]
            elif was:
                converted.append([["gms"], was["names"]])
            else:
                return []
        key = f"#{channel}"
        earlier = [each for each in self.leads[channel] if each < row.id]
        revision = max(revision, self._latest.get(key, 0), *earlier)
        self._latest[key] = row.id
        return [["campaign", key, "", revision, converted, [], None]]

    def _add_joining(self, membership: list[Any], edits: list[list[Any]], row: Row) -> None:
        key, owner = membership[1].partition("/")[2], membership[2]
        if key not in self.placements or self.placements[key].joined != row.id:
            return
        step = [["campaign"], None, True]
        change = {
            "change": "set-campaign",
            "key": key,
            "campaign": self.placements[key].campaign,
            "npc": False,
        }
        edit = next((each for each in edits if each[:2] == ["character", key]), None)
        if edit is None:
            edits.append(["character", key, owner, self._latest.get(key, 0), [step], [change], None])
        elif all(path for path, *_ in edit[4]):
            edit[4].append(step)
            if any(edit[5:6]):
                edit[5].append(change)

    def _convert_character(self, edit: list[Any], row: Row) -> None:
        """Convert an edit of a character. One whom undo puts back whole has to stand as they did at that row."""
        _, key, _, revision, steps, *rest = edit
        placement = self.placements.get(key)
        if placement and 0 < placement.joined < row.id:
            edit[3] = max(revision, placement.joined)
        elif placement and placement.joined:
            placement = _Placement()
        if not row.undone:
            self._latest[key] = row.id
        edit[4] = [step for step in steps if step[0] != ["gm_table"]]
        for step in edit[4]:
            if not step[0] and any(step[1:2]):
                step[1] = self._whole(step[1], placement)
        patch = rest[1] if rest[1:] else None
        if patch and None in patch:
            patch[:] = [who and self._whole(who, placement) for who in patch]

    def _whole(self, who: Json, placement: _Placement | None) -> Json:
        """Convert a whole character. A deleted one comes back in no campaign, and a GM's as an NPC."""
        is_a_gms = not who.get("entry") and bool(who.get("gm_table") or who.get("owner") in self.gms)
        return (placement or _Placement(npc=is_a_gms)).given_to(who)
