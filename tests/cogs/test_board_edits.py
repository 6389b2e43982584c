"""Which messages `Boards` edits, sends and deletes."""

import asyncio
from functools import partial
from types import SimpleNamespace
from unittest.mock import MagicMock

import discord
import pytest

from bot.cogs import routes, sender
from bot.cogs.boards import Boards, Update
from bot.engine.replies.messages import Message, Redraw
from bot.store.shapes import Post

HERE = 7


class Channel:
    """A channel with one board, and what the bot has done to the messages there."""

    def __init__(self):
        self.posts = {}
        self.deeds = []
        self.deleted = set()
        self.is_forbidden = False
        self.is_seen = True
        self.boards = Boards(self)
        self.replied = asyncio.Event()
        self.interaction = MagicMock(channel_id=HERE)
        self.interaction.client.get_partial_messageable.return_value = self

    def post(self, server, key):
        return self.posts.get(key)

    async def save_post(self, server, post):
        self.posts[post.key] = post

    async def edit(self, client, channel, message, fields):
        if self.is_forbidden:
            self.deeds.append(("refused", message))
            raise discord.Forbidden(SimpleNamespace(status=403, reason=""), "")
        if message in self.deleted:
            raise discord.NotFound(SimpleNamespace(status=404, reason=""), "")
        self.deeds.append(("edit", message))

    def get_partial_message(self, message):
        async def delete():
            self.deeds.append(("delete", message))

        async def pin():
            self.deeds.append(("pin", message))

        return SimpleNamespace(delete=delete, pin=pin)

    async def send(self, way, *_):
        self.deeds.append((way, 99))
        return SimpleNamespace(id=99)

    def submit(self, *, channel=HERE, home=None, **fields):
        board = Redraw("fight", "1", str(channel), Message(["the order"]), **fields)
        self.boards.submit(Update(self.interaction, board, self.replied, home, moves=home is not None))

    async def finish(self):
        self.replied.set()
        await asyncio.gather(*self.boards.workers)
        return self.deeds


@pytest.fixture
async def channel(monkeypatch):
    made = Channel()
    made.posts["fight"] = Post("fight", 1)
    monkeypatch.setattr(sender, "sees_channel", lambda _: made.is_seen)
    monkeypatch.setattr(routes, "edit_post", made.edit)
    for way in ("post", "follow_up", "to_channel"):
        monkeypatch.setattr(sender, way, partial(made.send, way))
    return made


async def test_a_later_redraw_drops_a_waiting_redraw_but_not_a_move(channel):
    channel.submit(home=2)
    channel.submit()
    channel.submit()
    assert await channel.finish() == [("delete", 1), ("edit", 2)]


async def test_a_closed_board_that_was_deleted_stays_away(channel):
    channel.deleted.add(1)
    channel.submit(closed=True)
    assert await channel.finish() == []


async def test_a_closed_board_that_was_never_posted_needs_nothing(channel):
    channel.posts.clear()
    channel.submit(closed=True)
    assert await channel.finish() == []


async def test_a_board_is_sent_anew_where_the_bot_can_only_reply(channel):
    channel.is_seen = False
    channel.submit()
    assert await channel.finish() == [("follow_up", 99)]


async def test_a_board_elsewhere_is_edited_whatever_the_bot_may_do_here(channel):
    channel.is_seen = False
    channel.submit(channel=8)
    assert await channel.finish() == [("edit", 1)]


async def test_a_board_isnt_deleted_by_moving_to_its_own_message(channel):
    channel.submit(home=1)
    assert await channel.finish() == []


async def test_a_copy_that_is_known_to_be_gone_isnt_edited(channel):
    channel.posts["fight/copy"] = Post("fight/copy", 0)
    channel.submit()
    assert await channel.finish() == [("edit", 1)]


async def test_an_archived_thread_is_edited_only_after_the_reply_has_woken_it(channel):
    channel.interaction.channel = MagicMock(discord.Thread, archived=True)
    channel.submit()
    await asyncio.sleep(0)
    assert channel.deeds == []
    assert await channel.finish() == [("edit", 1)]


async def test_a_live_thread_is_edited_without_waiting_for_the_reply(channel):
    channel.interaction.channel = MagicMock(discord.Thread, archived=False)
    channel.submit()
    await asyncio.sleep(0)
    assert channel.deeds == [("edit", 1)]


async def test_a_channel_that_refuses_an_edit_gets_only_follow_ups(channel):
    channel.is_forbidden = True
    channel.submit(pin=True)
    assert await channel.finish() == [("refused", 1), ("follow_up", 99)]


@pytest.mark.parametrize(("where", "way"), [(HERE, "post"), (8, "to_channel")])
async def test_a_deleted_board_is_sent_again_to_its_own_channel(channel, where, way):
    channel.deleted.add(1)
    channel.submit(channel=where)
    assert (await channel.finish())[0] == (way, 99)
    assert channel.posts["fight"].message == 99
