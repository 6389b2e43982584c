"""Ways for a request to go wrong."""

import asyncio
import re
from dataclasses import dataclass, field

from tests.loopback.wire import Rejection


@dataclass
class Fault:
    route: str
    """A pattern to find in "METHOD path"."""
    status: int | None = None
    code: int = 0
    message: str = "A fault"
    bad_field: str | None = None
    """The one that a 400 names."""
    times: int = 1
    takes_effect: bool = False
    """The request is carried out, and only its answer goes wrong."""
    hangs_up: bool = False
    held: asyncio.Event | None = None
    """The request waits for this."""
    hits: int = field(default=0, init=False)

    def applies_to(self, line):
        return self.hits < self.times and re.search(self.route, line)

    async def strike(self, request, handler):
        self.hits += 1
        if self.held:
            await self.held.wait()
        if not (self.status or self.hangs_up):
            return await handler(request)
        if self.takes_effect:
            await handler(request)
        if self.hangs_up:
            request.transport.abort()
        raise Rejection(self.status or 500, self.code, self.message, field=self.bad_field)
