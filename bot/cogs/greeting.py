"""The one message that the bot posts unasked, when it is added to a server."""

import logging

import discord

from bot.cogs import sender
from bot.engine.replies.layout import render_lines
from bot.engine.replies.messages import Control, Message
from bot.store.records import Role, StoredLine
from bot.text import Text, language_for, word

log = logging.getLogger(__name__)

START = "start"
"""The id of the greeting's button, which opens `/help`. It has no journal row, so it never expires."""


def hello(language: str) -> Message:
    lines = [StoredLine(Role.HEADLINE, Text("hello.heading")), StoredLine(Role.LINE, Text("hello.about"))]
    start = Control(START, word(Text("hello.start"), language), "primary")
    return Message(render_lines(lines, language), controls=[start], language=language)


def _may_post(channel: discord.TextChannel) -> bool:
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.view_channel and allowed.send_messages


def _channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Return the server's welcome channel, or else its first channel that everyone can write in."""
    everyones = (
        each for each in guild.text_channels if each.permissions_for(guild.default_role).send_messages
    )
    return next((each for each in (guild.system_channel, *everyones) if each and _may_post(each)), None)


async def greet(client: discord.Client, guild: discord.Guild) -> None:
    channel = _channel(guild) if guild.me else None
    if channel is None:
        return
    message = hello(language_for(guild.preferred_locale.value))
    try:
        await sender.to_channel(client, channel.id, message)
    except sender.FAILURES as error:
        log.warning("Couldn't say hello in server %s (%s)", guild.id, sender.reason(error))
