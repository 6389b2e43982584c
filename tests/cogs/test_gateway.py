"""How the gateway's events are mended before discord.py reads them."""

from types import SimpleNamespace

import discord
import pytest

from bot.cogs import gateway
from tests.cogs.wire import HERE, Thread


def read(event, data, *, thread=None, guilds=()):
    """Pass an event through the mends, and return the threads and servers that they made the bot forget."""
    forgotten = []
    guild = SimpleNamespace(get_channel_or_thread=lambda _: thread, _remove_thread=forgotten.append)
    if thread:
        thread.guild = guild
    parsed = []
    client = SimpleNamespace(
        _connection=SimpleNamespace(parsers={event: parsed.append}, _remove_guild=forgotten.append),
        user=SimpleNamespace(id=1),
        guilds=guilds,
        get_guild=lambda _: guild,
        get_channel=lambda _: thread,
    )
    gateway.guard(client)
    client._connection.parsers[event](data)
    assert parsed == [data]
    return [each.id for each in forgotten]


@pytest.mark.parametrize(
    ("private", "update", "forgotten"),
    [
        (True, {"removed_member_ids": ["2", "1"]}, [HERE]),
        (True, {"removed_member_ids": ["2"]}, []),
        (True, {}, []),
        (False, {"removed_member_ids": ["1"]}, []),
    ],
)
def test_only_a_private_thread_that_removed_the_bot_is_forgotten(private, update, forgotten):
    assert read("THREAD_MEMBERS_UPDATE", {"id": "7", **update}, thread=Thread(private=private)) == forgotten


def test_a_new_session_drops_only_its_own_shards_departed_servers():
    guilds = [SimpleNamespace(id=number, shard_id=shard) for number, shard in ((1, 0), (2, 1), (3, 1))]
    assert read("READY", {"shard": [1, 2], "guilds": [{"id": "2"}]}, guilds=guilds) == [3]


@pytest.mark.parametrize(("given", "known"), [("60", 60), (None, None)])
def test_an_interaction_tells_of_its_threads_last_message(given, known):
    thread = Thread()
    thread.last_message_id = 50
    read(
        "INTERACTION_CREATE",
        {"guild_id": "3", "channel": {"id": "7", "last_message_id": given}},
        thread=thread,
    )
    assert thread.last_message_id == known


def test_an_interaction_tells_of_the_last_message_in_a_voice_channels_chat():
    class Voice(discord.VoiceChannel):
        def __init__(self):
            self.last_message_id = 50

    chat = Voice()
    read(
        "INTERACTION_CREATE", {"guild_id": "3", "channel": {"id": "7", "last_message_id": "60"}}, thread=chat
    )
    assert chat.last_message_id == 60


def test_an_interaction_with_no_channel_is_still_read():
    assert read("INTERACTION_CREATE", {"guild_id": "3"}) == []


def test_a_servers_channels_and_threads_get_only_the_fields_that_they_lack():
    channel, thread = {"position": 4}, {"thread_metadata": {"archived": True}}
    read("GUILD_CREATE", {"channels": [channel], "threads": [thread]})
    assert (channel["position"], channel["name"], thread["owner_id"]) == (4, "", "0")
    assert (thread["thread_metadata"]["archived"], thread["thread_metadata"]["auto_archive_duration"]) == (
        True,
        0,
    )
