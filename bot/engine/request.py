"""The request that Discord or the terminal hands to the engine: who wants what, and where."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct


class Person(Struct, frozen=True):
    id: str
    name: str
    manages_channels: bool = False


class Place(Struct, frozen=True):
    server: str
    channel: str
    parent: str | None = None
    """The channel that a thread is in."""

    @property
    def channels(self) -> tuple[str, ...]:
        """This channel and, for a thread, its parent."""
        return (self.channel, self.parent) if self.parent else (self.channel,)


def always_in_time() -> bool:
    return True


class Request(Struct, frozen=True, kw_only=True):
    id: int
    """Unique to the interaction. A request whose id has been seen is dropped."""
    person: Person
    place: Place
    locale: str = "en"
    command: str = ""
    options: dict[str, Any] = {}
    """The typed options, by their English names."""
    button: str | None = None
    """The id of a pressed button or a menu, in place of a command."""
    answers: dict[str, str] | None = None
    """What was written in that button's form."""
    upload: bytes | None = None
    """The file that was attached to that form."""
    picks: tuple[int, ...] = ()
    """The indexes of the entries that were picked from that menu."""
    faces: tuple[int, ...] | None = None
    """Faces to use before any are thrown. Only the terminal table sets these."""
    throttled: bool = False
    """Whether the user is held to a share of the bot's time and disk. The terminal's user isn't."""
    wants_result: bool = True
    """Whether the reply is to carry its figures as data too, which for an export doubles its size."""
    file_limit: int = 1 << 30
    """The size in bytes of the largest file that the reply may carry."""
    in_time: Callable[[], bool] = always_in_time
    """Called just before the work runs. If it returns False, the request is dropped unrecorded."""
