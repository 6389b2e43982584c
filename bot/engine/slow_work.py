"""Keeps slow commands off the event loop.

A command changes nothing until its end, so it can be abandoned at any point. A command that proves slow on
the loop is abandoned, and runs again from the start in a worker.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class TooSlow(Exception):
    """The command has had all the time that it may take here."""


class SlowWork:
    """A command's time budget, found at `ctx.slow`."""

    def __init__(self, *, on_loop: bool = False, seconds: float | None = None) -> None:
        """`seconds` is the processor time that the command may take, from now."""
        self._on_loop = on_loop
        self._deadline = None if seconds is None else time.thread_time() + seconds

    def is_out_of_time(self, needed: float = 0) -> bool:
        return self._deadline is not None and time.thread_time() + needed >= self._deadline

    def __call__(self, function: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs) -> T:
        """Call a function that is too long for the loop, and that the engine can't stop half-way."""
        if self._on_loop:
            raise TooSlow
        return function(*arguments, **keywords)

    def each(self, items: Iterable[T]) -> Iterator[T]:
        """Yield the items, checking the time before each. This is for a long loop that yields no block."""
        for item in items:
            self.check_time()
            yield item

    def check_time(self, needed: float = 0) -> None:
        """Raise `TooSlow` unless `needed` seconds are left. The engine calls this after every block."""
        if self.is_out_of_time(needed):
            raise TooSlow
