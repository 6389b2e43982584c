"""The blocks that an action can yield. The engine processes each one before the action goes on.

An action says everything in full. It puts characters in its phrases and marks their ratings as `Figure`s,
and the engine works out who may read what. A line's tone is good or bad for the character that it is about, and
`colours.py` turns that to the players' point of view.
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
    """The line that says what happened, which the log lists.

    It is a heading if it opens the card and is the only one in its paragraph, and otherwise bold.
    """

    phrase: Phrase
    tone: Tone | None = None
    first: bool = False
    """Put the headline above the lines so far."""


@dataclass(slots=True)
class Line:
    """An ordinary line. A phrase of None is skipped, which spares actions an `if`."""

    phrase: Phrase | None
    tone: Tone | None = None


class Working(Line):
    """How a result came about, in small print below the result's other lines. A card of many rolls leaves it out."""


class Status(Line):
    """A line on how things stand now. The journal doesn't keep it, and it is dropped if it repeats a line."""


class Row(Enum):
    """Markers that join the lines between them into one. Each reader gets the parts that they may read."""

    BEGINS = auto()
    ENDS = auto()


@dataclass(slots=True)
class Emphasis:
    """Styles a reply that consists only of the reports of changes.

    For one character, the first line becomes the headline, with a health bar under it if health changed.
    """

    tone: Tone | None
    """The tone for these characters. With None, the lines keep their own tones."""
    of: tuple[Character, ...]


@dataclass(slots=True)
class Fall:
    """A character has just gone down. This colours the whole reply and pings their player."""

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
    """A line that only the GMs may read."""

    phrase: Phrase


@dataclass(slots=True)
class Result:
    """Figures for the terminal's JSON, which only the caller gets. Later ones add to earlier ones."""

    values: dict[str, Any]


@dataclass(slots=True)
class Ping:
    users: Sequence[str]
    about: Phrase | None = None
    """The text for the users' lock screens. By default it is the message's first line."""


@dataclass(slots=True)
class Proposal:
    """Changes that one side makes to another. They happen now, or wait behind [Apply] for the other side."""

    changes: Sequence[Change]
    target: Character | None = None
    """The character whose side has to agree. With None, the changes wait only if the roll is secret."""
    attacker: Character | None = None
    then: Sequence[Call] = ()
    """Actions that follow once the changes are made."""


@dataclass(slots=True)
class RerollOffer:
    """Offers a roll for [Reroll], or marks one that has been rerolled. See `engine/rerolls.py`."""

    who: Character
    tries: Tries
    figures: str
    """The figures that must be the same when the command runs again, such as the pool and the DC."""
    cost: Change | None
    """The total cost of the roll's rerolls after one more, or None if no more are allowed."""

    @property
    def mark(self) -> str:
        return f"{self.who.key} {self.figures}"


@dataclass(slots=True)
class Notice:
    """A further message, apart from the reply."""

    blocks: Iterable["Block"]
    private: bool = False


@dataclass(slots=True)
class TurnCard:
    """The controls for whoever is up.

    The card is drawn last and has a message to itself, since its result will replace it. If the reply has
    nothing else to say, the card is the reply.
    """

    blocks: Iterable["Block"]
    order: Iterable["Block"] = ()
    """The turn order. It goes under the rest of the reply, so that it outlasts the card."""


@dataclass(slots=True)
class TurnResult:
    """Marks a reply that replaces the turn's card which was pressed, if that is still the last message."""


@dataclass(slots=True)
class Board:
    """A message that the bot keeps up to date, for everyone to read.

    An action that yields one brings it to the bottom of the channel, under whatever else it says.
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
class EraseCaller:
    """Erases the caller's data once the command is committed.

    That takes many transactions, so `Table` runs it.
    """

    erase: Callable[[Database, Reply], Awaitable[None]]


@dataclass(slots=True)
class Checkpoint:
    """Keeps the changes so far, and shows this phrase, even if the rest of the command is refused."""

    phrase: Phrase


@dataclass(slots=True)
class InPlace:
    """The reply takes the place of the message whose button was pressed, if the same people see both.

    In a private `Notice`, that notice takes its place, and the reply follows.
    """


@dataclass(slots=True)
class Portrait:
    """Puts a character's portrait, if they have one, beside the card's first paragraph."""

    of: Character


@dataclass(slots=True)
class Private:
    """Sends this reply to the caller alone."""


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
    | EraseCaller
    | Checkpoint
    | Private
    | InPlace
    | Portrait
    | Change
    | Proposal
    | RerollOffer
    | Call
)
"""A `Change` is made at once, unless the roll is secret. A `Call` runs another action, with all its checks."""

Blocks: TypeAlias = Generator[Block, None, None]
RollBlocks: TypeAlias = Generator[Block, None, dict[str, Any]]
"""A roll's blocks. It returns the roll's figures, for a `Result`."""

Audience: TypeAlias = Literal["channel", "caller", "board"]
"""Whom an action answers. With `board`, the answer is private since a board shows it to the channel."""
