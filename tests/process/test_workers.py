"""Worker processes start when they are needed, are replaced when they fail, and outlive nothing."""

import asyncio
import multiprocessing
import os
import signal
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from bot import limits
from bot.engine.table import workers
from bot.engine.table.workers import WorkerProcess, Workers
from bot.text import Refusal
from tests.loopback.launcher import EIGHTUP
from tests.loopback.processes import children
from tests.loopback.waiting import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def is_gone(pid):
    try:
        return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


@pytest.fixture
async def pool():
    """With no app to load and at full priority, so that they start quickly."""
    pool = Workers(lambda _: WorkerProcess(None, niceness=0))
    yield pool
    pool.close()


async def run(pool, work):
    async with pool.short.borrow(used_lately=0) as worker:
        return await worker.run(work)


async def test_a_worker_that_dies_or_overruns_is_replaced(pool, monkeypatch):
    with pytest.raises(Refusal, match=r"table\.worker-died"):
        await run(pool, partial(os._exit, 1))
    second = await run(pool, os.getpid)
    with monkeypatch.context() as impatient:
        impatient.setattr(limits, "WORKER_SECONDS", 0.05)
        with pytest.raises(Refusal, match=r"table\.too-long"):
            await run(pool, partial(time.sleep, 60))
    await until(lambda: is_gone(second))
    assert await run(pool, os.getpid) != second


async def test_an_idle_worker_stops_and_one_that_died_idle_fails_nobody(pool, monkeypatch):
    first = await run(pool, os.getpid)
    os.kill(first, signal.SIGKILL)
    monkeypatch.setattr(workers, "_IDLE_SECONDS", 0.05)
    second = await run(pool, os.getpid)
    await until(lambda: is_gone(second))
    assert not pool.short.worker.is_running


async def test_a_worker_has_its_low_priority_before_its_first_import():
    worker, others = WorkerProcess(None, niceness=1), set(multiprocessing.active_children())
    starting = asyncio.create_task(worker.get_ready())
    await asyncio.sleep(0)
    (process,) = set(multiprocessing.active_children()) - others
    assert os.getpriority(os.PRIO_PROCESS, process.pid) == min(os.nice(0) + 1, 19)
    await starting
    worker.stop()


async def test_the_first_commands_after_a_start_need_no_worker(launcher, ann):
    async with launcher.serve((*EIGHTUP, "serve")) as bot:
        await ann.do("/sheet sample", "/roll DEX+Athletics", "/soterion 3d8 tn21")
        assert not children(bot.process.pid)


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_no_worker_outlives_the_bot(bot, ann, ending):
    assert not children(bot.process.pid)
    await ann.do("/odds 2d6")
    started = children(bot.process.pid)
    assert started
    await getattr(bot, ending)()
    await asyncio.gather(*(until(partial(is_gone, pid)) for pid in started))
