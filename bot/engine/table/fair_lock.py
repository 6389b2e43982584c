"""A queue in which light users pass heavy ones."""

import asyncio
import heapq
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairLock:
    """A lock that goes next to whichever waiter has lately used least."""

    def __init__(self) -> None:
        self.is_taken = False
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    @asynccontextmanager
    async def turn(self, used_lately: float) -> AsyncIterator[None]:
        if self.is_taken:
            await self._wait(used_lately)
        self.is_taken = True
        try:
            yield
        finally:
            self._pass_on()

    async def _wait(self, used_lately: float) -> None:
        called = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (used_lately, next(self._arrivals), called))
        try:
            await called
        except asyncio.CancelledError:
            if not called.cancelled():
                # The turn had come already, and would be lost with this task.
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while self._waiting:
            _, _, called = heapq.heappop(self._waiting)
            if not called.cancelled():
                called.set_result(None)
                return
        self.is_taken = False
