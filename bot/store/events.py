"""What the log knows besides commands: each change to a character, the highlights of play, and sessions' ends."""

import sqlite3
from collections.abc import Generator, Iterable
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.model.character import State
from bot.store.compression import packed, unpacked
from bot.store.journal import Rows
from bot.store.records import ENCODER, StoredPhrase

_ROW_BYTES = 250
"""A row's short columns and its places in the indexes, roughly."""


class Edited(Struct, frozen=True, tag="edited", omit_defaults=True):
    """What one command did to one character."""

    name: str
    step: str = ""
    """`made`, `deleted`, `joined`, `left` or `handed-over`."""
    old: list[StoredPhrase] = []
    """The sheet's entries that were removed, each as it would be typed."""
    new: list[StoredPhrase] = []
    old_notes: str = ""
    """The lines of the notes that were removed."""
    new_notes: str = ""


class FightBegan(Struct, frozen=True, tag="fight-began"):
    fight: int


class FightEnded(Struct, frozen=True, tag="fight-ended"):
    fight: int
    rounds: int
    foes: list[str]


class Fell(Struct, frozen=True, tag="fell"):
    names: list[str]
    state: State
    are_npcs: bool
    fight: int | None


class Awarded(Struct, frozen=True, tag="awarded"):
    said: StoredPhrase
    headline: StoredPhrase
    """The command's headline, which names everyone who shared in the award."""


class Levelled(Struct, frozen=True, tag="levelled"):
    name: str
    level: int


class SessionEnded(Struct, frozen=True, tag="session-ended"):
    pass


Highlight = FightBegan | FightEnded | Fell | Awarded | Levelled
Fact = Edited | Highlight | SessionEnded


class Event(NamedTuple):
    entry: int
    """The journal row of the command that did it."""
    at: float
    server: str
    channel: str
    user: str
    user_name: str
    campaign: str
    fact: Fact
    character: str = ""
    made: int = 0
    """Tells the character from an earlier one with the same key."""
    owner: str = ""
    """The character's owner at the time."""
    public: bool = False
    """Whether the channel saw it happen."""
    remark: StoredPhrase = None
    """The user's reason, which is erased with them."""
    undone: bool = False


_STORED = Event._fields[:-1]
_INSERT = f"INSERT INTO events ({', '.join(_STORED)}, kind) VALUES ({', '.join('?' * (len(_STORED) + 1))})"
IS_UNDONE = "EXISTS (SELECT 1 FROM journal WHERE journal.id = events.entry AND undone)"
_FACT = msgspec.json.Decoder(Fact)


def _kind(fact: Fact) -> str:
    if isinstance(fact, Edited):
        return "edit"
    return "session" if isinstance(fact, SessionEnded) else "highlight"


class Events:
    """The events table. Every search yields the newest first, and reads no further than its caller does."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def add(self, events: Iterable[Event]) -> int:
        """Store events, and return the bytes that they take."""
        size = 0
        for event in events:
            fact = packed(ENCODER.encode(event.fact).decode(), 0, "") or b""
            remark = ENCODER.encode(event.remark) if event.remark else None
            *columns, _ = event._replace(fact=fact, remark=remark)  # type: ignore[arg-type]
            self._connection.execute(_INSERT, (*columns, _kind(event.fact)))
            size += _ROW_BYTES + len(fact) + len(remark or b"")
        return size

    def of_character(
        self, server: str, character: str, made: int, rows: Rows
    ) -> Generator[Event, None, None]:
        return self._select(
            "server = ? AND character = ? AND +made = ? AND +kind = 'edit'", rows, server, character, made
        )

    def of_campaign(self, campaign: str, kind: str, rows: Rows) -> Generator[Event, None, None]:
        return self._select("campaign = ? AND kind = ?", rows, campaign, kind)

    def of_member(self, owner: str, campaign: str, kind: str, rows: Rows) -> Generator[Event, None, None]:
        return self._select("owner = ? AND campaign = ? AND +kind = ?", rows, owner, campaign, kind)

    def of_owner(self, owner: str, rows: Rows) -> Generator[Event, None, None]:
        return self._select("owner = ?", rows, owner)

    def seen_in(self, server: str, channel: str, rows: Rows) -> Generator[Event, None, None]:
        """The highlights that a channel saw."""
        condition = "+server = ? AND channel = ? AND kind = 'highlight' AND public"
        return self._select(condition, rows, server, channel)

    def _select(self, condition: str, rows: Rows, *values: object) -> Generator[Event, None, None]:
        query = (
            f"SELECT {', '.join(_STORED)}, {IS_UNDONE} FROM events "
            f"WHERE {condition} AND entry > ? AND entry <= ? ORDER BY entry DESC, rowid DESC"
        )
        found = self._connection.execute(query, (*values, *rows))
        for *columns, fact, character, made, owner, public, remark, undone in found:
            decoded = _FACT.decode(unpacked(fact, 0, "") or "")
            event = Event._make((*columns, decoded, character, made, owner, public, None, undone))
            yield event._replace(remark=msgspec.json.decode(remark)) if remark else event
