"""Each user's share of the event loop, the workers and the disk. A share is spent by use, and refills with time."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from bot import limits
from bot.engine.table.fair_lock import FairLock
from bot.text import Refusal, Text

Clock = Callable[[], float]

_REST_PER_SECOND_HELD = 19
_LONGEST_REST_SECONDS = 1
"""Or one stall of the host would make every busy GM's next command late."""
_MOST_WAITING = 10
_SECONDS_BETWEEN_WARNINGS = 0.5
_COMPANY_SECONDS = 2
"""A user has company if the commands of the last so many seconds weren't all theirs."""
_LATELY_SECONDS = 10
_HEAVY_ON_THE_LOOP = 0.08
"""Whoever has lately had this many seconds of the loop takes turns with the other heavy users."""
_HEAVY_IN_WORKERS = 2
"""Whoever has lately had this many seconds of the workers queues with the long jobs."""
_SECONDS_BETWEEN_SWEEPS = 3600


class Flood(Refusal):
    """The user has as many commands waiting as anyone may."""

    def __init__(self) -> None:
        super().__init__(Text("table.still-working"))


class _Allowance:
    """An amount that is spent by use and refills at a steady rate."""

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
        """Return the seconds until this much is left, or 0 if it is left now."""
        return max(0, math.ceil((self.spent + amount - self._limit.at_once) / self._limit.each_second))


class _RecentUse:
    """A total of seconds used, which decays with time."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._seconds = 0.0
        self._as_of = clock()

    @property
    def seconds(self) -> float:
        return self._seconds * math.exp((self._as_of - self._clock()) / _LATELY_SECONDS)

    def add(self, seconds: float) -> None:
        self._seconds, self._as_of = self.seconds + seconds, self._clock()


class _HeavyUsers:
    """The queue in which heavy users take turns at the loop.

    A rest follows each turn, so that many heavy users get no more of the loop than one does.
    """

    def __init__(self, clock: Clock, has_company: Callable[[], bool]) -> None:
        self._clock = clock
        self._has_company = has_company
        self._rested_at = -math.inf
        self._lock = FairLock()

    def held_the_loop(self, seconds: float) -> None:
        self._rested_at = self._clock() + min(seconds * _REST_PER_SECOND_HELD, _LONGEST_REST_SECONDS)

    @asynccontextmanager
    async def turn(self, used_lately: float) -> AsyncIterator[None]:
        async with self._lock.turn(used_lately):
            rest = self._rested_at - self._clock()
            if rest > 0 and self._has_company():
                await asyncio.sleep(rest)
            yield


class Share:
    """One user's allowances and queues."""

    def __init__(self, clock: Clock, processor_clock: Clock, heavy_users: _HeavyUsers) -> None:
        self._clock = clock
        self._processor_clock = processor_clock
        self._heavy_users = heavy_users
        self._loop = _Allowance(limits.LOOP_SHARE, clock)
        self._workers = _Allowance(limits.WORKER_SHARE, clock)
        self._disk = _Allowance(limits.DISK_SHARE, clock)
        self._loop_lately = _RecentUse(clock)
        self._workers_lately = _RecentUse(clock)
        self._waiting_commands = 0
        self._slow_commands = 0
        self._warned_at = -math.inf
        self._overran = ""
        self._overran_at = -math.inf
        self._one_on_the_loop = asyncio.Lock()
        self._one_slow_command = asyncio.Lock()

    @property
    def is_untouched(self) -> bool:
        return not (self._loop.spent or self._workers.spent or self._disk.spent)

    @property
    def used_lately(self) -> float:
        return self._loop_lately.seconds + self._workers_lately.seconds

    @property
    def is_heavy_on_the_loop(self) -> bool:
        return self._loop_lately.seconds > _HEAVY_ON_THE_LOOP

    @property
    def is_heavy_in_workers(self) -> bool:
        return self._workers.spent > _HEAVY_IN_WORKERS

    def has_just_been_warned(self) -> bool:
        """Whether to ignore a flooding command. Answering every one would itself hold up the loop."""
        if self._clock() - self._warned_at < _SECONDS_BETWEEN_WARNINGS:
            return True
        self._warned_at = self._clock()
        return False

    def note_overrun(self, command: str) -> None:
        self._overran = command
        self._overran_at = self._clock()

    def has_just_overrun(self, command: str) -> bool:
        """Whether this command lately ran out of time on the loop, so that another try would only hold others up."""
        return command == self._overran and self._clock() - self._overran_at < _LATELY_SECONDS

    def admit(self) -> None:
        """Refuse a new command, if the user is past their share."""
        if wait := max(self._loop.seconds_until_left(), self._disk.seconds_until_left()):
            raise Refusal(Text("table.past-share", count=wait))

    @asynccontextmanager
    async def loop_turn(self) -> AsyncIterator[None]:
        """Wait for the loop.

        A user's commands run one at a time, and a heavy user's also queue with other heavy users'.
        """
        if self._waiting_commands >= _MOST_WAITING and self.is_heavy_on_the_loop:
            raise Flood
        self._waiting_commands += 1
        try:
            async with self._one_on_the_loop:
                if self.is_heavy_on_the_loop:
                    async with self._heavy_users.turn(self._loop_lately.seconds):
                        yield
                else:
                    yield
        finally:
            self._waiting_commands -= 1

    @contextmanager
    def on_the_loop(self) -> Iterator[None]:
        """Charge the user for the block's processor time, so that a busy host isn't held against them."""
        started, used = self._clock(), self._processor_clock()
        try:
            yield
        finally:
            seconds = self._processor_clock() - used
            self._loop.spend(seconds)
            self._loop_lately.add(seconds)
            if self.is_heavy_on_the_loop:
                self._heavy_users.held_the_loop(self._clock() - started)

    @asynccontextmanager
    async def slow_turn(self) -> AsyncIterator[None]:
        """A user's slow commands queue for a worker one at a time, so users take turns."""
        if self._slow_commands >= limits.SLOW_COMMANDS_WAITING:
            raise Flood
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
            seconds = self._clock() - started
            self._workers.spend(seconds)
            self._workers_lately.add(seconds)

    def store(self, size: int) -> None:
        """Charge the user for stored bytes. Only a small command may overdraw, so the next wait is short."""
        wait = self._disk.seconds_until_left(size)
        if wait and size > limits.ORDINARY_BYTES:
            raise Refusal(Text("table.past-disk-share", count=math.ceil(wait / 60)))
        self._disk.spend(size)


