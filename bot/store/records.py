"""What the journal remembers of a reply: phrases, so that each reader gets them in their own language."""

from enum import IntEnum, StrEnum
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from bot.store.journal import Entry
from bot.text.wording import as_json

StoredPhrase: TypeAlias = Any
"""A `Phrase` whose audience is settled. It is read back as plain JSON, which `word` accepts too."""


class Tone(StrEnum):
    NEUTRAL = "neutral"
    GREAT = "great"
    GOOD = "good"
    POOR = "poor"
    BAD = "bad"
    REFUSED = "refused"


class Role(IntEnum):
    LINE = 0
    HEADLINE = 1
    LABEL = 2
    ROW = 3
    """One result among many."""
    WORKING = 4
    """How a result came about."""
    STATUS = -1
    """How things stand. Such a line is shown, but never stored."""


class StoredLine(Struct, frozen=True, array_like=True):
    """One line of a reply, settled for its audience but in no language yet."""

    role: Role
    phrase: StoredPhrase


class Record(Struct, frozen=True, omit_defaults=True):
    lines: list[StoredLine]
    tone: Tone = Tone.NEUTRAL
    private: bool = False
    secret: list[StoredLine] = []
    """A secret roll, of which `lines` only say that it was made."""
    audience: tuple[str, ...] = ()
    """Who may see the secret."""
    details: list[StoredLine] = []
    """An NPC's figures, which stay hidden even when a secret is revealed."""
    gms: tuple[str, ...] = ()
    """Who may see the details."""
    pressed: StoredPhrase = None
    """The label of the button that ran the command."""
    posted_apart: bool = False
    """Whether the channel was kept from seeing what was typed."""
    as_gm: bool = False
    """Whether the change was made with a GM's rights."""
    in_care: tuple[str, ...] = ()
    """The keys of others' characters that the command changed, by a right that may be taken away."""
    events: list[StoredPhrase] = []
    """What the log adds to the lines, such as who fell."""
    gms_only: bool = False
    """Whether only the `gms` find the command in the log, since all that it changed was hidden."""
    rolled_as: tuple[str, ...] = ()
    """Where there is no GM, the characters whom this roll showed to the channel."""

    def keeps_something_for(self, user: str) -> bool:
        return user in self.audience or user in self.gms

    def seen_by(self, user: str, *, revealed: bool = False) -> list[StoredLine]:
        knows_secret = self.audience and (revealed or user in self.audience)
        lines = self.secret if knows_secret else self.lines
        return lines + self.details if user in self.gms else lines


_RECORD = msgspec.json.Decoder(Record)


def _encodable(phrase: Any) -> Any:
    """Encode a phrase for msgspec.

    A parser's token is a subclass of `str`, which the encoder doesn't know.
    """
    return str(phrase) if isinstance(phrase, str) else as_json(phrase)


ENCODER = msgspec.json.Encoder(enc_hook=_encodable)
"""The JSON encoder for anything that may hold phrases."""


def record_of(entry: Entry) -> Record:
    return _RECORD.decode(entry.record) if entry.record else Record([])
