"""`patched_bot.py`, with discord.py's pauses cut to a tenth: before each shard logs in, and for its servers."""

import asyncio
import runpy
from pathlib import Path
from unittest import mock

import discord


async def _pause_briefly(client, shard_id, *, initial=False):
    client._connection.guild_ready_timeout = 0.2
    await asyncio.sleep(0 if initial else 0.5)


if __name__ == "__main__":
    with mock.patch.object(discord.Client, "before_identify_hook", _pause_briefly):
        runpy.run_path(Path(__file__).with_name("patched_bot.py"), run_name="__main__")
