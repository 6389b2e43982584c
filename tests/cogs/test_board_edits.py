"""Which messages `Boards` edits, sends and deletes."""

import asyncio
import sqlite3
from functools import partial
from types import SimpleNamespace

import discord
import pytest

from bot.cogs import boards, routes, sender
from bot.cogs.boards import Boards, Update
from bot.engine.replies.messages import Message, Redraw
from bot.store.failures import StorageFailure
from bot.store.shapes import Post
from tests.cogs.wire import Thread, refused, settle
from tests.support.discord_limits import text_in

HERE = 7


class Channel:
    """A channel with one board, and what the bot has done to the messages there."""

    def __init__(self):
        self.posts = {}
        self.deeds = []
        self.deleted = set()
        self.failures = {}
        """The error that the next deed of each kind ends in."""
        self.is_forbidden = False
        self.is_seen = True
        self.drawn = ""
        self.drawn_in = None
        self.boards = Boards(self)
        self.replied = asyncio.Event()
        self.interaction = SimpleNamespace(
            channel_id=HERE,
            channel=None,
            app_permissions=discord.Permissions(pin_messages=True),
            client=SimpleNamespace(get_partial_messageable=lambda _: self),
        )

    def post(self, server, key):
        return self.posts.get(key)

    async def save_post(self, server, post):
        if "save" in self.failures:
            raise self.failures.pop("save")
        self.posts[post.key] = post

    async def do(self, deed, message):
        self.deeds.append((deed, message))
        if deed in self.failures:
            raise self.failures.pop(deed)

    async def edit(self, client, channel, message, fields):
        if self.is_forbidden:
            self.deeds.append(("refused", message))
            raise refused(403)
        if message in self.deleted:
            raise refused(404)
        self.drawn = text_in(fields["components"])
        self.drawn_in = channel
        await self.do("edit", message)

    def get_partial_message(self, message):
        return SimpleNamespace(
            **{deed: partial(self.do, deed, message) for deed in ("delete", "pin", "unpin")}
        )

    async def send(self, way, *_):
        await self.do(way, 99)
        return SimpleNamespace(id=99)

    def submit(self, *, channel=HERE, home=None, key="fight", text="the order", **fields):
        board = Redraw(key, "1", str(channel), Message([text]), **fields)
        self.boards.submit(Update(self.interaction, board, self.replied, home, moves=home is not None))

    async def finish(self):
        self.replied.set()
        await asyncio.gather(*self.boards.workers)
        return self.deeds


@pytest.fixture
async def channel(monkeypatch, wire):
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
    assert (await channel.finish(), channel.drawn_in) == ([("edit", 1)], 8)


async def test_a_board_isnt_deleted_by_moving_to_its_own_message(channel):
    channel.submit(home=1)
    assert await channel.finish() == []


async def test_a_copy_that_is_known_to_be_gone_isnt_edited(channel):
    channel.posts["fight/copy"] = Post("fight/copy", 0)
    channel.submit()
    assert await channel.finish() == [("edit", 1)]


async def test_an_archived_thread_is_edited_only_after_the_reply_has_woken_it(channel):
    channel.interaction.channel = Thread(archived=True)
    channel.submit()
    await asyncio.sleep(0)
    assert channel.deeds == []
    assert await channel.finish() == [("edit", 1)]


async def test_a_live_thread_is_edited_without_waiting_for_the_reply(channel):
    channel.interaction.channel = Thread(archived=False)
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


async def test_the_latest_of_several_redraws_is_the_one_shown(channel):
    for text in ("Orc", "Elf", "Imp"):
        channel.submit(text=text)
    assert (await channel.finish(), channel.drawn) == ([("edit", 1)], "Imp")


async def test_one_boards_redraw_doesnt_drop_anothers(channel):
    channel.posts["request"] = Post("request", 2)
    channel.submit()
    channel.submit(key="request")
    assert await channel.finish() == [("edit", 1), ("edit", 2)]


@pytest.mark.parametrize("home", [2, None], ids=["moved", "sent again"])
async def test_a_board_goes_to_the_bottom_only_after_the_reply(channel, home):
    channel.deleted.add(1)
    channel.submit(home=home)
    await settle()
    assert channel.deeds == []
    await channel.finish()
    assert channel.posts["fight"].message == (home or 99)


@pytest.mark.parametrize("deed", ["edit", "delete"])
async def test_an_outage_leaves_no_second_board(channel, deed):
    channel.failures[deed] = refused(503)
    channel.submit(home=2 if deed == "delete" else None)
    assert await channel.finish() == [(deed, 1)] * 2


@pytest.mark.parametrize(("status", "is_shut_out"), [(403, True), (404, False), (400, False)])
@pytest.mark.parametrize("deed", ["edit", "delete", "to_channel"])
async def test_only_a_forbidden_request_shuts_its_own_channel(channel, deed, status, is_shut_out):
    channel.failures[deed] = refused(status)
    if deed == "to_channel":
        channel.deleted.add(1)
    channel.submit(channel=8, home=2 if deed == "delete" else None)
    await channel.finish()
    assert (channel.boards.is_shut_out("8"), channel.boards.is_shut_out(str(HERE))) == (is_shut_out, False)


async def test_a_channel_that_was_shut_is_tried_again_after_ten_minutes(channel, monkeypatch):
    channel.failures["edit"] = refused(403)
    for now, edits in ((0, 1), (599, 1), (601, 2)):
        monkeypatch.setattr(boards, "time", SimpleNamespace(monotonic=lambda now=now: now))
        channel.submit(channel=8)
        # Nor is a board ever shown here in place of its own channel.
        assert await channel.finish() == [("edit", 1)] * edits


async def test_a_board_that_was_never_posted_isnt_begun_from_another_channel(channel):
    channel.posts.clear()
    channel.submit(channel=8)
    assert await channel.finish() == []


async def test_a_redraw_follows_a_move_that_couldnt_be_saved(channel):
    channel.failures["save"] = StorageFailure(sqlite3.OperationalError("disk full"))
    channel.submit(home=2)
    channel.submit()
    assert await channel.finish() == [("edit", 1)]


async def test_a_pinned_board_stays_and_only_its_newest_copy_is_kept(channel):
    channel.posts["fight"] = Post("fight", 1, pinned=True)
    channel.submit(home=2, pin=True)
    channel.submit(home=3, pin=True)
    channel.submit(pin=True)
    assert await channel.finish() == [("edit", 1), ("edit", 1), ("delete", 2), ("edit", 1), ("edit", 3)]


async def test_a_pinned_board_that_was_deleted_is_pinned_in_its_new_home(channel):
    channel.posts["fight"] = Post("fight", 1, pinned=True)
    channel.deleted.add(1)
    channel.submit(home=2, pin=True)
    assert (await channel.finish())[-1] == ("pin", 2)
    assert channel.posts["fight"] == Post("fight", 2, pinned=True, language="en")


@pytest.mark.parametrize(
    ("where", "may_pin", "pin", "deeds"),
    [
        (HERE, True, True, ["pin"]),
        (HERE, True, False, ["unpin"]),
        (HERE, False, True, []),
        (8, True, True, []),
        (8, False, False, ["unpin"]),
    ],
)
async def test_a_pin_is_tried_only_where_it_is_known_to_be_allowed(channel, where, may_pin, pin, deeds):
    channel.posts["fight"] = Post("fight", 1, pinned=not pin)
    channel.interaction.app_permissions.pin_messages = may_pin
    for _ in range(2):
        channel.submit(channel=where, pin=pin)
        await channel.finish()
    assert [deed for deed, _ in channel.deeds] == ["edit", *deeds, "edit"]
