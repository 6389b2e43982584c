"""The bot itself: its cogs, its command sync, and which servers it is in."""

import asyncio
import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from bot.cogs import gateway, greeting, mentions
from bot.cogs.clock import DiscordClock
from bot.cogs.interactions import Buttons, Domain, MessageCommands
from bot.cogs.relay import Relay
from bot.cogs.slash import Translator
from bot.engine.table import Table
from bot.store.failures import StorageFailure
from bot.text import LANGUAGES
from bot.text.scripts import CHOICES

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)


class Eightup(commands.AutoShardedBot):
    def __init__(
        self,
        table: Table,
        shard_count: int | None = None,
        clock: DiscordClock | None = None,
        proxy: str | None = None,
    ) -> None:
        """`clock` is the one that the table keeps time by, which this client then sets."""
        clock = clock or DiscordClock()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            http_trace=clock.trace,
            shard_count=shard_count,
            proxy=proxy,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self.table = table
        self.relay = Relay(table, clock)
        self._greeted: set[int] = set()
        gateway.guard(self)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        for name, actions in self.table.app.domains.items():
            await self.add_cog(Domain(name, actions, self.tree, self.relay))
        await self.add_cog(Buttons(self.relay))
        await self.add_cog(MessageCommands(self.tree, self.relay))
        mentions.learn(self.table.app.commands, await self._sync_if_changed())

    async def _sync_if_changed(self) -> list[app_commands.AppCommand]:
        """Sync the commands only if they changed, since Discord allows 200 new ones a day.

        Return Discord's list.
        """
        wanted = self.tree.get_commands()
        # Traditional follows from Simplified and the choices, so its table is loaded only for a sync.
        translator = Translator(LANGUAGES)
        declared = [await command.get_translated_payload(self.tree, translator) for command in wanted]
        fingerprint = hashlib.sha256(
            msgspec.json.encode([self.application_id, CHOICES, declared])
        ).hexdigest()
        if fingerprint == self.table.note("commands"):
            registered = await self.tree.fetch_commands()
            if {command.name for command in registered} == {command.name for command in wanted}:
                return registered
        registered = await self.tree.sync()
        await self.table.save_note("commands", fingerprint)
        log.info("Synced %d commands", len(wanted))
        return registered

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def close(self) -> None:
        """Finish the work in hand and close.

        The gateway stays up meanwhile, to tell latecomers to try again.
        """
        if self.shards and not self.is_closed():
            log.info("Stopping, once the work in hand is done")
            await self.relay.finish()
            await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            await self.relay.finish()
        await super().close()

    async def take_attendance(self) -> None:
        # A server that is down for an outage is still listed, so it doesn't count as having removed us.
        await self.table.take_attendance({str(guild.id) for guild in self.guilds})

    async def on_ready(self) -> None:
        with _storage_failure_logged():
            await self.take_attendance()
        log.info("Ready, in %d servers on %s shards", len(self.guilds), self.shard_count)

    async def on_shard_ready(self, shard_id: int) -> None:
        # One shard's new session brings no `on_ready`. At the start, other shards' servers are still unknown.
        if self.is_ready():
            with _storage_failure_logged():
                await self.take_attendance()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        with _storage_failure_logged():
            await self.table.joined(str(guild.id))
        # Discord may tell of one arrival twice.
        if guild.id not in self._greeted:
            self._greeted.add(guild.id)
            await greeting.greet(self, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._greeted.discard(guild.id)
        with _storage_failure_logged():
            await self.table.left(str(guild.id))


@contextmanager
def _storage_failure_logged() -> Iterator[None]:
    """Log a failure to note a server, and go on. The daily attendance puts it right."""
    try:
        yield
    except StorageFailure as failure:
        log.warning("Couldn't note which servers the bot is in: %s", failure)
