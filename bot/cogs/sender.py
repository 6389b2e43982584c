"""What the bot can do in an interaction's channel, and how it posts there."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import aiohttp
import discord

from bot.cogs import components, renderer, routes
from bot.cogs.routes import Fields, Sent
from bot.engine.replies.messages import File, Message, Spent
from bot.engine.request import Person, Place
from bot.store.failures import StorageFailure
from bot.text import language_for

log = logging.getLogger(__name__)

T = TypeVar("T")
Editor = Callable[[Fields], Awaitable[None]]

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Whatever can go wrong between here and Discord."""

_TRANSIENT = (discord.DiscordServerError, aiohttp.ClientError, OSError)
_RETRY_WAITS_SECONDS = (0.5, 2, 5, 10)
_LONGEST_REASON = 500


async def retry(call: Callable[[], Awaitable[T]], despite: tuple[type[Exception], ...] = _TRANSIENT) -> T:
    """Retry a call through a short outage.

    A failed try may have taken effect, so it must be safe to repeat.
    """
    for wait in _RETRY_WAITS_SECONDS:
        with suppress(*despite):
            return await call()
        await asyncio.sleep(wait)
    return await call()


def is_rejection(error: Exception) -> bool:
    """Whether Discord turned down the message itself: for a bad field, or because of AutoMod."""
    return isinstance(error, discord.HTTPException) and error.status == 400


def reason(error: Exception) -> str:
    """Describe a failure for the log. A network error's own text can hold the interaction's token."""
    if isinstance(error, discord.HTTPException):
        status = f"{error.status}, code {error.code}"
        if not is_rejection(error):
            return status
        # Only this text says which field was at fault.
        detail = " ".join(error.text.split())
        return f"{status}: {detail[:_LONGEST_REASON]}"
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


def is_uninvited(interaction: discord.Interaction) -> bool:
    """Whether this is a private thread that the bot hasn't been added to. Its permissions don't show that."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or not thread.is_private():
        return False
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    # The gateway tells of each private thread that the bot can see, unless it is archived.
    return guild is not None and guild.get_thread(thread.id) is None and not thread.archived


def is_member(interaction: discord.Interaction) -> bool:
    """Whether the bot has been added to this server, and not only to the user's own account."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def sees_channel(interaction: discord.Interaction) -> bool:
    """Whether the bot can do more than reply here.

    It can't in a user install or a thread that it isn't in.
    """
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    return (
        is_member(interaction) and interaction.app_permissions.view_channel and not is_uninvited(interaction)
    )


def _can_post(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    is_thread = isinstance(interaction.channel, discord.Thread)
    writes = allowed.send_messages_in_threads if is_thread else allowed.send_messages
    return sees_channel(interaction) and (interaction.guild_id is None or writes)


async def lay_out(message: Message, edit: Editor) -> None:
    """Give its layout to a message that was sent as plain text."""
    if not renderer.starts_plain(message):
        return
    try:
        await retry(partial(edit, renderer.for_edit(message)))
    except FAILURES as error:
        log.warning("Couldn't lay out a message that pings, so it stays plain (%s)", reason(error))


def is_pick(interaction: discord.Interaction) -> bool:
    """Whether a menu was used.

    Until its message is edited, a menu keeps its pick and ignores a repeat of it.
    """
    return interaction.type is discord.InteractionType.component and "values" in (interaction.data or {})


async def bring_up_to_date(interaction: discord.Interaction, source: discord.Message, spent: Spent) -> None:
    fields = renderer.with_components(source, components.up_to_date(components.of_message(source), spent))

    async def edit() -> None:
        # The interaction's route works for private messages and user installs, and has no rate limit to share.
        try:
            await routes.edit_reply(interaction, source.id, fields)
        except discord.NotFound:
            if source.flags.ephemeral or not sees_channel(interaction):
                raise
            await routes.edit_post(interaction.client, source.channel.id, source.id, fields)

    try:
        await retry(edit)
    except FAILURES as error:
        log.warning("Couldn't bring a card up to date (%s)", reason(error))


async def _follow_up_with(interaction: discord.Interaction, fields: Fields, file: File | None = None) -> Sent:
    # A follow-up takes no nonce, so it is only safe to repeat one that never left.
    return await retry(
        partial(routes.follow_up, interaction, fields, file), despite=(aiohttp.ClientConnectorError,)
    )


async def follow_with_file(
    interaction: discord.Interaction, layout: renderer.Layout, *, private: bool
) -> None:
    """Send a layout's file by itself, since no follow-up or deferred reply can have both."""
    if file := await layout.file():
        await _follow_up_with(interaction, renderer.bare_file(file, private=private), file)


async def follow_up(interaction: discord.Interaction, message: Message) -> Sent:
    layout = renderer.Layout(message)
    sent = await _follow_up_with(interaction, layout.for_send())
    await lay_out(message, partial(routes.edit_reply, interaction, sent.id))
    await follow_with_file(interaction, layout, private=message.private)
    return sent


async def to_channel(client: discord.Client, channel: int, message: Message) -> Sent:
    layout = renderer.Layout(message)
    file = await layout.file()
    # Discord posts one message for each nonce, however often it is sent.
    fields = layout.for_send(file) | {"nonce": str(secrets.randbits(64)), "enforce_nonce": True}
    sent = await retry(partial(routes.post, client, channel, fields, file))
    await lay_out(message, partial(routes.edit_post, client, channel, sent.id))
    return sent


async def post(
    interaction: discord.Interaction, message: Message, answered: asyncio.Event | None = None
) -> Sent:
    """Post to the channel where that is allowed, so that nothing links to what was typed.

    Otherwise follow up.
    """
    if not message.private and _can_post(interaction) and interaction.channel_id:
        with suppress(discord.Forbidden, discord.NotFound):
            return await to_channel(interaction.client, interaction.channel_id, message)
    if answered:
        await answered.wait()
    return await follow_up(interaction, message)
