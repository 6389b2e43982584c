"""What `Relay` does about a repeated interaction, a shutdown, and a reply that Discord doesn't show."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import discord
import pytest

from bot import limits
from bot.cogs import relay as module
from bot.cogs import sender
from bot.cogs.relay import Relay, request
from bot.engine.replies.messages import Message, Reply
from bot.engine.request import Person
from tests.cogs.wire import Wire, settle

THIS, EARLIER = 20, 10


def interaction(number=THIS, user=5, channel=7):
    return Wire().interaction(id=number, user=SimpleNamespace(id=user), channel_id=channel)


def failure(status):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), "")


@pytest.fixture
def delivery(monkeypatch):
    made = AsyncMock(held_back=False, forced_private=False, cancel=MagicMock())
    monkeypatch.setattr(module, "Delivery", lambda *_: made)
    return made


@pytest.fixture
def reminders(monkeypatch):
    monkeypatch.setattr(sender, "follow_up", AsyncMock())
    return sender.follow_up


@pytest.fixture
def relay(monkeypatch, delivery):
    monkeypatch.setattr(module, "request", lambda interaction, **fields: fields)
    reply = Reply(Message(["a roll"]), result_ids=(THIS, EARLIER))
    return Relay(MagicMock(handle=AsyncMock(return_value=reply)), MagicMock())


async def test_an_interaction_that_arrives_twice_is_answered_once(relay, delivery):
    await relay.relay(interaction())
    await relay.relay(interaction())
    assert delivery.send.call_count == 1


async def test_only_so_many_interactions_are_remembered(relay, delivery, monkeypatch):
    monkeypatch.setattr(module, "_REMEMBERED", 2)
    relay = Relay(relay.table, MagicMock())
    for number in (1, 2, 3, 3, 2, 1):
        await relay.relay(interaction(number))
    assert delivery.send.call_count == 4


async def test_nothing_is_run_once_the_bot_is_closing(relay, delivery):
    await relay.finish()
    await relay.relay(interaction())
    relay.table.handle.assert_not_called()
    assert "restarting" in delivery.send.call_args.args[0].message.lines[0]


@pytest.mark.parametrize("still_waits", [True, False])
async def test_late_work_is_run_again_only_if_discord_still_waits(relay, delivery, still_waits):
    delivery.held_back = True
    delivery.defer.return_value = still_waits
    await relay.relay(interaction())
    assert (relay.table.handle.call_count, delivery.send.called) == (1 + still_waits, still_waits)


async def test_a_reply_that_is_lost_keeps_all_its_results_for_later(relay, delivery):
    delivery.send.side_effect = failure(500)
    await relay.relay(interaction())
    assert relay.table.lost.call_args.args[1].result_ids == (THIS, EARLIER)
    relay.table.delivered.assert_not_called()


async def test_a_rejected_reply_keeps_only_its_own_result_for_later(relay, delivery):
    delivery.send.side_effect = failure(400)
    await relay.relay(interaction())
    assert relay.table.lost.call_args.args[1].result_ids == (THIS,)
    assert relay.table.delivered.call_args.args[0].result_ids == (EARLIER,)


async def test_a_caller_whose_replies_are_hidden_is_reminded_once(relay, delivery, reminders, monkeypatch):
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: 0))
    delivery.forced_private = True
    await relay.relay(interaction(1))
    await relay.relay(interaction(2))
    assert reminders.call_count == 1


@pytest.mark.parametrize("is_gm", [True, False])
async def test_only_a_gm_is_asked_to_invite_the_bot_to_a_thread(relay, reminders, monkeypatch, is_gm):
    monkeypatch.setattr(sender, "is_uninvited", lambda _: True)
    relay.table.handle.return_value.to_gm = is_gm
    await relay.relay(interaction())
    assert reminders.called == is_gm


async def test_a_boxs_file_reaches_the_table_as_its_content(relay):
    await relay.relay(interaction(), upload=SimpleNamespace(size=5, read=AsyncMock(return_value=b"STR 3")))
    assert relay.table.handle.call_args.args[0]["upload"] == b"STR 3"


@pytest.mark.parametrize("error", [failure(403), failure(404), TimeoutError()], ids=str)
async def test_a_lost_reply_is_kept_for_its_own_user_and_gets_no_apology(relay, delivery, error):
    delivery.send.side_effect = error
    await relay.relay(interaction())
    assert relay.table.lost.call_args.args[0] == "5"
    delivery.say_plainly.assert_not_called()


async def test_a_reply_counts_as_delivered_only_once_it_is_out(relay, delivery):
    delivery.send.side_effect = lambda _, **__: relay.table.delivered.assert_not_called()
    await relay.relay(interaction())
    assert relay.table.delivered.call_args.args[0].result_ids == (THIS, EARLIER)
    relay.table.lost.assert_not_called()


@pytest.mark.parametrize(("carried", "counts"), [((THIS,), True), ((EARLIER,), False)])
async def test_a_rejected_reply_says_that_it_counts_only_if_it_did_something(
    relay, delivery, carried, counts
):
    relay.table.handle.return_value.result_ids = carried
    delivery.send.side_effect = failure(400)
    await relay.relay(interaction())
    assert ("don't repeat" in delivery.say_plainly.call_args.args[0]) == counts


async def test_a_rejection_is_explained_in_its_users_language(wire, relay, delivery):
    delivery.send.side_effect = failure(400)
    await relay.relay(wire.interaction(locale=discord.Locale.chinese))
    assert "拒绝" in delivery.say_plainly.call_args.args[0]


async def test_a_user_given_as_an_option_goes_by_their_nickname(relay):
    member = MagicMock(discord.Member, id=6, display_name="Bob")
    relay.table.app.actions["gm add"].options.return_value = [SimpleNamespace(name="user")]
    await relay.relay(interaction(), command="gm add", options={"user": member})
    assert relay.table.handle.call_args.args[0]["options"] == {"user": Person("6", "Bob")}


async def test_an_interaction_that_gets_no_reply_isnt_deferred_later(relay, delivery):
    relay.table.handle.return_value = None
    await relay.relay(interaction())
    assert (delivery.send.called, delivery.cancel.called) == (False, True)


async def test_hidden_replies_are_explained_to_each_user_in_each_channel_every_hour(
    relay, delivery, reminders, monkeypatch
):
    delivery.forced_private = True
    reminders.side_effect = failure(404)
    for number, (user, channel, now) in enumerate(
        [(5, 7, 0), (6, 7, 0), (5, 8, 0), (5, 7, 3599), (5, 7, 3600)]
    ):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda now=now: now))
        await relay.relay(interaction(number, user, channel))
    assert [each.args[0].id for each in reminders.call_args_list] == [0, 1, 2, 4]
    assert reminders.call_args.args[1].private


async def test_each_thread_asks_for_its_invitation_once(relay, reminders, monkeypatch):
    monkeypatch.setattr(sender, "is_uninvited", lambda _: True)
    relay.table.handle.return_value.to_gm = True
    for number, (user, channel) in enumerate([(5, 7), (6, 7), (5, 8)]):
        await relay.relay(interaction(number, user, channel))
    assert [each.args[0].id for each in reminders.call_args_list] == [0, 2]


async def test_a_download_is_tried_again_after_an_outage(relay, wire):
    read = AsyncMock(side_effect=[TimeoutError(), b"STR 3"])
    await relay.relay(interaction(), upload=SimpleNamespace(size=limits.FILE_BYTES, read=read))
    assert relay.table.handle.call_args.args[0]["upload"] == b"STR 3"


@pytest.mark.parametrize(("size", "downloads"), [(5, 1), (limits.FILE_BYTES + 1, 0)])
async def test_a_file_that_is_gone_or_too_large_is_refused_in_private(relay, delivery, size, downloads):
    read = AsyncMock(side_effect=failure(404))
    await relay.relay(interaction(), upload=SimpleNamespace(size=size, read=read))
    relay.table.handle.assert_not_called()
    message = delivery.send.call_args.args[0].message
    assert (message.private, read.call_count) == (True, downloads)
    assert ("couldn't fetch" in message.lines[0]) == bool(downloads)


async def test_closing_waits_for_the_replies_and_then_for_the_trackers_they_left(relay, delivery):
    replied, redrawn = asyncio.Event(), asyncio.Event()

    async def send(_, **__):
        await replied.wait()
        relay._boards.workers.add(asyncio.create_task(redrawn.wait()))

    delivery.send.side_effect = send
    relaying = asyncio.create_task(relay.relay(interaction()))
    await settle()
    closing = asyncio.create_task(relay.finish())
    for step in (replied, redrawn):
        await settle()
        assert not closing.done()
        step.set()
    await asyncio.gather(relaying, closing)


@pytest.mark.parametrize("theirs", ["manage_channels", "manage_messages", "manage_threads"])
def test_a_request_has_its_users_own_rights_and_limits(wire, theirs):
    made = request(wire.interaction(permissions=discord.Permissions(**{theirs: True})), command="roll")
    assert made.person == Person("5", "Ann", manages_channels=theirs == "manage_channels")
    assert (made.throttled, made.file_limit, made.locale) == (True, 1000, "en-US")
