"""Bot processes to measure, each with a stand-in of its own. The readings come from Linux's /proc."""

import asyncio
import multiprocessing
import os
import re
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from bot.cogs.renderer import _COLOURS
from bot.store.records import Tone
from bot.terminal.command_line import find_command, split_options
from tests.loopback.launcher import ECHO_BOT, UNPACED, Launcher, patched_bot
from tests.loopback.processes import children
from tests.loopback.stand_in import StandIn
from tests.loopback.waiting import PATIENCE

UNPACED_BOT = (*patched_bot(UNPACED), "serve")
_SLICE_SECONDS = 0.002


@asynccontextmanager
async def launching():
    """With no rate limits, which would spare the bot most of its trackers' redraws."""
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(deadline=PATIENCE) as discord:
            discord.rate_limits.enforced = False
            yield Launcher(discord, Path(folder))


@asynccontextmanager
async def eightup(command=None):
    async with launching() as launcher, launcher.serve(command) as bot:
        yield launcher.stand_in, bot
    assert "Traceback" not in bot.log, bot.log


@asynccontextmanager
async def echo_bot():
    async with launching() as launcher, launcher.serve(ECHO_BOT) as bot:
        yield launcher.stand_in, bot


async def send(player, line, others=None):
    """A line as at the terminal: `user:` names one of the `others`, and `file:` is a path."""
    command, text = find_command(line)
    read = {"user": (others or {}).get, "file": lambda path: Path(path).read_bytes()}
    options = split_options(command, text)
    return await player.send(
        f"/{command.command}", **{name: read.get(name, str)(each.strip()) for name, each in options.items()}
    )


def is_refusal(message):
    """A box leaves no message."""
    return message is not None and message.colour == _COLOURS[Tone.REFUSED]


async def do(player, *lines):
    """A refusal would be quick, and would flatter the figures."""
    for line in lines:
        reply = await (await send(player, line)).reply()
        assert not is_refusal(reply), f"{line[:100]} was refused: {reply.text}"
    return reply


async def round_trip(sending):
    """Seconds from the gateway event to the first response."""
    interaction = await sending
    await interaction.answer()
    return interaction.seconds


async def settle(discord):
    """Let a bot finish what follows a reply, such as redrawing a tracker, before the next timing."""
    seen = None
    while seen != (seen := len(discord.requests)):
        await discord.gateway.ping()
        await asyncio.sleep(0.002)


def megabytes(program, field="VmRSS"):
    status = Path(f"/proc/{program.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024


def all_megabytes(program):
    """With its workers. The libraries that they all map are counted once."""
    own = mapped = 0
    for pid in [program.process.pid, *children(program.process.pid)]:
        with suppress(OSError):
            kilobytes = dict(re.findall(r"(Rss\w+):\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))
            own += int(kilobytes.get("RssAnon", 0))
            mapped = max(mapped, int(kilobytes.get("RssFile", 0)))
    return (own + mapped) / 1024


@contextmanager
def half_a_core(program):
    """Keeps it and its workers on one core, of which a real-time process takes half. That needs root.

    Stopping and continuing them would need no rights, but each time Linux forgets the workers' low priority.
    """
    bot = program.process.pid
    core = {max(os.sched_getaffinity(0))}
    # A worker that starts later inherits the core.
    for pid in [bot, *children(bot)]:
        for thread in Path(f"/proc/{pid}/task").iterdir():
            os.sched_setaffinity(int(thread.name), core)
    rival = multiprocessing.get_context("fork").Process(target=_work_half_the_time, daemon=True)
    rival.start()
    try:
        os.sched_setaffinity(rival.pid, core)
        os.sched_setscheduler(rival.pid, os.SCHED_FIFO, os.sched_param(1))
        yield
    finally:
        rival.kill()
        rival.join()


def _work_half_the_time():
    while multiprocessing.parent_process().is_alive():
        until = time.monotonic() + _SLICE_SECONDS
        while time.monotonic() < until:
            pass
        time.sleep(_SLICE_SECONDS)


def cpu_seconds(program):
    user, system = Path(f"/proc/{program.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
