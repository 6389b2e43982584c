"""Patches how discord.py reads the gateway's events. It has no public hook that comes early enough."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from bot.cogs import sender

log = logging.getLogger(__name__)

_Step = Callable[[Any], None]

# Discord may leave out any of these. discord.py insists on them, and the bot reads none.
_UNUSED_CHANNEL_FIELDS = {
    "name": "",
    "position": 0,
    "owner_id": "0",
    "message_count": 0,
    "member_count": 0,
    "bitrate": 0,
    "user_limit": 0,
}
_UNUSED_THREAD_FIELDS = {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None}


def guard(client: discord.Client) -> None:
    parsers = client._connection.parsers
    mends: dict[str, _Step] = {
        "READY": partial(_forget_departed_servers, client),
        "GUILD_CREATE": _complete_channels,
        "INTERACTION_CREATE": partial(_read_channel, client),
        "THREAD_MEMBERS_UPDATE": partial(_forget_thread_on_removal, client),
    }
    for event, parse in parsers.items():
        parsers[event] = partial(_read, event, mends.get(event), parse)


def _read(event: str, mend: _Step | None, parse: _Step, data: Any) -> None:
    try:
        if mend:
            mend(data)
        parse(data)
    except Exception as error:  # noqa: BLE001 - discord.py would end the process, for every server
        log.warning("Skipped an unreadable %s event (%s)", event, sender.reason(error))


def _complete_channel(channel: dict[str, Any]) -> None:
    channel.update(_UNUSED_CHANNEL_FIELDS | channel)
    channel["thread_metadata"] = _UNUSED_THREAD_FIELDS | channel.get("thread_metadata", {})


def _complete_channels(guild: dict[str, Any]) -> None:
    for channel in (*guild.get("channels", ()), *guild.get("threads", ())):
        _complete_channel(channel)


def _read_channel(client: discord.Client, interaction: dict[str, Any]) -> None:
    """Update the cached channel's last message from the interaction, since the bot reads no messages."""
    given = interaction.get("channel")
    if not given:
        return
    # Not `client.get_channel`, which searches every server.
    guild = client.get_guild(int(interaction.get("guild_id") or 0))
    cached = guild.get_channel_or_thread(int(given.get("id", 0))) if guild else None
    if cached is None:
        _complete_channel(given)
    elif isinstance(cached, discord.TextChannel | discord.Thread | discord.VoiceChannel):
        cached.last_message_id = int(given.get("last_message_id") or 0) or None


def _forget_departed_servers(client: discord.Client, ready: dict[str, Any]) -> None:
    """Drop the servers that a new session doesn't list. With shards, discord.py keeps them."""
    listed = {int(guild["id"]) for guild in ready["guilds"]}
    for guild in client.guilds:
        if guild.shard_id == ready["shard"][0] and guild.id not in listed:
            client._connection._remove_guild(guild)


def _forget_thread_on_removal(client: discord.Client, update: dict[str, Any]) -> None:
    """Drop a private thread that the bot was removed from. discord.py keeps it as if still visible."""
    thread = client.get_channel(int(update["id"]))
    was_removed = client.user is not None and str(client.user.id) in update.get("removed_member_ids", ())
    if was_removed and isinstance(thread, discord.Thread) and thread.is_private():
        thread.guild._remove_thread(thread)
