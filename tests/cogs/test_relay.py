"""What `Relay` does about a repeated interaction, a shutdown, and a reply that Discord doesn't show."""

from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import discord
import pytest

from bot.cogs import relay as module
from bot.cogs import sender
from bot.cogs.relay import Relay
from bot.engine.replies.messages import Message, Reply

THIS, EARLIER = 20, 10


def interaction(number=THIS):
    made = MagicMock(id=number, message=None, channel_id=7, locale=discord.Locale.american_english)
    made.user.id = 5
    return made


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
