"""Starts programs that can reach the stand-in and nothing else."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

from tests.loopback import wire
from tests.loopback.forking import ForkedProcess
from tests.loopback.waiting import PATIENCE, until

EIGHTUP = (sys.executable, Path(sys.executable).with_name("eightup"))
ECHO_BOT = (sys.executable, Path(__file__).with_name("echo_bot.py"))
SHIM = Path(__file__).with_name("shim")

UNPACED = {"bot.engine.table.shares._REST_PER_SECOND_HELD": 0}
"""Heavy users aren't made to wait, since a script types faster than any table."""
EQUAL_PRIORITY = {"bot.engine.table.workers._SHORT_NICENESS": 0, "bot.engine.table.workers._LONG_NICENESS": 0}
"""For a busy machine, where a worker of low priority would starve."""
PATIENT = {
    **UNPACED,
    **EQUAL_PRIORITY,
    "bot.cogs.delivery._DEFER_AFTER_SECONDS": 3600,
    "bot.cogs.delivery._LAST_START_SECONDS": 3600,
}
"""For a busy machine, where the bot would also defer at random."""

_DRY_RUN = "import discord; print(discord.http.Route.BASE, discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY)"
_proven = set()


def patched_bot(constants, script="patched_bot.py"):
    """The program `eightup`, with other values for these constants."""
    return sys.executable, Path(__file__).with_name(script), json.dumps(constants)


class Program:
    def __init__(self, process):
        self.process = process
        self.log = ""
        """Its standard error so far."""
        self._logging = asyncio.create_task(self._follow_log())

    async def _follow_log(self):
        async for line in self.process.stderr:
            self.log += line.decode()

    async def read_line(self):
        async with asyncio.timeout(PATIENCE):
            return (await self.process.stdout.readline()).decode()

    async def finish(self, typed=""):
        """Type the last of its input, and wait for it to end. Gives its exit status and output."""
        async with asyncio.timeout(PATIENCE):
            if typed:
                self.process.stdin.write(typed.encode())
            self.process.stdin.close()
            output = await self.process.stdout.read()
            await self._logging
            return await self.process.wait(), output.decode()

    async def stop(self):
        self.process.terminate()
        return await self.finish()

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.finish()


class Launcher:
    """Programs run in `folder`, which is also their home, and inherit no settings."""

    def __init__(self, stand_in, folder, *, forks=False):
        """With `forks`, the usual program serves, backs up and restores without a new interpreter."""
        self._forks = forks
        self.stand_in, self.folder = stand_in, folder
        self.database = folder / "eightup.db"
        self.program = EIGHTUP

    @asynccontextmanager
    async def start(self, *command, forked=False, **settings):
        """A setting of None is left out."""
        defaults = {"DISCORD_TOKEN": wire.TOKEN, "EIGHTUP_DB": self.database}
        confinement = {"HOME": self.folder, "PYTHONPATH": SHIM, "STAND_IN_PORT": self.stand_in.port}
        wanted = {"PATH": os.environ["PATH"]} | defaults | settings | confinement
        environment = {name: str(value) for name, value in wanted.items() if value is not None}
        await self._prove_shim(command[0], environment)
        if forked:
            program = Program(await ForkedProcess.start(command, environment, self.folder))
        else:
            program = await self._spawn(command, environment)
        try:
            yield program
        finally:
            await program.kill()

    @asynccontextmanager
    async def serve(self, command=None, **settings):
        """A bot, once all of its shards are connected."""
        forked = self._forks and command is None
        command = command or (*self.program, "serve")
        gateway = self.stand_in.gateway
        expected = len(gateway.identifies) + gateway.shards
        async with self.start(*command, forked=forked, **settings) as bot:
            await until(lambda: len(gateway.identifies) >= expected or bot.process.returncode is not None)
            assert bot.process.returncode is None, bot.log
            yield bot

    async def eightup(self, *arguments, typed="", **settings):
        """Run it to the end. Gives its exit status, its output and its log."""
        forked = self._forks and arguments[:1] in [("serve",), ("backup",), ("restore",)]
        async with self.start(*EIGHTUP, *arguments, forked=forked, **settings) as program:
            return *await program.finish(typed), program.log

    async def _spawn(self, command, environment):
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "limit": 64 << 20}
        return Program(
            await asyncio.create_subprocess_exec(*command, env=environment, cwd=self.folder, **pipes)
        )

    async def _prove_shim(self, python, environment):
        """No program starts on an interpreter until a dry run has shown that the shim takes effect there."""
        if (python, SHIM) not in _proven:
            _, seen = await (await self._spawn((python, "-c", _DRY_RUN), environment)).finish()
            address = f"127.0.0.1:{self.stand_in.port}"
            if seen.split() != [f"http://{address}{wire.API}", f"ws://{address}/gateway"]:
                raise RuntimeError(f"The shim is not in effect, so nothing was started: {seen}")
            _proven.add((python, SHIM))
