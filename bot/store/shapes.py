"""The stored documents, other than characters and fights. Each one's key says whose it is and where."""

from msgspec import Struct

from bot.store.records import Said


class Gms(Struct, frozen=True):
    key: str
    """The channel."""
    names: dict[str, str]
    """By user."""
    since: float


class Setup(Struct, frozen=True):
    """What a channel has chosen. A thread takes the rest from its parent."""

    key: str
    game: str | None = None
    rules: dict[str, str] = {}
    language: str | None = None


class Choice(Struct, frozen=True):
    """The character that a user plays in a channel."""

    key: str
    """channel/user"""
    owner: str
    character: str
    order: int
    """Higher for a later choice."""
    parent: str | None = None
    """For a thread, its channel."""

    @property
    def channel(self) -> str:
        return self.key.rpartition("/")[0]


class Membership(Struct, frozen=True):
    """A character's place in a channel's party, which shares them with its GMs."""

    key: str
    owner: str
    character: str
    table: str
    threads: tuple[str, ...] = ()
    """Those in which they joined, whose own GMs share them too."""

    @staticmethod
    def key_for(table: str, character: str) -> str:
        return f"{table}/{character}"


class Appearance(Struct, frozen=True):
    """A character who has rolled in public in a channel or its threads."""

    key: str
    """table/character"""
    owner: str
    character: str


class Macro(Struct, frozen=True):
    key: str
    """user/name"""
    owner: str
    name: str
    text: str


class Encounter(Struct, frozen=True):
    """A GM's list of NPCs to start a fight with."""

    key: str
    """user/name"""
    owner: str
    name: str
    text: str


class Answer(Struct, frozen=True):
    user: str
    character: str | None
    name: str
    summary: tuple[Said, ...]
    interaction: int


class RollRequest(Struct, frozen=True):
    key: str
    """The journal row that asked."""
    channel: str
    asker: str
    expression: str
    game: str | None
    secret: str | None
    expected: dict[str, str]
    """The names of the characters who are asked, by key."""
    open_to_all: bool
    answers: tuple[Answer, ...] = ()
    pools: bool = True
    """Whether a bare 7d10 is a pool, settled once so that everyone rolls alike."""


class Post(Struct, frozen=True):
    """Where a message that the bot keeps up to date is."""

    key: str
    message: int
    pinned: bool = False
