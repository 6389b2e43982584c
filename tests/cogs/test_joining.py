"""Joining and leaving servers: where the bot says hello, and what it notes."""

import sqlite3
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from bot.cogs import greeting
from bot.cogs.client import Eightup
from bot.store.failures import StorageFailure
from tests.cogs.wire import refused

OPEN = discord.Permissions(view_channel=True, send_messages=True)
READ_ONLY = discord.Permissions(view_channel=True)
UNSEEN = discord.Permissions(send_messages=True)


def server(*channels, welcome=None, locale=discord.Locale.american_english):
    """Each channel is what the bot may do there, and what everyone may."""
    guild = SimpleNamespace(id=3, me="bot", default_role="everyone", preferred_locale=locale)
    guild.text_channels = [
        SimpleNamespace(id=number, guild=guild, permissions_for={"bot": ours, "everyone": theirs}.get)
        for number, (ours, theirs) in enumerate(channels)
    ]
    guild.system_channel = None if welcome is None else guild.text_channels[welcome]
    return guild


@pytest.mark.parametrize(
    ("guild", "greeted"),
    [
        (server((OPEN, OPEN), (OPEN, READ_ONLY), welcome=1), [1]),
        (server((OPEN, OPEN), (READ_ONLY, OPEN), welcome=1), [0]),
        (server((OPEN, READ_ONLY), (UNSEEN, OPEN), (OPEN, OPEN), (OPEN, OPEN)), [2]),
        (server((OPEN, READ_ONLY)), []),
    ],
)
async def test_hello_goes_to_the_welcome_channel_or_the_first_that_is_open_to_all(wire, guild, greeted):
    await greeting.greet(wire.client, guild)
    assert [each.fields["channel"] for each in wire.requests] == greeted


async def test_hello_is_in_the_servers_language_and_may_be_refused(wire):
    wire.fail("post", refused(403))
    await greeting.greet(wire.client, server((OPEN, OPEN), locale=discord.Locale.chinese))
    (hello,) = wire.requests
    assert not hello.labels[0].isascii()


@pytest.fixture
async def bot(monkeypatch):
    monkeypatch.setattr(greeting, "greet", AsyncMock())
    return Eightup(AsyncMock())


async def test_a_server_that_adds_the_bot_again_is_noted_and_greeted_again(bot):
    guild = server()
    for event in (bot.on_guild_join, bot.on_guild_remove, bot.on_guild_join):
        await event(guild)
    assert [(name, *given) for name, given, _ in bot.table.method_calls] == [
        ("joined", "3"),
        ("left", "3"),
        ("joined", "3"),
    ]
    assert greeting.greet.call_count == 2


async def test_a_full_disk_doesnt_stop_a_hello(bot):
    bot.table.joined.side_effect = StorageFailure(sqlite3.OperationalError("disk full"))
    await bot.on_guild_join(server())
    assert greeting.greet.called


async def test_no_server_is_taken_for_gone_while_other_shards_are_starting(bot):
    await bot.on_shard_ready(0)
    bot.table.take_attendance.assert_not_called()
