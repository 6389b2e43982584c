"""What a handler yields. The engine deals with each block before the handler goes on.

A handler says everything, in full. It names characters by putting them in its phrases and marks their
ratings as `Figure`s, and the engine works out who may read what. A tone is as whoever the line is about
would feel it, and `colours` turns it to the players' side.
"""

from collections.abc import Awaitable, Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Literal, TypeAlias

from bot.dice.roller import Tries
from bot.engine.replies.messages import Chart, File, Reply
from bot.engine.request import Place
from bot.model.changes import Change
from bot.model.character import Character
from bot.store.buttons import Button, Call
from bot.store.database import Database
from bot.store.records import Tone
from bot.text import Phrase


@dataclass(slots=True)
class Headline:
    """What happened: a heading if it opens the card and has no rival, and else bold. The log lists it."""

    phrase: Phrase
    tone: Tone | None = None
    first: bool = False
    """Goes above whatever has been said so far."""


@dataclass(slots=True)
class Line:
    """Nothing is said for None, which spares handlers an `if`."""

    phrase: Phrase | None
    tone: Tone | None = None


class Working(Line):
    """How a result came about, in small print below the result's other lines. A card of many rolls leaves it out."""


class Status(Line):
    """How things stand, rather than what happened. The journal doesn't keep it, and it repeats no line."""


class Row(Enum):
    """Whatever is said between these goes on one line, of which each reader gets the parts that are for them."""

    BEGINS = auto()
    ENDS = auto()


@dataclass(slots=True)
class Emphasis:
    """Makes a card of lines that all come from an action's changes.

    Unless it is of several characters, its first line is the headline, over the bar of any change in health.
    """

    tone: Tone | None
    """How it is for them. With None, the lines' own tones stand."""
    of: tuple[Character, ...]


@dataclass(slots=True)
class Fall:
    """Someone has just gone down, which colours the whole reply."""

    who: Character


@dataclass(slots=True)
class Label:
    """The user's own words on a roll. They go under the first headline."""

    text: str


@dataclass(slots=True)
class SmallPrint:
    phrase: Phrase


@dataclass(slots=True)
class ForGms:
    phrase: Phrase


@dataclass(slots=True)
class Result:
    """Figures for the terminal's JSON, which only the caller gets. Later ones add to earlier ones."""

    values: dict[str, Any]


@dataclass(slots=True)
class Ping:
    users: Sequence[str]
    about: Phrase | None = None
    """What their lock screens say. By default, the first line of the message."""


@dataclass(slots=True)
class Proposal:
    """What one side does to another. It happens now, or waits behind [Apply] for the other side."""

    changes: Sequence[Change]
    target: Character | None = None
    """Whose side has to agree. With None it only waits if the roll is secret."""
    attacker: Character | None = None
    then: Sequence[Call] = ()
    """Actions that follow once the changes are made."""


@dataclass(slots=True)
class Rerollable:
    """A roll that has been rerolled, or that may be."""

    who: Character
    tries: Tries
    figures: str
    """What has to be the same when the command runs again, such as the pool and the DC."""
    cost: Change | None
    """What all its rerolls will have cost after one more. None if they can have no more."""

    @property
    def mark(self) -> str:
        return f"{self.who.key} {self.figures}"


@dataclass(slots=True)
class Notice:
    """A message of its own."""

    blocks: Iterable["Block"]
    private: bool = False


@dataclass(slots=True)
class TurnCard:
    """It is drawn last, and has a message to itself, since its result will take its place.

    A reply with nothing else to say is that message.
    """

    blocks: Iterable["Block"]
    order: Iterable["Block"] = ()
    """Goes under whatever else the reply says, where it outlasts the card."""


@dataclass(slots=True)
class TurnResult:
    """The reply takes the place of the turn's card that was pressed, unless the talk has moved on."""


@dataclass(slots=True)
class Board:
    """A message that the bot keeps up to date, for everyone to read.

    A handler that yields one brings it to the bottom of the channel, under whatever else it says.
    """

    key: str
    place: Place
    blocks: Iterable["Block"]
    pin: bool = False
    closed: bool = False
    pressed: bool = False
    """Whether the button that was pressed is on this very message."""


@dataclass(slots=True)
class OpenForm:
    """Answers with the button's form, in place of a message."""

    button: Button


@dataclass(slots=True)
class Forget:
    """Erases the caller once this is committed, a slice at a time."""

    erase: Callable[[Database, Reply], Awaitable[None]]


@dataclass(slots=True)
class Checkpoint:
    """The changes so far stand, and this is said, even if the rest is refused."""

    phrase: Phrase


@dataclass(slots=True)
class InPlace:
    """The reply takes the place of the message whose button was pressed, if the same people see both.

    In a private `Notice`, that notice takes its place, and the reply follows.
    """


@dataclass(slots=True)
class Portrait:
    """A thumbnail beside the card's first paragraph, if they have a portrait."""

    of: Character


@dataclass(slots=True)
class Private:
    """Answers the caller alone, this once."""


Block: TypeAlias = (
    Headline
    | Line
    | Row
    | Emphasis
    | Fall
    | Label
    | SmallPrint
    | ForGms
    | Result
    | Ping
    | Button
    | Chart
    | File
    | Notice
    | TurnCard
    | TurnResult
    | Board
    | OpenForm
    | Forget
    | Checkpoint
    | Private
    | InPlace
    | Portrait
    | Change
    | Proposal
    | Rerollable
    | Call
)
"""A `Change` is made at once, unless the roll is secret. A `Call` runs another action, with all its checks."""

Blocks: TypeAlias = Generator[Block, None, None]
Rolled: TypeAlias = Generator[Block, None, dict[str, Any]]
"""A roll's blocks. It returns the roll's figures, for a `Result`."""

Audience: TypeAlias = Literal["channel", "caller", "board"]
"""Whom an action answers. With `board`, the answer is private since a board shows it to the channel."""
