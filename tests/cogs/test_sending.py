"""Where the bot may post, which failures it tries again, and how it logs them."""

import asyncio
import sqlite3
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.cogs import routes, sender
from bot.engine.replies.messages import File, Message
from bot.engine.request import Place
from bot.store.failures import StorageFailure
from tests.cogs.wire import HERE, LAID_OUT, Thread, never_connected, refused, settle

TURN = Message(["a turn"])
PING = Message(["your turn"], pings=("11",))
LOG = File("rolls.csv", b"1,2")

MAY_HAVE_ARRIVED = [
    aiohttp.ServerDisconnectedError(),
    aiohttp.ClientOSError(),
    aiohttp.ServerTimeoutError(),
    aiohttp.ClientPayloadError(),
    ConnectionResetError(),
    TimeoutError(),
    refused(503),
]


@pytest.mark.parametrize(
    ("error", "logged"),
    [
        (aiohttp.InvalidURL("/webhooks/1/interaction-token"), "InvalidURL"),
        (refused(403, 50001, "Missing Access"), "403, code 50001"),
        (refused(400, 50035, "In\ncomponents"), "400, code 50035: In components"),
        (StorageFailure(sqlite3.OperationalError("disk full")), "disk full"),
    ],
)
def test_a_failure_is_logged_by_what_helps_and_without_its_address(error, logged):
    assert sender.reason(error) == logged


def test_only_a_bad_request_is_a_rejection_of_the_message_itself():
    statuses = (400, 401, 403, 404, 429, 500)
    assert [each for each in statuses if sender.is_rejection(refused(each))] == [400]
    assert not sender.is_rejection(TimeoutError())


def test_a_sent_upload_lets_go_of_its_content_at_once():
    with routes._form({}, LOG) as form:
        (upload,) = form.files
        assert upload.fp.read() == b"1,2"
    assert upload.fp.closed


@pytest.mark.parametrize("error", MAY_HAVE_ARRIVED, ids=lambda each: type(each).__name__)
async def test_what_may_have_arrived_is_repeated_only_under_its_nonce(wire, error):
    wire.fail("post", error)
    wire.fail("follow up", error)
    await sender.post(wire.interaction(), TURN)
    with pytest.raises(sender.FAILURES):
        await sender.follow_up(wire.interaction(), TURN)
    assert wire.ways == ["post", "post", "follow up"]
    first, second = wire.sent("post")
    assert first.fields["nonce"] == second.fields["nonce"]
    assert second.fields["enforce_nonce"]


async def test_a_follow_up_that_never_left_is_sent_again(wire):
    wire.fail("follow up", never_connected())
    await sender.follow_up(wire.interaction(), TURN)
    assert wire.ways == ["follow up"] * 2


async def test_two_like_posts_are_two_messages(wire):
    for _ in range(2):
        await sender.post(wire.interaction(), TURN)
    assert len({each.fields["nonce"] for each in wire.requests}) == 2


async def test_a_long_outage_is_tried_ever_more_slowly_and_then_given_up(wire):
    wire.fail("post", *[refused(503)] * 9)
    with pytest.raises(discord.DiscordServerError):
        await sender.post(wire.interaction(), TURN)
    assert wire.ways == ["post"] * 5
    assert wire.waits == [0.5, 2, 5, 10]


@pytest.mark.parametrize("status", [403, 404])
async def test_a_channel_that_turns_a_post_away_gets_a_follow_up(wire, status):
    wire.fail("post", refused(status))
    await sender.post(wire.interaction(), TURN)
    assert wire.ways == ["post", "follow up"]


async def test_a_post_that_automod_blocks_isnt_sent_another_way(wire):
    wire.fail("post", refused(400, 200000))
    with pytest.raises(discord.HTTPException):
        await sender.post(wire.interaction(), TURN)
    assert wire.ways == ["post"]


async def test_a_private_message_waits_for_the_response_and_never_goes_to_the_channel(wire):
    answered = asyncio.Event()
    posting = asyncio.create_task(sender.post(wire.interaction(), Message(["psst"], private=True), answered))
    await settle()
    assert wire.ways == []
    answered.set()
    assert (await posting).is_private
    assert wire.ways == ["follow up"]