class Shares:
    def __init__(self, clock: Clock = time.monotonic, processor_clock: Clock = time.thread_time) -> None:
        self._clock = clock
        self._processor_clock = processor_clock
        self._shares: WeakValueDictionary[str, Share] = WeakValueDictionary()
        self._kept: set[Share] = set()
        """The shares to remember. Any other lasts only while a command holds it."""
        self._swept_at = clock()
        self._latest_user: str | None = None
        self._changed_hands_at = -math.inf
        self._heavy_users = _HeavyUsers(clock, self._has_company)

    def of(self, user: str) -> Share:
        if self._clock() - self._swept_at > _SECONDS_BETWEEN_SWEEPS:
            self._kept = {share for share in self._shares.values() if not share.is_untouched}
            self._swept_at = self._clock()
        if self._latest_user not in (None, user):
            self._changed_hands_at = self._clock()
        self._latest_user = user
        share = self._shares.get(user)
        if share is None:
            share = self._shares[user] = Share(self._clock, self._processor_clock, self._heavy_users)
        self._kept.add(share)
        return share

    def fresh(self) -> Share:
        """Return a full share that belongs to nobody, for a request that isn't throttled."""
        return Share(self._clock, self._processor_clock, _HeavyUsers(self._clock, has_company=lambda: False))

    def _has_company(self) -> bool:
        return self._clock() - self._changed_hands_at < _COMPANY_SECONDS
