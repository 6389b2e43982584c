"""Discord's time, read off its ids and its answers, since the host's own clock may be wrong."""

import math
import time
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

_PROMPT_ANSWER_SECONDS = 0.5
_SECONDS_BETWEEN_READINGS = 10


class DiscordClock:
    """Counts on from what Discord last said, on the monotonic clock, which nobody can set."""

    def __init__(self) -> None:
        self._offset_by_answers: float | None = None
        """Right to about half a second, as the Date header counts whole seconds."""
        self._offset_by_ids: float | None = None
        """Never ahead, as an id is made before it arrives."""
        self._read_at = -math.inf
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._on_request_start)
        self.trace.on_request_end.append(self._on_request_end)

    def now(self) -> float:
        """Return the time by Discord's clock.

        Logging in sets it, so the host's clock dates nothing stored.
        """
        offsets = [each for each in (self._offset_by_answers, self._offset_by_ids) if each is not None]
        return time.monotonic() + max(offsets) if offsets else time.time()

    def arrived(self, interaction: discord.Interaction) -> float:
        """Set the clock from an interaction's id, and return the seconds since the user sent it."""
        self._offset_by_ids = interaction.created_at.timestamp() - time.monotonic()
        if self._offset_by_answers is None:
            return 0
        return max(0, self._offset_by_answers - self._offset_by_ids)

    async def _on_request_start(self, _: object, call: SimpleNamespace, __: object) -> None:
        call.began = time.monotonic()

    async def _on_request_end(
        self, _: object, call: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        if call.began - self._read_at < _SECONDS_BETWEEN_READINGS:
            return
        date = end.response.headers.get("Date")
        prompt = time.monotonic() - call.began < _PROMPT_ANSWER_SECONDS
        # A file may come from a cache, with an old date.
        if date and end.url.path.startswith("/api/") and (prompt or self._offset_by_answers is None):
            self._offset_by_answers = parsedate_to_datetime(date).timestamp() + 0.5 - call.began
            if prompt:
                self._read_at = call.began
