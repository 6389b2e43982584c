"""Each user's share of the event loop, the workers and the disk. A share is spent by use, and refills with time."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from bot import limits
from bot.text import Refusal, Text

Clock = Callable[[], float]

_REST_PER_SECOND_HELD = 9
_MOST_RESTING = 50
_COMPANY_SECONDS = 2
"""A user has company if the commands of the last so many seconds weren't all theirs."""
_HEAVY_SECONDS = 2
"""Whoever has lately used this much of the workers' time queues with the long jobs."""
_SECONDS_BETWEEN_SWEEPS = 3600


class _Allowance:
    def __init__(self, limit: limits.Allowance, clock: Clock) -> None:
        self._limit = limit
        self._clock = clock
        self._refilled_at = -math.inf

    @property
    def spent(self) -> float:
        return max(0, self._refilled_at - self._clock()) * self._limit.each_second

    def spend(self, amount: float) -> None:
        self._refilled_at = max(self._refilled_at, self._clock()) + amount / self._limit.each_second

    def seconds_until_left(self, amount: float = 0) -> int:
        """0 if that much is left now."""
        return max(0, math.ceil((self.spent + amount - self._limit.at_once) / self._limit.each_second))


class Share:
    def __init__(self, clock: Clock, processor_clock: Clock, has_company: Callable[[], bool]) -> None:
        self._has_company = has_company
        self._clock = clock
        self._processor_clock = processor_clock
        self._loop = _Allowance(limits.LOOP_SHARE, clock)
        self._workers = _Allowance(limits.WORKER_SHARE, clock)
        self._disk = _Allowance(limits.DISK_SHARE, clock)
        self._rested_at = -math.inf
        self._resting_commands = 0
        self._slow_commands = 0
        self._one_slow_command = asyncio.Lock()

    @property
    def is_untouched(self) -> bool:
        return not (self._loop.spent or self._workers.spent or self._disk.spent)

    @property
    def is_heavy(self) -> bool:
        return self._workers.spent > _HEAVY_SECONDS

    def admit(self) -> None:
        """Refuse a new command, if the user is past their share."""
        if wait := max(self._loop.seconds_until_left(), self._disk.seconds_until_left()):
            raise Refusal(Text("table.past-share", count=wait))

    @property
    def must_rest(self) -> bool:
        """After holding the loop, a user lets others have it for several times as long."""
        return self._rested_at > self._clock() and self._has_company()

    async def rest(self) -> None:
        if self._resting_commands >= _MOST_RESTING:
            raise Refusal(Text("table.still-working"))
        self._resting_commands += 1
        try:
            while self.must_rest:  # noqa: ASYNC110 - another of their commands may have begun a new rest
                await asyncio.sleep(self._rested_at - self._clock())
        finally:
            self._resting_commands -= 1

    @contextmanager
    def on_the_loop(self) -> Iterator[None]:
        """The charge is in processor time, so that a busy host isn't held against the user."""
        started, used = self._clock(), self._processor_clock()
        try:
            yield
        finally:
            self._loop.spend(self._processor_clock() - used)
            ended = self._clock()
            self._rested_at = ended + (ended - started) * _REST_PER_SECOND_HELD

    @asynccontextmanager
    async def slow_turn(self) -> AsyncIterator[None]:
        """A user's slow commands queue for a worker one at a time, so users take turns."""
        if self._slow_commands >= limits.SLOW_COMMANDS_WAITING:
            raise Refusal(Text("table.still-working"))
        self._slow_commands += 1
        try:
            async with self._one_slow_command:
                if wait := self._workers.seconds_until_left():
                    raise Refusal(Text("table.past-slow-share", count=wait))
                yield
        finally:
            self._slow_commands -= 1

    @contextmanager
    def in_a_worker(self) -> Iterator[None]:
        started = self._clock()
        try:
            yield
        finally:
            self._workers.spend(self._clock() - started)

    def store(self, size: int) -> None:
        """Only an ordinary command may overdraw, so that the wait before the next is always short."""
        if size > limits.ORDINARY_BYTES and (wait := self._disk.seconds_until_left(size)):
            raise Refusal(Text("table.past-disk-share", count=math.ceil(wait / 60)))
        self._disk.spend(size)


class Shares:
    def __init__(self, clock: Clock = time.monotonic, processor_clock: Clock = time.thread_time) -> None:
        self._clock = clock
        self._processor_clock = processor_clock
        self._shares: WeakValueDictionary[str, Share] = WeakValueDictionary()
        self._kept: set[Share] = set()
        """Any other lasts only while a command holds it."""
        self._swept_at = clock()
        self._latest_user: str | None = None
        self._changed_hands_at = -math.inf

    def of(self, user: str) -> Share:
        if self._clock() - self._swept_at > _SECONDS_BETWEEN_SWEEPS:
            self._kept = {share for share in self._shares.values() if not share.is_untouched}
            self._swept_at = self._clock()
        if self._latest_user not in (None, user):
            self._changed_hands_at = self._clock()
        self._latest_user = user
        share = self._shares.get(user)
        if share is None:
            share = self._shares[user] = Share(self._clock, self._processor_clock, self._has_company)
        self._kept.add(share)
        return share

    def fresh(self) -> Share:
        """A whole share, which nobody is remembered to have used."""
        return Share(self._clock, self._processor_clock, has_company=lambda: False)

    def _has_company(self) -> bool:
        return self._clock() - self._changed_hands_at < _COMPANY_SECONDS
