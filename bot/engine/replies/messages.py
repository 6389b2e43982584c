"""A reply as an interface gets it: worded, and holding nothing that its readers may not see.

Text uses the marks of `bot.text.markup`.
"""

from typing import Any

from msgspec import Struct

from bot.store.buttons import Style
from bot.store.records import Tone


class Input(Struct, frozen=True):
    name: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = True
    long: bool = False
    entries: tuple[str, ...] = ()
    """With entries the input is a menu, and its value and answer are their indexes: `0,2`."""
    many: bool = False
    description: str = ""
    """Shown under its label."""


class Box(Struct, frozen=True):
    """A form. Its answers come back under the id of its button."""

    title: str
    inputs: tuple[Input, ...]
    file_label: str = ""
    """With one, a file may be attached in place of the inputs."""


class Control(Struct, frozen=True):
    """A button, or a menu if it has entries. A pick comes back as the entries' indexes."""

    id: str
    label: str
    style: Style = "plain"
    box: Box | None = None
    entries: tuple[str, ...] = ()
    many: bool = False
    rare: bool = False
    under: str = ""
    presses: tuple[str, ...] = ()
    """In a menu of buttons, the id of the one that each entry stands for."""


class Bar(Struct, frozen=True):
    label: str
    chance: float
    succeeds: bool | None


class Chart(Struct, frozen=True):
    """A bar chart. Its labels are only figures, since the picture's font has no Chinese."""

    bars: tuple[Bar, ...]


class File(Struct, frozen=True):
    name: str
    content: bytes


class Message(Struct):
    lines: list[str]
    tone: Tone = Tone.NEUTRAL
    private: bool = False
    controls: list[Control] = []
    small_print: str = ""
    pings: tuple[str, ...] = ()
    chart: Chart | None = None
    file: File | None = None
    language: str = "en"
    picture: str = ""
    """The address of a portrait."""
    board: "Redraw | None" = None
    """The board that this message carries from now on."""
    alert: str = ""
    """What a lock screen shows to those who are pinged, if not the first line."""
    is_turn_card: bool = False


class Redraw(Struct):
    """A board as it now stands: a fight's tracker, or a roll request."""

    key: str
    server: str
    channel: str
    message: Message
    pin: bool = False
    closed: bool = False
    pressed: bool = False
    """Whether the button that was pressed is on this very message."""


class Spent(Struct, frozen=True):
    """What a press has put out of date on the card where it was made."""

    controls: frozenset[str] = frozenset()
    note: str = ""
    """A line to add to the card, saying what became of it."""
    still_waits: bool = True
    """Whether the card still has a main button that nobody has used."""
    undid: int | None = None
    """The interaction whose change the press took back."""
    redid: int | None = None
    """The interaction whose change the press put back."""
    of_play: frozenset[str] = frozenset()
    """The controls of a board or a turn. [Redo] draws those afresh, so it restores no card that has one."""


class Reply(Struct):
    message: Message
    ok: bool = True
    notices: list[Message] = []
    """Further messages, public unless marked."""
    boards: list[Redraw] = []
    aside: list[str] = []
    """What [View] would show this caller, for an interface that can simply print it."""
    opens: Control | None = None
    """A button whose box is to be shown instead of the message."""
    in_place: bool = False
    """Whether the message takes the place of the one whose button was pressed."""
    spent: Spent = Spent()
    is_turn_result: bool = False
    """Whether the message may replace the turn's card that was pressed."""
    ends_fight: bool = False
    dice: list[int] = []
    result: dict[str, Any] = {}
    result_ids: tuple[int, ...] = ()
    """The interactions whose results this reply carries. If it is lost, they are shown with the next."""
    to_gm: bool = False
