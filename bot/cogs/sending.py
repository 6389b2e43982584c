"""What the bot can do in an interaction's channel, and how it posts there."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import aiohttp
import discord

from bot.cogs import rendering
from bot.engine.replies.messages import Message
from bot.engine.request import Person, Place
from bot.store.failures import StorageFailure
from bot.text import language_for

T = TypeVar("T")

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Whatever can go wrong between here and Discord."""

_PASSING = (discord.DiscordServerError, aiohttp.ClientError, OSError)
_RETRY_WAITS_SECONDS = (0.5, 2, 5, 10)


async def persist(call: Callable[[], Awaitable[T]], despite: tuple[type[Exception], ...] = _PASSING) -> T:
    """Sit out a short outage. A try that failed may have taken effect, so the call must be safe to repeat."""
    for wait in _RETRY_WAITS_SECONDS:
        with suppress(*despite):
            return await call()
        await asyncio.sleep(wait)
    return await call()


def reason(error: Exception) -> str:
    """A failure as it may be logged: a network error's own text can hold the interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"{error.status}, code {error.code}"
    if isinstance(error, discord.ConnectionClosed):
        return f"closed, code {error.code}"
    return str(error) if isinstance(error, StorageFailure) else type(error).__name__


def person(user: discord.User | discord.Member, *, manages_channels: bool = False) -> Person:
    return Person(str(user.id), user.display_name, manages_channels)


def language(interaction: discord.Interaction) -> str:
    return language_for(interaction.locale.value)


def place(interaction: discord.Interaction) -> Place:
    channel = interaction.channel
    parent = str(channel.parent_id) if isinstance(channel, discord.Thread) else None
    server = str(interaction.guild_id or f"dm:{interaction.channel_id}")
    return Place(server, str(interaction.channel_id), parent)


def sees_channel(interaction: discord.Interaction) -> bool:
    """False where the bot has nothing but replies: in a user install, or a server install with no bot user."""
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    is_member = interaction.client.get_guild(interaction.guild_id) is not None
    return is_member and interaction.app_permissions.view_channel


def _can_post(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    writes = (
        allowed.send_messages_in_threads
        if isinstance(interaction.channel, discord.Thread)
        else allowed.send_messages
    )
    return sees_channel(interaction) and (interaction.guild_id is None or writes)


async def follow_up(interaction: discord.Interaction, message: Message) -> discord.Message:
    async def send(fields: Callable[[], dict[str, Any]]) -> discord.Message:
        # A follow-up takes no nonce, so it is only safe to repeat one that never left.
        return await persist(
            lambda: interaction.followup.send(**fields(), ephemeral=message.private, wait=True),
            despite=(aiohttp.ClientConnectorError,),
        )

    layout = rendering.Layout(message)
    sent = await send(lambda: layout.for_send(None))
    # A follow-up can't have both components and a file.
    if file := await layout.file():
        await send(lambda: {"file": rendering.as_upload(file)})
    return sent


async def to_channel(channel: discord.PartialMessageable, message: Message) -> discord.Message:
    # Discord posts one message for each nonce, however often it is sent.
    nonce = secrets.randbits(64)

    async def send() -> discord.Message:
        return await channel.send(**await rendering.for_send(message), nonce=nonce)

    return await persist(send)


async def post(
    interaction: discord.Interaction, message: Message, answered: asyncio.Event | None = None
) -> discord.Message:
    """As a message of its own where that is allowed, so that it doesn't lead back to what was typed."""
    if not message.private and _can_post(interaction) and interaction.channel_id:
        with suppress(discord.Forbidden, discord.NotFound):
            channel = interaction.client.get_partial_messageable(interaction.channel_id)
            return await to_channel(channel, message)
    if answered:
        await answered.wait()
    return await follow_up(interaction, message)
