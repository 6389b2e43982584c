"""One server's documents, as one command sees them. Changes wait in memory until `save`."""

import logging
import sqlite3
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec

from bot.model.changes import Change, CharacterChange, Create, Delete, as_json
from bot.model.character import Character, any_character
from bot.model.fight import Fight
from bot.store import shared_parts
from bot.store.edits import Edit, Step, steps_back
from bot.store.records import ENCODER
from bot.store.shapes import Campaign, ChosenCharacter, Encounter, Link, Macro, Post, RollRequest

log = logging.getLogger(__name__)

PlainDocument = Fight | Campaign | Link | ChosenCharacter | Macro | Encounter | RollRequest | Post
Document = Character | PlainDocument
D = TypeVar("D", bound=Document)
C = TypeVar("C", bound=Character)

KINDS: dict[type, str] = {
    Character: "character",
    Fight: "fight",
    Campaign: "campaign",
    Link: "link",
    ChosenCharacter: "choice",
    Macro: "macro",
    Encounter: "encounter",
    RollRequest: "request",
    Post: "post",
}
NO_REVISION = 0
"""A revision that is no journal row's, so that no earlier change to the document can be taken back."""

_SELECT = "SELECT key, owner, revision, body FROM whole_documents WHERE server = ? AND kind = ?"
_SAVE = (
    "INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (server, kind, key) DO UPDATE "
    "SET owner = excluded.owner, revision = excluded.revision, body = excluded.body, "
    "campaign = excluded.campaign, shared = excluded.shared"
)
_LARGE_BYTES = 4000
_LAST_CHARACTER = "\U0010ffff"


@cache
def _decoder(kind: str) -> msgspec.json.Decoder[Any]:
    shape = next(shape for shape, name in KINDS.items() if name == kind)
    return msgspec.json.Decoder(any_character() if shape is Character else shape)


def as_plain(document: object) -> Any:
    return msgspec.json.decode(ENCODER.encode(document))


def steps_between(before: Document | None, after: Document | None) -> list[Step]:
    """Return the steps that turn a document from `after` back into `before`."""
    if before is None and after is not None:
        return [Step(())]
    return steps_back(*map(as_plain, shared_parts.without_common_parts(before, after)))


def from_plain(kind: str, body: Any) -> Document | None:
    return None if body is None else _decoder(kind).decode(ENCODER.encode(body))


def _decode(kind: str, body: bytes) -> Any:
    return _decoder(kind).decode(body)


_decode_small = lru_cache(maxsize=512)(_decode)
_decode_large = lru_cache(maxsize=128)(_decode)


def _decoded(kind: str, body: bytes) -> Any:
    """Decode through a cache.

    Documents are immutable, and most of a fight's sheets don't change each command.
    """
    # Fewer large ones are kept, since 512 of those would hold tens of megabytes in each process.
    return _decode_large(kind, body) if len(body) > _LARGE_BYTES else _decode_small(kind, body)


@dataclass(slots=True)
class _Slot:
    """One document as it is `stored` and as it is now, with what `save` and undo need to know of the change."""

    owner: str = ""
    revision: int = 0
    stored: Any = None
    current: Any = None
    changed: bool = False
    undoable: bool = False
    restored_revision: int | None = None
    unreadable: bool = False
    made_by: tuple[Change, ...] = ()


@lru_cache(maxsize=1024)
def _report_once(server: str, kind: str, key: str, reason: str) -> None:
    log.warning("Skipping the %s %r of server %s, which can't be read: %s", kind, key, server, reason)


def _kind_of(document: Document) -> str:
    return KINDS[Character if isinstance(document, Character) else type(document)]


def _roles(document: Document | None) -> object:
    """Return the parts of a document that rights may depend on. A wound or a passing turn changes none."""
    match document:
        case Character():
            return document.owner, document.is_npc, document.campaign, document.fight, document.runner
        case Fight():
            return document.parent, [(turn.members, turn.hidden) for turn in document.turns]
    return document


