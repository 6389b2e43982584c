"""Discord's time, read off its answers, since the host's own clock may be wrong."""

import time
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

_PROMPT_ANSWER_SECONDS = 0.5


class DiscordClock:
    """Right to about half a second, as the Date header counts whole seconds."""

    def __init__(self) -> None:
        self._ahead: float | None = None
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._asked)
        self.trace.on_request_end.append(self._answered)

    def age(self, interaction: discord.Interaction) -> float:
        """Seconds since the user sent it."""
        if self._ahead is None:
            return 0
        return max(0, time.time() + self._ahead - interaction.created_at.timestamp())

    async def _asked(self, _: object, call: SimpleNamespace, __: object) -> None:
        call.began = time.time()

    async def _answered(self, _: object, call: SimpleNamespace, end: aiohttp.TraceRequestEndParams) -> None:
        date = end.response.headers.get("Date")
        prompt = time.time() - call.began < _PROMPT_ANSWER_SECONDS
        # A file may come from a cache, with an old date.
        if date and end.url.path.startswith("/api/") and (prompt or self._ahead is None):
            self._ahead = parsedate_to_datetime(date).timestamp() + 0.5 - call.began
