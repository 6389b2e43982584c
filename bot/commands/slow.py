"""Work that would hold up the event loop, done on a thread instead.

A command runs in one go, inside its transaction, and can't wait. So on reaching slow work it is
abandoned with nothing changed, the work is done, and the command is run again to find the result ready.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.commands.games import PLAYS
from bot.errors import Forbidden, MissingRatings, Refusal
from bot.notation.sheet import SheetReader
from bot.rules.character import Character

T = TypeVar("T")

_SHORT_SHEET = 1000
_MOST_PIECES = 6


class Unready(Exception):
    """Call `work` away from the event loop, and then run the command again."""

    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__()
        self.work = work


class SlowWork:
    """What has been worked out for one request so far."""

    def __init__(self, admit: Callable[[], None]) -> None:
        self.admit = admit
        """Counts the request as heavy, and refuses it if its user has made too many."""
        self._outcomes: list[tuple[object, Any]] = []

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def result(self, inputs: object, work: Callable[[], T]) -> T:
        for known, outcome in self._outcomes:
            if known == inputs:
                if isinstance(outcome, Exception):
                    raise outcome
                found: T = outcome
                return found
        if len(self._outcomes) >= _MOST_PIECES:
            raise Refusal("That kept changing while I was working on it. Try again.")
        self.admit()
        raise Unready(lambda: self._outcomes.append((inputs, _outcome(work))))


_current: ContextVar[SlowWork] = ContextVar("slow work")


def _outcome(work: Callable[[], T]) -> T | Exception:
    try:
        return work()
    except (Refusal, Forbidden, MissingRatings) as refusal:
        return refusal


def result(inputs: object, work: Callable[[], T]) -> T:
    """What `work` returns or is refused with. It is done again if `inputs` have changed meanwhile.

    It runs on another thread, so it may not touch the command's context.
    """
    return slow_work.result(inputs, work) if (slow_work := _current.get(None)) else work()


def read_sheet(who: Character, text: str) -> tuple[SheetReader[Any, Any], Refusal | None]:
    """The reader, as far as it got, and what stopped it."""
    # For a new character, `made` differs each time that the command is run.
    undated = replace(who, made=0)

    def read() -> tuple[SheetReader[Any, Any], Refusal | None]:
        reader = PLAYS[who.game].reader(undated)
        try:
            reader.read(text)
        except Refusal as refusal:
            return reader, refusal
        return reader, None

    reader, refusal = read() if len(text) <= _SHORT_SHEET else result((undated, text), read)
    reader.character = replace(reader.character, made=who.made)
    return reader, refusal
