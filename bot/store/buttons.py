"""Buttons, menus and forms, as the journal stores them. Discord gets only an id, so they outlive restarts."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.store.journal import Entry
from bot.store.records import StoredPhrase
from bot.text import Text

Style = Literal["plain", "primary", "danger"]
UNDO = "undo reply"
"""The command behind [Undo]."""
REDO = "redo"
"""The command behind [Redo]."""

CHARACTER = "character"
"""An argument that stands for a character is `{"character": key}`."""


class Call(Struct, frozen=True, array_like=True):
    """An action to be run later.

    Its arguments are as they would be typed, or as their parameters store them.
    """

    command: str
    arguments: dict[str, Any] = {}

    def given(self, **arguments: Any) -> "Call":
        return Call(self.command, self.arguments | arguments)

    @property
    def characters(self) -> Iterator[str]:
        """The keys of the characters in the arguments."""
        for argument in self.arguments.values():
            values = argument if isinstance(argument, list) else (argument,)
            for each in values:
                if isinstance(each, dict) and CHARACTER in each:
                    yield each[CHARACTER]


def call_for(key: str, command: str, **arguments: Any) -> Call:
    """Return a call whose `who` is the character with this key. Prefer `Action.call` if it can be imported."""
    return Call(command, {"who": {CHARACTER: key}, **arguments})


class MenuEntry(Struct, frozen=True, array_like=True):
    label: StoredPhrase
    value: Any


class Field(Struct, frozen=True, omit_defaults=True):
    argument: str
    """The argument that the field fills. A dot names a key of a dict argument: `ratings.STR`."""
    label: StoredPhrase
    hint: StoredPhrase = ""
    value: StoredPhrase = ""
    required: bool = True
    long: bool = False
    entries: tuple[MenuEntry, ...] = ()
    """With entries the field is a menu, and `value` and the answer are their indexes: `0,2`."""
    many: bool = False


class Form(Struct, frozen=True, omit_defaults=True):
    """A small box to fill in. Its answers join the arguments of its button."""

    title: StoredPhrase
    fields: tuple[Field, ...]
    file: str = ""
    """The argument for a file, if one may be attached in place of filling in the fields."""


class Button(Struct, omit_defaults=True):
    """A button that runs `call`. With `entries` it is a menu, and with a `form` it opens a box."""

    label: StoredPhrase
    call: Call
    style: Style = "plain"
    users: tuple[str, ...] | None = None
    """The users who may press it, besides GMs if `or_gm`. With None, the action's own checks decide."""
    or_gm: bool = False
    once: Literal["no", "ever", "each"] = "no"
    """Whether one press uses it up, for everybody or for each user."""
    token: str = ""
    """Buttons with one token are used up together."""
    stamp: int | None = None
    """The turn that the button was drawn for. It stops working once that turn is over."""
    form: Form | None = None
    entries: tuple[MenuEntry, ...] = ()
    fills: str = ""
    """The argument that a menu's pick fills in."""
    many: bool = False
    blind: bool = False
    """The button goes to the roller of a blind roll, so it has to be offered whatever the result."""
    unless_dead: str = ""
    """The key of a character whose death later in the same command withdraws the button."""
    rare: bool = False
    """The button is among the first to go behind **More**, on a card with many controls."""
    under: StoredPhrase = ""
    """The label of a menu to put the button in, along with the card's others that have this label."""

    # The engine sets the rest.
    fight: int | None = None
    kept: bool = False
    """The button is shown only to those who may read the reply's secret part."""
    private: bool = False
    """Drawn for the caller alone."""
    board: str = ""
    """The key of the button's board, or `pinned` for the one pinned board that a channel has at a time."""
    id: str = ""


def menus(menu: Button, entries: Sequence[MenuEntry]) -> Iterator[Button]:
    """Yield as many menus as it takes to hold the entries.

    Each of several is labelled with its first and last.
    """
    for start in range(0, len(entries), limits.MENU_ENTRIES):
        some = tuple(entries[start : start + limits.MENU_ENTRIES])
        span = Text("menu.span", label=menu.label, first=some[0].label, last=some[-1].label)
        yield replace(menu, label=menu.label if len(some) == len(entries) else span, entries=some)


_BUTTONS = msgspec.json.Decoder(list[Button])


def buttons_of(entry: Entry) -> list[Button]:
    return _BUTTONS.decode(entry.buttons) if entry.buttons else []
