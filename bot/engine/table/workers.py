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
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

from bot import limits
from bot.engine.context import App
from bot.engine.table.fair_lock import FairLock
from bot.text import Refusal, Text

log = logging.getLogger(__name__)

T = TypeVar("T")

_IDLE_SECONDS = 300
_SHORT_NICENESS = 8
_LONG_NICENESS = 19
"""Enough to put the event loop and short jobs first, but not to starve a worker on a busy host."""
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class Worker:
    """Runs work on a thread, for the terminal and tests. The work is pickled, as it is for a process."""

    @property
    def is_running(self) -> bool:
        return False

    async def get_ready(self) -> None:
        """Wait until work would begin at once."""

    def stop(self) -> None:
        """Stop the worker. It starts again when it is next given work."""

    async def run(self, work: Callable[[], T]) -> T:
        def run_a_copy() -> T:
            result: T = pickle.loads(pickle.dumps(work))()
            copy: T = pickle.loads(pickle.dumps(result))
            return copy

        return await asyncio.to_thread(run_a_copy)


class WorkerProcess(Worker):
    """A worker in its own process.

    Each has its own pool, since a pool that loses a process fails all its work.
    """

    def __init__(self, app: App, niceness: int) -> None:
        self._app = app
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._pid = 0

    @property
    def is_running(self) -> bool:
        return self._pool is not None

    def _start(self) -> ProcessPoolExecutor:
        others = multiprocessing.active_children()
        # A fork would inherit the database's connections, and the locks of other threads.
        spawning = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(1, spawning, _set_up_worker, (self._app,))
        pool.submit(os.getpid)  # A pool starts its process for its first job.
        # From outside, since the worker's own imports would hold the bot up before it could do so itself.
        for process in multiprocessing.active_children():
            if process.pid and process not in others:
                _lower_priority(process.pid, self._niceness)
        return pool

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
        self._pool = None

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
        if self._pool is None:
            self._pool = self._start()
        return await asyncio.wrap_future(self._pool.submit(work))

    def _kill(self) -> None:
        with suppress(OSError):
            os.kill(self._pid, signal.SIGTERM)
        self.stop()


def _lower_priority(pid: int, niceness: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError):
            os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + niceness)


def _set_up_worker(app: App | None) -> None:
    # Ctrl-C reaches every process of the terminal, and the bot finishes the work in hand.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()
    if app:
        app.warm_up()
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


class _Queue:
    """One worker, and the jobs that wait for it."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self._lock = FairLock()
        self._stopping: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def borrow(self, used_lately: float) -> AsyncIterator[Worker]:
        async with self._lock.turn(used_lately):
            self._cancel_idle_stop()
            try:
                await self.worker.get_ready()
                yield self.worker
            finally:
                self._stopping = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.worker.stop)

    def _cancel_idle_stop(self) -> None:
        if self._stopping:
            self._stopping.cancel()

    def close(self) -> None:
        self._cancel_idle_stop()
        self.worker.stop()


class Workers:
    """Two workers: one for short jobs, and one for long jobs that gets only spare processor time."""

    def __init__(self, make_worker: Callable[[int], Worker] = lambda _: Worker()) -> None:
        """`make_worker` is given the worker's niceness."""
        self.short = _Queue(make_worker(_SHORT_NICENESS))
        self.long = _Queue(make_worker(_LONG_NICENESS))

    def close(self) -> None:
        self.short.close()
        self.long.close()