@pytest.mark.parametrize("private", [True, False])
async def test_a_follow_ups_file_comes_by_itself_and_is_as_private(wire, private):
    await sender.follow_up(wire.interaction(), Message(["the log"], private=private, file=LOG))
    sent = [(each.text, each.file, each.is_private) for each in wire.requests]
    assert sent == [("the log", None, private), ("", b"1,2", private)]


async def test_a_post_carries_its_file_on_each_try(wire):
    wire.fail("post", refused(503))
    await sender.post(wire.interaction(), Message(["the log"], file=LOG))
    assert [(each.file, each.fields["channel"]) for each in wire.requests] == [(b"1,2", HERE)] * 2
    assert wire.requests[1].fields["attachments"] == [{"id": 0, "filename": "rolls.csv"}]


@pytest.mark.parametrize(("send", "edit"), [(sender.post, "edit post"), (sender.follow_up, "edit reply")])
async def test_a_ping_goes_plain_and_is_laid_out_even_after_an_outage(wire, send, edit):
    wire.fail(edit, refused(503))
    sent = await send(wire.interaction(), PING)
    plain, _, laid_out = wire.requests
    assert plain.fields["content"].startswith("<@11> your turn")
    assert (laid_out.way, laid_out.message, laid_out.fields["flags"]) == (edit, str(sent.id), LAID_OUT)


@pytest.mark.parametrize("error", [refused(403), refused(404), TimeoutError()], ids=str)
async def test_a_ping_that_cant_be_laid_out_has_still_arrived(wire, error):
    wire.fail("edit post", *[error] * 5)
    await sender.post(wire.interaction(), PING)
    assert set(wire.ways) == {"post", "edit post"}


def allowed(**changes):
    return discord.Permissions(
        **{"view_channel": True, "send_messages": True, "send_messages_in_threads": True} | changes
    )


def direct(*, with_the_bot):
    context = SimpleNamespace(dm_channel=with_the_bot)
    return {"guild_id": None, "context": context, "app_permissions": discord.Permissions()}


PLACES = {
    "a channel": ({"app_permissions": allowed(send_messages_in_threads=False)}, "post"),
    "a read-only channel": ({"app_permissions": allowed(send_messages=False)}, "follow up"),
    "an unseen channel": ({"app_permissions": allowed(view_channel=False)}, "follow up"),
    "a thread": ({"channel": Thread(), "app_permissions": allowed(send_messages=False)}, "post"),
    "a read-only thread": (
        {"channel": Thread(), "app_permissions": allowed(send_messages_in_threads=False)},
        "follow up",
    ),
    "a private thread": ({"channel": Thread(private=True)}, "follow up"),
    "an archived private thread": ({"channel": Thread(private=True, archived=True)}, "post"),
    "a server without the bot": ({"guild_id": 4}, "follow up"),
    "a direct message": (direct(with_the_bot=True), "post"),
    "two friends' messages": (direct(with_the_bot=False), "follow up"),
}


@pytest.mark.parametrize("place", PLACES)
async def test_the_bot_posts_only_where_it_may(wire, place):
    fields, way = PLACES[place]
    await sender.post(wire.interaction(**fields), TURN)
    assert wire.ways == [way]


def test_the_bot_needs_no_invitation_to_a_thread_that_it_is_in_or_a_server_that_it_isnt(wire):
    thread = Thread(private=True)
    assert not sender.is_uninvited(wire.interaction(channel=thread, guild_id=4))
    wire.guild.get_thread = {HERE: thread}.get
    assert not sender.is_uninvited(wire.interaction(channel=thread))


def test_a_thread_knows_its_channel_and_each_direct_message_is_a_server(wire):
    assert sender.place(wire.interaction(channel=Thread())) == Place("3", "7", parent="6")
    assert sender.place(wire.interaction(guild_id=None)) == Place("dm:7", "7")
