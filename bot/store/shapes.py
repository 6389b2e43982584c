"""The stored documents, other than characters and fights. Each one's key says whose it is and where."""

from msgspec import Struct

from bot.rules.house import Game, HouseRules


class Gms(Struct, frozen=True):
    key: str
    """The channel."""
    names: dict[str, str]
    """By user."""
    since: float


class Setup(Struct, frozen=True):
    """What a channel has chosen. A thread takes the rest from its parent."""

    key: str
    game: Game | None = None
    rules: dict[str, str] = {}

    def house_rules(self) -> HouseRules:
        return HouseRules(**self.rules)  # type: ignore[arg-type]  # /gm rule checks each value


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


class Grant(Struct, frozen=True):
    """A GM's access to a character who joined their fight."""

    key: str
    """gm/character"""
    owner: str
    character: str
    channel: str
    parent: str | None


class Macro(Struct, frozen=True):
    key: str
    """user/name"""
    owner: str
    name: str
    text: str


class Answer(Struct, frozen=True):
    user: str
    character: str | None
    name: str
    summary: str
    interaction: int


class RollRequest(Struct, frozen=True):
    key: str
    """The journal row that asked."""
    channel: str
    asker: str
    expression: str
    game: Game | None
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
