"""The processes that run slow commands. Each starts when it is needed, and stops when idle or orphaned."""

import asyncio
import gc
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial
from typing import TypeVar

from bot import limits
from bot.engine.context import App
from bot.text import Refusal, Text

log = logging.getLogger(__name__)

T = TypeVar("T")

_WORKERS = 2
"""One for long jobs, and one that is kept for short ones."""
_IDLE_SECONDS = 300
_NICENESS = 5
"""Enough to put the event loop first, but not to starve a worker on a busy host."""
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class Worker:
    """Does its work on a thread, for the terminal table and tests. The work is pickled, as for a process."""

    is_running = False

    def start(self) -> None:
        """Begin to get ready, without waiting."""

    async def get_ready(self) -> None:
        """Wait until work would begin at once."""

    def stop(self) -> None:
        """It can be started again."""

    async def run(self, work: Callable[[], T]) -> T:
        def run_a_copy() -> T:
            result: T = pickle.loads(pickle.dumps(work))()
            copy: T = pickle.loads(pickle.dumps(result))
            return copy

        return await asyncio.to_thread(run_a_copy)


class WorkerProcess(Worker):
    """It has a pool to itself, since a pool that loses one process fails the work of them all."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._pool: ProcessPoolExecutor | None = None
        self._pid = 0

    def start(self) -> None:
        if self._pool is None:
            # A fork would inherit the database's connections, and the locks of other threads.
            spawning = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, spawning, _become_a_worker, (self._app,))
            self._pool.submit(os.getpid)
            self.is_running = True

    async def get_ready(self) -> None:
        with suppress(BrokenProcessPool):
            self._pid = await self._submit(os.getpid)
            return
        # It died while idle, which is no reason to refuse anyone.
        self.stop()
        self._pid = await self._submit(os.getpid)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool, self.is_running = None, False

    async def run(self, work: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(limits.WORKER_SECONDS):
                return await self._submit(partial(_do_and_tidy, work))
        except BrokenProcessPool:
            log.warning("A worker process died. Is the host short of memory?")
            self.stop()
            raise Refusal(Text("table.worker-died")) from None
        except TimeoutError:
            log.warning("A worker process was stopped after %d s on one command", limits.WORKER_SECONDS)
            self._kill()
            raise Refusal(Text("table.too-long", count=limits.WORKER_SECONDS)) from None
        except asyncio.CancelledError:
            self._kill()
            raise

    async def _submit(self, work: Callable[[], T]) -> T:
        self.start()
        assert self._pool is not None
        return await asyncio.wrap_future(self._pool.submit(work))

    def _kill(self) -> None:
        with suppress(OSError):
            os.kill(self._pid, signal.SIGTERM)
        self.stop()


def _become_a_worker(_: App) -> None:
    """Unpickling the app has imported all that a command needs."""
    # Ctrl-C reaches every process of the terminal, and the bot finishes the work in hand.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()
    if sys.platform != "win32":
        os.nice(_NICENESS)
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _do_and_tidy(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        # An idle worker makes no objects, so its collector would never get round to this job's.
        gc.collect()


def _exit_with_the_bot() -> None:
    bot = multiprocessing.parent_process()
    assert bot is not None
    bot.join()
    os._exit(1)


class Workers:
    """Lends workers out, first come, first served."""

    def __init__(self, make_worker: Callable[[], Worker] = Worker) -> None:
        self._all = [make_worker() for _ in range(_WORKERS)]
        self._idle = list(self._all)
        self._any_idle = asyncio.Semaphore(_WORKERS)
        self._long_job = asyncio.Lock()
        self._stopping: dict[Worker, asyncio.TimerHandle] = {}

    @property
    def any_running(self) -> bool:
        return any(worker.is_running for worker in self._all)

    @property
    def has_long_job(self) -> bool:
        return self._long_job.locked()

    @asynccontextmanager
    async def borrow(self, *, for_long: bool) -> AsyncIterator[Worker]:
        async with self._long_job if for_long else nullcontext(), self._any_idle:
            worker = max(self._idle, key=lambda each: each.is_running)
            self._idle.remove(worker)
            if timer := self._stopping.pop(worker, None):
                timer.cancel()
            try:
                await worker.get_ready()
                spare = asyncio.get_running_loop().call_later(limits.SHORT_JOB_SECONDS, self._start_spares)
                try:
                    yield worker
                finally:
                    spare.cancel()
            finally:
                self._idle.append(worker)
                self._stop_later(worker)

    def _start_spares(self) -> None:
        """Whoever comes during a long job shouldn't have to wait for a process to start."""
        for worker in self._idle:
            if not worker.is_running:
                worker.start()
                self._stop_later(worker)

    def _stop_later(self, worker: Worker) -> None:
        if earlier := self._stopping.get(worker):
            earlier.cancel()
        self._stopping[worker] = asyncio.get_running_loop().call_later(_IDLE_SECONDS, worker.stop)

    def close(self) -> None:
        for timer in self._stopping.values():
            timer.cancel()
        for worker in self._all:
            worker.stop()
