"""What a reply is made of. Text uses the marks of `bot.markup`."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

Facts = dict[str, Any]

# Discord takes 25, and a message may have to carry a board's buttons too.
_MOST_BUTTONS = 20


class Tone(StrEnum):
    NEUTRAL = "neutral"
    GREAT = "great"
    GOOD = "good"
    POOR = "poor"
    BAD = "bad"
    REFUSED = "refused"


class Field(Struct, frozen=True, omit_defaults=True):
    option: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = True
    long: bool = False


class Form(Struct, frozen=True):
    """A small box to fill in. Its answers join the options of its button."""

    title: str
    fields: tuple[Field, ...]


class Button(Struct, omit_defaults=True):
    """A command in waiting. It is kept in the journal, so it outlives restarts and gives nothing away."""

    label: str
    command: str
    options: dict[str, Any] = {}
    style: Literal["plain", "primary", "danger"] = "plain"
    users: tuple[str, ...] | None = None
    """Who may press it, besides GMs if `or_gm`. With None, the command's own checks decide."""
    or_gm: bool = False
    once: Literal["no", "ever", "each"] = "no"
    """Whether one press uses it up, for everybody or for each user."""
    token: str = ""
    """Buttons with one token are used up together."""
    stamp: int | None = None
    """The turn that it was drawn for."""
    fight: int | None = None
    """The fight that it was drawn for."""
    about: str = ""
    """The name that tells it from its like, where several are shown together."""
    form: Form | None = None
    kept: bool = False
    """Shown only with the part of the reply that is kept back."""
    private: bool = False
    """Drawn for the caller alone."""
    id: str = ""


class Bar(Struct, frozen=True):
    label: str
    chance: float
    succeeds: bool | None


class Chart(Struct, frozen=True):
    unit: str
    bars: tuple[Bar, ...]


class File(Struct, frozen=True):
    name: str
    content: bytes


class Message(Struct):
    lines: list[str]
    tone: Tone = Tone.NEUTRAL
    private: bool = False
    buttons: list[Button] = []
    small_print: str = ""
    pings: tuple[str, ...] = ()
    chart: Chart | None = None
    file: File | None = None
    board: "Board | None" = None
    """Set when this message becomes that board's home."""


def within_button_limit(message: Message) -> list[Message]:
    """The message, and as many more as its buttons need."""
    first, *rest = (
        message.buttons[start : start + _MOST_BUTTONS]
        for start in range(0, len(message.buttons) or 1, _MOST_BUTTONS)
    )
    more = [Message(["More buttons:"], message.tone, message.private, buttons) for buttons in rest]
    return [replace(message, buttons=first) if rest else message, *more]


class Board(Struct):
    """A message that the bot keeps up to date: a fight's tracker, or a roll request."""

    key: str
    channel: str
    message: Message
    pin: bool = False
    closed: bool = False
    pressed: bool = False
    """Whether the button that was pressed is on this very message."""


class Reply(Struct):
    message: Message
    ok: bool = True
    notices: list[Message] = []
    """Further messages, public unless marked."""
    boards: list[Board] = []
    aside: list[str] = []
    """What [View] would show this caller, for an interface that can simply print it."""
    opens: Button | None = None
    """A button whose form is to be shown instead of the message."""
    dice: list[int] = []
    result: Facts = {}
    later: Callable[[], tuple[Message, Facts]] | None = None
    """Slow work, to be done away from the event loop. Its message is the real reply."""
    settles: tuple[int, ...] = ()
    """The interactions whose results have been seen once this reply is delivered."""


class Record(Struct, frozen=True, omit_defaults=True):
    """What the journal remembers of a reply."""

    lines: list[str]
    tone: Tone = Tone.NEUTRAL
    private: bool = False
    secret: list[str] = []
    """A secret roll, of which `lines` only say that it was made."""
    audience: tuple[str, ...] = ()
    """Who may see the secret."""
    details: list[str] = []
    """An NPC's figures, which stay hidden even when a secret is revealed."""
    gms: tuple[str, ...] = ()
    """Who may see the details."""
    played: tuple[str, ...] = ()
    """The caller's characters whom the channel saw named."""
    discreet: bool = False
    """Whether the channel saw the lines without the command behind them."""
    as_gm: bool = False
    """Whether it is a change that was made with a GM's rights."""

    def seen_by(self, user: str, *, revealed: bool = False) -> list[str]:
        lines = self.secret if self.audience and (revealed or user in self.audience) else self.lines
        return lines + self.details if user in self.gms else lines
