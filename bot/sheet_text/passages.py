"""What a game makes of each part of a text that is laid out as its book would have it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bot.sheet_text.questions import Fix, Span
from bot.text import Phrase


@dataclass
class Ordinary:
    """To be read like any other line."""

    span: Span


@dataclass
class Entries:
    """The entries that it stands for, as they would be typed."""

    span: Span
    text: str


@dataclass
class Described:
    """A named trait or item whose text is for the GM, and changes no figure."""

    name: str
    text: str = ""
    is_item: bool = False
    scopes: tuple[str, ...] = ()
    """The rolls under which its text is shown."""


@dataclass
class Note:
    text: str
    is_aside: bool = False
    """Whether its figures are known to have no place on a sheet, as a second way of moving has none."""


@dataclass
class Unplaced:
    """It holds a figure that found no place."""

    span: Span
    fixes: tuple[Fix, ...] = ()
    """With none, the reader suggests its own."""


@dataclass
class Remark:
    phrase: Phrase


Passage: TypeAlias = Ordinary | Entries | Described | Note | Unplaced | Remark


class Layout(NamedTuple):
    text: str
    """What the spans are of."""
    passages: Iterable[Passage]
    """Each is read before the next is asked for, so a weapon can depend on the Skills above it."""
