"""What a game makes of each part of a text that is laid out as its book would have it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bot.sheet_text.questions import Fix, Span
from bot.text import Phrase


@dataclass
class Ordinary:
    """Text to be read like any other line."""

    span: Span


@dataclass
class Entries:
    """Text that stands for these entries, written as they would be typed."""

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
    """Text with a figure that found no place."""

    span: Span
    fixes: tuple[Fix, ...] = ()
    """With none, the reader suggests its own."""


@dataclass
class Remark:
    """Something to tell whoever pasted the text, which doesn't stop the save."""

    phrase: Phrase


Passage: TypeAlias = Ordinary | Entries | Described | Note | Unplaced | Remark


class Layout(NamedTuple):
    text: str
    """The text that the passages' spans refer to."""
    passages: Iterable[Passage]
    """Each is read before the next is asked for, so a weapon can depend on the Skills above it."""
