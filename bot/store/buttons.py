"""Buttons, menus and forms, as the journal keeps them. So they outlive restarts and give nothing away."""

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

CHARACTER = "character"
"""An argument that stands for a character is `{"character": key}`."""


class Call(Struct, frozen=True, array_like=True):
    """An action in waiting. Its arguments are as they would be typed, or as their parameters store them."""

    command: str
    arguments: dict[str, Any] = {}

    def given(self, **arguments: Any) -> "Call":
        return Call(self.command, self.arguments | arguments)

    @property
    def characters(self) -> Iterator[str]:
        """The keys of those whom it refers to."""
        for argument in self.arguments.values():
            for each in argument if isinstance(argument, list) else (argument,):
                if isinstance(each, dict) and CHARACTER in each:
                    yield each[CHARACTER]


class MenuEntry(Struct, frozen=True, array_like=True):
    label: StoredPhrase
    value: Any


class Field(Struct, frozen=True, omit_defaults=True):
    argument: str
    """With a dot, an entry of a dict argument: `ratings.STR`."""
    label: StoredPhrase
    hint: StoredPhrase = ""
    value: StoredPhrase = ""
    required: bool = True
    long: bool = False
    entries: tuple[MenuEntry, ...] = ()
    """With these it is a menu, and `value` and the answer are places in it: `0,2`."""
    many: bool = False


class Form(Struct, frozen=True, omit_defaults=True):
    """A small box to fill in. Its answers join the arguments of its button."""

    title: StoredPhrase
    fields: tuple[Field, ...]
    file: str = ""
    """The argument for a file, if one may be attached in place of filling in the fields."""


class Button(Struct, omit_defaults=True):
    """With entries, it is a menu, and what is picked fills in one argument."""

    label: StoredPhrase
    call: Call
    style: Style = "plain"
    users: tuple[str, ...] | None = None
    """Who may press it, besides GMs if `or_gm`. With None, the action's own checks decide."""
    or_gm: bool = False
    once: Literal["no", "ever", "each"] = "no"
    """Whether one press uses it up, for everybody or for each user."""
    token: str = ""
    """Buttons with one token are used up together."""
    stamp: int | None = None
    """The turn that it was drawn for."""
    form: Form | None = None
    entries: tuple[MenuEntry, ...] = ()
    fills: str = ""
    many: bool = False
    blind: bool = False
    """For the roller of a blind roll alone, so it has to be offered whatever the result."""
    unless_dead: str = ""
    """The key of someone whose death later in the same command withdraws it."""
    rare: bool = False
    """Among the first to go behind **More**, on a card with many controls."""
    under: StoredPhrase = ""
    """The label of a menu that it is an entry of, with the card's other buttons that name it."""

    # The engine sets the rest.
    fight: int | None = None
    kept: bool = False
    """Shown only with the part of the reply that is kept back."""
    private: bool = False
    """Drawn for the caller alone."""
    board: str = ""
    """The key of the board that it is on, or `pinned` for the one such board that a channel has at a time."""
    id: str = ""


def menus(menu: Button, entries: Sequence[MenuEntry]) -> Iterator[Button]:
    """As many as it takes to hold the entries. Each of several is labelled with its first and last."""
    for start in range(0, len(entries), limits.MENU_ENTRIES):
        some = tuple(entries[start : start + limits.MENU_ENTRIES])
        span = Text("menu.span", label=menu.label, first=some[0].label, last=some[-1].label)
        yield replace(menu, label=menu.label if len(some) == len(entries) else span, entries=some)


_BUTTONS = msgspec.json.Decoder(list[Button])


def buttons_of(entry: Entry) -> list[Button]:
    return _BUTTONS.decode(entry.buttons) if entry.buttons else []
