"""The stored documents, other than characters and fights. Each one's key says whose it is and where."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.store.records import StoredLine


class Campaign(Struct, frozen=True):
    """One game, over any number of channels. Its party and its NPCs are the characters who name it."""

    key: str
    name: str
    gms: dict[str, str]
    """The GMs' names, by user id."""
    appointed: float = 0
    """When the campaign last gained a GM."""
    invited: tuple[str, ...] = ()
    """GMs who were added, and have yet to act as one."""
    game: str | None = None
    language: str | None = None
    rules: dict[str, str] = {}
    locked: bool = False
    """Only a GM's characters can join the party."""
    removed: dict[str, str] = {}
    """The names, by user, of the players who need a GM to come back."""

    def without_gm(self, user: str) -> Self:
        gms = {gm: name for gm, name in self.gms.items() if gm != user}
        return replace(self, gms=gms, invited=tuple(gm for gm in self.invited if gm != user))


NO_CAMPAIGN = Campaign("", "", {})
"""Stands for the campaign of a channel or a character that is in none. It is never stored."""


class Link(Struct, frozen=True):
    """Puts a channel or a thread in a campaign. A thread with no link of its own is in its channel's."""

    key: str
    """The channel."""
    campaign: str
    since: int = 0
    """The journal row that made the link. Whatever began here before that row is another campaign's."""


class ChosenCharacter(Struct, frozen=True):
    """The character that a user plays in a channel."""

    key: str
    """channel/user"""
    owner: str
    character: str
    order: int
    """Higher for a later choice."""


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
    summary: tuple[StoredLine, ...]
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
    campaign: str = ""

    @property
    def missing(self) -> dict[str, str]:
        """The names of those who were asked and have yet to roll, by key."""
        answered = {answer.character for answer in self.answers}
        return {key: name for key, name in self.expected.items() if key not in answered}


class Post(Struct, frozen=True):
    """The Discord message that shows a board."""

    key: str
    message: int
    pinned: bool = False
    language: str = ""
    """The language that the board was posted in, which it keeps unless its campaign has one."""
