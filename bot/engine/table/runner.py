"""Runs each request within its user's share: on the event loop, or in a worker if it proves slow."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot import limits
from bot.engine import completion
from bot.engine.context import App
from bot.engine.dispatch import Dispatched, StaleSnapshot, dispatch, is_wanted
from bot.engine.request import Request, always_in_time
from bot.engine.slow_work import SlowWork, TooSlow
from bot.engine.table.shares import Flood, Share, Shares
from bot.engine.table.workers import Workers
from bot.store.database import Database, Store
from bot.store.rehearsal import Rehearsal, rehearsing
from bot.text import Refusal, Text

T = TypeVar("T")

_ATTEMPTS = 4


class _Rehearsed(NamedTuple):
    done: Dispatched
    rehearsal: Rehearsal


class Runner:
    def __init__(
        self, app: App, database: Database, clock: Callable[[], float], workers: Workers, shares: Shares
    ) -> None:
        self._app = app
        self._database = database
        self._clock = clock
        self._workers = workers
        self._shares = shares

    def close(self) -> None:
        self._workers.close()

    def complete(self, request: Request, option: str, typed: str) -> list[completion.Completion]:
        """Return autocomplete's choices.

        A user past their share gets none, as there is no room for a refusal.
        """
        share = self._share(request)
        try:
            share.admit()
        except Refusal:
            return []
        with share.on_the_loop():
            return completion.complete(self._app, self._database.reader, request, option, typed)

    async def complete_in_turn(
        self, request: Request, option: str, typed: str
    ) -> list[completion.Completion]:
        try:
            async with self._share(request).loop_turn():
                return self.complete(request, option, typed)
        except Refusal:
            return []

    async def run(self, request: Request) -> Dispatched | None:
        """Run a request.

        Return None if it has been handled already, has come too late or is part of a flood.
        """
        share = self._share(request)
        try:
            return await self._run(request, share)
        except Flood:
            if share.has_just_been_warned():
                return None
            raise

    async def _run(self, request: Request, share: Share) -> Dispatched | None:
        with suppress(TooSlow):
            return await self._transact(share, request, partial(self._dispatch, request, share))
        async with share.slow_turn():
            # Everyone gets a brief try first, which is all that most odds and exports need.
            budgets = [limits.BRIEF_JOB_SECONDS, limits.SHORT_JOB_SECONDS]
            for _ in range(_ATTEMPTS):
                with suppress(StaleSnapshot):
                    rehearsed = await self._in_a_worker(request, share, budgets)
                    return await self._transact(share, request, partial(_commit, rehearsed, share))
        raise Refusal(Text("reply.kept-changing"))

    def _share(self, request: Request) -> Share:
        return self._shares.of(request.person.id) if request.throttled else self._shares.fresh()

    async def _transact(self, share: Share, request: Request, work: Callable[[Store], T]) -> T | None:
        def charged(store: Store) -> T | None:
            if not is_wanted(store, request):
                return None
            with share.on_the_loop():
                return work(store)

        async with share.loop_turn():
            try:
                return await self._database.transact(charged)
            except (TooSlow, StaleSnapshot, Refusal) as stopped:
                # The traceback's frames hold the exception, and that cycle would keep any file in memory.
                raise stopped.with_traceback(None) from None

    def _dispatch(self, request: Request, share: Share, store: Store) -> Dispatched:
        share.admit()
        if share.has_just_overrun(request.command):
            raise TooSlow
        if not request.throttled:
            seconds = None
        elif self._workers.short.worker.is_running:
            seconds = limits.MOMENT_SECONDS
        else:
            seconds = limits.MOMENT_WITHOUT_A_WORKER
        slow = SlowWork(on_loop=True, seconds=seconds)
        try:
            done = dispatch(self._app, store, request, self._clock(), store.journal.next_id(), slow)
        except TooSlow:
            if request.command and slow.is_out_of_time():
                share.note_overrun(request.command)
            raise
        share.store(done.stored_bytes)
        return done

    async def _in_a_worker(self, request: Request, share: Share, budgets: list[float]) -> _Rehearsed:
        """Try the worker for short jobs first, so that a short job needn't wait behind a long one.

        A budget that the job overruns is taken out of `budgets`, so that a retry doesn't spend it again.
        """
        if not share.is_heavy_in_workers:
            while budgets:
                with suppress(TooSlow):
                    return await self._job(request, share, budgets[0])
                del budgets[0]
        return await self._job(request, share, None)

    async def _job(self, request: Request, share: Share, seconds: float | None) -> _Rehearsed:
        sendable = replace(request, in_time=always_in_time)
        queue = self._workers.long if seconds is None else self._workers.short
        # The job's own allowance counts as used, so that brief tries go first.
        async with queue.borrow(share.used_lately + (seconds or 0)) as worker:
            row = await self._database.transact(lambda store: store.journal.reserve_id())
            work = partial(_rehearse, self._app, self._database.path, sendable, self._clock(), row, seconds)
            with share.in_a_worker():
                return await worker.run(work)


def _rehearse(
    app: App, path: Path, request: Request, now: float, row: int, seconds: float | None
) -> _Rehearsed:
    with suppress(TooSlow), rehearsing(path) as (connection, rehearsal):
        done = dispatch(app, Store(connection, path), request, now, row, SlowWork(seconds=seconds))
        return _Rehearsed(done, rehearsal)
    # A new exception, since the first one's traceback would keep the abandoned command's connections open.
    raise TooSlow


def _commit(rehearsed: _Rehearsed, share: Share, store: Store) -> Dispatched:
    done, rehearsal = rehearsed
    # A command that changed nothing needs no check: its answer was true when it was worked out.
    if done.reply.result_ids and not store.agrees_with(rehearsal):
        raise StaleSnapshot
    share.store(done.stored_bytes)
    store.make(rehearsal)
    return done
