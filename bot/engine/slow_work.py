"""Work that would hold up the event loop, done on a thread instead.

An action runs in one go, inside its transaction, and can't wait. So on reaching slow work it is
abandoned with nothing changed, the work is done, and the action is run again to find the result ready.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.text import Refusal, Text

T = TypeVar("T")

_MOST_PIECES = 6


class Unready(Exception):
    """Call `work` away from the event loop, and then run the action again."""

    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__()
        self.work = work


class SlowWork:
    """What has been worked out for one request so far."""

    def __init__(self, admit: Callable[[], None] = lambda: None) -> None:
        self._admit = admit
        """Counts the request as slow, and refuses it if its user has made too many."""
        self._outcomes: list[tuple[object, Any]] = []

    def result(self, inputs: object, work: Callable[[], T]) -> T:
        """What `work` returns or is refused with. It is done again if `inputs` have changed meanwhile.

        It runs on another thread, so it may not touch `ctx.docs`.
        """
        for known, outcome in self._outcomes:
            if known == inputs:
                if isinstance(outcome, Refusal):
                    raise outcome
                found: T = outcome
                return found
        if len(self._outcomes) >= _MOST_PIECES:
            raise Refusal(Text("reply.kept-changing"))
        self._admit()
        raise Unready(lambda: self._outcomes.append((inputs, _outcome(work))))


def _outcome(work: Callable[[], T]) -> T | Refusal:
    try:
        return work()
    except Refusal as refusal:
        return refusal