class Documents:
    def __init__(self, connection: sqlite3.Connection, server: str) -> None:
        self._connection = connection
        self.server = server
        self._slots: dict[tuple[str, str], _Slot] = {}
        self._checkpoint: dict[tuple[str, str], _Slot] = {}
        self._owners_read: set[tuple[str, str]] = set()
        self._campaigns_read: set[tuple[str, str]] = set()
        self.rights_cache: dict[Hashable, Any] = {}
        """The engine's cache of campaigns and rights. A change to any document's `_roles` empties it."""

    def get(self, kind: type[D], key: str) -> D | None:
        document: D | None = self._slot(KINDS[kind], key).current
        return document

    def original(self, kind: type[D], key: str) -> D | None:
        """Return a document as it was before this command."""
        document: D | None = self._slot(KINDS[kind], key).stored
        return document

    def many(self, kind: type[D], keys: Iterable[str]) -> list[D]:
        name = KINDS[kind]
        keys = list(keys)
        unread = [key for key in keys if (name, key) not in self._slots]
        if len(unread) > 1:
            listed = msgspec.json.encode(unread).decode()
            self._load(name, " AND key IN (SELECT value FROM json_each(?))", listed)
        found = [self._slot(name, key).current for key in keys]
        return [document for document in found if document is not None]

    def starting(self, kind: type[D], prefix: str) -> list[D]:
        """Return the documents whose keys start with the prefix, in key order."""
        self._load(KINDS[kind], " AND key >= ? AND key < ?", prefix, prefix + _LAST_CHARACTER)
        return [document for document in self._loaded(kind) if document.key.startswith(prefix)]

    def newest(self, kind: type[D], prefix: str, most: int) -> list[D]:
        """Return the most recently changed of the saved documents whose keys start so, newest first."""
        rows = self._connection.execute(
            "SELECT key FROM documents WHERE server = ? AND kind = ? AND key >= ? AND key < ? "
            "AND body IS NOT NULL ORDER BY revision DESC LIMIT ?",
            (self.server, KINDS[kind], prefix, prefix + _LAST_CHARACTER, most),
        )
        return self.many(kind, [key for (key,) in rows])

    def in_campaign(self, kind: type[D], campaign: str) -> list[D]:
        """Return a campaign's characters, links or requests."""
        name = KINDS[kind]
        if (name, campaign) not in self._campaigns_read:
            # The second condition lets SQLite use the index, which leaves out those in no campaign.
            self._load(name, " AND campaign = ? AND campaign != ''", campaign)
            self._campaigns_read.add((name, campaign))
        return [each for each in self._loaded(kind) if campaign and getattr(each, "campaign", "") == campaign]

    def is_unused(self, kind: type[D], key: str, owner: str) -> bool:
        """Whether a new document of this owner's can have the key. One that they deleted leaves it free."""
        slot = self._slot(KINDS[kind], key)
        return slot.current is None and slot.owner in ("", owner)

    def owned(self, kind: type[D], owner: str) -> list[D]:
        name = KINDS[kind]
        if (name, owner) not in self._owners_read:
            self._load(name, " AND owner = ?", owner)
            self._owners_read.add((name, owner))
        theirs = (
            slot.current for (each, _), slot in self._slots.items() if slot.owner == owner and each == name
        )
        return sorted(filter(None, theirs), key=lambda document: document.key)

    def keys_owned(self, kind: type[D], owner: str) -> list[str]:
        """Return the keys of a user's saved documents in order, for reading only some of many."""
        rows = self._connection.execute(
            "SELECT key FROM documents WHERE server = ? AND kind = ? AND owner = ? AND body IS NOT NULL",
            (self.server, KINDS[kind], owner),
        )
        return sorted(key for (key,) in rows)

    def put(self, document: PlainDocument, *, permanent: bool = False) -> None:
        """Add or replace any document but a character. Undo leaves a `permanent` change alone."""
        if isinstance(document, Character):
            raise TypeError(
                "A character is written by `apply`, `create` or `delete`, which record the change"
            )
        slot = self._slot(_kind_of(document), document.key)
        # Saving the same text or setting again is recorded too, or undoing the first save would lose it.
        if document != slot.current or isinstance(document, Macro | Encounter | Campaign):
            self._change(slot, document, permanent)
            slot.owner = getattr(document, "owner", "")

    def apply(self, change: CharacterChange[C]) -> C:
        """Make a change to a character, and return them as they now are.

        It is recorded even if it does nothing this time, since it may once an earlier one is taken back.
        """
        slot = self._slot(KINDS[Character], change.key)
        who = slot.current
        fight = self.get(Fight, who.fight) if who.fight else None
        if fight:
            change = change.resolved(fight)
        after = change.made_on(who)
        self._record(slot, change, after)
        return after

    def create(self, who: Character, *, replacing: bool = False) -> None:
        """Add a new character. With `replacing`, they may take the place of a bestiary entry."""
        slot = self._slot(KINDS[Character], who.key)
        change = Create(who.key, as_plain(who), replacing)
        change.check_room(slot.current)
        self._record(slot, change, who)

    def delete(self, document: Document, *, copied: bool = False, permanent: bool = False) -> None:
        """Delete a document. `copied` is for a character who lives on under another key."""
        slot = self._slot(_kind_of(document), document.key)
        if isinstance(document, Character):
            self._record(slot, Delete(document.key, copied), None)
        else:
            self._change(slot, None, permanent)

    def delete_unreadable(self, kind: type[D], key: str) -> bool:
        """Delete a damaged document, which otherwise counts as absent. Return whether there was one."""
        slot = self._slot(KINDS[kind], key)
        if slot.unreadable:
            self._change(slot, None, permanent=True)
        return slot.unreadable

    def edited_by(self, edit: Edit) -> tuple[Document | None, int]:
        """Return the document that an edit changed, as it is now, and its revision."""
        slot = self._slot(edit.kind, edit.key)
        return slot.current, slot.revision

    def revision_of(self, document: Document) -> int:
        """Return the journal row that last changed a document."""
        return self._slot(_kind_of(document), document.key).revision

    def restore(self, edit: Edit, document: Document | None, revision: int) -> None:
        """Set a document and its revision for undo or redo, without recording a new edit."""
        slot = self._slot(edit.kind, edit.key)
        self._change(slot, document, permanent=True)
        slot.owner = getattr(document, "owner", edit.owner)
        slot.restored_revision = revision

    def rewind(self, edit: Edit, document: Document | None) -> None:
        """Take back a document's latest edit. Whatever this command then does to it replaces that edit."""
        self.restore(edit, document, edit.revision)
        slot = self._slot(edit.kind, edit.key)
        slot.stored = document
        slot.revision = edit.revision
        self.rights_cache.clear()

    def changes(self) -> list[tuple[Document | None, Document | None]]:
        """Each changed document, before and after."""
        return [(slot.stored, slot.current) for slot in self._slots.values() if slot.changed]

    def edits(self) -> list[Edit]:
        return [
            Edit(
                kind,
                key,
                slot.owner,
                slot.revision,
                steps_between(slot.stored, slot.current),
                as_json(slot.made_by),
            )
            for (kind, key), slot in self._slots.items()
            if slot.undoable
        ]

    def checkpoint(self) -> None:
        """Make the changes so far survive a `discard`."""
        self._checkpoint = {address: replace(slot) for address, slot in self._slots.items()}

    def discard(self) -> None:
        self._slots = {address: replace(slot) for address, slot in self._checkpoint.items()}
        self._owners_read.clear()
        self._campaigns_read.clear()
        self.rights_cache.clear()

    def save(self, revision: int) -> None:
        rows = []
        shared = {}
        for (kind, key), slot in self._slots.items():
            if not slot.changed:
                continue
            parts = shared_parts.split(slot.current)
            if parts.digest:
                shared[parts.digest] = parts.shared
            its_revision = revision if slot.restored_revision is None else slot.restored_revision
            campaign = getattr(slot.current, "campaign", "")
            rows.append(
                (self.server, kind, key, slot.owner, its_revision, parts.body, campaign, parts.digest)
            )
        if rows:
            self._connection.executemany(_SAVE, rows)
        # Afterwards, since one row's trigger may delete a part that a later row has taken up.
        if shared:
            self._connection.executemany("INSERT OR IGNORE INTO shared_parts VALUES (?, ?)", shared.items())

    def _record(self, slot: _Slot, change: Change, after: Character | None) -> None:
        slot.made_by += (change,)
        if after:
            slot.owner = after.owner
        self._change(slot, after, permanent=False)

    def _change(self, slot: _Slot, document: Document | None, permanent: bool) -> None:
        if self.rights_cache and _roles(slot.current) != _roles(document):
            self.rights_cache.clear()
        slot.current = document
        slot.changed = True
        if not permanent:
            slot.undoable = True
            slot.restored_revision = None

    def _slot(self, kind: str, key: str) -> _Slot:
        slot = self._slots.get((kind, key))
        if slot is None:
            self._load(kind, " AND key = ?", key)
            slot = self._slots.setdefault((kind, key), _Slot())
        return slot

    def _load(self, kind: str, condition: str, *values: str) -> None:
        rows = self._connection.execute(_SELECT + condition, (self.server, kind, *values))
        for key, owner, revision, body in rows:
            if (kind, key) not in self._slots:
                try:
                    document = None if body is None else _decoded(kind, body)
                except (msgspec.DecodeError, UnicodeDecodeError) as error:
                    _report_once(self.server, kind, key, str(error))
                    self._slots[kind, key] = _Slot(owner, revision, unreadable=True)
                else:
                    self._slots[kind, key] = _Slot(owner, revision, document, document)

    def _loaded(self, kind: type[D]) -> list[D]:
        found = [slot.current for slot in self._slots.values() if isinstance(slot.current, kind)]
        return sorted(found, key=lambda document: document.key)
